// Measuring the screen, names on it in the reader's text size, and the room of each scoreboard.

const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);

/** @type {(text: string, font: string) => number} in pixels */
function measure(text, font) {
  ruler.font = font;
  return ruler.measureText(text).width;
}

/** @returns {Room} */
export function measureRoom() {
  const page = document.documentElement;
  const style = getComputedStyle(page);
  const rem = parseFloat(style.fontSize);
  return {
    width: page.clientWidth / rem,
    height: page.clientHeight / rem,
    widthOf: (name, size) => measure(name, `600 ${size * rem}px system-ui, sans-serif`) / rem,
    digitWidth: measure("0", `700 ${rem}px ${style.getPropertyValue("--serif")}`) / rem,
  };
}

/**
 * No event says so, unless the page was hidden meanwhile.
 * @param {() => void} changed
 */
export function whenTextSizeChanges(changed) {
  const probe = Object.assign(document.createElement("div"), { className: "unseen" });
  probe.style.width = "1rem";
  document.body.append(probe);
  let rem = 0;
  new ResizeObserver(([{ contentRect }]) => {
    if (rem) setTimeout(changed); // a redraw resizes other things, which has to wait for this frame
    rem = contentRect.width;
  }).observe(probe);
}

// Container query units would do this, but Safari 15 has none.
const scoreboards = new ResizeObserver((resized) => {
  // One that is off the page keeps its size, which it mostly has again when it comes back.
  for (const { target, contentRect } of resized.filter((one) => one.target.isConnected)) {
    const { style } = /** @type {HTMLElement} */ (target);
    style.setProperty("--wide", `${contentRect.width}px`);
    style.setProperty("--high", `${contentRect.height}px`);
  }
});

/** Tell each scoreboard's styles the size of its box, before it is painted and whenever it changes. */
export function measureScoreboards() {
  for (const board of document.querySelectorAll(".scoreboard")) scoreboards.observe(board);
}
