// The phone's localStorage, as JSON under one prefix. What it refuses is held while the page lives,
// and what it loses by being emptied is stored again.
import { newId } from "../scoring/ids.js";

const SPARE = 20_000; // characters that must be free, about an evening's unsent play
const SERIAL = "serial"; // a random id, which tells emptied storage from what another tab has dropped

export class JsonStorage {
  /** Called after each change that this tab makes. */
  onWrite = () => {};

  /** @type {Map<string, { text: string, value: any }>} */
  #items = new Map();
  /** @type {Set<string>} */
  #unstored = new Set();
  #cramped = false;
  /** @type {string | null} */
  #serial = null;
  #open;
  #prefix;

  /**
   * @param {() => Storage} open even asking for it may throw
   * @param {string} prefix
   */
  constructor(open, prefix) {
    this.#open = open;
    this.#prefix = prefix;
    this.rereadAll();
    this.probe();
  }

  /** Closing the page could lose something, now or soon. */
  get unsafe() {
    return this.#cramped || this.#unstored.size > 0;
  }

  /** It has been written to before, and may have had to refuse something since. */
  get isFull() {
    return this.unsafe && !!this.#serial;
  }

  /** The names of what is only in memory. */
  get unstored() {
    return [...this.#unstored];
  }

  get names() {
    return [...this.#items.keys()];
  }

  /** @param {string} name */
  get(name) {
    return this.#items.get(name)?.value;
  }

  /** @param {string} name */
  text(name) {
    return this.#items.get(name)?.text;
  }

  /** @type {(name: string, value: unknown) => void} */
  put(name, value) {
    const text = JSON.stringify(value);
    if (text === this.text(name)) return;
    this.#hold(name, text, value);
    this.#unstored.add(name);
    this.mend();
    this.onWrite();
  }

  /**
   * Returns whether the storage let it go.
   * @param {string} name
   */
  drop(name) {
    this.#hold(name, "", null);
    this.#unstored.delete(name);
    const isGone = this.#attempt((storage) => storage.removeItem(this.#prefix + name));
    this.mend();
    this.onWrite();
    return isGone;
  }

  /** Returns whether all of it has gone. */
  clear() {
    this.rereadAll();
    const stored = this.names.filter((name) => !this.#unstored.has(name));
    this.#unstored.clear();
    const dropped = this.names.map((name) => this.drop(name) || !stored.includes(name));
    this.drop(SERIAL);
    return dropped.every(Boolean);
  }

  /** It stores nothing more, and takes nothing from another tab. */
  close() {
    this.#open = () => {
      throw new Error("It has been closed for good");
    };
  }

  /** Store whatever the storage has refused or lost. */
  mend() {
    const wasUnsafe = this.unsafe;
    this.#noticeEmptying();
    if (this.#unstored.size && !this.#serial) {
      const serial = JSON.stringify(newId());
      if (this.#store(SERIAL, serial)) this.#serial = serial;
    }
    for (const name of this.#unstored) {
      if (this.#store(name, this.text(name) ?? "")) this.#unstored.delete(name);
    }
    if (this.#cramped) this.probe();
    if (this.unsafe !== wasUnsafe) this.onWrite();
  }

  /**
   * Take in what another tab may have written under this name.
   * @param {string} name
   */
  reread(name) {
    if (this.#noticeEmptying()) this.mend();
    if (this.#unstored.has(name) || name === SERIAL) return;
    this.#attempt((storage) => {
      const text = storage.getItem(this.#prefix + name) ?? "null";
      if (text !== this.text(name)) this.#hold(name, text, JSON.parse(text));
    });
  }

  /** @param {string} key as the browser's storage has it */
  rereadKey(key) {
    if (key.startsWith(this.#prefix)) this.reread(key.slice(this.#prefix.length));
  }

  rereadAll() {
    const keys = new Set(this.names.map((name) => this.#prefix + name));
    this.#attempt((storage) => {
      for (const key of Object.keys(storage)) keys.add(key);
    });
    for (const key of keys) this.rereadKey(key);
  }

  /** @type {(name: string, text: string, value: unknown) => void} */
  #hold(name, text, value) {
    if (value === null) this.#items.delete(name);
    else this.#items.set(name, { text, value });
  }

  /** Clearing a site's data leaves an open page running. Returns whether that has happened. */
  #noticeEmptying() {
    const known = this.#serial;
    this.#attempt((storage) => {
      this.#serial = storage.getItem(this.#prefix + SERIAL);
      if (!known || this.#serial === known) return;
      const lost = this.names.filter((name) => !storage.getItem(this.#prefix + name));
      for (const name of lost) this.#unstored.add(name);
    });
    return !!known && this.#serial !== known;
  }

  /** @type {(name: string, text: string) => boolean} */
  #store(name, text) {
    return this.#attempt((storage) => storage.setItem(this.#prefix + name, text));
  }

  /** Find out whether there is room. */
  probe() {
    this.#cramped = !this.#attempt((storage) => {
      storage.setItem("probe", "x".repeat(SPARE));
      storage.removeItem("probe");
    });
  }

  /** @param {(storage: Storage) => unknown} act */
  #attempt(act) {
    try {
      act(this.#open());
      return true;
    } catch {
      return false;
    }
  }
}
