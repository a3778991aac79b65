// The scorebook as this phone has it: its games, evenings and players, and each edit to them.
import { isOn } from "../scoring/calendar.js";
import { resultOf } from "../scoring/game.js";
import { newId } from "../scoring/ids.js";
import { cached, equal, unique } from "../scoring/lists.js";
import {
  areStrangers,
  markOfYielding,
  rivalOf,
  sameWinners,
  wereAnswered,
  yieldsTo,
} from "../scoring/sheets.js";
import { sheetsOf } from "../scoring/versions.js";
import { Clock } from "./clock.js";
import { copyOf, isLostIn, isUnsent } from "./items.js";
import { Reading } from "./reading.js";

/** @import { Leftovers } from "./older.js" */
/** @import { Store } from "./store.js" */

const EVENINGS_AT_HAND = 3;
const SIGNATURE = 4; // characters of a phone's id, which begin each of its edits

export class Book {
  /** Called after each edit or note on this phone. */
  onEdit = () => {};

  #lastReading = new Reading();
  /** @type {{ since: string, games: GameItem[] }} they can only become fewer, until `since` changes */
  #lost = { since: "", games: [] };

  /**
   * @param {Store} store
   * @param {Leftovers} leftovers
   */
  constructor(store, leftovers, phoneTime = () => Date.now()) {
    this.store = store;
    this.leftovers = leftovers;
    this.storage = store.storage;
    this.clock = new Clock(this.storage, phoneTime);
  }

  /** Whatever needs every game asks this: the records, a backup, and Put back. */
  get isWhole() {
    return this.store.isWhole && !this.store.mayHideUnsent && !this.leftovers.isWaiting;
  }

  /** Resolves to whether nothing of the scorebook is left in this phone's storage. */
  async forget() {
    return (await this.store.clear()) && this.leftovers.clear();
  }

  get #reading() {
    const sources = ["roster", "matches", "joined", "respelled"].map((name) =>
      this.storage.get(name),
    );
    if (sources.some((source, place) => source !== this.#lastReading.sources[place])) {
      this.#lastReading = new Reading(...sources);
    }
    return this.#lastReading;
  }

  /** Tells this phone's edits from others'. It is "" until the first. */
  get phoneId() {
    return `${this.storage.get("phone") ?? ""}`;
  }

  /**
   * This phone numbers its edits. It is 0 if the game has none of them.
   * @param {Game} game
   */
  lastOwnEdit({ edits }) {
    const own = edits.filter((edit) => edit.startsWith(`${this.phoneId.slice(0, SIGNATURE)}_`));
    return Math.max(0, ...own.map((edit) => Number(edit.split("_")[1])));
  }

  /**
   * A game's sheets. First is the one that this phone shows: that with its own last edit, or else
   * the one that the computer had first.
   * @param {string} id
   */
  sheetsOf(id) {
    const item = this.store.get(`game/${id}`);
    return item ? this.#sheets(this.#reading)(item) : [];
  }

