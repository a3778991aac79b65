// Measuring the screen, and names on it, in the reader's text size.

const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);

/** @returns {Room} */
export function measureRoom() {
  const page = document.documentElement;
  const rem = parseFloat(getComputedStyle(page).fontSize);
  return {
    width: page.clientWidth / rem,
    height: page.clientHeight / rem,
    widthOf(name, size) {
      ruler.font = `600 ${size * rem}px system-ui, sans-serif`;
      return ruler.measureText(name).width / rem;
    },
  };
}
