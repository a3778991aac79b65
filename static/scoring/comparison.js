// Whether two rounds are the same, and whether two games are.
import { reseated } from "./copy.js";
import { countsIn, perSide } from "./entry.js";
import { resultOf } from "./game.js";
import { equal } from "./lists.js";
import { pointsOf } from "./rules.js";
import { samePeople } from "./setup.js";

/**
 * Where either round has a verdict, only who took the point can be compared.
 * @type {(rules: Rules, one: Entry, other: Entry) => boolean}
 */
export const sameNumbers = (rules, one, other) =>
  pointsOf(rules).every((point) => {
    const byVerdict = point.rows().some(({ verdict = "" }) => verdict in one || verdict in other);
    if (byVerdict) return equal(point.awards(one), point.awards(other));
    return point.rows().every((row) => sameIn(row, one, other));
  });

/** @type {(row: Row, one: Entry, other: Entry) => boolean} */
function sameIn(row, one, other) {
  if (!perSide(row)) return one[row.name] === other[row.name];
  const ours = countsIn(one, row.name);
  const theirs = countsIn(other, row.name);
  if (ours && theirs) return equal(ours, theirs);
  // Sixes that decide nothing may be left out. Scopas that are left out are none.
  return !!row.after || !(ours ?? theirs)?.some(Boolean);
}

/**
 * Two phones have each seated these players and scored these rounds, so it may be one game.
 * @type {(one: Game, other: Game) => boolean}
 */
export function mayBeOneGame(one, other) {
  const separately = one.seated_by !== other.seated_by && !one.distinct && !other.distinct;
  if (!separately || !samePeople(one, other) || one.sides !== other.sides) return false;
  const ours = resultOf(one).rounds;
  const theirs = resultOf(reseated(other, one)).rounds;
  if (!ours.length || ours.length !== theirs.length) return false;
  return ours.every(({ entry }, place) => sameNumbers(one.rules, entry, theirs[place].entry));
}
