// What the scorebook has had and has lost, as by a restore, and the two answers to that. A lost
// game stays in the store. Of an evening or a player, the later copy is kept beside the scorebook's.

import { cached, without } from "../scoring/lists.js";
import { putEvening } from "./editing.js";
import { hasMoreEdits } from "./items.js";

/** @import { Book } from "./book.js" */
/** @import { JsonStorage } from "./storage.js" */

/** @type {(roster?: Player[]) => Player[]} */
const withMerged = (roster = []) => roster.flatMap((one) => [one, ...(one.merged ?? [])]);

/** @type {(roster: Player[] | undefined, id: string) => Player | undefined} */
const playerIn = (roster, id) => withMerged(roster).find((one) => one.id === id);

/**
 * Those whom it no longer lists are noted too, since lost games may need them.
 * @type {(storage: JsonStorage, roster: Player[]) => void}
 */
export function takeRoster(storage, roster) {
  /** @param {Player} old */
  const isLost = (old) => !playerIn(roster, old.id) || hasMoreEdits(old, playerIn(roster, old.id));
  const had = ["roster", "lost-players"].flatMap((name) => storage.get(name) ?? []);
  storage.put(
    "lost-players",
    had.filter((one) => withMerged([one]).some(isLost)),
  );
  storage.put("roster", roster);
}

/** @type {(items: EveningItem[]) => Evening[]} */
const lostIn = cached((items) => items.flatMap(({ lost }) => lost ?? []));

/**
 * What a player has yet to be asked about.
 * @param {Book} book
 */
export function lossesOf(book) {
  const { storage, store, isWhole } = book;
  const evenings = isWhole ? lostIn(store.all("evening")) : [];
  const players = isWhole ? withMerged(storage.get("lost-players")) : [];
  return {
    games: storage.get("put-back") === store.cursor.generation ? [] : book.lostGames,
    evenings: evenings.filter((old) => hasMoreEdits(old, store.get(`evening/${old.id}`).evening)),
    players: players.filter((old) => hasMoreEdits(old, playerIn(storage.get("roster"), old.id))),
  };
}

/** @param {Book} book */
export function putBack(book) {
  const { storage, store } = book;
  for (const evening of lostIn(store.all("evening"))) putEvening(book, evening);
  /** @type {Player[][]} */
  const [lost, roster] = ["lost-players", "roster"].map((name) => storage.get(name) ?? []);
  // Somebody who was lost may have been typed in again since. They are left to be matched by name.
  const others = roster.filter(({ name }) => !lost.some((one) => one.name === name));
  storage.put("returning", [...lost, ...others]);
  storage.put("lost-players", []);
  storage.put("put-back", store.cursor.generation);
}

/** @param {Book} book */
export function leaveOut({ storage, store }) {
  const ids = lostIn(store.all("evening")).map(({ id }) => id);
  for (const name of ids.map((id) => `evening/${id}`)) {
    const { evening, stamp } = store.get(name);
    store.receive(name, { evening, unsent: false, stamp: stamp + 1 });
  }
  storage.put("matches", without(storage.get("matches") ?? {}, ids));
  storage.put("lost-players", []);
  store.leaveOut();
}
