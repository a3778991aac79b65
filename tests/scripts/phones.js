// Phones without pages, against a real server: the store and its sync, as the table uses them.
// Plays the script that tests/test_phones.py gives it, and prints what each "look" saw.
import { isOpen, newest, rematch, rematchId, resultOf } from "../../static/scoring/game.js";
import { readRound } from "../../static/scoring/rules.js";
import { Shelf } from "../../static/shelf.js";
import { newId } from "../../static/steps.js";
import { Store } from "../../static/store.js";
import { Sync } from "../../static/sync.js";
import { unsentExport } from "../../static/unsent.js";

const { url, script, storages = {} } = Reflect.get(globalThis, "input");

/** @param {Record<string, string>} items the phone's localStorage */
function storageOf(items) {
  return Object.defineProperties(items, {
    setItem: { value: Reflect.set.bind(null, items), configurable: true },
    removeItem: { value: Reflect.deleteProperty.bind(null, items), configurable: true },
  });
}

class Tab {
  /** @type {"good" | "requests lost" | "replies lost" | "sign-in page"} */
  line = "good";
  requests = 0;
  hoursAgo = 0;

  /** @param {string} phone */
  constructor(phone) {
    storages[phone] ??= {};
    const shelf = new Shelf(() => /** @type {any} */ (storageOf(storages[phone])), "table:");
    this.store = new Store(shelf, url, () => Date.now() - this.hoursAgo * 3600_000);
    this.sync = new Sync(
      this.store,
      `${url}sync`,
      () => {},
      async (to, options) => {
        this.requests += 1;
        if (this.line === "sign-in page") return new Response("<html>Welcome to the Wi-Fi");
        const reply = this.line === "requests lost" ? undefined : await fetch(to, options);
        if (!reply || this.line === "replies lost") throw new Error("lost");
        return reply;
      },
    );
  }

  /** @param {string} id */
  game(id) {
    return /** @type {Game} */ (this.store.games.get(id));
  }

  /** @param {string} id @param {string} round @param {Fields | null} typed */
  put(id, round, typed) {
    this.store.record(id, {
      round,
      version: typed && { entry: readRound(this.game(id), typed).entry, typed },
    });
  }
}

/** @type {Record<string, (tab: Tab, ...given: any[]) => unknown>} */
const ACTS = {
  line: (tab, line) => void Object.assign(tab, { line }),
  clock: (tab, hoursAgo) => void Object.assign(tab, { hoursAgo }),
  sync: (tab) => tab.sync.run(),
  start: (tab, id, set) => tab.store.record(id, { set }),
  again: (tab, id) => tab.store.record(rematchId(id), { set: rematch(tab.game(id)) }),
  step: (tab, id, step) => tab.store.record(id, step),
  save: (tab, id, typed) => tab.put(id, newId(), typed),
  correct: (tab, id, number, typed) =>
    tab.put(id, resultOf(tab.game(id)).rounds[number - 1].round.id, typed),
  choose: (tab, choice) => void tab.store.settle(tab.store.conflicts[0].mine.id, choice),
  // For the simulation, in which a phone may be behind: a hand is known by its cards and diamonds.
  amend(tab, id, hand, typed) {
    const game = tab.store.games.get(id);
    const marks = (/** @type {Entry} */ one = {}) => `${one.cards} ${one.diamonds}`;
    const round = game?.rounds.find((one) => marks(newest(one)?.entry) === marks(hand));
    if (round) tab.put(id, round.id, typed);
    return !!round;
  },
  ensure(tab, id, set) {
    if (!tab.store.games.has(id)) tab.store.record(id, { set });
  },
  file: (tab) => unsentExport(tab.store),
  look: ({ store, sync, requests }) => ({
    games: Object.fromEntries(
      [...store.games].map(([id, game]) => [
        id,
        {
          rounds: resultOf(game).rounds.map((r) => r.entry),
          totals: resultOf(game).totals,
          open: isOpen(game),
        },
      ]),
    ),
    unsent: store.log.length,
    conflicts: store.conflicts.map(({ pairs, about, choices, refused }) => ({
      rounds: pairs.map((pair) => pair.number),
      about,
      choices,
      refused,
    })),
    server: sync.server,
    requests,
  }),
};

(async () => {
  /** @type {Record<string, Tab>} by name: "A" and "A2" are two tabs of one phone */
  const tabs = {};
  const seen = [];
  for (const [name, act, ...given] of script) {
    tabs[name] ??= new Tab(name[0]);
    tabs[name].store.shelf.reload();
    tabs[name].store.refresh();
    seen.push((await ACTS[act](tabs[name], ...given)) ?? null);
  }
  console.log(JSON.stringify({ seen, storages }));
})();