  /** @type {(reading: Reading) => (item: GameItem) => Game[]} */
  #sheets = cached((reading) =>
    cached(({ copies }) => {
      const sheets = sheetsOf(copies.map(({ version }) => reading.read(version)));
      /** @param {Game} sheet */
      const own = (sheet) => 2 * this.lastOwnEdit(sheet) + Number(sheet.scorer === this.phoneId);
      sheets.sort((one, other) => own(other) - own(one));
      const disputed = sheets.some((other) => !sameWinners(sheets[0], other));
      return sheets.map((one) =>
        disputed && resultOf(one).winner !== null ? { ...one, disputed } : one,
      );
    }),
  );

  /** @type {(id?: string) => Game | undefined} */
  game = (id = "") => this.sheetsOf(id)[0];

  /**
   * Removed ones too, and those that yield.
   * @param {string} evening its id
   */
  #allIn(evening) {
    const ids = this.#reading.idsFor(evening).flatMap((id) => this.store.gamesNaming(id));
    return unique(ids)
      .flatMap((id) => this.game(id) ?? [])
      .filter((game) => game.evening === evening)
      .sort(firstBegunFirst);
  }

  /** @param {Game} game */
  yieldedTo(game) {
    return this.#allIn(game.evening).find((other) => yieldsTo(game, other));
  }

  /**
   * Removed ones too.
   * @param {string} [evening] its id
   */
  everyGameIn(evening = "") {
    return this.#allIn(evening).filter(
      (game, _, all) => !all.some((other) => yieldsTo(game, other)),
    );
  }

  /** @param {Evening} [evening] */
  gamesIn(evening) {
    return this.everyGameIn(evening?.id).filter((game) => !game.removed);
  }

  /**
   * The game's sheet and another, if players have to say which is right.
   * @type {(game: Game) => Pair | undefined}
   */
  pairOf(game) {
    const other = this.sheetsOf(game.id)[1] ?? rivalOf(game, this.#allIn(game.evening));
    return other && [game, other];
  }

  /** The games of any evening that have more than one version. */
  get forked() {
    return this.store.unsettled
      .filter(({ copies }) => copies.length > 1)
      .flatMap(({ game }) => this.game(game) ?? []);
  }

  /** @returns {Evening[]} the latest first */
  get evenings() {
    return this.#listed(this.#reading)(this.store.all("evening"));
  }

  /** @type {(reading: Reading) => (items: EveningItem[]) => Evening[]} */
  #listed = cached((reading) =>
    cached((items) =>
      items
        .map(({ evening }) => evening)
        .filter(({ id }) => !reading.matches.has(id))
        .sort(latestFirst),
    ),
  );

  /** @type {(id?: string) => Evening | undefined} */
  evening = (id = "") => this.store.get(`evening/${this.#reading.eveningId(id)}`)?.evening;

  /** The evening that a game begun now belongs to. */
  get tonight() {
    const now = this.clock.now();
    return this.evenings.find((evening) => isOn(evening, now));
  }

  /** Of the evenings that have a game: tonight, or else the latest by date. */
  get latest() {
    const { tonight } = this;
    if (this.gamesIn(tonight).length) return tonight;
    return this.evenings.find((evening) => this.gamesIn(evening).length > 0);
  }

  /** Those whose games are there as soon as the page opens. */
  get recent() {
    return this.evenings.slice(0, EVENINGS_AT_HAND);
  }

  /** @param {Evening} evening */
  isOver(evening) {
    return !isOn(evening, this.clock.now());
  }

  /** The scorebook's players, and those that it has not heard of yet. */
  get players() {
    const seated = this.unsentGames.flatMap(({ game }) => this.game(game)?.players ?? []);
    const newcomers = seated.filter(({ id }) => !this.#reading.player(id));
    return [...this.#reading.roster, ...new Map(newcomers.map((one) => [one.id, one])).values()];
  }

  /** @param {string} id a player's own, or another that means them */
  player(id) {
    return this.#reading.player(id) ?? this.players.find((player) => player.id === id);
  }

  /** @returns {GameItem[]} with a version that the scorebook has never had */
  get unsentGames() {
    return this.store.unsettled.filter(isUnsent);
  }

  /** @returns {GameItem[]} with a version that it had, and has lost */
  get lostGames() {
    if (!this.isWhole) return [];
    const { generation } = this.store.cursor;
    const since = `${generation} ${this.store.databaseState}`;
    const suspects = this.#lost.since === since ? this.#lost.games : this.store.all("game");
    const games = suspects
      .map(({ game }) => this.store.get(`game/${game}`))
      .filter((/** @type {GameItem} */ { copies }) =>
        copies.some((copy) => isLostIn(copy, generation)),
      );
    this.#lost = { since, games };
    return games;
  }

  /** @returns {EveningItem[]} */
  get unsentEvenings() {
    return unsentOf(this.store.all("evening"));
  }

  get hasUnsent() {
    return this.unsentGames.length + this.unsentEvenings.length > 0;
  }

  /** @param {string} id a game's */
  isUnsent(id) {
    return this.unsentGames.some(({ game }) => game === id);
  }

  /**
   * A new game, or a game's next version.
   * @type {(game: Game, before?: Game) => void}
   */
  addEdit(game, before) {
    const marks = before ? this.#keepOutOfSight(before, game.evening) : [];
    const phone = this.signedUp();
    const number = Math.max(this.storage.get("edits") ?? 0, this.lastOwnEdit(game)) + 1;
    this.storage.put("edits", number);
    const edit = `${phone.slice(0, SIGNATURE)}_${number}_${newId().slice(-4)}`;
    const edits = unique([...game.edits, ...marks, edit]);
    const edited = { ...game, seated_by: before?.seated_by ?? phone, edits };
    const others = this.#allIn(game.evening).filter(
      (one) => isMeantAsAnother(edited, before, one) && !this.yieldedTo(one),
    );
    this.addVersions([{ ...edited, distinct: [...game.distinct, ...others.map(({ id }) => id)] }]);
  }

  /**
   * Empty games that yield to this one go on doing so, whatever its edit is. Returns their marks.
   * @type {(game: Game, evening: string) => string[]} they go along to that evening
   */
  #keepOutOfSight(game, evening) {
    const empty = this.#allIn(game.evening).filter((one) => yieldsTo(one, game));
    for (const { id } of empty) this.editGame(id, (one) => ({ ...one, evening }));
    return empty.flatMap(({ id }) => this.game(id) ?? []).map(markOfYielding);
  }

  /** This phone's id, which it gets now if it has none. */
  signedUp() {
    if (!this.phoneId) this.storage.put("phone", newId());
    return this.phoneId;
  }

  /** @param {Game[]} games each with its edit */
  addVersions(games) {
    const scorer = this.signedUp();
    for (const game of games) {
      const name = `game/${game.id}`;
      /** @type {GameItem["copies"]} */
      const before = this.store.get(name)?.copies ?? [];
      const were = before.map(({ version }) => version);
      const version = this.#reading.stored({ ...game, scorer }, were);
      this.store.put(name, { game: game.id, copies: [copyOf(version)] });
    }
    this.onEdit();
  }

  /**
   * localStorage is read again first, since another tab may just have changed the game.
   * @type {(id: string, change: (game: Game) => Game) => void}
   */
  editGame(id, change) {
    this.store.takeFromStorage([`game/${id}`]);
    const before = this.game(id);
    const after = before && change(before);
    if (after && !equal(before, after)) this.addEdit(after, before);
  }

  /** @param {Evening} evening */
  putEvening(evening) {
    const name = `evening/${evening.id}`;
    this.store.put(name, { evening, unsent: true, stamp: (this.store.get(name)?.stamp ?? 0) + 1 });
    this.onEdit();
  }

  /** @type {(id: string, changes: Partial<Pick<Evening, "date" | "ended" | "played">>) => void} */
  editEvening(id, changes) {
    this.store.takeFromStorage([`evening/${id}`]);
    const before = this.evening(id);
    if (!before) return;
    const evening = { ...before, ...changes };
    if (evening.date !== before.date) evening.date_edits += 1;
    if (evening.ended !== before.ended) evening.ended_edits += 1;
    this.putEvening(evening);
  }

  /** @param {Fields} names by the player's id */
  respell(names) {
    this.storage.put("respelled", { ...this.storage.get("respelled"), ...names });
  }

  /** localStorage keeps the latest evenings, and all that is unsent. */
  trimStorage() {
    this.store.trimStorage(() => {
      const atHand = [this.tonight ?? [], this.recent].flat();
      const played = atHand.flatMap(({ id }) => this.#allIn(id));
      const ids = [...this.unsentGames.map(({ game }) => game), this.storage.get("table")];
      const games = [...played, ...ids.flatMap((id) => this.game(id) ?? [])];
      const evenings = [...atHand, ...this.unsentEvenings.map(({ evening }) => evening)];
      return new Set([
        ...games.flatMap(({ id, evening }) => [`game/${id}`, `evening/${evening}`]),
        ...evenings.map(({ id }) => `evening/${id}`),
      ]);
    });
  }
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

/** @type {(items: EveningItem[]) => EveningItem[]} */
const unsentOf = cached((items) => items.filter(isUnsent));

/** @type {(one: Evening, other: Evening) => number} */
function latestFirst(one, other) {
  if (one.date === other.date) return other.played - one.played;
  return one.date < other.date ? 1 : -1;
}

/**
 * The one order of an evening's games, for lists, streaks and exports.
 * @type {(one: Game, other: Game) => number}
 */
function firstBegunFirst(one, other) {
  return one.begun - other.begun || one.played - other.played || (one.id < other.id ? -1 : 1);
}
