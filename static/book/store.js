// Every game and evening on this phone. All are in memory and on the disk, which is slow to read.
// Those that play needs are on the shelf too. Reading either, and every write, is the same merge.
import { equal } from "../scoring/lists.js";
import { covers, merge } from "../scoring/versions.js";

/** @import { Shelf } from "./shelf.js" */

// The shelf reaches the phone's disk only about once a minute, so these are on both.
const FROM_THE_SCOREBOOK = ["roster", "matches"];
const ALSO_ON_DISK = [...FROM_THE_SCOREBOOK, "phone", "table", "joined", "respelled", "left-out"];

/** @param {string} name */
const isRecord = (name) => name.startsWith("game/") || name.startsWith("evening/");

export class Store {
  isLoaded = false;
  /** Called when the disk has been read. */
  onLoad = () => {};
  /** @type {Cursor} how far the scorebook's news has been read */
  cursor;

  /** @type {Map<string, any>} */
  #records = new Map();
  /** @type {Map<string, any[]>} by kind */
  #lists = new Map();
  /** @type {Map<string, unknown>} */
  #unwritten = new Map();
  #isWriting = false;
  // So that a Save need not look through ten years of games:
  /** @type {Map<string, Set<string>>} the games that have named each evening, in any version */
  #byEvening = new Map();
  /** @type {Map<string, HeldGame>} those with an unsent version, or with several */
  #unsettled = new Map();
  /** @type {WeakSet<object>} what has been merged from the shelf */
  #seen = new WeakSet();

  /**
   * @param {Shelf} shelf
   * @param {Disk} disk
   */
  constructor(shelf, disk) {
    this.shelf = shelf;
    this.disk = disk;
    this.cursor = { place: "", era: shelf.get("era") ?? 1, listed: false };
    this.takeFromShelf();
  }

  /** @param {string} name */
  get(name) {
    return this.#records.get(name);
  }

  /**
   * It is the same list until one of them changes.
   * @param {"game" | "evening"} kind
   */
  all(kind) {
    let list = this.#lists.get(kind);
    if (!list) {
      list = [];
      for (const record of this.#records.values()) if (kind in record) list.push(record);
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

  /** Take in what another tab may have written. */
  takeFromShelf(names = this.shelf.names.filter(isRecord)) {
    for (const name of names) {
      this.shelf.reread(name);
      const record = this.shelf.get(name);
      if (!record || this.#seen.has(record)) continue;
      this.#seen.add(record);
      this.#hold(name, this.#merged(record, this.get(name)));
    }
  }

  /** Of the scorebook's news the disk's copy stands, since that is the one which the cursor is for. */
  async load() {
    const found = await this.disk.read();
    for (const [name, value] of found) {
      if (isRecord(name)) this.#hold(name, this.#merged(value, this.get(name)));
      else if (name === "cursor") this.cursor = /** @type {Cursor} */ (value);
      else if (FROM_THE_SCOREBOOK.includes(name) || !this.shelf.get(name))
        this.shelf.put(name, value);
    }
    for (const name of this.shelf.names.filter(isRecord)) {
      if (!equal(found.get(name), this.get(name))) this.#write(name);
    }
    this.isLoaded = true;
    this.onLoad();
  }

  /** @type {(name: string, record: Held) => void} an edit on this phone */
  put(name, record) {
    this.takeFromShelf([name]);
    this.#hold(name, this.#merged(this.get(name), record));
    this.#shelve(name);
    this.#write(name);
  }

  /** @type {(name: string, record: Held) => void} the scorebook's, whose order stands */
  receive(name, record) {
    const merged = this.#merged(record, this.get(name));
    if (equal(merged, this.get(name))) return;
    this.#hold(name, merged);
    this.#write(name);
  }

  /** @param {Cursor} cursor */
  moveOn(cursor) {
    this.cursor = cursor;
    this.shelf.put("era", Math.max(cursor.era, this.shelf.get("era") ?? 0));
    this.#write("cursor", cursor);
  }

  /** Pass over the versions that the scorebook has lost, and read its own again. */
  leaveOut() {
    this.shelf.put("left-out", this.cursor.era);
    for (const [name, record] of this.#records) this.#hold(name, this.#merged(record));
    this.moveOn({ ...this.cursor, place: "", listed: false });
  }

  /** @param {() => Set<string>} wanted the names that belong on the shelf, once it has been read */
  restock(wanted) {
    this.takeFromShelf();
    const names = wanted();
    for (const name of this.shelf.names)
      if (isRecord(name) && !names.has(name)) this.shelf.drop(name);
    for (const name of names) if (this.get(name)) this.#shelve(name);
  }

  async clear() {
    this.#unwritten.clear();
    await this.disk.clear();
    for (const name of this.shelf.names) this.shelf.drop(name);
  }

  /** @param {string} name */
  #shelve(name) {
    if (this.shelf.get(name) === this.get(name)) return;
    this.#seen.add(this.get(name));
    this.shelf.put(name, this.get(name));
  }

  /** @type {(name: string, record: Held) => void} */
  #hold(name, record) {
    this.#records.set(name, record);
    this.#lists.delete("game" in record ? "game" : "evening");
    if (!("game" in record)) return;
    const { game, copies } = record;
    for (const { version } of copies) {
      const ids = this.#byEvening.get(version.evening) ?? new Set();
      this.#byEvening.set(version.evening, ids.add(game));
    }
    if (copies.length > 1 || copies[0]?.era === 0) this.#unsettled.set(game, record);
    else this.#unsettled.delete(game);
  }

  /** @type {(first: any, second?: any) => Held} where they tie, the first stands */
  #merged(first, second) {
    const records = [first, second].filter(Boolean);
    if ("game" in records[0]) return mergedGames(records, this.shelf.get("left-out") ?? 0);
    return records.sort((one, other) => other.stamp - one.stamp || one.unsent - other.unsent)[0];
  }

  /**
   * What one action changes is written together. What fails waits for the next write, so the
   * cursor is never ahead of the games.
   * @param {string} name
   */
  async #write(name, value = this.get(name)) {
    this.#unwritten.set(name, value);
    if (this.#isWriting) return;
    this.#isWriting = true;
    await undefined;
    for (let written = true; written && this.#unwritten.size; ) {
      const batch = new Map(this.#unwritten);
      for (const kept of ALSO_ON_DISK)
        if (this.shelf.get(kept)) batch.set(kept, this.shelf.get(kept));
      written = await this.disk.write(batch, (key, now, old) =>
        isRecord(key) ? this.#merged(now, old) : now,
      );
      for (const [key, one] of batch) {
        if (written && this.#unwritten.get(key) === one) this.#unwritten.delete(key);
      }
    }
    this.#isWriting = false;
  }
}

/**
 * A version keeps the latest era in which the scorebook had it.
 * @type {(records: HeldGame[], leftOut: number) => HeldGame}
 */
function mergedGames(records, leftOut) {
  if (records.length === 1 && !leftOut) return records[0];
  const all = records.flatMap(({ copies }) => copies).filter(({ era }) => !era || era >= leftOut);
  const copies = merge(all.map(({ version }) => version)).map((version) => {
    const same = all.filter((other) => covers(other.version, version));
    return { version, era: Math.max(...same.map(({ era }) => era)) };
  });
  return { game: records[0].game, copies };
}
