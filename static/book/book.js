// The games and evenings that this phone holds: those that are unsent, and the last snapshot's.
// Each has a key of its own on the shelf, so a write is whole or absent.
import { isOn } from "../scoring/calendar.js";
import { editedFrom, following } from "../scoring/copy.js";
import { newId } from "../scoring/ids.js";
import { cached, equal, unique } from "../scoring/lists.js";
import { hasId, isAside } from "../scoring/round.js";
import { Clock } from "./clock.js";

/** @import { Shelf } from "./shelf.js" */

const VISITS = 4; // games, evenings and dates that were looked at last, and stay in the snapshot

export class Book {
  /** Called after each edit on this phone. */
  onEdit = () => {};

  /** @param {Shelf} shelf */
  constructor(shelf, phoneTime = () => Date.now()) {
    this.shelf = shelf;
    this.clock = new Clock(shelf, phoneTime);
  }

  get #games() {
    return indexGames(this.shelf.all("game"));
  }

  get #evenings() {
    return indexEvenings(this.shelf.all("evening"));
  }

  /** By id, in the order that they were begun. */
  get games() {
    return this.#games.byId;
  }

  /** By id, the latest first. */
  get evenings() {
    return this.#evenings.byId;
  }

  get unsentGames() {
    return this.#games.unsent;
  }

  get unsentEvenings() {
    return this.#evenings.unsent;
  }

  get hasUnsent() {
    return this.unsentGames.length + this.unsentEvenings.length > 0;
  }

  /** The games that have rounds set aside. */
  get unsettled() {
    return this.#games.unsettled;
  }

  /** @returns {SnapshotNote | undefined} */
  get snapshot() {
    return this.shelf.get("snapshot");
  }

  /** The scorebook's players, and those that it has not heard of yet. */
  get players() {
    const known = this.snapshot?.players ?? [];
    const seated = this.unsentGames.flatMap(({ game }) => game.players);
    const byId = new Map(known.map((player) => [player.id, player]));
    const merged = known.flatMap((player) => player.merged ?? []);
    for (const { id, name } of seated) {
      if (!byId.has(id) && !merged.includes(id)) byId.set(id, { id, name });
    }
    return [...byId.values()];
  }

  /** @param {string} id a player's own, or that of one who has been merged into them */
  player(id) {
    return this.players.find((player) => player.id === id || player.merged?.includes(id));
  }

  /** Each half-entered round whose game this phone holds. */
  get drafts() {
    return this.shelf.all("draft").flatMap((/** @type {Draft} */ draft) => {
      const game = this.games.get(draft.game);
      return game ? [{ game, draft }] : [];
    });
  }

  /** @returns {string} the game that this phone scored last */
  get ownId() {
    return this.shelf.get("own") ?? "";
  }

  /** @param {string} id */
  setOwnGame(id) {
    this.shelf.put("own", id);
  }

  /** @param {Round | undefined} round the last to have come in from another phone */
  noteArrival(round) {
    this.shelf.put("arrival", round?.id ?? "");
  }

  /** @param {Round} round */
  isLastArrival(round) {
    return hasId(round, this.shelf.get("arrival"));
  }

  /** The evening that a game begun now belongs to. */
  get tonight() {
    const now = this.clock.now();
    return [...this.evenings.values()].find((evening) => isOn(evening, now));
  }

  /** Of the evenings that have a game: tonight, or else the latest by date. */
  get latest() {
    const evenings = [this.tonight, ...this.evenings.values()];
    return evenings.find((evening) => this.gamesIn(evening).length > 0);
  }

  /** Tells this phone's games from those that another has seated. */
  get phoneId() {
    if (!this.shelf.get("phone")) this.shelf.put("phone", newId());
    return `${this.shelf.get("phone")}`;
  }

  /** @returns {string[]} */
  get visits() {
    return this.shelf.get("visits") ?? [];
  }

  /** @param {Evening} evening */
  isOver(evening) {
    return !isOn(evening, this.clock.now());
  }

  /** @param {string} id a game's */
  isUnsent(id) {
    return this.shelf.get(`game/${id}`)?.edited?.length > 0;
  }

  /**
   * Removed ones too.
   * @param {string} [evening] its id
   */
  everyGameIn(evening) {
    return this.#games.byEvening.get(evening ?? "") ?? [];
  }

  /** @param {Evening} [evening] */
  gamesIn(evening) {
    return this.everyGameIn(evening?.id).filter((game) => !game.removed);
  }

  /**
   * The game that carries this one on with other players.
   * @param {Game} game
   */
  laterPart(game) {
    if (!game.carried_on) return undefined;
    return [...this.games.values()].find((one) => one.continues === game.id && !one.removed);
  }

  /** @param {string} id of a game or an evening, or a date, to keep in the snapshots to come */
  visit(id) {
    if (!/^[\w-]{1,64}$/.test(id)) return; // from a mangled link; the scorebook would refuse it
    this.shelf.put("visits", unique([id, ...this.visits]).slice(0, VISITS));
  }

  /** @param {Game} game */
  addGame(game) {
    const edited = ["begun", ...game.rounds.map(({ id }) => id)];
    this.shelf.put(`game/${game.id}`, { game, edited });
    this.onEdit();
  }

  /**
   * The key is read again first, since another tab may just have changed the game.
   * @type {(id: string, change: (game: Game) => Game) => void}
   */
  editGame(id, change) {
    const name = `game/${id}`;
    this.shelf.reread(name);
    const before = this.games.get(id);
    const after = before && change(before);
    if (!before || !after || equal(before, after)) return;
    const { game, edited } = editedFrom(before, after);
    const sinceSent = unique([...this.shelf.get(name).edited, ...edited, "changed"]);
    this.shelf.put(name, { game, edited: sinceSent });
    this.onEdit();
  }

  /** @param {Evening} evening */
  addEvening(evening) {
    this.shelf.put(`evening/${evening.id}`, { evening, edited: ["begun"] });
  }

  /** @type {(id: string, changes: Partial<Pick<Evening, "date" | "ended" | "played">>) => void} */
  editEvening(id, changes) {
    const name = `evening/${id}`;
    this.shelf.reread(name);
    const before = this.evenings.get(id);
    if (!before) return;
    const evening = { ...before, ...changes };
    if (evening.date !== before.date) evening.date_edits += 1;
    if (evening.ended !== before.ended) evening.ended_edits += 1;
    const edited = unique([...this.shelf.get(name).edited, ...Object.keys(changes)]);
    this.shelf.put(name, { evening, edited });
    this.onEdit();
  }
}

