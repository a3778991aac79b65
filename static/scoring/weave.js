// The rounds of both: one game out of two sheets.
import { isOpen, resultOf } from "./game.js";
import { derivedId } from "./ids.js";
import { equal, range, sum } from "./lists.js";
import { partsOf, reseated, sourceOf, withParts } from "./parts.js";
import { everyRound, revised, roundIn, sameRevision, standing } from "./round.js";
import { inBoth, teamKey, teamsOf } from "./setup.js";
import { areFromFiles, inOrder, keeping, recorded } from "./sheets.js";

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
const furthestFirst = (pair) =>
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
    const twin = right.findIndex((item) => areOne(left[0], item));
    const isRightsOwn = !left.some((item) => areOne(item, right[0]));
    const isRightNext = isRightsOwn && (twin >= 0 || timeOf(right[0]) < timeOf(left[0]));
    if (isRightNext) all.push(right.splice(0, 1));
    else all.push([...left.splice(0, 1), ...(twin < 0 ? [] : right.splice(twin, 1))]);
  }
  return [...all, ...[...left, ...right].map((item) => [item])];
}

/** @type {(one: Game, other: Game) => boolean} */
const sameTeams = (one, other) =>
  equal(teamsOf(one).map(teamKey).sort(), teamsOf(other).map(teamKey).sort());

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
const begunAt = (part) => part.rounds[0]?.at ?? Infinity;

