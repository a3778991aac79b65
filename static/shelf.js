// The phone's storage, as JSON under one prefix. What it refuses is held while the page lives.

const SPARE = 20_000; // characters that must be free, about an evening's unsent play

export class Shelf {
  /** @type {Map<string, any>} */ #values = new Map();
  /** @type {Set<string>} */ #unstored = new Set();
  #cramped = false;
  #storage;
  #prefix;

  /** @param {() => Storage} storage even asking for it may throw @param {string} prefix */
  constructor(storage, prefix) {
    this.#storage = storage;
    this.#prefix = prefix;
    this.reload();
    this.#probe();
  }

  /** Closing the page could lose something, now or soon. */
  get unsafe() {
    return this.#cramped || this.#unstored.size > 0;
  }

  /** Take in what another tab has written. */
  reload() {
    const values = new Map([...this.#unstored].map((name) => [name, this.#values.get(name)]));
    this.#attempt((storage) => {
      for (const key of Object.keys(storage).filter((one) => one.startsWith(this.#prefix))) {
        const name = key.slice(this.#prefix.length);
        if (!values.has(name)) this.#attempt(() => values.set(name, JSON.parse(storage[key])));
      }
    });
    this.#values = values;
  }

  /** @param {string} name */
  get(name) {
    return this.#values.get(name);
  }

  /** @param {string} kind the start of their names */
  all(kind) {
    return [...this.#values].flatMap(([name, value]) => (name.startsWith(kind) ? [value] : []));
  }

  /** @param {string} name @param {unknown} value */
  put(name, value) {
    this.#values.set(name, value);
    this.#unstored.add(name);
    this.#flush();
  }

  /** @param {string} name */
  drop(name) {
    if (!this.#values.delete(name)) return;
    this.#unstored.delete(name);
    this.#attempt((storage) => storage.removeItem(this.#prefix + name));
    this.#flush();
  }

  #flush() {
    for (const name of this.#unstored) {
      const text = JSON.stringify(this.#values.get(name));
      if (this.#attempt((s) => s.setItem(this.#prefix + name, text))) this.#unstored.delete(name);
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
