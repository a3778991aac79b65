// Every game and evening on this phone. All are in memory and in the database (IndexedDB), which is
// slow to read and may fail. Those that play needs are in localStorage too. Reading either, and
// every write, is the same merge. docs/versions.md says how the phone knows that it has them all.
import { equal } from "../scoring/lists.js";
import { isUnsent, mergedEvenings, mergedGames } from "./items.js";
import { FROM_THE_SCOREBOOK, FROM_THIS_PHONE, Writer } from "./writer.js";

/** @import { JsonStorage } from "./storage.js" */

const GENERATION = "era"; // its name in localStorage

/** @param {string} name */
const isItem = (name) => name.startsWith("game/") || name.startsWith("evening/");

export class Store {
  /** @type {"unread" | "read" | "unreadable"} */
  databaseState = "unread";
  /** Called when the database has been read, or has first failed to be. */
  onLoad = () => {};
  /** @type {Cursor} how far the scorebook's news has been read into memory */
  cursor;
  isClosed = false; // for good: it reads and writes nothing more

  /** @type {Map<string, any>} */
  #items = new Map();
  /** @type {Map<string, any[]>} by kind */
  #lists = new Map();
  // So that a Save need not look through ten years of games:
  /** @type {Map<string, Set<string>>} the games that have named each evening, in any version */
  #byEvening = new Map();
  /** @type {Map<string, GameItem>} those with an unsent version, or with several */
  #unsettled = new Map();
  /** @type {WeakSet<object>} what has been merged from localStorage */
  #seen = new WeakSet();
  /** @type {Promise<void> | undefined} */
  #loading;

  /**
   * @param {JsonStorage} storage
   * @param {Database} database
   */
  constructor(storage, database) {
    this.storage = storage;
    this.database = database;
    this.writer = new Writer(this);
    this.cursor = { place: "", generation: storage.get(GENERATION) ?? 1, listed: false };
    this.takeFromStorage();
  }

  get isLoaded() {
    return this.databaseState !== "unread";
  }

  /** Where to ask for news from. "" is the start. It is unknown until the database is read. */
  get place() {
    if (!this.isLoaded) return undefined;
    return this.cursor.generation > this.#leftOut ? this.cursor.place : "";
  }

  /** This phone has had a reply, in another tab or before this one opened, that memory lacks. */
  get isBehind() {
    return this.#heard?.version !== this.cursor.version;
  }

  /** Memory has every game, as of the last reply that this phone had from the scorebook. */
  get isWhole() {
    return !!this.place && this.cursor.listed && !this.isBehind;
  }

  /** Closing the page now would lose unsent play. */
  get isAtRisk() {
    return this.storage.unstored.some((name) => this.isUnsent(name) && this.writer.owes(name));
  }

  /** A full localStorage has left unsent play to the database, and that cannot be read. */
  get mayHideUnsent() {
    return this.storage.isFull && this.databaseState === "unreadable";
  }

  /** The computer lists its games from the start. Another tab may have been told so already. */
  get nextGeneration() {
    return Math.max(this.cursor.generation + 1, this.storage.get(GENERATION) ?? 0);
  }

