// The rounds of both: one game out of two sheets.
import { isOpen, resultOf } from "./game.js";
import { derivedId } from "./ids.js";
import { equal, range, sum } from "./lists.js";
import { partsOf, reseated, sourceOf, withParts, withSetup } from "./parts.js";
import { currentNumbers, everyRound, revised, sameRevision } from "./round.js";
import { inBoth, sameTeams } from "./setup.js";
import { areFromFiles, recorded } from "./sheets.js";
import { furthestFirst, stretchesOf } from "./stretches.js";

/** @import { Stretch } from "./stretches.js" */

export const REST = "the rest"; // among the picks, beside the rounds' ids

/**
 * They have a player in common and the same rules, each has a round, and they differ in their rounds.
 * @param {Pair} pair
 */
export function canWeave(pair) {
  const [ours, theirs] = pair.map(partsOf);
  const haveAPlayer = ours.some((part) => theirs.some((other) => inBoth(part, other)));
  const haveRounds = pair.every((sheet) => everyRound(sheet).length);
  if (!haveAPlayer || !haveRounds || areFromFiles(pair)) return false;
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
    const [ours, theirs] = [longer, shorter].map(currentNumbers);
    if (sameRevision(ours, theirs)) return [];
    const options = [ours ?? [], theirs ?? []].flat();
    return { id, at, options, chosen: picks[id] ?? (ours ? 0 : -1) };
  });

/**
 * One game with the rounds of both. Those that are not chosen stay in it as removed.
 * @type {(pair: Pair, picks: Picks) => Game}
 */
export function woven(pair, picks) {
  const game = fromRounds(pair, picks);
  const rest = picks[REST] === 0 && restOf(pair, picks);
  if (!rest) return game;
  return withSetup(game, { ...game, start: game.start.map((points, side) => points + rest[side]) });
}

/**
 * Points that were typed and that no round gives: a deal that is only on paper, or a head start.
 * They count if `REST` is picked.
 * @type {(pair: Pair, picks: Picks) => number[] | undefined}
 */
export function restOf(pair, picks) {
  const game = fromRounds(pair, picks);
  const last = withOtherTotals(pair, game);
  if (!last || !sameTeams(last, game)) return undefined;
  const { totals } = resultOf(game);
  const rest = resultOf(reseated(last, game)).totals.map((total, side) => total - totals[side]);
  return rest.every((points) => points >= 0) ? rest : undefined;
}

/** @type {(pair: Pair, picks: Picks) => Game} */
function fromRounds(pair, picks) {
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
  const [first, counterpart] = copies;
  const lower = range(first.sides).map((side) => Math.min(...copies.map((one) => one.start[side])));
  const start = picks[startId(first)] === -1 ? lower.map(() => 0) : lower;
  if (!earlier) return { start, carried: [] };
  const carried = range(first.sides).map((side) => {
    const isTyped = copies.every((one) => !one.carried[side] && one.start[side] === start[side]);
    if (isTyped && first.part === counterpart?.part) return "";
    return earlier.side_ids[sourceOf(earlier, first, side)] ?? "";
  });
  return { start, carried };
}

/** @param {Game} part */
const startId = (part) => `start of ${part.id} ${part.part}`;

/** @param {Game} part by side, less what is carried on */
export const typedStart = ({ start, carried }) =>
  start.map((points, side) => (carried[side] ? 0 : points));

/** @param {Game} sheet */
const typedPoints = (sheet) => sum(partsOf(sheet).flatMap(typedStart));

/**
 * If each phone was given totals for the other's rounds, even the lower start counts some twice. So
 * what is left of the starts can be unticked like a round.
 * @type {(pair: Pair) => { id: string, points: number[], differ: boolean }[]}
 */
export function startsInQuestion(pair) {
  const parts = partsOf(woven(pair, {}));
  return stretchesOf(pair).flatMap(({ copies: [one, other] }, place) => {
    const points = typedStart(parts[place]);
    if (!other || !points.some(Boolean)) return [];
    return { id: startId(one), points, differ: !equal(typedStart(one), typedStart(other)) };
  });
}

/**
 * Starts that the sheets differ in begin unticked, if that gives the totals that the table had last.
 * @type {(pair: Pair) => Picks}
 */
export function firstPicks(pair) {
  const starts = startsInQuestion(pair).filter(({ differ }) => differ);
  const picks = Object.fromEntries(starts.map(({ id }) => [id, -1]));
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
  const answer = ["both", ...chosen, ...unticked, ...(picks[REST] === 0 ? [REST] : [])];
  const both = recorded(woven(pair, picks), { ...other, removed: true }, answer);
  return base.id === other.id ? both.slice(0, 1) : both;
}
