// What this phone has not sent, packed for sync or for a file.
import { unique } from "../scoring/lists.js";

/** @import { Book } from "./book.js" */

/**
 * The shelf's names for all that is unsent: games in order, then evenings that no game takes along.
 * @param {Book} book
 * @param {(name: string) => boolean} isSendable
 */
export function unsentNames(book, isSendable = () => true) {
  const games = book.unsentGames
    .map(({ game }) => game)
    .filter(({ id }) => isSendable(`game/${id}`));
  const takenAlong = new Set(games.map((game) => game.evening));
  const evenings = book.unsentEvenings.filter(({ evening }) => !takenAlong.has(evening.id));
  return [
    ...games.map(({ id }) => `game/${id}`),
    ...evenings.map(({ evening }) => `evening/${evening.id}`).filter(isSendable),
  ];
}

/**
 * A game travels with its evening, and after the earlier parts that it carries on.
 * @param {Book} book
 * @param {string[]} names
 * @returns {Parcel}
 */
export function pack(book, names) {
  /** @param {string} kind */
  const idsOfKind = (kind) =>
    names.filter((name) => name.startsWith(`${kind}/`)).map((name) => name.slice(kind.length + 1));
  const games = unique(idsOfKind("game").flatMap((id) => withEarlierParts(book, id)));
  const eveningIds = unique([...games.map((game) => game.evening), ...idsOfKind("evening")]);
  return { games, evenings: eveningIds.flatMap((id) => book.evenings.get(id) ?? []) };
}

/** @type {(book: Book, id: string) => Game[]} */
function withEarlierParts(book, id) {
  /** @type {Game[]} */
  const parts = [];
  let part = book.games.get(id);
  while (part && !parts.includes(part)) {
    parts.unshift(part);
    part = book.games.get(part.continues);
  }
  return parts;
}

/**
 * Exactly what sync would send, as docs/data.md describes.
 * @param {Book} book
 */
export const unsentFile = (book) =>
  JSON.stringify({ format: "scorekeeper", version: 3, phone: pack(book, unsentNames(book)) });
