// The file that a phone saves, as docs/data.md describes it.
import { dateAt } from "../scoring/calendar.js";
import { pack, withNeighbours } from "./payload.js";

/** @import { Book } from "./book.js" */

/**
 * All that this phone has. Its name and its content both say if that is not the whole book.
 * @param {Book} book
 * @param {true} [demo] it is the demo's, which no scorebook imports
 */
export function fileOf(book, demo) {
  const name = `${book.isWhole ? "scorebook" : "part-of-scorebook"}-${dateAt(book.clock.now())}`;
  return new File([phoneFile(book, demo)], `${name}.json`, { type: "application/json" });
}

/** @type {(book: Book, demo?: true) => string} */
export function phoneFile(book, demo) {
  const payload = pack(book, [...book.store.all("game"), ...book.unsentEvenings]);
  const players = book.storage.get("returning") ?? book.storage.get("roster") ?? [];
  const unseated = book.storage.get("unseated");
  const leftovers = book.leftovers.isWaiting ? book.leftovers.read() : undefined;
  const unsent = book.unsentGames.map(({ game }) => game);
  const about = { players, unseated, leftovers, unsent, partial: !book.isWhole };
  const phone = { ...withNeighbours(book, payload), ...about };
  phone.games.sort((one, other) => one.begun - other.begun);
  return JSON.stringify({ format: "scorekeeper", version: 4, demo, phone });
}
