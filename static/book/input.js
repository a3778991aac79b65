// What each key of the pad does to a draft, and what the draft then says.
import { countsIn, fieldsOf, TIE } from "../scoring/entry.js";
import { NOBODY } from "../scoring/form.js";
import { equal, range, without } from "../scoring/lists.js";
import { problemAt, say } from "../scoring/message.js";
import { wholeNumber } from "../scoring/numbers.js";
import { Contest, leader } from "../scoring/point.js";
import { everyRow, fieldsIn, isScopas, isWritten, readRound, rowsOf } from "../scoring/rules.js";

/** @import { Point } from "../scoring/point.js" */

/**
 * All that can be typed for a point.
 * @type {(game: Game, point: Point) => string[]}
 */
export const fieldsFor = (game, point) =>
  point.rows().flatMap((row) => [...fieldsOf(row, game.sides), row.verdict ?? row.name]);

/** @type {(game: Game, field: string) => Row | undefined} */
export const rowOf = (game, field) =>
  everyRow(game.rules).find(
    (row) => row.verdict === field || fieldsOf(row, game.sides).includes(field),
  );

/**
 * The players name this point's winner and do not count.
 * @type {(game: Game, draft: Draft, point: Point) => boolean}
 */
export function byVerdict(game, { typed, verdicts, counted }, point) {
  if (!(point instanceof Contest)) return false;
  const untouched = !fieldsFor(game, point).some((field) => field in typed);
  return point.verdict in typed || (verdicts && untouched && !counted.includes(point.name));
}

/**
 * A tie-break whose tie is not there.
 * @type {(row: Row, entry: Entry) => boolean}
 */
export function isIdle(row, entry) {
  if (row.control !== "count" || !row.after) return false;
  const counts = countsIn(entry, row.after);
  return !counts || leader(counts) !== TIE;
}

/**
 * The draft, read by the rules. Sixes that decide nothing are left out if they are all that is
 * wrong. They stay in the draft, in case the tie comes back.
 * @param {Game} game
 * @param {Draft} draft
 */
export function readDraft(game, { typed: all, was, written }) {
  const typed = without(all, Object.keys(all).filter(isWritten));
  const whole = readAgainst(game, typed, was);
  if (written) return readWritten(game, all, whole.cells);
  if (!isWrong(whole.problems)) return whole;
  const idleRows = rowsOf(game.rules).filter((row) => isIdle(row, whole.entry));
  const idleFields = idleRows.flatMap((row) => fieldsOf(row, game.sides));
  const reading = readAgainst(game, without(typed, idleFields), was);
  return isWrong(reading.problems) ? whole : reading;
}

/**
 * Unlike the documented form, the pad asks for each side's points. Until it has them, a side has
 * those of its scopas.
 * @param {Game} game
 * @param {Fields} all that the draft has
 * @param {Record<string, (number | null)[]>} counted the cells of the other rows
 */
function readWritten(game, all, counted) {
  const others = Object.keys(all).filter((field) => !isWritten(field) && !isScopas(field));
  const typed = without(all, others);
  const fields = range(game.sides).map((side) => `points-${side}`);
  const blanks = fields.filter((field) => !(field in typed));
  const least = fields.map((field, side) => [field, typed[`scopas-${side}`] ?? "0"]);
  const { entry, problems } = readRound(game, { ...Object.fromEntries(least), ...typed });
  const asked = blanks.map((field) => problemAt(say("Enter each side's points."), field, true));
  /** @type {typeof counted} */
  const cells = { ...counted, points: fields.map((field) => wholeNumber(typed[field] ?? "")) };
  return { entry, cells, problems: blanks.length ? asked : problems, typed };
}

/**
 * A napola or a grande that was saved, and is no longer proven, is asked for.
 * @param {Game} game
 * @param {Fields} typed
 * @param {Entry} was the round as it was saved
 */
function readAgainst(game, typed, was = {}) {
  const { entry, cells, problems } = readRound(game, typed);
  for (const { name, control, optional, title } of rowsOf(game.rules)) {
    const hasGone = control === "side" && optional && name in was && !(name in entry);
    if (!hasGone || typed[name] === NOBODY) continue;
    problems.push(problemAt(say("%(Row)s: choose who took it.", { row: title }), name, true));
  }
  return { entry, cells, problems, typed };
}

/** @param {Problem[]} problems */
export const isWrong = (problems) => problems.some(({ unfinished }) => !unfinished);

/**
 * The draft with one field changed. Blank clears it.
 * @type {(game: Game, draft: Draft, field: string, value: string) => Draft}
 */
export function withInput(game, draft, field, value) {
  const typed = without(draft.typed, [field, ...replacedBy(game, draft, field, value)]);
  if (value) typed[field] = value;
  return isScopas(field) ? { ...draft, typed } : withStep(draft, typed);
}

/**
 * The other fields in its row that this one stands in place of.
 * @type {(game: Game, draft: Draft, field: string, value: string) => string[]}
 */
function replacedBy(game, draft, field, value) {
  const row = /** @type {Row} */ (rowOf(game, field));
  if (row.control === "side") return [`${field}-length`];
  if (game.sides > 2 || field === row.verdict || !value) return [];
  const [other] = fieldsOf(row, game.sides).filter((name) => name !== field);
  if (row.control === "count") return [other]; // the other side has the rest
  const oneHasTheSeven = (value === "7") !== (draft.typed[other] === "7");
  return row.control === "best" && !oneHasTheSeven ? [other] : [];
}

/**
 * With other input, as one step that can be taken back.
 * @type {(draft: Draft, typed: Fields) => Draft}
 */
export function withStep(draft, typed) {
  if (equal(typed, draft.typed)) return draft;
  const before = { typed: draft.typed, counted: draft.counted };
  return { ...draft, typed, steps: [...draft.steps, before] };
}

/**
 * The draft before its last input, if it has one. Scopas stay: they have their own minus.
 * @type {(game: Game, draft: Draft) => Draft | undefined}
 */
export function takenBack(game, draft) {
  const filled = Object.keys(draft.typed).filter((field) => !isScopas(field));
  const before = draft.steps.at(-1);
  if (!before) {
    // A reopened round has no steps, so it is taken back in the order that the pad asks.
    const last = fieldsIn(game).findLast((field) => filled.includes(field));
    if (draft.correcting || !last) return undefined;
    return { ...draft, typed: without(draft.typed, [last]) };
  }
  const scopas = without(draft.typed, filled);
  const earlier = without(before.typed, Object.keys(before.typed).filter(isScopas));
  const steps = draft.steps.slice(0, -1);
  return { ...draft, typed: { ...earlier, ...scopas }, counted: before.counted, steps };
}
