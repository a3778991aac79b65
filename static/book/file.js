// The file that a phone saves, as docs/data.md describes it.
import { dateAt } from "../scoring/calendar.js";
import { pack, withNeighbours } from "./payload.js";

/** @import { Book } from "./book.js" */

/**
 * All that this phone has. Its name and its content both say if that is not the whole book, and
 * only the whole book counts as a backup. Resolves to whether it was saved.
 * @param {Book} book
 * @param {Device["handOver"]} handOver
 * @param {true} [demo] it is the demo's, which no scorebook imports
 */
export async function saveAsFile(book, handOver, demo) {
  const { isWhole } = book;
  const name = `${isWhole ? "scorebook" : "part-of-scorebook"}-${dateAt(book.clock.now())}.json`;
  const file = new File([phoneFile(book, demo)], name, { type: "application/json" });
  const isSaved = ["shared", "saved"].includes(await handOver(file));
  if (isSaved && isWhole) book.storage.put("backed-up", book.clock.now());
  return isSaved;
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
