// What a player can do to games. Each is an ordinary edit of this phone's copy.
import { dateAt } from "../scoring/calendar.js";
import { unplayedGame } from "../scoring/copy.js";
import { countedBackFrom, dealerAt, dealerOf, isOpen, resultOf } from "../scoring/game.js";
import { derivedId, firstFreeId, newId } from "../scoring/ids.js";
import { isAside, lastNumbers, revised } from "../scoring/round.js";
import { setupOf } from "../scoring/setup.js";
import { placeOn, playTonight } from "./evenings.js";

/** @import { Book } from "./book.js" */

/**
 * Returns the new game's id.
 * @param {Book} book
 * @param {Setup} setup
 * @param {string} [date] if it was played earlier
 */
export function startGame(book, setup, date) {
  const place = date ? placeOn(book, date) : playTonight(book);
  return addGame(book, unplayedGame(newId(), setup, place.evening, place.played));
}

/**
 * Another game in a past evening, for copying from paper. Returns its id.
 * @type {(book: Book, evening: Evening, setup: Setup) => string}
 */
export const startGameIn = (book, { id, played }, setup) =>
  addGame(book, unplayedGame(newId(), setup, id, played));

/**
 * Two phones that both tap Play again on one evening arrive at the same id.
 * A `variant` tells apart a game that they have seated otherwise.
 * @type {(book: Book, game: Game, setup: Setup, variant?: string) => string}
 */
export function startRematch(book, game, setup, variant = "") {
  const date = book.tonight?.date ?? dateAt(book.clock.now());
  const parts = [game.id, "again", date, variant].filter(Boolean);
  const id = firstFreeId((taken) => book.games.has(taken), ...parts);
  const { evening, played } = playTonight(book);
  return addGame(book, unplayedGame(id, setup, evening, played));
}

/**
 * Begin a game's later part, for other players or sides.
 * @param {Book} book
 * @param {Game} game
 * @param {Setup} setup
 * @param {string[]} carried for each side, the id of the one that it continues, or ""
 */
export function carryOn(book, game, setup, carried) {
  const id = firstFreeId((taken) => book.games.has(taken), game.id, "carried");
  const { evening, played } = playedNow(book, game);
  const later = unplayedGame(id, { ...setup, usual_target: game.usual_target }, evening, played);
  return addGame(book, { ...later, continues: game.id, carried });
}

/** @type {(book: Book, game: Game) => string} */
function addGame(book, game) {
  const afterTheOthers = (book.unsentGames.at(-1)?.game.begun ?? 0) + 1;
  const begun = Math.max(book.clock.now(), afterTheOthers);
  book.addGame({ ...game, begun, seated_by: book.phoneId });
  return game.id;
}

/**
 * Note play in tonight's game. A past evening's game stays as old as it is.
 * @type {(book: Book, game: Game) => Game}
 */
const playedNow = (book, game) =>
  game.evening === book.tonight?.id ? { ...game, ...playTonight(book) } : game;

/** @type {(book: Book, id: string, changes: Partial<Game>) => void} */
export function changeGame(book, id, changes) {
  book.editGame(id, (game) => ({ ...game, ...changes }));
}

/** @type {(book: Book, id: string, round: string, entered: Entered) => void} */
export function saveRound(book, id, round, entered) {
  book.editGame(id, (game) => {
    const saved = revised(playedNow(book, game), round, entered, book.clock.now());
    const dealer = dealerOf(game);
    const rounds = saved.rounds.map((one) => (one.id === round ? { ...one, dealer } : one));
    return { ...saved, rounds };
  });
}

/**
 * Correct, remove or put back rounds.
 * @type {(book: Book, id: string, revisions: Record<string, Revision>) => void} by round
 */
export function reviseRounds(book, id, revisions) {
  book.editGame(id, (game) => keepingTheDeal(game, withRevisions(game, revisions)));
}

/**
 * Only the last round says who deals next. Removing or putting back an earlier one does not.
 * @type {(before: Game, after: Game) => Game}
 */
function keepingTheDeal(before, after) {
  const [was, now] = [before, after].map((game) => resultOf(game).rounds);
  if (was.length === now.length) return after;
  let next = dealerOf(before);
  if (was.at(-1)?.round.id !== now.at(-1)?.round.id) {
    const wasRemoved = now.length < was.length;
    next = wasRemoved ? dealerAt(before, was.length - 1) : dealerAt(after, now.length - 1) + 1;
  }
  return { ...after, dealer: countedBackFrom(after, next) };
}

/** @type {(game: Game, revisions: Record<string, Revision>) => Game} */
export const withRevisions = (game, revisions) =>
  Object.entries(revisions).reduce((one, [id, revision]) => revised(one, id, revision), game);

/** @type {(book: Book, id: string, winner: number) => void} */
export function callGame(book, id, winner) {
  book.editGame(id, (game) => ({ ...playedNow(book, game), called: winner }));
}

/**
 * Take back a call, abandoning or carrying on. The game stays in its evening.
 * @type {(book: Book, game: Game) => void}
 */
export function reopenGame(book, game) {
  const later = book.laterPart(game);
  if (later) changeGame(book, later.id, { removed: true });
  changeGame(book, game.id, { abandoned: false, called: null });
}

/**
 * Take up an unfinished game. Nothing else brings an old game to tonight.
 * @type {(book: Book, game: Game) => void}
 */
export function resumeGame(book, game) {
  reopenGame(book, game);
  book.editGame(game.id, (now) => (isOpen(now) ? { ...now, ...playTonight(book) } : now));
}

/** @type {(book: Book, game: Game, date: string) => void} */
export function moveGame(book, game, date) {
  changeGame(book, game.id, { evening: placeOn(book, date).evening });
}

/**
 * Make a game of its own from the rounds that are set aside. Returns its id.
 * @type {(book: Book, game: Game) => string}
 */
export function splitOff(book, game) {
  const aside = game.rounds.filter(isAside);
  const id = derivedId(game.id, "apart", aside[0].id);
  const rounds = aside.map((round) => ({
    id: round.id,
    at: round.at,
    revisions: [lastNumbers(round) ?? "removed"],
  }));
  const own = unplayedGame(id, setupOf(game), game.evening, game.played);
  addGame(book, { ...own, rounds: /** @type {Round[]} */ (rounds), distinct: true });
  reviseRounds(book, game.id, Object.fromEntries(aside.map((round) => [round.id, "removed"])));
  return id;
}
