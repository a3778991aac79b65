// Where each scoreboard's words are, and which of them a reader cannot see. For test_scoreboard.py.
// biome-ignore lint/correctness/noUnusedVariables: the test calls it
function boxes() {
  /**
   * Across, as far as its letters go. Down, its line: a font's own box is taller than its numerals.
   * @param {Element} element
   */
  function wordsIn(element) {
    const range = new Range();
    range.selectNodeContents(element);
    const { left, right } = range.getBoundingClientRect();
    const { top, bottom } = element.getBoundingClientRect();
    const side = /** @type {Element} */ (element.closest(".total"));
    const frame = side.getBoundingClientRect();
    const corners = [left + 1, right - 1].flatMap((x) => [top + 3, bottom - 3].map((y) => [x, y]));
    const isInItsSide = left > frame.left - 1 && right < frame.right + 1;
    const isOnTop = corners.every(([x, y]) => side.contains(document.elementFromPoint(x, y)));
    const size = parseFloat(getComputedStyle(element).fontSize);
    const text = element.textContent;
    return { text, left, right, top, bottom, size, seen: isInItsSide && isOnTop };
  }
  /** @type {(within: Element, query: string) => ReturnType<typeof wordsIn>[]} */
  const all = (within, query) => [...within.querySelectorAll(query)].map(wordsIn);
  return [...document.querySelectorAll(".scoreboard")].map((board) => ({
    names: all(board, "bdi"),
    totals: all(board, ".figure b"),
    notes: all(
      board,
      ".note > :not(:empty), .swept span span, .won > span, .unsweep > :last-child",
    ),
    height: board.clientHeight,
  }));
}