/** @param {HeldGame[]} stored */
function gameIndex(stored) {
  const held = stored.filter((one) => one.game?.rounds && one.edited).sort(byBeginning);
  const byId = withPartsLinked(held.map(({ game }) => game));
  /** @type {Map<string, Game[]>} */
  const byEvening = new Map();
  for (const game of byId.values()) {
    byEvening.set(game.evening, [...(byEvening.get(game.evening) ?? []), game]);
  }
  const unsent = held.filter(({ edited }) => edited.length > 0);
  return { byId, byEvening, unsent, unsettled: [...byId.values()].filter(isUnsettled) };
}
const indexGames = cached(gameIndex);

/** @param {HeldEvening[]} stored */
function eveningIndex(stored) {
  const held = stored.filter((one) => one.evening?.date && one.edited).sort(latestFirst);
  const byId = new Map(held.map(({ evening }) => [evening.id, evening]));
  return { byId, unsent: held.filter(({ edited }) => edited.length > 0) };
}
const indexEvenings = cached(eveningIndex);

/** @type {(game: Game) => boolean} */
export const isUnsettled = cached((game) => !game.removed && game.rounds.some(isAside));

/**
 * The scorebook numbers games as they come. Those that it has not had yet go after them.
 * @type {(one: HeldGame, other: HeldGame) => number}
 */
function byBeginning({ game: one }, { game: other }) {
  if (one.number && other.number) return one.number - other.number;
  if (one.number || other.number) return one.number ? -1 : 1;
  return (one.begun ?? 0) - (other.begun ?? 0);
}

/** @type {(one: HeldEvening, other: HeldEvening) => number} */
function latestFirst({ evening: one }, { evening: other }) {
  if (one.date === other.date) return other.played - one.played;
  return one.date < other.date ? 1 : -1;
}

/**
 * Where both parts of a carried-on game are held, each follows the other.
 * @param {Game[]} games earlier parts first
 */
function withPartsLinked(games) {
  const byId = new Map(games.map((game) => [game.id, game]));
  const laterParts = games.filter((game) => game.continues);
  for (const later of laterParts) {
    const earlier = byId.get(later.continues);
    if (!earlier) continue;
    const kept = laterParts.filter((part) => part.continues === earlier.id && !part.removed);
    const played_on = kept.some((part) => part.rounds.length > 0);
    byId.set(earlier.id, { ...earlier, carried_on: kept.length > 0, played_on });
    byId.set(later.id, following(later, earlier));
  }
  return byId;
}