/** @type {(pair: Pair) => Stretch[]} */
function stretchesOf(pair) {
  const sheets = furthestFirst(pair);
  const paired = interleaved(sheets.map(partsOf), areOnePart, begunAt);
  const [ours, theirs] = sheets.map((sheet, own) => roundsByPart(sheet, sheets[1 - own], paired));
  return paired.map((copies, place) => {
    // An id is used once in a game, even if the sheets have it in parts that are not paired.
    const theirOwn = theirs[place].map((round) => {
      const isTaken = roundIn(sheets[0], round.id) && !hasRound(copies[0], round.id);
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
  const wasMissed = ([part, twin], round) =>
    !twin && !partsOf(sheet).includes(part) && begunAt(part) < round.at;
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

/**
 * They have a player in common and the same rules, and differ in their rounds.
 * @param {Pair} pair
 */
export function canWeave(pair) {
  const [ours, theirs] = pair.map(partsOf);
  const haveAPlayer = ours.some((part) => theirs.some((other) => inBoth(part, other)));
  if (!haveAPlayer || areFromFiles(pair)) return false;
  return equal(pair[0].rules.points, pair[1].rules.points) && choicesIn(pair, {}).length > 0;
}

/**
 * Each round that stands differently on the two sheets, in order. `chosen` is the place of the
 * numbers that count among its `options`, or -1.
 * @type {(pair: Pair, picks: Picks) => Choice[]}
 */
export const choicesIn = (pair, picks) =>
  stretchesOf(pair).flatMap(({ rounds }) => choicesAmong(rounds, picks));

/** @type {(rounds: Round[][], picks: Picks) => Choice[]} */
const choicesAmong = (rounds, picks) =>
  rounds.flatMap(([longer, shorter]) => {
    const { id, at } = longer;
    const [ours, theirs] = [longer, shorter].map(standing);
    if (sameRevision(ours, theirs)) return [];
    const options = [ours ?? [], theirs ?? []].flat();
    return { id, at, options, chosen: picks[id] ?? (ours ? 0 : -1) };
  });

/**
 * One game with the rounds of both. Those that are not chosen stay in it as removed.
 * @type {(pair: Pair, picks: Picks) => Game}
 */
export function woven(pair, picks) {
  const [base, other] = furthestFirst(pair);
  const stretches = stretchesOf(pair);
  // Under the lower target, rounds that the table did play would stop counting.
  const longest = other.rules.target > base.rules.target ? other : base;
  /** @type {Game[]} */
  const parts = [];
  for (const stretch of stretches) {
    const [first] = stretch.copies;
    const earlier = parts.length ? withParts(base, parts) : undefined;
    const { rules, usual_target } = longest.rules.target > first.rules.target ? longest : first;
    const changes = { part: partId(base, first, parts), rules, usual_target };
    parts.push({ ...withRounds(stretch, picks), ...startOf(stretch, earlier, picks), ...changes });
  }
  const { copies } = stretches[stretches.length - 1];
  const { called, abandoned } =
    copies.find((copy) => !copy.carried_on && !isOpen(copy)) ?? copies[0];
  const whole = {
    removed: base.removed,
    begun: Math.min(base.begun, other.begun),
    played: Math.max(base.played, other.played),
  };
  return { ...withParts(base, parts), called, abandoned, ...whole };
}

/**
 * The first part has the game's id. No other may have that, or the id of another game's part.
 * @type {(base: Game, part: Game, before: Game[]) => string}
 */
function partId(base, { id, part }, before) {
  if (!before.length) return base.id;
  const isFree = id === base.id && !before.some((one) => one.part === part);
  return isFree ? part : derivedId(base.id, part, `${before.length}`);
}

/** @type {(stretch: Stretch, picks: Picks) => Game} with no ending */
function withRounds({ copies: [first], rounds: both }, picks) {
  const rounds = both.map(([longer]) => longer);
  const dealer = rounds[0]?.id === first.rounds[0]?.id ? first.dealer : (rounds[0]?.dealer ?? 0);
  /** @type {Game} */
  let part = { ...first, rounds, dealer, called: null, abandoned: false };
  for (const { id, options, chosen } of choicesAmong(both, picks)) {
    part = revised(part, id, options[chosen] ?? "removed");
  }
  return part;
}

/**
 * Totals that were typed on one phone stand for rounds that it did not have. So a side goes on from
 * the rounds before, and otherwise from the lower start. A start from before the phones were apart
 * stays as it is.
 * @type {(stretch: Stretch, earlier: Game | undefined, picks: Picks) => { start: number[], carried: string[] }}
 */
function startOf({ copies }, earlier, picks) {
  const [first, twin] = copies;
  const lower = range(first.sides).map((side) => Math.min(...copies.map((one) => one.start[side])));
  const start = picks[startId(first)] === -1 ? lower.map(() => 0) : lower;
  if (!earlier) return { start, carried: [] };
  const carried = range(first.sides).map((side) => {
    const isTyped = copies.every((one) => !one.carried[side] && one.start[side] === start[side]);
    if (isTyped && first.part === twin?.part) return "";
    return earlier.side_ids[sourceOf(earlier, first, side)] ?? "";
  });
  return { start, carried };
}

/** @param {Game} part */
const startId = (part) => `start of ${part.id} ${part.part}`;

/** @param {Game} part by side, less what is carried on */
const typedStart = ({ start, carried }) =>
  start.map((points, side) => (carried[side] ? 0 : points));

/** @param {Game} sheet */
const typedPoints = (sheet) => sum(partsOf(sheet).flatMap(typedStart));

/**
 * If each phone was given totals for the other's rounds, even the lower start counts some twice. So
 * where the sheets' starts differ, what is left of them can be unticked like a round.
 * @type {(pair: Pair) => { id: string, points: number[] }[]}
 */
export function startsInQuestion(pair) {
  const parts = partsOf(woven(pair, {}));
  return stretchesOf(pair).flatMap(({ copies: [one, other] }, place) => {
    const points = typedStart(parts[place]);
    const differ = other && !equal(typedStart(one), typedStart(other));
    return differ && points.some(Boolean) ? { id: startId(one), points } : [];
  });
}

/**
 * Those starts begin unticked, if that gives the totals that the table had last.
 * @type {(pair: Pair) => Picks}
 */
export function firstPicks(pair) {
  const picks = Object.fromEntries(startsInQuestion(pair).map(({ id }) => [id, -1]));
  return withOtherTotals(pair, woven(pair, picks)) ? {} : picks;
}

/**
 * The sheet that was played last, if its totals are not those that the rounds give in place of the
 * ones that were typed. Some rounds may then be on neither sheet.
 * @type {(pair: Pair, game: Game) => Game | undefined}
 */
export function withOtherTotals(pair, game) {
  const [last] = [...pair].sort((one, other) => other.played - one.played);
  const wereTyped = pair.some((sheet) => typedPoints(sheet) > typedPoints(game));
  const agree = equal(resultOf(reseated(last, game)).totals, resultOf(game).totals);
  return wereTyped && !agree ? last : undefined;
}

/** @type {(pair: Pair, picks: Picks) => Game[]} */
export function withRoundsOfBoth(pair, picks) {
  const [base, other] = furthestFirst(pair);
  const chosen = choicesIn(pair, picks).map(({ id, chosen }) => `${id} ${chosen}`);
  const unticked = startsInQuestion(pair).flatMap(({ id }) => (picks[id] === -1 ? id : []));
  const answer = ["both", ...chosen, ...unticked];
  const both = recorded(woven(pair, picks), { ...other, removed: true }, answer);
  return base.id === other.id ? both.slice(0, 1) : both;
}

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
    everyRound(sheet).flatMap((one) => Object.keys(standing(one)?.entry ?? {}));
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
  const counts = (id) => sheets.some((sheet) => standing(roundIn(sheet, id)));
  return Object.fromEntries(choicesIn(pair, {}).map(({ id }) => [id, counts(id) ? 0 : -1]));
}

/**
 * What is left out can be put back: as a removed game if it was a game, or else as removed rounds.
 * @type {(pair: Pair) => Game[]}
 */
export function asTheSameDeals(pair) {
  const [kept, other] = fullerFirst(pair);
  return kept.id === other.id
    ? withRoundsOfBoth(pair, picksFrom(pair, [kept]))
    : keeping(kept, other);
}
