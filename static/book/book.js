// The scorebook as this phone has it: its games, evenings and players. editing.js changes them.
import { isOn } from "../scoring/calendar.js";
import { resultOf } from "../scoring/game.js";
import { lastEditBy } from "../scoring/ids.js";
import { cached, unique } from "../scoring/lists.js";
import { rivalOf, sameWinners, yieldsTo } from "../scoring/sheets.js";
import { sheetsOf } from "../scoring/versions.js";
import { Aliases } from "./aliases.js";
import { Clock } from "./clock.js";
import { isLostIn, isUnsent } from "./items.js";

/** @import { Leftovers } from "./older.js" */
/** @import { Store } from "./store.js" */

const EVENINGS_AT_HAND = 3;

export class Book {
  /** Called after each edit or note on this phone. */
  onEdit = () => {};

  #lastAliases = new Aliases();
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

  /** If so, this tab neither stores nor fetches anything again. */
  get isForgotten() {
    return this.store.isClosed;
  }

  /**
   * Resolves to whether nothing of the scorebook is left in this phone's storage.
   * @param {() => void} warnOtherTabs
   */
  async forget(warnOtherTabs) {
    return (await this.store.clear(warnOtherTabs)) && this.leftovers.clear();
  }

  /** Which ids mean the same player or evening, as things are now. */
  get aliases() {
    const sources = ["roster", "matches", "joined", "respelled"].map((name) =>
      this.storage.get(name),
    );
    if (sources.some((source, place) => source !== this.#lastAliases.sources[place])) {
      this.#lastAliases = new Aliases(...sources);
    }
    return this.#lastAliases;
  }

  /** Tells this phone's edits from others'. It is "" until the first. */
  get phoneId() {
    return `${this.storage.get("phone") ?? ""}`;
  }

  /**
   * A game's sheets. First is the one that this phone shows: that with its own last edit, or else
   * the one that the computer had first.
   * @param {string} id
   */
  sheetsOf(id) {
    const item = this.store.get(`game/${id}`);
    return item ? this.#sheets(this.aliases)(item) : [];
  }

  /** @type {(aliases: Aliases) => (item: GameItem) => Game[]} */
  #sheets = cached((aliases) =>
    cached(({ copies }) => {
      const sheets = sheetsOf(copies.map(({ version }) => aliases.read(version)));
      /** @param {Game} sheet */
      const own = (sheet) =>
        2 * lastEditBy(this.phoneId, sheet) + Number(sheet.scorer === this.phoneId);
      sheets.sort((one, other) => own(other) - own(one));
      const disputed = sheets.slice(1).some((other) => !sameWinners(sheets[0], other));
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
  allIn(evening) {
    const ids = this.aliases.idsFor(evening).flatMap((id) => this.store.gamesNaming(id));
    return unique(ids)
      .flatMap((id) => this.game(id) ?? [])
      .filter((game) => game.evening === evening)
      .sort(firstBegunFirst);
  }

  /** @param {Game} game */
  yieldedTo(game) {
    return this.allIn(game.evening).find((other) => yieldsTo(game, other));
  }

  /**
   * Removed ones too.
   * @param {string} [evening] its id
   */
  everyGameIn(evening = "") {
    return this.allIn(evening).filter(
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
    const other = this.sheetsOf(game.id)[1] ?? rivalOf(game, this.allIn(game.evening));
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
    return this.#listed(this.aliases)(this.store.all("evening"));
  }

  /** @type {(aliases: Aliases) => (items: EveningItem[]) => Evening[]} */
  #listed = cached((aliases) =>
    cached((items) =>
      items
        .map(({ evening }) => evening)
        .filter(({ id }) => !aliases.matches.has(id))
        .sort(latestFirst),
    ),
  );

  /** @type {(id?: string) => Evening | undefined} */
  evening = (id = "") => this.store.get(`evening/${this.aliases.eveningId(id)}`)?.evening;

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
    const newcomers = seated.filter(({ id }) => !this.aliases.player(id));
    return [...this.aliases.roster, ...new Map(newcomers.map((one) => [one.id, one])).values()];
  }

  /** @param {string} id a player's own, or another that means them */
  player(id) {
    return this.aliases.player(id) ?? this.players.find((player) => player.id === id);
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

  /** Of some play, as far as this phone knows: it is unsent, or the scorebook has lost it. */
  get hasOnlyCopy() {
    return this.hasUnsent || this.leftovers.isWaiting || this.lostGames.length > 0;
  }

  /** @param {string} id a game's */
  isUnsent(id) {
    return this.unsentGames.some(({ game }) => game === id);
  }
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
