// The table's screens without a page, against a real server. tests/support/tabs.py gives the orders.

import { phoneFile } from "../../../static/book/file.js";
import { hasPencil, scopasInPlay } from "../../../static/book/notes.js";
import { isOpen, resultOf } from "../../../static/scoring/game.js";
import { canWeave, choicesIn } from "../../../static/scoring/weave.js";
import { App } from "../../../static/screens/app.js";
import { hear } from "../../../static/screens/news.js";
import { tidyUp } from "../../../static/screens/tidy_up.js";
import { viewOf } from "../../../static/screens/view.js";
import { answerOrders, discardAll, Phone, STORAGE_ACTS, settled } from "./harness.js";

class Tab extends Phone {
  /** @type {unknown[]} */
  shared = [];
  cancels = false; // whenever a share sheet opens
  #asked = true;
  /** @type {Scope} */
  #scope = {};

  /**
   * @param {string} name
   * @param {string} url
   * @param {About} about
   * @param {Route} route
   */
  constructor(name, url, about, route) {
    super(name, url);
    this.app = new App(about, this.sync, this.#device());
    this.app.arrive(route);
    this.sync.onChange = this.app.device.redraw;
    this.book.store.onLoad = this.app.device.redraw;
    this.sync.onNews = (take) => {
      hear(this.app, take);
      this.app.device.redraw();
    };
  }

  /** @returns {Device} */
  #device() {
    return {
      room: {
        width: 22.5,
        height: 40,
        widthOf: (name, size) => (name.length * size) / 2,
        digitWidth: 0.5,
      },
      redraw: () => {
        this.#asked = true;
      },
      redrawSoon: () => setTimeout(this.app.device.redraw),
      tell() {},
      showRoute() {},
      focus() {},
      back() {},
      endStay() {},
      leave: () => void this.shared.push("left"),
      otherScorebooks: [],
      openScorebook: async () => true,
      isOnHomeScreen: false,
      shareText: async (text) => this.#share(text, "copied"),
      handOver: async (file) => this.#share(await file.text(), "saved"),
      picture: async (content) => new File([JSON.stringify(content)], "picture"),
    };
  }

  /** @type {<T extends string>(text: string, outcome: T) => T | "cancelled"} */
  #share(text, outcome) {
    if (this.cancels) return "cancelled";
    this.shared.push(text);
    return outcome;
  }

  /** As in the page, the screen changes only if something has asked for that. */
  draw() {
    if (!this.#asked) return;
    tidyUp(this.app);
    this.#asked = false;
    const { route, states, notice, question } = this.app;
    const before = JSON.stringify([route, states, notice, question, this.items]);
    this.#scope = viewOf(this.app).scope;
    const after = JSON.stringify([this.app.route, states, notice, question, this.items]);
    if (this.#asked || after !== before) throw new Error("Drawing has changed something");
  }

  /** @type {(path: string[], text?: string) => unknown} */
  call(path, text) {
    const action = path.reduce((/** @type {any} */ scope, key) => scope[key], this.#scope);
    return action(text);
  }

  /** Which sheets and rounds the screen is asking about. Players know them by their numbers. */
  #question() {
    const { game, route, book } = this.app;
    const pair = game && ["sheets", "both"].includes(route.screen) && book.pairOf(game);
    return pair && { pair, choices: canWeave(pair) ? choicesIn(pair, {}) : [] };
  }

  look() {
    const { app, shared } = this;
    const marked = (/** @type {string} */ _, /** @type {unknown} */ value) =>
      typeof value === "function" ? "()" : value;
    const games = this.games.map((game) => ({
      ...game,
      open: isOpen(game),
      watchesScopas: !hasPencil(app.book, game) && scopasInPlay(app.book, game).some(Boolean),
      yields: !!app.book.yieldedTo(game),
      totals: resultOf(game).totals,
    }));
    const scope = JSON.parse(JSON.stringify(this.#scope, marked));
    const drafts = app.storage.names.filter((name) => name.startsWith("draft/"));
    return {
      scope,
      route: app.route,
      games,
      drafts: drafts.map((name) => app.storage.get(name)),
      shared,
      question: this.#question(),
      stored: [...Object.keys(this.items), ...Object.keys(this.database.items)],
    };
  }
}

/** @type {Record<string, (tab: Tab, ...given: any[]) => unknown>} */
const ACTS = {
  ...STORAGE_ACTS,
  call: (tab, path, text) => tab.call(path, text),
  go: ({ app }, route) => app.go(route),
  sync: ({ app }) => app.sync.run(),
  reread(tab) {
    tab.reread();
    tab.app.device.redraw();
  },
  async sync_during(tab, path) {
    tab.line.meanwhile = () => tab.call(path);
    await tab.sync.run();
    tab.line.meanwhile?.(); // there was nothing to send
    tab.line.meanwhile = undefined;
  },
  file: ({ book }) => phoneFile(book),
  cancel_sharing: (tab, cancels) => Object.assign(tab, { cancels }),
  line: ({ line }, state) => Object.assign(line, { state }),
  clock(tab, hoursAgo) {
    tab.hoursAgo = hoursAgo;
    tab.app.device.redraw();
  },
};

/** @type {Record<string, Tab>} */
const tabs = {};

answerOrders(async (name, act, ...given) => {
  if (act === "discard") return discardAll(tabs);
  let result;
  if (act === "open") {
    tabs[name]?.close();
    tabs[name] = new Tab(name, given[0], given[1], given[2]);
    tabs[name].book.store.load();
  } else result = await ACTS[act](tabs[name], ...given);
  await settled();
  tabs[name].draw();
  return { ...tabs[name].look(), result: ["file", "storage"].includes(act) && result };
});
