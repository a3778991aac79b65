import { derivedId } from "./ids.js";
import { partsOf, reseated } from "./parts.js";
import { currentNumbers, roundIn } from "./round.js";
import { sameTeams } from "./setup.js";
import { inOrder } from "./sheets.js";

/**
 * One part of the woven game.
 * @typedef {object} Stretch
 * @property {Game[]} copies the one or two sheets' parts that it is made of, in the first's seats
 * @property {Round[][]} rounds each round's one or two copies, the longer history first
 */

/**
 * First is the sheet that gives the woven game its id and its seats.
 * @type {(pair: Pair) => Pair}
 */
export const furthestFirst = (pair) =>
  inOrder(pair).sort(
    (one, two) =>
      +one.removed - +two.removed ||
      two.earlier.length - one.earlier.length ||
      two.played - one.played,
  );

/**
 * Two lists as one, by time, each in its own order. An item that both have is there once, with its
 * two copies.
 * @template T
 * @param {T[][]} lists
 * @param {(one: T, other: T) => boolean} areOne
 * @param {(item: T) => number} timeOf
 */
function interleaved(lists, areOne, timeOf) {
  const [left, right] = lists.map((items) => [...items]);
  const all = [];
  while (left.length && right.length) {
    const counterpart = right.findIndex((item) => areOne(left[0], item));
    const isRightsOwn = !left.some((item) => areOne(item, right[0]));
    const isRightNext = isRightsOwn && (counterpart >= 0 || timeOf(right[0]) < timeOf(left[0]));
    if (isRightNext) all.push(right.splice(0, 1));
    else all.push([...left.splice(0, 1), ...(counterpart < 0 ? [] : right.splice(counterpart, 1))]);
  }
  return [...all, ...[...left, ...right].map((item) => [item])];
}

/** @type {(part: Game, id: string) => boolean} */
const hasRound = ({ rounds }, id) => rounds.some((round) => round.id === id);

/**
 * Parts go together by who plays in them. A seat may have been corrected since a round that both have.
 * @type {(one: Game, other: Game) => boolean}
 */
const areOnePart = (one, other) =>
  sameTeams(one, other) ||
  (one.sides === other.sides && one.rounds.some(({ id }) => hasRound(other, id)));

/** @param {Game} part one that has no round is still to be played */
const begunAt = ({ rounds }) => (rounds.find(currentNumbers) ?? rounds[0])?.at ?? Infinity;

/** @type {(pair: Pair) => Stretch[]} */
export function stretchesOf(pair) {
  const sheets = furthestFirst(pair);
  const paired = interleaved(sheets.map(partsOf), areOnePart, begunAt);
  const [ours, theirs] = sheets.map((sheet, own) => roundsByPart(sheet, sheets[1 - own], paired));
  return paired.map((copies, place) => {
    // An id is used once in a game, even if the sheets have it in parts that are not paired.
    const theirOwn = theirs[place].map((round) => {
      const isTaken =
        roundIn(sheets[0], round.id) && !ours[place].some(({ id }) => id === round.id);
      return isTaken ? { ...round, id: derivedId(round.id) } : round;
    });
    const rounds = interleaved(
      [ours[place], theirOwn],
      (one, other) => one.id === other.id,
      ({ at }) => at,
    );
    for (const both of rounds) both.sort((one, two) => two.revisions.length - one.revisions.length);
    return { copies: copies.map((copy) => reseated(copy, copies[0])), rounds };
  });
}

/**
 * A sheet's rounds, for each of the paired parts. Say Carla left and came back, and this sheet missed
 * both. The rounds that it has from after she left then go into the part that she came back for.
 * @type {(sheet: Game, other: Game, paired: Game[][]) => Round[][]}
 */
function roundsByPart(sheet, other, paired) {
  /** @type {Round[][]} */
  const placed = paired.map(() => []);
  /** @type {(copies: Game[], round: Round) => boolean} */
  const wasMissed = ([part, counterpart], round) =>
    !counterpart && !partsOf(sheet).includes(part) && begunAt(part) < round.at;
  for (const part of partsOf(sheet)) {
    const own = paired.findIndex((copies) => copies.includes(part));
    for (const [number, round] of part.rounds.entries()) {
      const later = paired.findLastIndex(
        ([one], place) =>
          place > own && sameTeams(one, part) && wasMissed(paired[place - 1], round),
      );
      const place = later < 0 || roundIn(other, round.id) ? own : later;
      placed[place].push(reseated(part, paired[place][0]).rounds[number]);
    }
  }
  return placed;
}
