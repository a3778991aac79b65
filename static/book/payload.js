// What goes to the scorebook, by sync or in a file, and taking in its reply.
import { unique, without } from "../scoring/lists.js";
import { keepAtHand } from "./at_hand.js";
import { copyOf } from "./items.js";
import { takeRoster } from "./losses.js";

/** @import { Book } from "./book.js" */

const NEAR = 3; // evenings on either side

/**
 * The store's names for all that is to be sent: games in order, and then evenings.
 * @param {Book} book
 */
export function unsentNames(book) {
  const putBack =
    book.storage.get("put-back") === book.store.cursor.generation ? book.lostGames : [];
  /** @param {GameItem} item */
  const begun = ({ copies }) => copies[0].version.begun;
  const games = unique([...book.unsentGames, ...putBack]).sort(
    (one, two) => begun(one) - begun(two),
  );
  return [
    ...games.map(({ game }) => `game/${game}`),
    ...book.unsentEvenings.map(({ evening }) => `evening/${evening.id}`),
  ];
}

/**
 * A game travels with its evening.
 * @type {(book: Book, items: Item[]) => Payload}
 */
export function pack(book, items) {
  const copies = items.flatMap((item) => ("game" in item ? item.copies : []));
  const games = copies.map(({ version }) => version);
  const evenings = items.flatMap((item) => ("evening" in item ? item.evening : []));
  /** @type {Fields} */
  const matches = {};
  for (const game of games) {
    const evening = book.evening(game.evening);
    if (evening) evenings.push(evening);
    if (evening && evening.id !== game.evening) matches[game.evening] = evening.id;
  }
  return {
    games,
    evenings: unique(evenings),
    matches,
    respelled: book.storage.get("respelled") ?? {},
  };
}

/**
 * While Put back is under way, each payload has all that its games may depend on.
 * @type {(book: Book, items: Item[], players: Player[]) => Payload}
 */
export function packToPutBack(book, items, players) {
  const payload = pack(book, [...items, ...book.unsentEvenings]);
  return { ...payload, players, matches: { ...book.storage.get("matches"), ...payload.matches } };
}

/**
 * A scorebook that lacks an evening must not take it for the one before or after.
 * @type {(book: Book, payload: Payload) => Payload}
 */
export function withNeighbours(book, payload) {
  const evenings = payload.evenings.map((evening) => {
    const place = book.evenings.indexOf(evening);
    const near = book.evenings.slice(Math.max(0, place - NEAR), place + NEAR + 1);
    return { knew: near.map(({ id }) => id), ...evening };
  });
  return { ...payload, evenings };
}

/**
 * No reply takes anything away. It only adds versions, and says which the scorebook has.
 * @param {Book} book
 * @param {Reply} reply
 * @param {Payload & { place?: string }} sent
 */
export function takeReply(book, reply, sent) {
  const { storage, store } = book;
  store.takeFromStorage();
  const generation = reply.afresh ? store.nextGeneration : store.cursor.generation;
  if (reply.afresh) store.dropLeftOut(); // a player may have chosen that in another tab
  if (reply.roster) {
    takeRoster(storage, reply.roster.players);
    storage.put("unseated", reply.roster.unseated);
    // Games that a restored scorebook has lost may still need the matches that it has lost.
    const earlier = without(storage.get("matches") ?? {}, Object.values(reply.roster.matches));
    storage.put("matches", { ...earlier, ...reply.roster.matches });
  }
  const respelled = storage.get("respelled") ?? {};
  const delivered = Object.keys(respelled).filter((id) => respelled[id] === sent.respelled[id]);
  if (delivered.length) storage.put("respelled", without(respelled, delivered));

  for (const versions of reply.games) {
    const [{ id }] = versions;
    store.receive(`game/${id}`, {
      game: id,
      copies: versions.map((version) => copyOf(version, generation)),
    });
  }
  const omitted = sent.evenings.filter(({ id }) => !reply.evenings.some((one) => one.id === id));
  for (const evening of [...omitted, ...reply.evenings]) {
    const name = `evening/${evening.id}`;
    /** @type {EveningItem | undefined} */
    const item = store.get(name);
    const isWaiting =
      item?.unsent && (!sent.evenings.includes(item.evening) || reply.refused[evening.id]);
    if (!isWaiting) store.receive(name, { evening, unsent: false, stamp: item?.stamp ?? 0 });
  }
  const listed = reply.evenings
    .map(({ id }) => id)
    .filter((id) => !store.get(`evening/${id}`).unsent);
  if (storage.get("joined")) storage.put("joined", without(storage.get("joined"), listed));
  const cursor = { place: reply.place, generation, listed: !reply.more };
  store.hear(reply.version, sent.place === undefined ? undefined : cursor);
  keepAtHand(book);
}
