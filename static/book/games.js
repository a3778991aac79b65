// What a player can do to games. Each is one edit of the sheet that this phone shows.

import { countedBackFrom, dealerAt, dealerOf, isOpen, resultOf } from "../scoring/game.js";
import { newId } from "../scoring/ids.js";
import { partsOf, unplayedGame, unplayedPart, withParts, withRevision } from "../scoring/parts.js";
import { revised } from "../scoring/round.js";
import { arrivalsSince, draftOf, keepDraft, lastRoundId } from "./draft.js";
import { addEdit, editGame } from "./editing.js";
import { placeOn, playTonight } from "./evenings.js";
import { sitAt } from "./table.js";

/** @import { Book } from "./book.js" */

/**
 * Returns the new game's id.
 * @param {Book} book
 * @param {Setup} setup
 * @param {string} [date] if it was played earlier
 */
export const startGame = (book, setup, date) =>
  startGameIn(book, date ? placeOn(book, date) : playTonight(book), setup);

/** @type {(book: Book, place: { evening: string, played: number }, setup: Setup) => string} */
export function startGameIn(book, { evening, played }, setup) {
  const game = unplayedGame(newId(), setup, evening, played);
  addEdit(book, { ...game, begun: begunLast(book, evening) });
  sitAt(book, game.id);
  return game.id;
}

/** @type {(book: Book, evening: string) => number} a `begun` that comes after all of its games' */
const begunLast = (book, evening) =>
  Math.max(book.clock.now(), ...book.everyGameIn(evening).map((other) => other.begun + 1));

/**
 * Begin another part, for other players or sides.
 * @param {Book} book
 * @param {string} id
 * @param {Setup} setup
 * @param {{ carried: string[], side_ids?: string[] }} sides
 */
export function carryOn(book, id, setup, sides) {
  editGame(book, id, (game) => {
    const { played, usual_target } = playedNow(book, game);
    const later = unplayedPart(newId(), { ...setup, usual_target }, played);
    return withParts(game, [...partsOf(game), { ...later, ...sides }]);
  });
}

/** @param {Game} game */
export const canUndoCarrying = (game) => game.earlier.length > 0 && !resultOf(game).rounds.length;

/** @type {(book: Book, id: string) => void} */
export function undoCarrying(book, id) {
  editGame(book, id, (game) => {
    if (!canUndoCarrying(game)) return game;
    // `played` never goes back, which is how an export from before this is known to be older.
    const before = { ...withParts(game, game.earlier), played: game.played };
    const draft = draftOf(book.storage, game);
    if (draft.reopens && !arrivalsSince(game, draft).length) {
      keepDraft(book.storage, { ...draft, reopens: undefined, after: lastRoundId(before) });
    }
    return before;
  });
}

/**
 * Note play in tonight's game. A past evening's game stays as old as it is.
 * @type {(book: Book, game: Game) => Game}
 */
const playedNow = (book, game) =>
  game.evening === book.tonight?.id ? { ...game, ...playTonight(book) } : game;

/** @type {(book: Book, id: string, changes: Partial<Game>) => void} */
export function changeGame(book, id, changes) {
  editGame(book, id, (game) => ({ ...game, ...changes }));
}

/** @type {(book: Book, id: string, round: string, entered: Entered) => void} */
export function saveRound(book, id, round, entered) {
  editGame(book, id, (game) => {
    const dealer = dealerOf(game);
    const saved = revised(playedNow(book, game), round, entered, { at: book.clock.now(), dealer });
    const rounds = saved.rounds.map((one) => (one.id === round ? { ...one, dealer } : one));
    return { ...saved, rounds };
  });
  sitAt(book, id);
}

/**
 * Correct, remove or put back a round.
 * @type {(book: Book, id: string, round: string, revision: Revision) => void}
 */
export function reviseRound(book, id, round, revision) {
  editGame(book, id, (game) => keepingTheDeal(game, withRevision(game, round, revision)));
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

/** @type {(book: Book, id: string, winner: number) => void} */
export function callGame(book, id, winner) {
  editGame(book, id, (game) => ({ ...playedNow(book, game), called: winner }));
}

/**
 * Take back a call or abandoning. The game stays in its evening.
 * @type {(book: Book, id: string) => void}
 */
export const reopenGame = (book, id) => changeGame(book, id, { abandoned: false, called: null });

/**
 * Take up an unfinished game. Nothing else brings an old game to tonight.
 * @type {(book: Book, game: Game) => void}
 */
export function resumeGame(book, game) {
  reopenGame(book, game.id);
  editGame(book, game.id, (now) => {
    if (!isOpen(now)) return now;
    const { evening, played } = playTonight(book);
    const begun = evening === now.evening ? now.begun : begunLast(book, evening);
    return { ...now, evening, played, begun };
  });
  sitAt(book, game.id);
}

/** @type {(book: Book, game: Game, date: string) => void} */
export function moveGame(book, game, date) {
  changeGame(book, game.id, { evening: placeOn(book, date).evening });
}
