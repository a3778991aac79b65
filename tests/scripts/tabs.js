// The table's screens without a page, against a real server. tests/tabs.py gives the orders.
import { Book } from "../../static/book/book.js";
import { Shelf } from "../../static/book/shelf.js";
import { Sync } from "../../static/book/sync.js";
import { isOpen, resultOf } from "../../static/scoring/game.js";
import { App } from "../../static/screens/app.js";
import { hear } from "../../static/screens/news.js";
import { tidyUp } from "../../static/screens/tidy_up.js";
import { viewOf } from "../../static/screens/view.js";
import { answerOrders, Line, storageOf } from "./harness.js";

/** @type {Record<string, Fields>} by phone */
const storages = {};

class Tab {
  line = new Line();
  hoursAgo = 0;
  /** @type {unknown[]} */
  shared = [];
  #asked = true;
  /** @type {Scope} */
  #scope = {};

  /**
   * @param {Fields} items
   * @param {string} url
   * @param {About} about
   * @param {Route} route
   */
  constructor(items, url, about, route) {
    this.items = items;
    const shelf = new Shelf(() => storageOf(items), "book:");
    const book = new Book(shelf, () => Math.round(Date.now() - this.hoursAgo * 3600_000));
    const sync = new Sync(book, `${url}sync`, this.line.fetch);
    this.app = new App(about, sync, this.#device());
    this.app.arrive(route);
    sync.onNews = (arrival) => {
      if (arrival) hear(this.app, arrival);
      this.app.device.redraw();
    };
  }

  /** @returns {Device} */
  #device() {
    return {
      room: { width: 22.5, height: 40, widthOf: (name, size) => (name.length * size) / 2 },
      redraw: () => {
        this.#asked = true;
      },
      showRoute() {},
      focus() {},
      back() {},
      isOnHomeScreen: false,
      shareText: async (text) => this.shared.push(text) > 0,
      shareFile: async (file) => void this.shared.push(await file.text()),
      picture: async (content) => new File([JSON.stringify(content)], "picture"),
    };
  }

  /** As in the page, the screen changes only if something has asked for that. */
  draw() {
    if (!this.#asked) return;
    tidyUp(this.app);
    this.#asked = false;
    const { route, state, notice, question } = this.app;
    const before = JSON.stringify([route, state, notice, question, this.items]);
    this.#scope = viewOf(this.app).scope;
    const after = JSON.stringify([this.app.route, state, notice, question, this.items]);
    if (this.#asked || after !== before) throw new Error("Drawing has changed something");
  }

  /** @type {(path: string[], text?: string) => unknown} */
  call(path, text) {
    const action = path.reduce((/** @type {any} */ scope, key) => scope[key], this.#scope);
    return action(text);
  }

  look() {
    const { app, shared } = this;
    const marked = (/** @type {string} */ _, /** @type {unknown} */ value) =>
      typeof value === "function" ? "()" : value;
    const games = [...app.book.games.values()].map((game) => ({
      ...game,
      open: isOpen(game),
      totals: resultOf(game).totals,
    }));
    const scope = JSON.parse(JSON.stringify(this.#scope, marked));
    return { scope, route: app.route, games, drafts: app.shelf.all("draft"), shared };
  }
}

/** @type {Record<string, (tab: Tab, ...given: any[]) => unknown>} */
const ACTS = {
  call: (tab, path, text) => tab.call(path, text),
  go: ({ app }, route) => app.go(route),
  sync: ({ app }) => app.sync.run(),
  line: ({ line }, state) => Object.assign(line, { state }),
  clock(tab, hoursAgo) {
    tab.hoursAgo = hoursAgo;
    tab.app.device.redraw();
  },
};

/** @type {Record<string, Tab>} */
const tabs = {};

answerOrders(async (name, act, ...given) => {
  storages[name] ??= {};
  if (act === "open") tabs[name] = new Tab(storages[name], given[0], given[1], given[2]);
  else await ACTS[act](tabs[name], ...given);
  await new Promise((resolve) => setTimeout(resolve)); // for actions that go on afterwards
  tabs[name].draw();
  return tabs[name].look();
});
