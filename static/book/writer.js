// Keeping the database up with the store's memory. What fails stays owed, and the cursor goes last,
// so it is never ahead of the games.
//
// A database is given a random serial by its first write, and a cursor names the serial that it is
// true for. So one that has been emptied, or is new, does not pass for the one that had the games.
import { newId } from "../scoring/ids.js";

/** @import { Store } from "./store.js" */

// localStorage reaches the phone's disk only about once a minute, so these are in both.
export const FROM_THE_SCOREBOOK = ["roster", "unseated", "lost-players", "matches"];
export const FROM_THIS_PHONE = ["phone", "table", "joined", "respelled", "left-out"];
const BATCH = 50; // items in one write, so that a whole book holds up no tap

export class Writer {
  hasFailed = false; // the last write
  /** Called when a write has changed what a player should be told. */
  onChange = () => {};

  #store;
  /** @type {string | undefined} of the database that has all of memory but what is owed */
  #serial;
  /** @type {Set<string>} */
  #owed = new Set();
  /** @type {Cursor | undefined} the last that was written there */
  #cursor;
  /** @type {Promise<unknown> | undefined} */
  #busy;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
  }

  /** @param {string} name an item's */
  owes(name) {
    return this.#owed.has(name);
  }

  /** @param {string} name an item that goes with the next write */
  owe(name) {
    this.#owed.add(name);
  }

  /**
   * The database has been read.
   * @type {(cursor: Cursor | undefined, unwritten: string[]) => void} its cursor, if that is sound
   */
  startFrom(cursor, unwritten) {
    this.#serial = cursor?.serial;
    this.#cursor = cursor;
    this.#owed = new Set(unwritten);
    if (unwritten.length) this.write();
  }

  /**
   * Write all that is owed. Even with nothing, that shows whether the database is still the same.
   * @param {string} [name] an item that has changed
   */
  write(name) {
    if (name) this.owe(name);
    this.#busy ??= this.#keepWriting();
    return this.#busy;
  }

  /** Resolves to whether it went through. No write comes between. */
  async clearDatabase() {
    while (this.#busy) await this.#busy;
    const clearing = succeeds(this.#store.database.clear());
    this.#busy = clearing;
    const isCleared = await clearing;
    this.#busy = undefined;
    if (isCleared) this.startFrom(undefined, []);
    return isCleared;
  }

  async #keepWriting() {
    await undefined; // what one action changes is written together
    do {
      const hadFailed = this.hasFailed;
      this.hasFailed = !(await this.#writeBatch());
      if (this.hasFailed !== hadFailed || this.#store.storage.unsafe) this.onChange();
    } while (!this.hasFailed && (this.#dueNames().length || this.#dueCursor()));
    this.#busy = undefined;
  }

  /** Unsent play goes first. A tab that is behind writes nothing else over another's newer news. */
  #dueNames() {
    const store = this.#store;
    const unsent = [...this.#owed].filter((name) => store.isUnsent(name));
    return store.isBehind ? unsent : [...new Set([...unsent, ...this.#owed])];
  }

  #dueCursor() {
    const { cursor, isBehind } = this.#store;
    return cursor.version && cursor !== this.#cursor && !isBehind ? cursor : undefined;
  }

  /** Resolves to whether it went through. */
  async #writeBatch() {
    const store = this.#store;
    if (store.isClosed) return false;
    const { storage } = store;
    const names = this.#dueNames();
    const items = new Map(names.slice(0, BATCH).map((name) => [name, store.get(name)]));
    // Between two batches the database has only some of a reply, so its cursor must say that.
    const unfinished = this.#cursor?.listed ? { ...this.#cursor, listed: false } : undefined;
    const cursor = names.length <= BATCH || store.isBehind ? this.#dueCursor() : unfinished;
    const expected = this.#serial;
    let serial = newId();

    /** @type {Map<string, unknown>} */
    const batch = new Map([["serial", serial], ...items]);
    if (cursor) batch.set("cursor", storedCursor(cursor, expected));
    for (const name of [...FROM_THIS_PHONE, ...(cursor ? FROM_THE_SCOREBOOK : [])]) {
      if (storage.get(name)) batch.set(name, storage.get(name));
    }
    const writing = store.database.write(batch, (name, now, old) => {
      if (name !== "serial") return items.has(name) ? store.merged(now, old) : now;
      serial = `${old ?? now}`;
      return serial;
    });
    if (!(await succeeds(writing))) return false;

    if (serial !== this.#serial) {
      this.#serial = serial;
      this.#cursor = undefined;
      this.#owed = new Set(store.names);
    }
    for (const [name, item] of items) if (store.get(name) === item) this.#owed.delete(name);
    if (cursor && serial === expected) this.#noteWritten(cursor);
    return true;
  }

  /** @param {Cursor} cursor */
  #noteWritten(cursor) {
    const { storage } = this.#store;
    const { version, listed } = cursor;
    this.#cursor = cursor;
    storage.reread("heard");
    if (listed && storage.get("heard")?.version === version) {
      storage.put("heard", { version, disk: this.#serial });
    }
  }
}

/** @type {(cursor: Cursor, serial: string | undefined) => StoredCursor} */
function storedCursor({ place, generation, listed, version }, serial) {
  return { place, era: generation, listed, version, disk: serial };
}

/** @param {Promise<unknown>} work */
const succeeds = (work) =>
  work.then(
    () => true,
    () => false,
  );
