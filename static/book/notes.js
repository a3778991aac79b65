// The round in play: who has a game's pencil, and its scopas so far. Both travel in notes, beside
// the game's versions. docs/versions.md explains them.

import { isOpen } from "../scoring/game.js";
import { newId } from "../scoring/ids.js";
import { range } from "../scoring/lists.js";
import { ensurePhoneId } from "./editing.js";

/** @import { Book } from "./book.js" */

const MOST_NOTES = 20; // in one request

/** @type {(note: Note, game?: Game) => boolean} until the game's next edit */
const holds = (note, game) => note.game === game?.id && note.on === (game.edits.at(-1) ?? "");

/** @type {(book: Book) => Note[]} the computer's, at its last reply */
export const heardNotes = ({ storage }) => storage.get("notes") ?? [];

/** @type {(book: Book) => OwnNote[]} */
const ownNotes = ({ storage }) =>
  storage.names.filter((name) => name.startsWith("note/")).map((name) => storage.get(name));

/**
 * This phone's own counts at once, whether or not the computer has it.
 * @type {(book: Book, game: Game) => Note | undefined}
 */
export function noteOn(book, game) {
  const notes = [book.storage.get(`note/${game.id}`)?.note ?? [], heardNotes(book)].flat();
  return isOpen(game) ? notes.find((note) => holds(note, game)) : undefined;
}

/** @type {(book: Book, game: Game) => boolean} whether this phone may write in it */
export const hasPencil = (book, game) =>
  !isOpen(game) || ["", book.phoneId].includes(noteOn(book, game)?.phone ?? game.scorer);

/** @type {(book: Book, game: Game) => number[]} by side, as the table knows them */
export const scopasInPlay = (book, game) =>
  noteOn(book, game)?.scopas ?? range(game.sides).map(() => 0);

/** @type {(book: Book, game: Game, scopas: number[], trail: string) => void} */
export function makeNote(book, game, scopas, trail) {
  const name = `note/${game.id}`;
  const [own, latest] = [book.storage.get(name), noteOn(book, game)];
  const on = game.edits.at(-1) ?? "";
  const note = { id: newId(), game: game.id, phone: ensurePhoneId(book), on, trail, scopas };
  // The computer may have none of this phone's yet, so each replaces the note that the first did.
  const replaces = own && latest === own.note ? own.replaces : (latest?.id ?? "");
  book.storage.put(name, { note, replaces, isSent: false });
  book.onEdit();
}

/**
 * Those whose game the computer has, or gets with them.
 * @type {(book: Book, sending: string[]) => Note[]} `sending` has the store's names
 */
export function unsentNotes(book, sending) {
  /** @param {OwnNote} own */
  const isDue = ({ note, isSent }) =>
    !isSent && (!book.isUnsent(note.game) || sending.includes(`game/${note.game}`));
  const due = ownNotes(book).filter(isDue).slice(0, MOST_NOTES);
  return due.map(({ note, replaces }) => ({ ...note, replaces }));
}

/**
 * A note is sent once, whatever becomes of it. It goes when its game is edited, or when another
 * phone's note has come that it did not know of.
 * @type {(book: Book, heard: Note[], sent: Note[]) => void}
 */
export function takeNotes(book, heard, sent) {
  const { storage } = book;
  storage.put("notes", heard);
  for (const own of ownNotes(book)) {
    const { note, replaces } = own;
    const game = book.game(note.game);
    const latest = heard.find((one) => holds(one, game));
    const isOvertaken = latest && latest.phone !== note.phone && latest.id !== replaces;
    if (isOvertaken || (game && !holds(note, game))) storage.drop(`note/${note.game}`);
    else if (sent.some(({ id }) => id === note.id)) {
      storage.put(`note/${note.game}`, { ...own, isSent: true });
    }
  }
}
