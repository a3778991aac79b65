// Keeping what matters in view, and the round screen from being pulled down into a reload.

/** @param {Element} box */
const overflows = (box) => box.scrollHeight > box.clientHeight + 1;

/** The round's rows say so if there are more below. */
export function markMoreRows() {
  const rows = document.querySelector(".rows");
  rows?.classList.toggle("more", rows.scrollTop + rows.clientHeight < rows.scrollHeight - 8);
}

/** The bar at the foot may have grown over it. */
export function keepTypingInView() {
  document.querySelector("input:focus")?.scrollIntoView({ block: "nearest" });
}

export function guardScrolling() {
  addEventListener("scroll", markMoreRows, { capture: true });
  addEventListener("focusin", keepTypingInView);
  addEventListener("click", ({ target }) => {
    const fold = /** @type {Element} */ (target).closest(".seating summary")?.parentElement;
    requestAnimationFrame(() => fold?.hasAttribute("open") && fold.scrollIntoView());
  });
  // `overscroll-behavior` does nothing where there is nothing to scroll.
  /** @param {TouchEvent} event */
  function holdStill(event) {
    const target = /** @type {Element} */ (event.target);
    const boxes = [target.closest(".scrolls, .beside") ?? [], document.documentElement].flat();
    const isStill = target.closest(".scoring, .watch") && !boxes.some(overflows);
    const isZoomed = event.touches.length > 1 || (visualViewport?.scale ?? 1) > 1;
    if (isStill && !isZoomed && event.cancelable) event.preventDefault();
  }
  addEventListener("touchmove", holdStill, { passive: false });
}
