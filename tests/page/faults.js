// What is wrong with the page as it is laid out: a line for each fault. For test_look.py.
// biome-ignore lint/correctness/noUnusedVariables: the test calls it
function faults() {
  const width = document.documentElement.clientWidth;
  const found = new Set();
  /** @type {(what: string, element: Element) => unknown} */
  const fault = (what, element) => found.add(`${what}: ${element.outerHTML.slice(0, 110)}`);
  /** @param {Element} element */
  const shown = (element) =>
    element.checkVisibility() &&
    !element.closest("svg, .unseen, option, [inert]") &&
    element.getBoundingClientRect().width > 1;
  /** @type {(element: Element, test: (style: CSSStyleDeclaration) => boolean) => Element | null} */
  const around = (element, test) =>
    test(getComputedStyle(element))
      ? element
      : element.parentElement && around(element.parentElement, test);

  if (document.documentElement.scrollWidth > width) found.add("the page scrolls sideways");
  /** @type {{ box: DOMRect, element: Element, layer: Element | null }[]} */
  const words = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const [node, element] = [walker.currentNode, walker.currentNode.parentElement];
    if (!element || !shown(element) || element.matches("textarea")) continue;
    const layer = around(element, (s) => /sticky|fixed/.test(s.position) || s.overflowY === "auto");
    const frame = element.closest("button, a, td, th, label") ?? document.documentElement;
    const cut = around(element, (s) => s.overflowX !== "visible") ?? frame;
    // A name over a column may end in an ellipsis; test_look.py checks that it is still its own.
    if (getComputedStyle(cut).textOverflow === "ellipsis" && element.matches("bdi")) continue;
    for (const word of node.textContent?.matchAll(/[^\s\u200b–-]+/g) ?? []) {
      const range = new Range();
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      const [box, limits] = [
        range.getBoundingClientRect(),
        [frame, cut].map((e) => e.getBoundingClientRect()),
      ];
      const split =
        new Set([...range.getClientRects()].map(({ top }) => Math.round(top / 8))).size > 1;
      // Only a word too long for the whole screen, such as a link, may break.
      const whole = [...range.getClientRects()].reduce((all, part) => all + part.width, 0);
      if (split && whole < width * 0.7) fault(`“${word[0]}” is split`, element);
      const outside = limits.some(
        ({ left, right }) => box.left < left - 1 || box.right > right + 1,
      );
      const spills = box.top < limits[0].top - 6 || box.bottom > limits[0].bottom + 6;
      if (outside || (spills && frame !== document.documentElement)) {
        fault(`“${word[0]}” is clipped`, element);
      }
      if (!split) words.push({ box, element, layer });
    }
  }
  for (const [index, { box, element, layer }] of words.entries()) {
    for (const other of words.slice(index + 1)) {
      const across = Math.min(box.right, other.box.right) - Math.max(box.left, other.box.left);
      const down = Math.min(box.bottom, other.box.bottom) - Math.max(box.top, other.box.top);
      const deep = down > Math.min(box.height, other.box.height) * 0.45;
      if (across > 1 && deep && layer === other.layer)
        fault(`overlaps “${other.element.textContent}”`, element);
    }
  }
  for (const target of [...document.querySelectorAll("a, button, summary, input, select")].filter(
    shown,
  )) {
    const { width, height } = target.getBoundingClientRect();
    if (Math.min(width, height) < 43.5 && !target.closest(".problems"))
      fault("small target", target);
    if (
      target.matches("input") &&
      target.scrollWidth > target.clientWidth + 1 &&
      /^\d+$/.test(Object(target).value)
    ) {
      fault("digits are cut", target);
    }
  }
  for (const card of [...document.querySelectorAll(".card:not(.question *)")].filter(shown)) {
    if (!card.querySelector(":scope > :not(h2)")) fault("an empty card", card);
  }
  for (const button of [...document.querySelectorAll(".actions .button")].filter(shown)) {
    button.scrollIntoView({ block: "center" });
    const { left, top, width, height } = button.getBoundingClientRect();
    const hit = document.elementFromPoint(left + width / 2, top + height / 2);
    if (!button.contains(hit)) fault("out of reach", button);
  }
  scrollTo(0, 0);
  return [...found];
}
