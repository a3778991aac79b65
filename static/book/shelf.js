// The phone's storage, as JSON under one prefix. What it refuses is held while the page lives.

const SPARE = 20_000; // characters that must be free, about an evening's unsent play

export class Shelf {
  /** Called after each change that this tab makes. */
  onWrite = () => {};

  /** @type {Map<string, { text: string, value: any }>} */
  #items = new Map();
  /** @type {Set<string>} */
  #unstored = new Set();
  #cramped = false;
  #storage;
  #prefix;

  /**
   * @param {() => Storage} storage even asking for it may throw
   * @param {string} prefix
   */
  constructor(storage, prefix) {
    this.#storage = storage;
    this.#prefix = prefix;
    this.rereadAll();
    this.#probe();
  }

  /** Closing the page could lose something, now or soon. */
  get unsafe() {
    return this.#cramped || this.#unstored.size > 0;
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
    this.#flush();
    this.onWrite();
  }

  /** @param {string} name */
  drop(name) {
    this.#hold(name, "", null);
    this.#unstored.delete(name);
    this.#attempt((storage) => storage.removeItem(this.#prefix + name));
    this.#flush();
    this.onWrite();
  }

  /**
   * Take in what another tab may have written under this name.
   * @param {string} name
   */
  reread(name) {
    if (this.#unstored.has(name)) return;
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

  #flush() {
    for (const name of this.#unstored) {
      const text = this.text(name) ?? "";
      const stored = this.#attempt((storage) => storage.setItem(this.#prefix + name, text));
      if (stored) this.#unstored.delete(name);
    }
    if (this.#cramped) this.#probe();
  }

  #probe() {
    this.#cramped = !this.#attempt((storage) => {
      storage.setItem("probe", "x".repeat(SPARE));
      storage.removeItem("probe");
    });
  }

  /** @param {(storage: Storage) => unknown} act */
  #attempt(act) {
    try {
      act(this.#storage());
      return true;
    } catch {
      return false;
    }
  }
}
