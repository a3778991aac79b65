// A rule set's points and rows, and the reading of a round by them.

import { asFields, fieldsOf } from "./entry.js";
import { Form, NOBODY } from "./form.js";
import { Holdings } from "./holdings.js";
import { cached, equal, without } from "./lists.js";
import { problemAt, say } from "./message.js";
import { AllDiamonds } from "./points/all_diamonds.js";
import { Each } from "./points/each.js";
import { Holder } from "./points/holder.js";
import { Most } from "./points/most.js";
import { Run } from "./points/napola.js";
import { Primiera } from "./points/primiera.js";
import { Included, WRITTEN } from "./points/written.js";

/** @import { Point } from "./point.js" */

/** @type {Record<string, typeof Point>} */
const KINDS = {
  most: Most,
  holder: Holder,
  each: Each,
  primiera: Primiera,
  run: Run,
  sweep: AllDiamonds,
};

/** @type {(rules: Rules) => Point[]} */
export const pointsOf = cached((rules) => rules.points.map((data) => new KINDS[data.kind](data)));

/** @type {(rules: Rules) => Row[]} */
export const rowsOf = cached((rules) => pointsOf(rules).flatMap((point) => point.rows()));

/**
 * A round of just the points has only those, and the scopas among them.
 * @type {(rules: Rules) => Point[]}
 */
const writtenPoints = cached((rules) => [
  WRITTEN,
  ...rules.points.filter(({ name }) => name === "scopas").map((data) => new Included(data)),
]);

/** @type {(rules: Rules, entry: Entry) => Point[]} */
export const pointsIn = (rules, entry) =>
  WRITTEN.name in entry ? writtenPoints(rules) : pointsOf(rules);

/** @type {(rules: Rules) => Row[]} that of just the points too */
export const everyRow = cached((rules) => [...rowsOf(rules), ...WRITTEN.rows()]);

/** @param {string} field */
export const isWritten = (field) => field.startsWith(`${WRITTEN.name}-`);

/** @param {string} field */
export const isScopas = (field) => field.startsWith("scopas-");

/** @type {(game: { rules: Rules, sides: number }) => string[]} all that can be typed */
export const fieldsIn = ({ rules, sides }) =>
  everyRow(rules).flatMap((row) => [
    ...fieldsOf(row, sides),
    ...(row.verdict ? [row.verdict] : []),
  ]);

/**
 * Check a round's fields and fill their blanks. The entry is fit to save only without problems.
 * @param {{ rules: Rules, sides: number }} game
 * @param {Fields} typed
 */
export function readRound({ rules, sides }, typed) {
  const given = fieldsIn({ rules, sides }).filter((field) => typed[field]?.trim());
  if (!given.some(isWritten)) return readPoints(pointsOf(rules), sides, typed);
  const reading = readPoints(writtenPoints(rules), sides, typed);
  const other = given.find((field) => !isWritten(field) && !isScopas(field));
  const message = say("Enter either just the points or the other rows, not both.");
  return other ? { ...reading, problems: [problemAt(message, other)] } : reading;
}

/**
 * @param {Point[]} points
 * @param {number} sides
 * @param {Fields} typed
 */
function readPoints(points, sides, typed) {
  const form = new Form(
    points.flatMap((point) => point.rows()),
    sides,
    typed,
  );
  const holdings = Holdings.of(form.entry(), sides);
  for (const point of points) {
    point.claim(form, holdings);
    for (const row of untaken(form, point)) {
      if (typed[row.name] === NOBODY) holdings.deny(point.name, row.cards ?? []);
    }
  }
  // Rows that may stay blank go last, when all that could prove them is known.
  const optional = points.filter((point) => point.rows().some((row) => row.optional));
  const required = points.filter((point) => !optional.includes(point));
  for (const point of [...required, ...optional]) {
    if (holdings.denied.has(point.name)) continue;
    point.complete(form, holdings);
    point.claim(form, holdings);
  }
  const slip = holdings.problem();
  const problems = slip ? [slip, ...form.problems] : form.problems;
  if (problems.every(({ unfinished }) => unfinished)) problems.unshift(...holdings.conflicts());
  if (!problems.length) problems.push(...someones(points, form, holdings));
  return { entry: form.entry(), problems, cells: form.cells };
}

/**
 * The row of a napola or a grande that no side has been given.
 * @type {(form: Form, point: Point) => Row[]}
 */
const untaken = ({ picks }, point) =>
  point.rows().filter((row) => row.optional && row.cards && !(row.name in picks));

/**
 * A blank napola or grande is nobody's, unless every deal gives one or the other to someone.
 * @type {(points: Point[], form: Form, holdings: Holdings) => Problem[]}
 */
function someones(points, form, holdings) {
  const blank = [];
  for (const point of points.filter(({ name }) => !holdings.denied.has(name))) {
    for (const row of untaken(form, point)) {
      holdings.deny(point.name, row.cards ?? []);
      blank.push(row);
    }
  }
  if (!blank.length || holdings.possible()) return [];
  const message = say("%(Row)s: choose who took it.", { row: blank[0].title });
  return [problemAt(message, blank[0].name, true)];
}

/**
 * What a correction starts from. If the typing is unknown: all that does not follow.
 * @type {(game: { rules: Rules, sides: number }, entered: Entered) => Fields}
 */
export function typedFor(game, entered) {
  if (entered.typed) return entered.typed;
  let typed = asFields(entered.entry);
  const fields = rowsOf(game.rules).flatMap((row) => fieldsOf(row, game.sides));
  for (const field of fields.reverse()) {
    const rest = without(typed, [field]);
    const { entry, problems } = readRound(game, rest);
    if (!problems.length && equal(entry, entered.entry)) typed = rest;
  }
  return typed;
}
