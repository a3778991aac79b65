// What stays in localStorage, which is small but can be read before the first screen.

/** @import { Book } from "./book.js" */

/**
 * The latest evenings with their games, this phone's table, and all that is unsent.
 * @param {Book} book
 */
export function keepAtHand(book) {
  book.store.takeFromStorage();
  const atHand = [book.tonight ?? [], book.recent].flat();
  const played = atHand.flatMap(({ id }) => book.allIn(id));
  const ids = [...book.unsentGames.map(({ game }) => game), book.storage.get("table")];
  const games = [...played, ...ids.flatMap((id) => book.game(id) ?? [])];
  const evenings = [...atHand, ...book.unsentEvenings.map(({ evening }) => evening)];
  const names = [
    ...games.flatMap(({ id, evening }) => [`game/${id}`, `evening/${evening}`]),
    ...evenings.map(({ id }) => `evening/${id}`),
  ];
  book.store.keepInStorage(new Set(names));
}
