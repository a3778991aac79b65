// How much room the sides' columns have, and names cut to fit over them. Sizes are in rem.
import { cached } from "../../scoring/lists.js";
import { toldApart } from "../../scoring/names.js";
import { teamsOf } from "../../scoring/setup.js";
import { andBefore, teamName } from "../voice.js";

const LONGEST = 13; // letters
const SHORTEST = 3;
const WIDEST = 40; // as the styles have it
const BESIDE_THE_SHEET = 27;

/**
 * upright   the round's grid, with the pad below it
 * sideways  the pad beside the grid
 * spread    upright, with the score sheet beside it
 * stacked   no room for the grid: columns become lines, and the page scrolls
 * @type {(room: Room, sides: number) => "upright" | "sideways" | "spread" | "stacked"}
 */
export function layoutFor({ width, height }, sides) {
  const gridWidth = Math.max(18.5, 5.75 + 2.75 * sides);
  const uprightHeight = sides > 2 ? 30 : 27;
  if (width >= 46 && height >= 36) return "spread";
  if (width >= 35 && width > height) return height >= 17 ? "sideways" : "stacked";
  return width >= gridWidth && height >= uprightHeight ? "upright" : "stacked";
}

/**
 * The same game, with names that are short enough for a sentence in the dock.
 * @type {(game: Game) => Game}
 */
export const briefly = cached((game) => {
  const names = game.players.map(({ name }) => name);
  const players = game.players.map(({ id, name }) => ({
    id,
    name: toldApart(name, names, LONGEST),
  }));
  return { ...game, players };
});

/**
 * The width of a side's column, and the size of the names over it. What is taken off the whole
 * is `--label` in styles/table/round.css, with the padding.
 * @type {(room: Room, sides: number) => { width: number, size: number }}
 */
function columnIn(room, sides) {
  const layout = layoutFor(room, sides);
  const widths = {
    upright: room.width,
    stacked: room.width,
    sideways: 0.6 * room.width,
    spread: BESIDE_THE_SHEET,
  };
  const whole = Math.min(widths[layout], WIDEST);
  if (layout === "stacked") return { width: whole - 5.7, size: 0.9 };
  if (sides > 4) return { width: (whole - 5.75) / sides - 0.25, size: 0.72 };
  if (sides > 2) return { width: (whole - 7.2) / sides - 0.1, size: sides > 3 ? 0.72 : 0.8 };
  return { width: (whole - 7.9) / sides - 0.25, size: 0.9 };
}

/**
 * Each seat's name, as long as a column allows.
 * @type {(room: Room, players: Player[], column: { width: number, size: number }) => Player[]}
 */
export function cutToFit(room, players, column) {
  const names = players.map(({ name }) => name);
  return players.map(({ id, name }) => {
    let short = name;
    for (let letters = LONGEST; letters >= SHORTEST; letters--) {
      short = toldApart(name, names, letters);
      if (room.widthOf(short, column.size) <= column.width) break;
    }
    return { id, name: short };
  });
}

/**
 * Measuring text is slow, so it is done once for a game in a room.
 * @type {(room: Room) => (seating: Seating) => Player[]}
 */
const cutterFor = cached((room) =>
  cached(({ players, sides }) => {
    const { width, size } = columnIn(room, sides);
    const and =
      players.length > sides ? room.widthOf(andBefore(players[sides]).trimEnd(), size) : 0;
    return cutToFit(room, players, { width: width - and, size });
  }),
);

/** @type {(app: App, seating: Seating) => Player[]} by seat */
export const headsOf = (app, seating) => cutterFor(app.device.room)(seating);

/** @type {(app: App, seating: Seating) => Player[][]} by side */
export const teamHeads = (app, seating) =>
  teamsOf({ players: headsOf(app, seating), sides: seating.sides });

/** @type {(app: App, seating: Seating) => string[]} each side's on one line */
export const headLines = (app, seating) => teamHeads(app, seating).map(teamName);
