// A double tap does one thing. For a moment an unseen shield covers what has just come under the
// finger: the spot that was tapped, or the whole screen when another phone has changed it.

const MOMENT = 350;
const REACH = 30; // a second tap lands this near the first

/**
 * @param {number} time how long
 * @param {{ x: number, y: number }} [spot]
 */
export function shield(time = MOMENT, spot = undefined) {
  const cover = document.createElement("div");
  const square = spot && {
    left: spot.x - REACH,
    top: spot.y - REACH,
    width: 2 * REACH,
    height: 2 * REACH,
  };
  cover.className = "shield";
  for (const [side, px] of Object.entries(square ?? {})) cover.style.setProperty(side, `${px}px`);
  cover.onmousedown = (event) => event.preventDefault(); // or it would take the focus from a box
  document.body.append(cover);
  cover.animate({ visibility: ["visible", "visible"] }, time).onfinish = () => cover.remove();
}

/** @param {Event} click the second of a double tap is no new wish */
export const hitsShield = ({ target }) => /** @type {Element} */ (target).matches(".shield");

let wishes = 0; // taps, and presses of Back
addEventListener("click", (click) => hitsShield(click) || wishes++, true);
addEventListener("popstate", () => wishes++);

/** For a tap that must wait for the computer. Gives a check that the player has not moved on. */
export function watchWish() {
  const own = wishes;
  return () => wishes === own;
}

export function guardTaps() {
  addEventListener(
    "click",
    ({ target, detail, clientX: x, clientY: y }) => {
      const control = /** @type {Element} */ (target).closest("a, button, summary");
      if (!detail || !control || control.matches(".counter")) return;
      shield(MOMENT, { x, y });
      rememberTap({ x, y, at: Date.now() });
    },
    true,
  );
  // The tap may have been on the page before this one.
  const last = lastTap();
  const left = last ? MOMENT - Math.abs(Date.now() - last.at) : 0;
  if (left > 0) shield(left, last);

  let sent = false;
  addEventListener("submit", (event) => {
    if (sent) event.preventDefault();
    sent ||= !event.defaultPrevented;
  });
  addEventListener("pageshow", () => {
    sent = false;
  });
}

/** @typedef {{ x: number, y: number, at: number }} Tap */

/** @param {Tap} tap */
function rememberTap(tap) {
  try {
    sessionStorage.tap = JSON.stringify(tap);
  } catch {
    // Storage is blocked, so the next page goes without.
  }
}

/** @returns {Tap | undefined} */
function lastTap() {
  try {
    return JSON.parse(sessionStorage.tap);
  } catch {
    return undefined;
  }
}
