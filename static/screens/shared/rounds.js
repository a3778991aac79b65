// A saved round's numbers and reasons, as several screens show them.
import { countsIn, pickIn, TIE } from "../../scoring/entry.js";
import { countedRounds } from "../../scoring/game.js";
import { range } from "../../scoring/lists.js";
import { Side, say, Word } from "../../scoring/message.js";
import { Included } from "../../scoring/points/written.js";
import { numberIn } from "../../scoring/round.js";
import { pointsIn } from "../../scoring/rules.js";

/**
 * For a point, a row or a suit: as this phone's deck has it, if the decks differ.
 * @type {(app: App, name: string) => string}
 */
export function iconOf({ about, deck }, name) {
  const found = [`${deck}-${name}`, name].find((icon) => about.icons.includes(icon));
  return `#i-${found ?? "star"}`;
}

/**
 * Where several sides have scopas, each has a line of its own.
 * @type {(app: App, game: Game, entry: Entry) => { sign: string, text: string }[]}
 */
export const reasonsOf = ({ speak }, game, entry) =>
  pointsIn(game.rules, entry).flatMap((point) => {
    const awards = point.awards(entry);
    /** @param {Award} award */
    const alone = (award) => ({
      [point.name]: game.start.map((_, side) => (side === award.side ? award.points : 0)),
    });
    return (awards.length > 1 ? awards.map(alone) : [entry]).flatMap((part, place) => {
      const isBare = point.name === "points" && awards.length > 0;
      const text = speak(
        isBare ? Side(awards[place].side) : (point.reason(part) ?? ""),
        game,
      ).replace(/ (?=\d+$)/, "\xa0");
      return text ? { sign: point instanceof Included ? "" : signOf(awards[place]), text } : [];
    });
  });

/**
 * The reasons of a game's latest round, under its number. A round of no points has none.
 * @type {(app: App, game: Game) => Scope | undefined}
 */
export function lastRoundOf(app, game) {
  const last = countedRounds(game).at(-1);
  const reasons = last ? reasonsOf(app, game, last.entry) : [];
  if (!last || !reasons.length) return undefined;
  const heading = say("Round %(number)s", { number: numberIn(game, last.round.id) });
  return { heading: app.speak(heading), reasons };
}

/** @param {Award} [award] */
function signOf(award) {
  if (!award) return "–";
  return award.points ? `+${award.points}` : "★";
}

/**
 * A row's cells: numbers, a tick for a holder or a verdict's winner, and "=" for a tied verdict.
 * @type {(sides: number, row: Row, entry: Entry) => string[]}
 */
function cellsOf(sides, row, entry) {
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
  const rows = pointsIn(game.rules, entry)
    .flatMap((point) => point.rows())
    .map((row) => ({ row, cells: cellsOf(game.sides, row, entry) }));
  return rows
    .filter(({ cells }) => cells.some((cell) => cell !== "–" && cell !== "0"))
    .map(({ row, cells }) => `${speak(Word(row.name), game)}\xa0${cells.join("\u2060/\u2060")}`)
    .join(" · ");
}

/** @param {number} count */
export const scopasWord = (count) => Word(count === 1 ? "scopa" : "scopas");
