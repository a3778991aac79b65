// A saved round's numbers and reasons, as several screens show them.
import { countsIn, pickIn, TIE } from "../../scoring/entry.js";
import { range } from "../../scoring/lists.js";
import { Word } from "../../scoring/message.js";
import { pointsOf, rowsOf } from "../../scoring/rules.js";

/**
 * For a point, a row or a suit: as this phone's deck has it, if the decks differ.
 * @type {(app: App, name: string) => string}
 */
export function iconOf({ about, deck }, name) {
  const found = [`${deck}-${name}`, name].find((icon) => about.icons.includes(icon));
  return `#i-${found ?? "star"}`;
}

/** @type {(app: App, game: Game, entry: Entry) => { sign: string, text: string }[]} */
export const reasonsOf = ({ speak }, game, entry) =>
  pointsOf(game.rules).flatMap((point) => {
    const reason = point.reason(entry);
    return reason ? [{ sign: signOf(point.awards(entry)), text: speak(reason, game) }] : [];
  });

/** @param {Award[]} awards one point's */
function signOf(awards) {
  if (!awards.length) return "–";
  return awards.length === 1 && awards[0].points ? `+${awards[0].points}` : "+";
}

/**
 * A row's cells: numbers, a tick for a holder or a verdict's winner, and "=" for a tied verdict.
 * @type {(sides: number, row: Row, entry: Entry) => string[]}
 */
export function cellsOf(sides, row, entry) {
  const counts = countsIn(entry, row.name);
  if (counts) return counts.map(String);
  const isTiebreak = row.control === "count" && row.after;
  const pick = isTiebreak ? undefined : pickIn(entry, row.verdict ?? row.after ?? row.name);
  if (pick === TIE) return range(sides).map(() => "=");
  const mark = row.control === "length" ? `${entry[row.name] ?? "–"}` : "✓";
  return range(sides).map((side) => (side === pick ? mark : "–"));
}

/**
 * A round on one line, as in "cards 23/17 · settebello ✓/–".
 * @type {(app: App, game: Game, entry: Entry) => string}
 */
export function numbersLine({ speak }, game, entry) {
  const rows = rowsOf(game.rules).map((row) => ({ row, cells: cellsOf(game.sides, row, entry) }));
  return rows
    .filter(({ cells }) => cells.some((cell) => cell !== "–" && cell !== "0"))
    .map(({ row, cells }) => `${speak(Word(row.name), game)}\xa0${cells.join("\u2060/\u2060")}`)
    .join(" · ");
}