  /** @returns {Heard | undefined} */
  get #heard() {
    return this.storage.get("heard");
  }

  /** @returns {number} the generation in which a player last chose Leave them out */
  get #leftOut() {
    return this.storage.get("left-out") ?? 0;
  }

  get names() {
    return [...this.#items.keys()];
  }

  /** @param {string} name */
  get(name) {
    return this.#items.get(name);
  }

  /** @param {string} name */
  isUnsent(name) {
    return this.#items.has(name) && isUnsent(this.get(name));
  }

  /**
   * It is the same list until one of them changes.
   * @param {"game" | "evening"} kind
   */
  all(kind) {
    let list = this.#lists.get(kind);
    if (!list) {
      list = [];
      for (const item of this.#items.values()) if (kind in item) list.push(item);
      this.#lists.set(kind, list);
    }
    return list;
  }

  /** @param {string} evening its id, as versions have it */
  gamesNaming(evening) {
    return [...(this.#byEvening.get(evening) ?? [])];
  }

  get unsettled() {
    return [...this.#unsettled.values()];
  }

  /** Take in what another tab may have written. The database may have failed that tab. */
  takeFromStorage(names = this.storage.names.filter(isItem)) {
    for (const name of names) {
      this.storage.reread(name);
      const item = this.storage.get(name);
      if (!item || this.#seen.has(item)) continue;
      this.#seen.add(item);
      this.#hold(name, this.merged(item, this.get(name)));
      this.writer.owe(name);
    }
  }

  load() {
    this.#loading ??= this.#read().finally(() => {
      this.#loading = undefined;
    });
    return this.#loading;
  }

  /** Make up for whatever has failed, and notice storage that has been emptied. */
  async mend() {
    this.storage.mend();
    const isInDatabase = this.isBehind && this.#heard?.disk;
    if (this.databaseState !== "read" || isInDatabase) await this.load();
    this.writer.write();
  }

  /** As `mend`, and take in what another tab could write only to the database. */
  async catchUp() {
    this.storage.probe();
    if (this.storage.unsafe) await this.load();
    await this.mend();
  }

  async #read() {
    if (this.isClosed) return;
    const heard = this.#heard;
    const found = await this.database.read().catch(() => undefined);
    if (!found && this.databaseState === "unreadable") return;
    if (found) this.#takeFromDatabase(found, heard);
    this.databaseState = found ? "read" : "unreadable";
    this.onLoad();
  }

  /** @type {(found: Map<string, any>, heard: Heard | undefined) => void} `heard`: before reading */
  #takeFromDatabase(found, heard) {
    const { storage } = this;
    const cursor = soundCursorIn(found);
    const noReplySince = heard === this.#heard;
    // The database has the last reply that localStorage knows of or, after a kill, a later one.
    const isLatest = !!cursor && noReplySince && (!heard || heard.disk === cursor.serial);
    if (isLatest) storage.put("heard", { version: cursor.version, disk: cursor.serial });
    else if (heard && noReplySince) storage.put("heard", { version: heard.version });
    for (const name of [...FROM_THE_SCOREBOOK, ...FROM_THIS_PHONE]) {
      const isNewer = isLatest && FROM_THE_SCOREBOOK.includes(name);
      if (found.get(name) && (isNewer || !storage.get(name))) storage.put(name, found.get(name));
    }

    const generation = found.get("cursor")?.era ?? 0;
    if (cursor && (isLatest || !this.cursor.place)) this.cursor = cursor;
    else if (generation > this.cursor.generation)
      this.cursor = { place: "", generation, listed: false };
    this.#takeItems(found, this.cursor === cursor);
    const unwritten = this.names.filter((name) => !equal(found.get(name), this.get(name)));
    this.writer.startFrom(cursor, unwritten);
  }

  /**
   * Of the scorebook's news, the copy stands that the cursor is for.
   * @type {(found: Map<string, any>, hasTheCursor: boolean) => void}
   */
  #takeItems(found, hasTheCursor) {
    for (const [name, item] of found) {
      if (!item || !isItem(name)) continue;
      const ours = this.get(name);
      this.#hold(name, hasTheCursor ? this.merged(item, ours) : this.merged(ours, item));
      if (this.isUnsent(name)) this.#putInStorage(name);
    }
  }

  /** @type {(name: string, item: Item) => void} an edit on this phone */
  put(name, item) {
    this.takeFromStorage([name]);
    this.#hold(name, this.merged(this.get(name), item));
    this.#putInStorage(name);
    this.writer.write(name);
  }

  /** @type {(name: string, item: Item) => void} the scorebook's, whose order stands */
  receive(name, item) {
    const merged = this.merged(item, this.get(name));
    if (equal(merged, this.get(name))) return;
    this.#hold(name, merged);
    this.writer.write(name);
  }

  /**
   * The scorebook has replied.
   * @param {string} version its own
   * @param {Cursor} [cursor] if the reply went on from where memory had got to
   */
  hear(version, cursor) {
    this.storage.reread("heard");
    if (this.#heard?.version !== version) this.storage.put("heard", { version });
    if (!cursor) return;
    this.cursor = { ...cursor, version };
    this.storage.put(GENERATION, Math.max(cursor.generation, this.storage.get(GENERATION) ?? 0));
    this.writer.write();
  }

  /** Pass over the versions that the scorebook has lost. Its own are then read from the start. */
  leaveOut() {
    this.storage.put("left-out", this.cursor.generation);
    this.dropLeftOut();
  }

  dropLeftOut() {
    if (!this.#leftOut) return;
    for (const [name, item] of this.#items) this.#hold(name, this.merged(item));
  }

  /** @param {Set<string>} names all the items that belong in localStorage */
  keepInStorage(names) {
    for (const name of this.storage.names)
      if (isItem(name) && !names.has(name)) this.storage.drop(name);
    for (const name of names) if (this.get(name)) this.#putInStorage(name);
  }

  /**
   * Resolves to whether all of it has gone. If the database cannot be cleared, nothing goes.
   * @param {() => void} warnOtherTabs
   */
  async clear(warnOtherTabs) {
    await this.#loading;
    if (!(await this.writer.clearDatabase())) return false;
    warnOtherTabs();
    for (const index of [this.#items, this.#lists, this.#byEvening, this.#unsettled]) {
      index.clear();
    }
    this.cursor = { place: "", generation: 1, listed: false };
    if (this.storage.clear()) this.close();
    return this.isClosed;
  }

  close() {
    this.isClosed = true;
    this.storage.close();
  }

  /** @param {string} name */
  #putInStorage(name) {
    if (this.storage.get(name) === this.get(name)) return;
    this.#seen.add(this.get(name));
    this.storage.put(name, this.get(name));
  }

  /** @type {(name: string, item: Item) => void} */
  #hold(name, item) {
    this.#items.set(name, item);
    this.#lists.delete("game" in item ? "game" : "evening");
    if (!("game" in item)) return;
    const { game, copies } = item;
    for (const { version } of copies) {
      const ids = this.#byEvening.get(version.evening) ?? new Set();
      this.#byEvening.set(version.evening, ids.add(game));
    }
    if (copies.length > 1 || isUnsent(item)) this.#unsettled.set(game, item);
    else this.#unsettled.delete(game);
  }

  /** @type {(first: any, second?: any) => Item} where they tie, the first stands */
  merged(first, second) {
    const items = [first, second].filter(Boolean);
    return "game" in items[0] ? mergedGames(items, this.#leftOut) : mergedEvenings(items);
  }
}

/**
 * Unless it was written for another database, or this one has a damaged row. The serial is read
 * after every game, so it also tells if the database was emptied while it was being read.
 * @type {(found: Map<string, any>) => Cursor | undefined}
 */
function soundCursorIn(found) {
  /** @type {StoredCursor | undefined} */
  const stored = found.get("cursor");
  if (!stored?.disk || stored.disk !== found.get("serial")) return undefined;
  const { era: generation, disk: serial, ...rest } = stored;
  return [...found.values()].every(Boolean) ? { ...rest, generation, serial } : undefined;
}
