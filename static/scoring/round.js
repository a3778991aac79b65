// A round with its whole history: each correction, removal and putting back.
import { equal } from "./lists.js";

/** @type {(revision: Revision | undefined) => revision is Entered} */
const hasNumbers = (revision) => typeof revision === "object";

/**
 * Those of its newest revision, unless that removed it.
 * @param {Round} [round]
 */
export function currentNumbers(round) {
  const newest = round?.revisions.at(-1);
  return hasNumbers(newest) ? newest : undefined;
}

/**
 * The numbers that it had when it last counted.
 * @param {Round} round
 */
export const lastNumbers = (round) => round.revisions.filter(hasNumbers).at(-1);

/** @param {Game} game those of its earlier parts too */
export const everyRound = (game) => [...game.earlier, game].flatMap(({ rounds }) => rounds);

/** @type {(game: Game, id: string) => Round | undefined} */
export const roundIn = (game, id) => everyRound(game).find((round) => round.id === id);

/**
 * A round's number, or the one that it would have if it counted.
 * @type {(game: Game, id?: string) => number}
 */
export function numberIn(game, id) {
  const rounds = everyRound(game);
  const place = rounds.findIndex((round) => round.id === id);
  return (place < 0 ? rounds : rounds.slice(0, place)).filter(currentNumbers).length + 1;
}

/** @type {(one: Revision | undefined, other: Revision | undefined) => boolean} */
export const sameRevision = (one, other) =>
  hasNumbers(one) && hasNumbers(other) ? equal(one.entry, other.entry) : one === other;

/**
 * The game with one more revision of a round. An unknown id adds a round.
 * @type {(game: Game, id: string, revision: Revision, first?: { at: number, dealer: number }) => Game}
 */
export function revised(game, id, revision, first = { at: 0, dealer: 0 }) {
  const known = game.rounds.find((round) => round.id === id);
  if (!known) return { ...game, rounds: [...game.rounds, { id, ...first, revisions: [revision] }] };
  if (sameRevision(known.revisions.at(-1), revision)) return game;
  const changed = { ...known, revisions: [...known.revisions, revision] };
  return { ...game, rounds: game.rounds.map((round) => (round === known ? changed : round)) };
}

/**
 * What undoing a correction leads to. Corrections that have been undone are stepped over.
 * @param {Round} round
 */
export function beforeCorrection(round) {
  /** @type {Revision[]} */
  const notUndone = [];
  for (const revision of round.revisions) {
    if (sameRevision(notUndone.at(-2), revision)) notUndone.pop();
    else notUndone.push(revision);
  }
  const earlier = notUndone.at(-2);
  return hasNumbers(earlier) ? earlier : undefined;
}
