// What stands in for a browser under Node, and the way that tests/support/node.py gives orders.
import { Book } from "../../../static/book/book.js";
import { Leftovers } from "../../../static/book/older.js";
import { JsonStorage } from "../../../static/book/storage.js";
import { Store } from "../../../static/book/store.js";
import { Sync } from "../../../static/book/sync.js";
import { IndexedDb, LocalStorage } from "./storage.js";

/** @type {Record<string, { storage: LocalStorage, database: IndexedDb }>} by phone */
const phones = {};

/** @param {Record<string, Phone>} tabs one Node serves many tests, and each begins with none */
export function discardAll(tabs) {
  for (const [name, tab] of Object.entries(tabs)) {
    tab.close();
    delete tabs[name];
    delete phones[name[0]];
  }
}

/** One tab's book and sync. "A" and "A2" are two tabs of one phone. */
export class Phone {
  hoursAgo = 0;
  line = new Line();

  /**
   * @param {string} name
   * @param {string} url
   */
  constructor(name, url) {
    phones[name[0]] ??= { storage: new LocalStorage(), database: new IndexedDb() };
    const { storage, database } = phones[name[0]];
    this.storage = storage;
    this.database = database;
    this.items = storage.items;
    const store = new Store(new JsonStorage(storage.open, "score:"), database);
    const now = () => Math.round(Date.now() - this.hoursAgo * 3600_000);
    this.book = new Book(store, new Leftovers(storage.open, "old"), now);
    this.sync = new Sync(this.book, `${url}sync`, this.line.fetch);
    store.onLoad = () => {}; // nothing is sent until a test says so
  }

  /** What was waiting for the database must not go on, as it would not in a page that has gone. */
  close() {
    const never = () => new Promise(() => {});
    this.book.store.database = { read: never, write: never, clear: never };
    this.book.store.storage.put = () => {};
  }

  /** As when the other tab has written. */
  reread() {
    this.book.storage.rereadAll();
    this.book.store.takeFromStorage();
  }

  /** @returns {Game[]} in the order that they were begun */
  get games() {
    const all = this.book.store.all("game").flatMap(({ game }) => this.book.game(game) ?? []);
    return all.sort((one, other) => one.begun - other.begun);
  }
}

/** @type {Record<string, (tab: Phone, ...given: any[]) => unknown>} what can befall its storage */
export const STORAGE_ACTS = {
  database_is: ({ database }, state, spare) => database.become(state, spare),
  storage_is: ({ storage }, state) => storage.become(state),
  empty_database: ({ database }) => database.empty(),
  wipe({ storage, database }) {
    storage.empty();
    database.empty();
  },
  /** As the page does every few seconds. It is not waited for, since the database may hang. */
  mend: ({ book }) => void book.store.mend(),
  wake: ({ book }) => void book.store.catchUp(),
  storage: ({ items }, added) => Object.assign(items, added),
  /** As when the browser is killed: localStorage is as it was earlier. */
  rewind({ storage, items }, earlier) {
    storage.empty();
    Object.assign(items, earlier);
  },
};

/** Lets whatever an action has begun run on, unless it is waiting for something. */
export const settled = () => new Promise((resolve) => setTimeout(resolve));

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
