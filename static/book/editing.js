// Storing a change that is made on this phone. games.js and evenings.js have the changes themselves.
import { lastEditBy, newEditId, newId } from "../scoring/ids.js";
import { equal, unique } from "../scoring/lists.js";
import {
  areStrangers,
  distinctFrom,
  markOfYielding,
  wereAnswered,
  yieldsTo,
} from "../scoring/sheets.js";
import { copyOf } from "./items.js";

/** @import { Book } from "./book.js" */

/**
 * This phone's id, which it gets now if it has none.
 * @param {Book} book
 */
export function ensurePhoneId(book) {
  if (!book.phoneId) book.storage.put("phone", newId());
  return book.phoneId;
}

/**
 * localStorage is read again first, since another tab may just have changed the game.
 * @type {(book: Book, id: string, change: (game: Game) => Game) => void}
 */
export function editGame(book, id, change) {
  book.store.takeFromStorage([`game/${id}`]);
  const before = book.game(id);
  const after = before && change(before);
  if (after && !equal(before, after)) addEdit(book, after, before);
}

/**
 * A new game, or a game's next version.
 * @type {(book: Book, game: Game, before?: Game) => void}
 */
export function addEdit(book, game, before) {
  const marks = before ? keepOutOfSight(book, before, game.evening) : [];
  const phone = ensurePhoneId(book);
  const number = Math.max(book.storage.get("edits") ?? 0, lastEditBy(phone, game)) + 1;
  book.storage.put("edits", number);
  const edits = unique([...game.edits, ...marks, newEditId(phone, number)]);
  const edited = { ...game, seated_by: before?.seated_by ?? phone, edits };
  const others = book
    .allIn(game.evening)
    .filter((one) => isMeantAsAnother(edited, before, one) && !book.yieldedTo(one));
  addVersions(book, [distinctFrom(edited, others)]);
}

/**
 * Empty games that yield to this one go on doing so, whatever its edit is. Returns their marks.
 * @type {(book: Book, game: Game, evening: string) => string[]} they go along to that evening
 */
function keepOutOfSight(book, game, evening) {
  const empty = book.allIn(game.evening).filter((one) => yieldsTo(one, game));
  for (const { id } of empty) editGame(book, id, (one) => ({ ...one, evening }));
  return empty.flatMap(({ id }) => book.game(id) ?? []).map(markOfYielding);
}

/**
 * A player who begins a game in an evening, or moves it there, means it to be none of those in view.
 * So does one who puts back the sheet that an answer did not keep. No other edit says so.
 * @type {(game: Game, before: Game | undefined, other: Game) => boolean}
 */
function isMeantAsAnother(game, before, other) {
  if (!areStrangers(game, other)) return false;
  if (before?.removed && !game.removed && wereAnswered(before, other)) return true;
  return before?.evening !== game.evening;
}

/** @type {(book: Book, games: Game[]) => void} each has its edit already */
export function addVersions(book, games) {
  const scorer = ensurePhoneId(book);
  for (const game of games) {
    const name = `game/${game.id}`;
    /** @type {Copy[]} */
    const before = book.store.get(name)?.copies ?? [];
    const were = before.map(({ version }) => version);
    const version = book.aliases.stored({ ...game, scorer }, were);
    book.store.put(name, { game: game.id, copies: [copyOf(version)] });
  }
  book.onEdit();
}

/** @type {(book: Book, evening: Evening) => void} */
export function putEvening(book, evening) {
  const name = `evening/${evening.id}`;
  book.store.put(name, { evening, unsent: true, stamp: (book.store.get(name)?.stamp ?? 0) + 1 });
  book.onEdit();
}

/**
 * @param {Book} book
 * @param {string} id
 * @param {Partial<Pick<Evening, "date" | "ended" | "played">>} changes
 */
export function editEvening(book, id, changes) {
  book.store.takeFromStorage([`evening/${id}`]);
  const before = book.evening(id);
  if (!before) return;
  const evening = { ...before, ...changes };
  if (evening.date !== before.date) evening.date_edits += 1;
  if (evening.ended !== before.ended) evening.ended_edits += 1;
  putEvening(book, evening);
}

/** @type {(book: Book, names: Fields) => void} by the player's id */
export function respell({ storage }, names) {
  storage.put("respelled", { ...storage.get("respelled"), ...names });
}
