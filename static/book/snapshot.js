// Taking in the scorebook's answer. Its copy replaces this phone's only if that is not unsent.
import { newId } from "../scoring/ids.js";

/** @import { Book } from "./book.js" */

/**
 * What a player should hear about an answer.
 * @typedef {object} Arrival
 * @property {Map<string, Game>} before the games as this phone held them, under their new ids
 * @property {Fields} became games, evenings and players that the scorebook knows by another id
 * @property {string[]} overruled games and evenings in which an edit on this phone gave way
 * @property {string[]} joined evenings that were given the date of another, and are now that one
 */

/**
 * @param {Book} book
 * @param {Reply} reply
 * @param {Map<string, string | undefined>} sent the stored text of all that went, by its name
 * @param {{ link: string, wanted: string[] }} request
 * @returns {Arrival}
 */
export function takeSnapshot(book, reply, sent, request) {
  const { shelf } = book;
  const { games, evenings, ...rest } = reply.snapshot;
  const delivered = deliveredOf(book, reply, sent);
  const before = [...book.games.values()].map((game) => withNewIds(game, reply.became));
  const arrival = arrivalOf(before, delivered, reply);

  const theirs = new Map([
    ...games.map((game) => named(`game/${game.id}`, { game })),
    ...evenings.map((evening) => named(`evening/${evening.id}`, { evening })),
  ]);
  for (const [name, held] of theirs) {
    shelf.reread(name);
    if (delivered.has(name) || !shelf.get(name)?.edited?.length) shelf.put(name, held);
  }
  for (const [name, held] of delivered) {
    if (theirs.has(name)) continue;
    if ("game" in held || arrival.became[held.evening.id]) shelf.drop(name);
    else shelf.put(name, { ...held, edited: [] }); // a game that was refused may still need it
  }
  renameUnsent(book, arrival.became);
  renameInForms(book, arrival.became);
  dropSent(book, new Set(theirs.keys()));
  shelf.put("snapshot", { ...rest, ...request, version: reply.version, id: newId() });
  return arrival;
}

/**
 * The link no longer works, so what came by it goes. Unsent play stays.
 * @param {Book} book
 */
export function forgetSnapshot(book) {
  dropSent(book, new Set());
  book.shelf.drop("snapshot");
}

/** @type {(name: string, copy: object) => [string, object]} */
const named = (name, copy) => [name, { ...copy, edited: [] }];

/**
 * What the scorebook has taken, and is still stored exactly as it was sent.
 * @type {(book: Book, reply: Reply, sent: Map<string, string | undefined>) => Map<string, Held>}
 */
function deliveredOf({ shelf }, reply, sent) {
  const delivered = new Map();
  for (const [name, text] of sent) {
    shelf.reread(name);
    const held = shelf.get(name);
    const refused = held?.game && reply.refused[held.game.id];
    if (held && !refused && shelf.text(name) === text) delivered.set(name, held);
  }
  return delivered;
}

/** @type {(games: Game[], delivered: Map<string, Held>, reply: Reply) => Arrival} */
function arrivalOf(games, delivered, reply) {
  const before = new Map(games.map((game) => [game.id, game]));
  /** @type {Arrival} */
  const arrival = { before, became: reply.became, overruled: [], joined: [] };
  for (const held of delivered.values()) {
    if ("game" in held) {
      const lost = reply.overruled[held.game.id] ?? [];
      if (lost.some((edit) => held.edited.includes(edit))) arrival.overruled.push(held.game.id);
      continue;
    }
    const { id, date, ended } = held.evening;
    const theirs = reply.snapshot.evenings.find((one) => one.id === (reply.became[id] ?? id));
    if (!theirs) continue;
    const lostDate = held.edited.includes("date") && theirs.date !== date;
    const lostEnding = held.edited.includes("ended") && theirs.ended !== ended;
    if (lostDate || lostEnding) arrival.overruled.push(theirs.id);
    else if (held.edited.includes("date") && theirs.id !== id) arrival.joined.push(theirs.id);
  }
  return arrival;
}

/**
 * What is still unsent goes on under the scorebook's ids.
 * @type {(book: Book, became: Fields) => void}
 */
function renameUnsent(book, became) {
  for (const { game: listed } of book.unsentGames) {
    if (withNewIds(listed, became) === listed) continue;
    const name = `game/${listed.id}`;
    book.shelf.reread(name);
    /** @type {HeldGame} */
    const { game, edited } = book.shelf.get(name) ?? { game: listed, edited: [] };
    const renamed = withNewIds(game, became);
    book.shelf.put(`game/${renamed.id}`, { game: renamed, edited });
    if (renamed.id !== game.id) book.shelf.drop(name);
  }
}

/**
 * So do the half-entered rounds and the half-filled seatings.
 * @type {(book: Book, became: Fields) => void}
 */
function renameInForms(book, became) {
  const { shelf } = book;
  /** @param {string} id */
  const now = (id) => (Object.hasOwn(became, id) ? became[id] : id);
  /** @type {(key: string, value: any) => unknown} */
  function withNewId(key, value) {
    if (key === "id" || key === "game") return now(value);
    return key === "players" && typeof value[0] === "string" ? value.map(now) : value;
  }
  for (const name of shelf.names.filter((one) => ["draft", "plan"].includes(one.split("/")[0]))) {
    const newName = name.split("/").map(now).join("/");
    shelf.put(newName, JSON.parse(shelf.text(name) ?? "", withNewId));
    if (newName !== name) shelf.drop(name);
  }
  if (now(book.ownId) !== book.ownId) book.setOwnGame(now(book.ownId));
}

/**
 * The very same game, if it has none of those ids.
 * @type {(game: Game, became: Fields) => Game}
 */
function withNewIds(game, became) {
  const ids = [game.id, game.evening, game.continues, ...game.players.map(({ id }) => id)];
  if (!ids.some((id) => became[id])) return game;
  /** @param {string} id */
  const now = (id) => became[id] ?? id;
  return {
    ...game,
    id: now(game.id),
    evening: now(game.evening),
    continues: now(game.continues),
    players: game.players.map((player) => ({ ...player, id: now(player.id) })),
    side_ids: game.side_ids.map(now),
    carried: game.carried.map(now),
  };
}

/**
 * Drop all that is sent and not in `kept`. An evening that has anything unsent stays whole.
 * @type {(book: Book, kept: Set<string>) => void}
 */
function dropSent(book, kept) {
  const unfinished = new Set([
    ...book.unsentGames.map(({ game }) => game.evening),
    ...book.unsentEvenings.map(({ evening }) => evening.id),
  ]);
  const games = [...book.games.values()].filter((game) => !unfinished.has(game.evening));
  const evenings = [...book.evenings.keys()].filter((id) => !unfinished.has(id));
  const names = [...games.map(({ id }) => `game/${id}`), ...evenings.map((id) => `evening/${id}`)];
  for (const name of names.filter((one) => !kept.has(one))) {
    book.shelf.reread(name);
    if (!book.shelf.get(name)?.edited.length) book.shelf.drop(name);
  }
}
