// How much room the sides' columns have, and names cut to fit over them.
import { cached, range } from "../scoring/lists.js";
import { toldApart } from "../scoring/names.js";
import { teamsOf } from "../scoring/setup.js";

const LONGEST = 13; // letters
const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);
let [rem, wide, cut] = [16, 360, new WeakMap()];

/** Call again when the screen changes size. */
export function measureScreen() {
  rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  [wide, cut] = [Math.min(document.documentElement.clientWidth, 40 * rem), new WeakMap()];
}

/**
 * In the reader's text size: a column for each side, and one for the rows' titles.
 * @param {number} sides
 */
export const gridFits = (sides) => wide >= rem * Math.max(18.5, 5.75 + 2.75 * sides);

/**
 * A game whose names are short enough for a sentence in the dock.
 * @type {(game: Game) => Game}
 */
export const briefly = cached((game) => {
  const names = game.players.map(({ name }) => name);
  return {
    ...game,
    players: game.players.map((p) => ({ ...p, name: toldApart(p.name, names, LONGEST) })),
  };
});

/**
 * As in round.css: the size of the names, and the width of the titles.
 * @param {number} sides
 */
function sizesFor(sides) {
  if (!gridFits(sides)) return [0.9, 0];
  if (sides > 4) return [0.72, 5.75];
  return [sides > 2 ? 0.8 : 0.9, 7.9];
}

/**
 * Each side's names, as long as its column allows.
 * @type {(game: Seating) => { name: string, player: Player }[][]}
 */
export function headsOf(game) {
  const { players, sides } = game;
  if (cut.get(players)?.length === sides) return cut.get(players);
  const [size, titles] = sizesFor(sides);
  const column = titles ? (wide - titles * rem) / sides - 4 : wide - 24 - 4.2 * rem;
  ruler.font = `600 ${size * rem}px system-ui, sans-serif`;
  const names = players.map(({ name }) => name);
  const short = names.map((name) => {
    const tries = range(11).map((less) => () => toldApart(name, names, LONGEST - less));
    return (tries.find((one) => ruler.measureText(one()).width <= column) ?? tries[10])();
  });
  const heads = teamsOf(game).map((team) =>
    team.map((player) => ({ name: short[players.indexOf(player)], player })),
  );
  cut.set(players, heads);
  return heads;
}

/**
 * Each side's heads on one line.
 * @param {Seating} game
 */
export const headLines = (game) =>
  headsOf(game).map((team) => team.map(({ name }) => name).join(" & "));

/**
 * A seat's name, as it stands over its column.
 * @type {(game: Seating, seat: number) => string}
 */
export const headAt = (game, seat) =>
  headsOf(game)[seat % game.sides][Math.floor(seat / game.sides)].name;
