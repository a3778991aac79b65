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

/** @type {(board: HTMLElement, box: DOMRectReadOnly) => void} */
function giveSize({ style }, { width, height }) {
  style.setProperty("--wide", `${width}px`);
  style.setProperty("--high", `${height}px`);
}

/** A scoreboard that comes back after Save mostly has this again, which spares a second layout. */
let lastBox = new DOMRectReadOnly();

// Container query units would do this, but Safari 15 has none.
const scoreboards = new ResizeObserver((resized) => {
  for (const { target, contentRect } of resized) {
    if (target.isConnected) {
      lastBox = contentRect;
      giveSize(/** @type {HTMLElement} */ (target), lastBox);
    } else {
      scoreboards.unobserve(target);
    }
  }
});

/** Tell each new scoreboard the size of its box, before it is painted and whenever it changes. */
export function measureScoreboards() {
  for (const board of document.querySelectorAll(".scoreboard")) {
    if (!(board instanceof HTMLElement) || board.style.getPropertyValue("--wide")) continue;
    giveSize(board, lastBox);
    scoreboards.observe(board);
  }
}
