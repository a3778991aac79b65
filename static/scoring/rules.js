// A rule set's points and rows, and the reading of a round by them.

import { asFields, fieldsOf } from "./entry.js";
import { Holdings } from "./holdings.js";
import { cached, equal, without } from "./lists.js";
import { AllDiamonds } from "./points/all_diamonds.js";
import { Each } from "./points/each.js";
import { Holder } from "./points/holder.js";
import { Most } from "./points/most.js";
import { Run } from "./points/napola.js";
import { Primiera } from "./points/primiera.js";
import { Sheet } from "./sheet.js";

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
 * Check a round's fields and fill their blanks. The entry is fit to save only without problems.
 * @param {{ rules: Rules, sides: number }} game @param {Fields} typed
 */
export function readRound({ rules, sides }, typed) {
  const points = pointsOf(rules);
  const sheet = new Sheet(rowsOf(rules), sides, typed);
  const holdings = Holdings.of(sheet.entry(), sides);
  for (const point of points) point.claim(sheet, holdings);
  // Rows that may stay blank go last, when all that could prove them is known.
  const late = (/** @type {Point} */ point) => +point.rows().some((row) => row.optional);
  for (const point of [...points].sort((a, b) => late(a) - late(b))) {
    point.complete(sheet, holdings);
    point.claim(sheet, holdings);
  }
  const contradiction = holdings.problem() ?? holdings.unfilled();
  const problems = contradiction ? [contradiction, ...sheet.problems] : sheet.problems;
  return { entry: sheet.entry(), problems, cells: sheet.cells };
}

/**
 * What a correction starts from. If the typing is unknown: all that does not follow.
 * @type {(game: { rules: Rules, sides: number }, version: Entered) => Fields}
 */
export function typedFor(game, version) {
  if (version.typed) return version.typed;
  let typed = asFields(version.entry);
  const fields = rowsOf(game.rules).flatMap((row) => fieldsOf(row, game.sides));
  for (const field of fields.reverse()) {
    const rest = without(typed, [field]);
    const { entry, problems } = readRound(game, rest);
    if (!problems.length && equal(entry, version.entry)) typed = rest;
  }
  return typed;
}
