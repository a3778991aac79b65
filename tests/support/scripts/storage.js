// A phone's two kinds of storage, with the faults of real ones.

/** @param {Fields} items */
const sizeOf = (items) => Object.entries(items).flat().join("").length;

class Faulty {
  /** @type {Fields} */
  items = {};
  state = "good";
  #room = Infinity;

  /** @param {string} state once it is "full", it grows by no more than `spare` characters */
  become(state, spare = 0) {
    this.state = state;
    this.#room = state === "full" ? sizeOf(this.items) + spare : Infinity;
  }

  empty() {
    for (const name of Object.keys(this.items)) delete this.items[name];
  }

  /** @param {Fields} changes all or none */
  store(changes) {
    if (this.state === "full" && sizeOf({ ...this.items, ...changes }) > this.#room) {
      throw new Error("QuotaExceededError");
    }
    Object.assign(this.items, changes);
  }
}

/** It is "good", "full" or "blocked". */
export class LocalStorage extends Faulty {
  /** @returns {Storage} */
  open = () => {
    if (this.state === "blocked") throw new Error("SecurityError");
    /** @param {Function} value */
    const hidden = (value) => ({ value, configurable: true });
    /** @type {(key: string, text: string) => void} */
    const setItem = (key, text) => this.store({ [key]: text });
    return /** @type {any} */ (
      Object.defineProperties(this.items, {
        getItem: hidden((/** @type {string} */ key) => this.items[key] ?? null),
        setItem: hidden(setItem),
        removeItem: hidden(Reflect.deleteProperty.bind(null, this.items)),
      })
    );
  };
}

/**
 * It is "good", "full", "failing", "slow" or "hanging". What is slow goes through once that is over.
 * What hangs then fails, as it does when the page has lost patience, but may yet have been written.
 */
export class IndexedDb extends Faulty {
  /** @type {(() => void)[]} */
  #hanging = [];

  /** @param {string} state */
  become(state, spare = 0) {
    super.become(state, spare);
    for (const giveUp of this.#hanging.splice(0)) giveUp();
  }

  async read() {
    await this.#answer();
    return new Map(Object.entries(this.items).map(([name, text]) => [name, JSON.parse(text)]));
  }

  /** @type {(...given: Parameters<Database["write"]>) => Promise<void>} */
  async write(values, merge) {
    const writeAll = () => {
      /** @type {Fields} */
      const changes = {};
      for (const [name, value] of values) {
        const old = this.items[name];
        changes[name] = JSON.stringify(merge(name, value, old && JSON.parse(old)));
      }
      this.store(changes);
    };
    await this.#answer(() => this.state === "good" && writeAll());
    writeAll();
  }

  async clear() {
    await this.#answer();
    this.empty();
  }

  async #answer(afterHanging = () => {}) {
    const { state } = this;
    if (state === "failing") throw new Error("UnknownError");
    if (state !== "slow" && state !== "hanging") return;
    await new Promise((resolve) => this.#hanging.push(() => resolve(undefined)));
    if (state === "slow") return;
    afterHanging();
    throw new Error("It took too long");
  }
}
