// Painting an evening's result as a picture for the family chat. Sizes are in its pixels.

/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {{ size: number, colour: string, serif?: boolean, bold?: boolean, room?: number }} Style */

const WIDTH = 1080;
const MIDDLE = WIDTH / 2;
const MARGIN = 70;
const FELT_HEIGHT = 700;
const RANK_HEIGHT = 130;
const GAME_HEIGHT = 76;
const COLOURS = {
  felt: "#17513a",
  gold: "#f2c85b",
  chalk: "#fbf7ec",
  paper: "#faf6ea",
  dock: "#ece4cf",
  brass: "#8a6410",
  ink: "#1f2620",
  soft: "#55564b",
};

/** @type {Device["picture"]} */
export function picture(content) {
  const gamesTop = FELT_HEIGHT + 60 + RANK_HEIGHT * content.ranks.length;
  const canvas = document.createElement("canvas");
  canvas.width = WIDTH;
  canvas.height = gamesTop + (content.games.length && 60 + GAME_HEIGHT * content.games.length);
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  paintFelt(pen);
  paintCup(pen);
  paintHeadline(pen, content);
  paintRanks(pen, content);
  paintGames(pen, content, gamesTop);
  return new Promise((resolve) => {
    canvas.toBlob((blob) => resolve(new File([blob ?? ""], "scopa.png", { type: "image/png" })));
  });
}

/** @type {(pen: Pen, colour: string, top: number) => void} */
function fillFrom(pen, colour, top) {
  pen.fillStyle = colour;
  pen.fillRect(0, top, WIDTH, pen.canvas.height);
}

/**
 * Text that is too long for its room is made smaller.
 * @type {(pen: Pen, text: string, x: number, y: number, style: Style) => void}
 */
function write(pen, text, x, y, { size, colour, serif, bold, room = WIDTH - 2 * MARGIN }) {
  const family = serif ? getComputedStyle(document.body).getPropertyValue("--serif") : "system-ui";
  const weight = bold || serif ? "bold" : "normal";
  pen.font = `${weight} ${size}px ${family}`;
  const shrink = Math.min(1, room / pen.measureText(text).width);
  pen.font = `${weight} ${Math.floor(size * shrink)}px ${family}`;
  pen.fillStyle = colour;
  pen.fillText(text, x, y);
}

/** @param {Pen} pen */
function paintFelt(pen) {
  fillFrom(pen, COLOURS.felt, 0);
  pen.fillStyle = "#ffffff0d";
  for (let ray = 0; ray < 2 * Math.PI; ray += Math.PI / 9) {
    pen.moveTo(MIDDLE, 250);
    pen.arc(MIDDLE, 250, WIDTH, ray, ray + Math.PI / 18);
  }
  pen.fill();
}

/**
 * The page's own icon, ten times its size.
 * @param {Pen} pen
 */
function paintCup(pen) {
  pen.setTransform(10, 0, 0, 10, MIDDLE - 120, 130);
  pen.strokeStyle = COLOURS.gold;
  pen.lineWidth = 1.3;
  pen.lineCap = "round";
  pen.lineJoin = "round";
  pen.stroke(new Path2D(document.querySelector("#i-cup path")?.getAttribute("d") ?? ""));
  pen.resetTransform();
}

/** @type {(pen: Pen, content: PictureContent) => void} */
function paintHeadline(pen, { date, names, verb, score }) {
  pen.textAlign = "center";
  write(pen, `Scopa · ${date}`, MIDDLE, 90, { size: 44, colour: COLOURS.chalk });
  write(pen, names, MIDDLE, 495, { size: 130, colour: COLOURS.gold, serif: true });
  write(pen, verb, MIDDLE, 580, { size: 60, colour: COLOURS.chalk, serif: true });
  write(pen, score, MIDDLE, 650, { size: 44, colour: COLOURS.chalk });
}

/** @type {(pen: Pen, content: PictureContent) => void} */
function paintRanks(pen, { ranks }) {
  fillFrom(pen, COLOURS.paper, FELT_HEIGHT);
  for (const [place, { rank, name, record, detail }] of ranks.entries()) {
    const y = FELT_HEIGHT + 115 + RANK_HEIGHT * place;
    pen.textAlign = "left";
    write(pen, `${rank}`, MARGIN, y, { size: 60, colour: COLOURS.brass, serif: true });
    write(pen, name, 160, y, { size: 56, colour: COLOURS.ink, bold: true, room: 420 });
    pen.textAlign = "right";
    write(pen, record, WIDTH - MARGIN, y - 16, { size: 44, colour: COLOURS.ink, room: 400 });
    write(pen, detail, WIDTH - MARGIN, y + 28, { size: 32, colour: COLOURS.soft, room: 420 });
  }
}

/** @type {(pen: Pen, content: PictureContent, top: number) => void} */
function paintGames(pen, { games }, top) {
  fillFrom(pen, COLOURS.dock, top);
  pen.textAlign = "center";
  for (const [place, line] of games.entries()) {
    write(pen, line, MIDDLE, top + 84 + GAME_HEIGHT * place, { size: 44, colour: COLOURS.ink });
  }
}
