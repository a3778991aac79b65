// What the scorebook has had and has lost, as by a restore, and the two answers to that. A lost
// game stays in the store. Of an evening or a player, the later copy is kept beside the scorebook's.
import { cached, without } from "../scoring/lists.js";

/** @import { Book } from "./book.js" */
/** @import { Shelf } from "./shelf.js" */

/** @type {(old: any, now: any) => boolean} of two copies of an evening, or of a player */
export const hasMoreEdits = (old, now) =>
  Object.keys(old).some((key) => key.endsWith("_edits") && now && old[key] > (now[key] ?? 0));

/** @type {(roster?: Player[]) => Player[]} */
const withMerged = (roster = []) => roster.flatMap((one) => [one, ...(one.merged ?? [])]);

/** @type {(roster: Player[] | undefined, id: string) => Player | undefined} */
const playerIn = (roster, id) => withMerged(roster).find((one) => one.id === id);

/**
 * Those whom it no longer lists are noted too, since lost games may need them.
 * @type {(shelf: Shelf, roster: Player[]) => void}
 */
export function takeRoster(shelf, roster) {
  /** @param {Player} old */
  const isLost = (old) => !playerIn(roster, old.id) || hasMoreEdits(old, playerIn(roster, old.id));
  const had = ["roster", "lost-players"].flatMap((name) => shelf.get(name) ?? []);
  shelf.put(
    "lost-players",
    had.filter((one) => withMerged([one]).some(isLost)),
  );
  shelf.put("roster", roster);
}

/** @type {(records: HeldEvening[]) => Evening[]} */
const lostIn = cached((records) => records.flatMap(({ lost }) => lost ?? []));

/**
 * What a player has yet to be asked about.
 * @param {Book} book
 */
export function lossesOf(book) {
  const { shelf, store, isWhole } = book;
  const evenings = isWhole ? lostIn(store.all("evening")) : [];
  const players = isWhole ? withMerged(shelf.get("lost-players")) : [];
  return {
    games: shelf.get("put-back") === store.cursor.era ? [] : book.lostGames,
    evenings: evenings.filter((old) => hasMoreEdits(old, store.get(`evening/${old.id}`).evening)),
    players: players.filter((old) => hasMoreEdits(old, playerIn(shelf.get("roster"), old.id))),
  };
}

/** @param {Book} book */
export function putBack(book) {
  const { shelf, store } = book;
  for (const evening of lostIn(store.all("evening"))) book.putEvening(evening);
  /** @type {Player[][]} */
  const [lost, roster] = ["lost-players", "roster"].map((name) => shelf.get(name) ?? []);
  // Somebody who was lost may have been typed in again since. They are left to be matched by name.
  const others = roster.filter(({ name }) => !lost.some((one) => one.name === name));
  shelf.put("returning", [...lost, ...others]);
  shelf.put("lost-players", []);
  shelf.put("put-back", store.cursor.era);
}

/** @param {Book} book */
export function leaveOut({ shelf, store }) {
  const ids = lostIn(store.all("evening")).map(({ id }) => id);
  for (const name of ids.map((id) => `evening/${id}`)) {
    const { evening, stamp } = store.get(name);
    store.receive(name, { evening, unsent: false, stamp: stamp + 1 });
  }
  shelf.put("matches", without(shelf.get("matches") ?? {}, ids));
  shelf.put("lost-players", []);
  store.leaveOut();
}
