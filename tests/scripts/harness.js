// What stands in for a browser under Node, and the way that tests/node.py gives orders.
import { Book } from "../../static/book/book.js";
import { Leftovers } from "../../static/book/older.js";
import { Shelf } from "../../static/book/shelf.js";
import { Store } from "../../static/book/store.js";
import { Sync } from "../../static/book/sync.js";

/**
 * A phone's localStorage.
 * @param {Fields} items
 * @returns {Storage}
 */
function storageOf(items) {
  /** @param {Function} value */
  const hidden = (value) => ({ value, configurable: true });
  return /** @type {any} */ (
    Object.defineProperties(items, {
      getItem: hidden((/** @type {string} */ key) => items[key] ?? null),
      setItem: hidden(Reflect.set.bind(null, items)),
      removeItem: hidden(Reflect.deleteProperty.bind(null, items)),
    })
  );
}

/**
 * A phone's IndexedDB.
 * @type {(items: Fields) => Disk}
 */
const diskOf = (items) => ({
  read: async () => new Map(Object.entries(items).map(([name, text]) => [name, JSON.parse(text)])),
  async write(values, merge) {
    for (const [name, value] of values) {
      items[name] = JSON.stringify(merge(name, value, items[name] && JSON.parse(items[name])));
    }
    return true;
  },
  clear: async () => Object.keys(items).map((name) => delete items[name]),
});

/** @type {Record<string, { items: Fields, disk: Fields }>} by phone */
const phones = {};

/** One tab's book and sync. "A" and "A2" are two tabs of one phone. */
export class Phone {
  hoursAgo = 0;
  line = new Line();

  /**
   * @param {string} name
   * @param {string} url
   */
  constructor(name, url) {
    phones[name[0]] ??= { items: {}, disk: {} };
    const { items, disk } = phones[name[0]];
    this.items = items;
    this.disk = disk;
    const store = new Store(new Shelf(() => storageOf(items), "score:"), diskOf(disk));
    this.book = new Book(store, () => Math.round(Date.now() - this.hoursAgo * 3600_000));
    this.sync = new Sync(this.book, `${url}sync`, this.line.fetch);
    this.sync.leftovers = new Leftovers(() => storageOf(items), "old");
    store.onLoad = () => {}; // nothing is sent until a test says so
  }

  /** As when the other tab has written. */
  reread() {
    this.book.shelf.rereadAll();
    this.book.store.takeFromShelf();
  }

  /** @returns {Game[]} in the order that they were begun */
  get games() {
    const all = this.book.store.all("game").flatMap(({ game }) => this.book.game(game) ?? []);
    return all.sort((one, other) => one.begun - other.begun);
  }
}

/** A phone's Wi-Fi. */
class Line {
  /** @type {"good" | "requests lost" | "replies lost" | "sign-in page"} */
  state = "good";
  posts = 0;
  /** @type {(() => void) | undefined} done once, after the server has a POST and before its reply */
  meanwhile;

  /** @type {typeof fetch} */
  fetch = async (url, options) => {
    const post = options?.method === "POST";
    if (post) this.posts += 1;
    if (this.state === "sign-in page") return new Response("<html>Welcome to the Wi-Fi");
    if (this.state === "requests lost") throw new Error("lost");
    const reply = await fetch(url, options);
    if (post && this.meanwhile) {
      this.meanwhile();
      this.meanwhile = undefined;
    }
    if (post && this.state === "replies lost") throw new Error("lost");
    return reply;
  };
}

/**
 * Each line of the input is a list of arguments, and gets one line in answer.
 * @param {(...given: any[]) => unknown} act
 */
export function answerOrders(act) {
  const { stdin } = Reflect.get(globalThis, "process");
  let line = "";
  stdin.setEncoding("utf8").on("data", async (/** @type {string} */ text) => {
    line += text;
    if (!line.endsWith("\n")) return;
    const given = JSON.parse(line);
    line = "";
    try {
      console.log(JSON.stringify({ answer: (await act(...given)) ?? null }));
    } catch (error) {
      console.log(JSON.stringify({ error: Object(error).stack }));
    }
  });
}
