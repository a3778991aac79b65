// Two sheets: two versions of a game, or two games that may be one; and the answers that keep
// them apart. weave.js has those that put them together.
import { hasPlay, isOpen, resultOf, winnersOf } from "./game.js";
import { derivedId } from "./ids.js";
import { combinations, equal, unique } from "./lists.js";
import { partsOf, reseated, withParts } from "./parts.js";
import { everyRound } from "./round.js";
import { inBoth, samePeople } from "./setup.js";

/** @param {Game} game */
const winnerIds = (game) => (game.removed ? [] : winnersOf(game).map(({ id }) => id)).sort();

/** @type {(one: Game, other: Game) => boolean} */
export const sameWinners = (one, other) => equal(winnerIds(one), winnerIds(other));

/**
 * Two phones each began one, and neither knew of the other's.
 * @type {(one: Game, other: Game) => boolean}
 */
export function areStrangers(one, other) {
  const twoPhones = one.seated_by && other.seated_by && one.seated_by !== other.seated_by;
  const known = one.distinct.includes(other.id) || other.distinct.includes(one.id);
  return Boolean(twoPhones) && !known;
}

/** @type {(game: Game, others: Game[]) => Game} from then on it is no stranger to them */
export const distinctFrom = (game, others) => ({
  ...game,
  distinct: unique([...game.distinct, ...others.map(({ id }) => id)]),
});

/** @type {(one: Game, other: Game) => boolean} strangers that are for the same players */
export function neverMet(one, other) {
  if (!areStrangers(one, other)) return false;
  const [ours, theirs] = [one, other].map(partsOf);
  if (mayCarryOn(ours[0], other) || mayCarryOn(theirs[0], one)) return true;
  return ours.some((part) => theirs.some((counterpart) => samePeople(part, counterpart)));
}

/**
 * It was begun from typed totals, for the other's players with a latecomer or without a leaver.
 * @type {(first: Game, other: Game) => boolean} `first` is a game's first part
 */
const mayCarryOn = (first, other) =>
  first.start.some(Boolean) &&
  inBoth(first, other) === Math.min(first.players.length, other.players.length);

/** @type {(one: Game, other: Game) => boolean} and both still count */
const begunApart = (one, other) => neverMet(one, other) && !one.removed && !other.removed;

/**
 * An answer has made it out of another game's second sheet.
 * @param {Game} game
 */
export const isSplitOff = (game) => game.seated_by === game.id;

/** @type {(one: Game, other: Game) => boolean} two games that one answer was about */
export const wereAnswered = (one, other) =>
  one.edits.some((edit) => isAnswer(edit) && other.edits.includes(edit));

/** @param {string} edit that of an answer is a `derivedId`, and no other is */
export const isAnswer = (edit) => /^[0-9a-f]{16}$/.test(edit);

/**
 * A game that is edited takes this among its edits, for each empty game that yields to it.
 * @param {Game} empty
 */
export const markOfYielding = (empty) => `yielded-${derivedId(empty.edits.at(-1) ?? "")}`;

/**
 * Only the other has been played, so this one is listed nowhere. That lasts until this one is edited.
 * @type {(game: Game, other: Game) => boolean}
 */
export function yieldsTo(game, other) {
  if (hasPlay(game) || !isOpen(game)) return false;
  if (other.edits.includes(markOfYielding(game))) return true;
  const isForThem = [other, partsOf(other)[0]].some((part) => samePeople(game, part));
  if (!isForThem || !hasPlay(other) || isSplitOff(other)) return false;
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
  const overlap = one.begun <= playedUntil(other) && other.begun <= playedUntil(one);
  return overlap || agreement(one, other) === 1;
}

/**
 * The share of their rounds that gave the same points, from 0 to 1.
 * @type {(one: Game, other: Game) => number}
 */
export function agreement(one, other) {
  const [ours, theirs] = [one, reseated(other, one)].map((game) => resultOf(game).rounds);
  const same = ours.filter(({ points }, place) => equal(points, theirs[place]?.points));
  return same.length / Math.max(1, ours.length, theirs.length);
}

/**
 * The game that this one is asked about with. Each is in one question at a time, and the pairs whose
 * rounds agree go first, so that a rematch is set against a rematch.
 * @type {(game: Game, games: Game[]) => Game | undefined} `games` are its evening's, in order
 */
export function rivalOf(game, games) {
  if (!games.some((other) => mayBeOneGame(game, other))) return undefined;
  let pairs = combinations(games, 2).filter(([one, other]) => mayBeOneGame(one, other));
  pairs.sort(([a, b], [c, d]) => agreement(c, d) - agreement(a, b));
  while (pairs.length) {
    const [first] = pairs;
    if (first.some(({ id }) => id === game.id)) return first.find(({ id }) => id !== game.id);
    pairs = pairs.filter((pair) => !pair.some((one) => first.includes(one)));
  }
  return undefined;
}

/** @param {Game} sheet */
const fingerprint = (sheet) => derivedId(...[...sheet.edits].sort());

/**
 * In an order that is the same on every phone.
 * @type {(pair: Pair) => Pair}
 */
export const inOrder = ([one, other]) =>
  fingerprint(one) < fingerprint(other) ? [one, other] : [other, one];

/**
 * The versions that record an answer. Two phones that answer alike make the same edit. It goes into
 * both games, so that two phones that answer otherwise are asked again.
 * @param {Game} kept
 * @param {Game} other
 * @param {string[]} answer
 */
export function recorded(kept, other, answer) {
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
 * A second sheet becomes a game. Its `seated_by` is no phone's, so it can be asked about with any
 * game: say, with the next sheet that is split off, if its own phone has played on meanwhile.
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

/**
 * The sheet that ended first keeps the id, since it is the one that later games were begun after.
 * @type {(pair: Pair) => Game[]}
 */
export function asTwoGames(pair) {
  const byEnd = inOrder(pair).sort((a, b) => +isOpen(a) - +isOpen(b) || a.played - b.played);
  const [one, other] = recorded(...byEnd, ["two"]);
  return [distinctFrom(one, [other]), other];
}

/**
 * Two sheets of one game that have no edit and no round in common: one has come in a file. Each has
 * every deal under an id of its own, so their rounds cannot be told apart.
 * @type {(pair: Pair) => boolean}
 */
export function areFromFiles(pair) {
  const [ours, theirs] = pair.map((one) => [...one.edits, ...everyRound(one).map(({ id }) => id)]);
  return pair[0].id === pair[1].id && !ours.some((id) => theirs.includes(id));
}
