// The commonest two sheets: both phones have typed a round with the same points.
import { resultOf } from "./game.js";
import { equal } from "./lists.js";
import { partsOf, reseated, withRevision } from "./parts.js";
import { currentNumbers, everyRound, roundIn } from "./round.js";
import { inOrder, keeping } from "./sheets.js";
import { stretchesOf } from "./stretches.js";
import { canWeave, choicesIn, withRoundsOfBoth } from "./weave.js";

/**
 * They differ only in rounds that gave the same points, each of which one sheet has.
 * @param {Pair} pair
 */
export function mayBeTheSameDeals(pair) {
  if (!canWeave(pair) || choicesIn(pair, {}).some(({ options }) => options.length > 1))
    return false;
  /** @param {Game} part */
  const factsOf = (part) => {
    const { start, rules, called, abandoned, removed, evening } = part;
    return [
      start,
      rules,
      called,
      abandoned,
      removed,
      evening,
      resultOf(part).rounds.map(({ points }) => points),
    ];
  };
  return stretchesOf(pair).every(
    ({ copies: [one, other] }) => other && equal(factsOf(one), factsOf(other)),
  );
}

/**
 * Of two sheets with the same deals, the one that says more about them, or else was typed first.
 * @type {(pair: Pair) => Pair}
 */
export function fullerFirst(pair) {
  /** @param {Game} sheet */
  const rows = (sheet) =>
    everyRound(sheet).flatMap((one) => Object.keys(currentNumbers(one)?.entry ?? {}));
  return inOrder(pair).sort(
    (one, two) => rows(two).length - rows(one).length || one.played - two.played,
  );
}

/**
 * Every round in question is ticked that one of these sheets counts.
 * @type {(pair: Pair, sheets: Game[]) => Picks}
 */
export function picksFrom(pair, sheets) {
  /** @param {string} id */
  const counts = (id) => sheets.some((sheet) => currentNumbers(roundIn(sheet, id)));
  return Object.fromEntries(choicesIn(pair, {}).map(({ id }) => [id, counts(id) ? 0 : -1]));
}

/**
 * What is left out can be put back: as a removed game if it was a game, or else as removed rounds.
 * @type {(pair: Pair) => Game[]}
 */
export function asTheSameDeals(pair) {
  const [fuller, other] = fullerFirst(pair);
  const kept = filledIn(fuller, other);
  return kept.id === other.id
    ? withRoundsOfBoth([kept, other], picksFrom(pair, [kept]))
    : keeping(kept, other);
}

/**
 * Each round takes the other sheet's numbers where those say more: its scopas, or its counts.
 * @type {(sheet: Game, other: Game) => Game}
 */
function filledIn(sheet, other) {
  let filled = sheet;
  for (const [place, part] of partsOf(sheet).entries()) {
    const counterparts = resultOf(reseated(partsOf(other)[place], part)).rounds;
    for (const [number, { round, entry }] of resultOf(part).rounds.entries()) {
      const theirs = currentNumbers(counterparts[number].round);
      if (theirs && Object.keys(theirs.entry).length > Object.keys(entry).length) {
        filled = withRevision(filled, round.id, theirs);
      }
    }
  }
  return filled;
}
