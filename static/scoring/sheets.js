// Two sheets: two versions of a game, or two games that may be one; and what each answer makes.
import { hasPlay, isOpen, resultOf, winnersOf } from "./game.js";
import { derivedId } from "./ids.js";
import { equal, unique } from "./lists.js";
import { partsOf, reseated, withParts } from "./parts.js";
import { everyRound, revised, sameRevision, standing } from "./round.js";
import { samePeople, teamsOf } from "./setup.js";

/** @param {Game} game */
const winnerIds = (game) => (game.removed ? [] : winnersOf(game).map(({ id }) => id)).sort();

/** @type {(one: Game, other: Game) => boolean} */
export const sameWinners = (one, other) => equal(winnerIds(one), winnerIds(other));

/**
 * Two phones each began a game for these players, and neither knew of the other's.
 * @type {(one: Game, other: Game) => boolean}
 */
export function begunApart(one, other) {
  const twoPhones = one.seated_by && other.seated_by && one.seated_by !== other.seated_by;
  const known = one.distinct.includes(other.id) || other.distinct.includes(one.id);
  if (!twoPhones || known || one.removed || other.removed) return false;
  return samePeople(one, other) || samePeople(partsOf(one)[0], partsOf(other)[0]);
}

/**
 * Only the other has been played, so this one is listed nowhere.
 * @type {(game: Game, other: Game) => boolean}
 */
export function yieldsTo(game, other) {
  if (hasPlay(game) || !isOpen(game) || !hasPlay(other)) return false;
  return begunApart(game, other) && (isOpen(other) || other.played >= game.begun);
}

/** @param {Game} game an unfinished one may have gone on elsewhere */
const playedUntil = (game) => (isOpen(game) ? Infinity : game.played);

/**
 * Two games of one evening that were played at the same time, or have the same points in each round.
 * @type {(one: Game, other: Game) => boolean}
 */
export function mayBeOneGame(one, other) {
  if (!begunApart(one, other) || !hasPlay(one) || !hasPlay(other)) return false;
  if (one.begun <= playedUntil(other) && other.begun <= playedUntil(one)) return true;
  const [ours, theirs] = [one, reseated(other, one)].map((game) =>
    resultOf(game).rounds.map(({ points }) => points),
  );
  return ours.length > 0 && equal(ours, theirs);
}

/** @param {Game} sheet */
const fingerprint = (sheet) => derivedId(...[...sheet.edits].sort());

/**
 * In an order that is the same on every phone.
 * @type {(pair: Pair) => Pair}
 */
const inOrder = ([one, other]) =>
  fingerprint(one) < fingerprint(other) ? [one, other] : [other, one];

/**
 * The versions that record an answer. Two phones that answer alike make the same edit. It goes into
 * both games, so that two phones that answer otherwise are asked again.
 * @param {Game} kept
 * @param {Game} other
 * @param {string[]} answer
 */
function recorded(kept, other, answer) {
  const edits = unique([...kept.edits, ...other.edits]);
  const edit = derivedId(...[...edits].sort(), ...answer);
  const second = { ...other, edits: [...other.edits, edit] };
  if (kept.id !== other.id) return [{ ...kept, edits: [...kept.edits, edit] }, second];
  const first = { ...kept, edits: [...edits, edit] };
  return other.removed && !hasPlay(other)
    ? [first]
    : [first, underNewIds(second, fingerprint(other))];
}

/**
 * It stands as begun by a phone of its own, so it is asked about if its line turns up again.
 * @type {(sheet: Game, own: string) => Game}
 */
function underNewIds(sheet, own) {
  const parts = partsOf(sheet).map((one) => ({ ...one, part: derivedId(one.part, own) }));
  return withParts({ ...sheet, id: parts[0].part, seated_by: parts[0].part }, parts);
}

/**
 * The other becomes a removed game, so that it can be put back.
 * @type {(kept: Game, other: Game) => Game[]}
 */
export const keeping = (kept, other) =>
  recorded(kept, { ...other, removed: true }, ["keep", fingerprint(kept)]);

/** @type {(pair: Pair) => Game[]} */
export function asTwoGames(pair) {
  const [one, other] = recorded(...inOrder(pair), ["two"]);
  return [{ ...one, distinct: unique([...one.distinct, other.id]) }, other];
}

/** @type {(pair: Pair, picks: Picks) => Game[]} */
export function withRoundsOfBoth(pair, picks) {
  const [base, other] = aligned(pair);
  const chosen = choicesIn(pair, picks).map(({ id, chosen }) => `${id} ${chosen}`);
  const both = recorded(woven(pair, picks), { ...other, removed: true }, ["both", ...chosen]);
  return base.id === other.id ? both.slice(0, 1) : both;
}

