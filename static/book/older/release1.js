// Rounds that release 1 left on this phone, under `round:<kind>:<game>:<slot>`.
import { derivedId } from "../../scoring/ids.js";
import { revised } from "../../scoring/round.js";
import { readRound } from "../../scoring/rules.js";
import { keepDraft, newDraft } from "../draft.js";

/** @import { Book } from "../book.js" */
/** @import { Shelf } from "../shelf.js" */

/**
 * @typedef {object} OldRound
 * @property {string} book
 * @property {{ game: string, slot: string, seen: string, sides: string }} basis
 * @property {Fields} typed
 * @property {Fields} values with the blanks filled in
 * @property {number} [waiting] when Save was tapped
 */

/**
 * Each becomes an unsent game or a draft, once its game is in the snapshot.
 * @param {Book} book
 * @param {Shelf} old has the prefix "round:"
 * @param {string} scorebook its id
 */
export function takeOverRelease1(book, old, scorebook) {
  const names = old.names.filter((name) => old.get(name).book === scorebook);
  names.sort((one, other) => old.get(one).basis.slot - old.get(other).basis.slot);
  for (const name of names) {
    const id = old.get(name).basis.game;
    const game = book.games.get(id);
    if (!game && book.snapshot?.wanted.includes(id)) continue; // it went with a restore
    if (!game) return book.visit(id);
    if (book.isUnsent(id)) continue;
    takeOver(book, game, name, old.get(name));
    if (!book.shelf.unsafe) old.drop(name);
  }
}

/** @type {(book: Book, game: Game, name: string, old: OldRound) => void} */
function takeOver(book, game, name, { basis, typed, values, waiting }) {
  const correcting = name.startsWith("edit:") ? `slot-${basis.slot}` : undefined;
  const known = asItsFormKnewIt(game, basis, correcting);
  const sound = [typed, values].find((fields) => !readRound(game, fields).problems.length);
  if (waiting && sound && +basis.sides === game.sides) {
    const entered = { entry: readRound(game, sound).entry, typed: sound };
    book.addGame(revised(known, correcting ?? derivedId(name), entered, waiting));
  } else {
    keepDraft(book.shelf, { ...newDraft(book.shelf, known, correcting), typed });
  }
}

/** @type {(game: Game, basis: OldRound["basis"], correcting?: string) => Game} */
function asItsFormKnewIt(game, { slot, seen }, correcting) {
  const rounds = correcting
    ? game.rounds.map((round) =>
        round.id === correcting ? { ...round, revisions: round.revisions.slice(0, +seen) } : round,
      )
    : game.rounds.filter((round) => (round.slot ?? 0) < +slot);
  return { ...game, rounds, abandoned: false, called: null, removed: false, edits: {} };
}