/**
 * The sheet that has gone further, and the other in the same seats.
 * @type {(pair: Pair) => Pair}
 */
function aligned(pair) {
  const [base, other] = inOrder(pair).sort(
    (one, two) => two.earlier.length - one.earlier.length || two.played - one.played,
  );
  const parts = partsOf(other).map((part, place) => reseated(part, partsOf(base)[place]));
  return [base, withParts(other, parts)];
}

/** @param {Game} part */
const teamIds = (part) =>
  teamsOf(part)
    .map((team) => `${team.map(({ id }) => id).sort()}`)
    .sort();

/**
 * Two sheets of one game that have no edit and no round in common: one has come in a file. Each has
 * every deal under an id of its own, so their rounds cannot be told apart.
 * @type {(pair: Pair) => boolean}
 */
export function areFromFiles(pair) {
  const [ours, theirs] = pair.map((one) => [...one.edits, ...everyRound(one).map(({ id }) => id)]);
  return pair[0].id === pair[1].id && !ours.some((id) => theirs.includes(id));
}

/**
 * They have the same sides, rules and start, and differ in their rounds.
 * @param {Pair} pair
 */
export function canWeave(pair) {
  const [ours, theirs] = pair.map(partsOf);
  const alike = ours.slice(0, theirs.length).every((part, place) => {
    const other = theirs[place];
    return equal(teamIds(part), teamIds(other)) && equal(part.rules.points, other.rules.points);
  });
  const [start, otherStart] = aligned(pair).map((sheet) => partsOf(sheet)[0].start);
  const canBeTold = !areFromFiles(pair) && choicesIn(pair, {}).length > 0;
  return alike && equal(start, otherStart) && canBeTold;
}

/**
 * Each round that stands differently on the two sheets, in order. `chosen` is the place of the
 * numbers that count among its `options`, or -1.
 * @type {(pair: Pair, picks: Picks) => Choice[]}
 */
export function choicesIn(pair, picks) {
  const [base, other] = aligned(pair).map(partsOf);
  const both = base.flatMap((part, place) => interleaved(part.rounds, other[place]?.rounds ?? []));
  return both.flatMap((copies) => {
    const [{ id, at }, shorter] = copies;
    const [ours, theirs] = [copies[0], shorter].map(standing);
    if (sameRevision(ours, theirs)) return [];
    const options = [ours ?? [], theirs ?? []].flat();
    return { id, at, options, chosen: picks[id] ?? (ours ? 0 : -1) };
  });
}

/**
 * Each round's one or two copies, the longer history first. They go by time, each sheet's own
 * order kept.
 * @type {(ours: Round[], theirs: Round[]) => Round[][]}
 */
function interleaved(ours, theirs) {
  const [left, right] = [[...ours], [...theirs]];
  /** @type {(round: Round, rounds: Round[]) => number} */
  const placeIn = (round, rounds) => rounds.findIndex(({ id }) => id === round.id);
  const all = [];
  while (left.length && right.length) {
    const twin = placeIn(left[0], right);
    const isRightsOwn = placeIn(right[0], left) < 0;
    if (isRightsOwn && (twin >= 0 || right[0].at < left[0].at)) all.push(right.splice(0, 1));
    else all.push([...left.splice(0, 1), ...(twin < 0 ? [] : right.splice(twin, 1))]);
  }
  for (const copies of all) copies.sort((one, two) => two.revisions.length - one.revisions.length);
  return [...all, ...[...left, ...right].map((round) => [round])];
}

/**
 * One game with the rounds of both. Those that are not chosen stay in it as removed.
 * @type {(pair: Pair, picks: Picks) => Game}
 */
export function woven(pair, picks) {
  const [base, other] = aligned(pair);
  const choices = choicesIn(pair, picks);
  const parts = partsOf(base).map((part, place) => {
    const theirs = partsOf(other)[place] ?? { ...part, rounds: [] };
    const { rules, usual_target } = theirs.rules.target > part.rules.target ? theirs : part;
    const rounds = interleaved(part.rounds, theirs.rounds).map(([longest]) => longest);
    let both = { ...part, rules, usual_target, rounds };
    for (const { id, options, chosen } of choices) {
      if (rounds.some((one) => one.id === id))
        both = revised(both, id, options[chosen] ?? "removed");
    }
    return both;
  });
  const { called, abandoned } =
    isOpen(base) && other.earlier.length === base.earlier.length ? other : base;
  const whole = {
    removed: base.removed && other.removed,
    played: Math.max(base.played, other.played),
  };
  return { ...withParts(base, parts), called, abandoned, ...whole };
}
