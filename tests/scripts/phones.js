// Phones without pages, against a real server: the book and its sync, as the table uses them.
// tests/phones.py gives it one order a line, and reads the answer.
import { Book } from "../../static/book/book.js";
import * as evenings from "../../static/book/evenings.js";
import * as games from "../../static/book/games.js";
import { takeOverRelease2 } from "../../static/book/older/release2.js";
import { unsentFile } from "../../static/book/parcel.js";
import { Shelf } from "../../static/book/shelf.js";
import { Sync } from "../../static/book/sync.js";
import { mayBeOneGame } from "../../static/scoring/comparison.js";
import { reseated } from "../../static/scoring/copy.js";
import { isOpen, rematch, resultOf, winnersOf } from "../../static/scoring/game.js";
import { newId } from "../../static/scoring/ids.js";
import { isAside, lastNumbers, standing } from "../../static/scoring/round.js";
import { readRound } from "../../static/scoring/rules.js";
import { answerOrders, Line, storageOf } from "./harness.js";

/** @import { Arrival } from "../../static/book/snapshot.js" */

/** @type {Record<string, Fields>} by phone */
const storages = {};

class Tab {
  hoursAgo = 0;
  line = new Line();
  /** @type {Arrival[]} */
  arrivals = [];

  /**
   * @param {Fields} items
   * @param {string} url
   */
  constructor(items, url) {
    const shelf = new Shelf(() => storageOf(items), "book:");
    this.items = items;
    this.book = new Book(shelf, () => Math.round(Date.now() - this.hoursAgo * 3600_000));
    this.sync = new Sync(this.book, `${url}sync`, this.line.fetch);
    this.sync.onNews = (arrival) => arrival && this.arrivals.push(arrival);
  }

  /** @param {string} id */
  game(id) {
    const game = this.book.games.get(id);
    if (!game) throw new Error(`This phone has no game ${id}`);
    return game;
  }

  /** @param {string} id the game's */
  eveningOf(id) {
    return /** @type {Evening} */ (this.book.evenings.get(this.game(id).evening));
  }

  /**
   * @param {string} id
   * @param {Fields} typed
   */
  entered(id, typed) {
    return { entry: readRound(this.game(id), typed).entry, typed };
  }

  /** @param {string[]} names */
  players(names) {
    return names.map(
      (name) => this.book.players.find((one) => one.name === name) ?? { id: newId(), name },
    );
  }
}

/** @param {Game} game */
const summaryOf = (game) => ({
  evening: game.evening,
  names: game.players.map(({ name }) => name),
  totals: resultOf(game).totals,
  winners: winnersOf(game).map(({ name }) => name),
  open: isOpen(game),
  rounds: resultOf(game).rounds.map(({ entry }) => entry),
  aside: game.rounds.filter(isAside).map((round) => lastNumbers(round)?.entry),
  all: game.rounds.map((round) => ({
    ...round,
    counts: !!standing(round),
    aside: isAside(round),
    entry: lastNumbers(round)?.entry,
  })),
});

/** @type {Record<string, (tab: Tab, ...given: any[]) => unknown>} */
const ACTS = {
  line: (tab, state) => void Object.assign(tab.line, { state }),
  clock: (tab, hoursAgo) => void Object.assign(tab, { hoursAgo }),
  sync: (tab) => tab.sync.run(),
  sync_during(tab, act, ...given) {
    tab.line.meanwhile = () => ACTS[act](tab, ...given);
    return tab.sync.run();
  },
  trust_phone: ({ book }) => book.clock.trustPhone(),
  trust_computer: ({ book }) => evenings.takeComputersTime(book),
  storage: ({ items }, added) => Object.assign(items, added),
  wipe: ({ items }) => Object.keys(items).map((key) => delete items[key]),
  upgrade: ({ book, items }, prefix) =>
    takeOverRelease2(book, new Shelf(() => storageOf(items), prefix)),

  begin: (tab, names, setup, date) =>
    games.startGame(tab.book, { ...setup, players: tab.players(names) }, date),
  again: (tab, id) => games.startRematch(tab.book, tab.game(id), rematch(tab.game(id))),
  /** `sources` has, for each side, the earlier one that it continues, or null. */
  carry(tab, id, names, /** @type {number[]} */ sources) {
    const game = tab.game(id);
    const start = sources.map((side) => resultOf(game).totals[side] ?? 0);
    const setup = { ...rematch(game), players: tab.players(names), sides: sources.length, start };
    const carried = sources.map((side) => game.side_ids[side] ?? "");
    return games.carryOn(tab.book, game, setup, carried);
  },
  reseat: (tab, id, names, sides) =>
    tab.book.editGame(id, (game) => reseated(game, { players: tab.players(names), sides })),
  change: ({ book }, id, changes) => games.changeGame(book, id, changes),
  call: ({ book }, id, winner) => games.callGame(book, id, winner),
  reopen: (tab, id) => games.reopenGame(tab.book, tab.game(id)),
  resume: (tab, id) => games.resumeGame(tab.book, tab.game(id)),
  move: (tab, id, date) => games.moveGame(tab.book, tab.game(id), date),
  split: (tab, id) => games.splitOff(tab.book, tab.game(id)),
  end_evening: (tab, id) => tab.book.editEvening(tab.game(id).evening, { ended: true }),
  redate: (tab, id, date) => evenings.redate(tab.book, tab.eveningOf(id), date),

  save(tab, id, /** @type {Fields[]} */ ...rounds) {
    for (const typed of rounds) games.saveRound(tab.book, id, newId(), tab.entered(id, typed));
  },
  correct(tab, id, number, typed) {
    const { round } = resultOf(tab.game(id)).rounds[number - 1];
    games.reviseRounds(tab.book, id, { [round.id]: typed ? tab.entered(id, typed) : "removed" });
  },
  revise: ({ book }, id, revisions) => games.reviseRounds(book, id, revisions),

  file: ({ book }) => unsentFile(book),
  look: ({ book, sync, line, arrivals }) => ({
    games: Object.fromEntries([...book.games].map(([id, game]) => [id, summaryOf(game)])),
    unsent: book.unsentGames.length + book.unsentEvenings.length,
    twins: book.gamesIn(book.latest).some((one, _, all) => all.some((o) => mayBeOneGame(one, o))),
    latest: book.latest?.date,
    overruled: arrivals.flatMap((arrival) => arrival.overruled),
    joined: arrivals.flatMap((arrival) => arrival.joined),
    refused: Object.fromEntries(sync.refused.map(({ id, reason }) => [id, reason])),
    doubt: book.clock.doubt,
    server: sync.server,
    posts: line.posts,
  }),
};

/** @type {Record<string, Tab>} by name: "A" and "A2" are two tabs of one phone */
const tabs = {};

answerOrders((name, act, ...given) => {
  storages[name[0]] ??= {};
  if (act === "open") tabs[name] = new Tab(storages[name[0]], given[0]);
  else {
    tabs[name].book.shelf.rereadAll();
    return ACTS[act](tabs[name], ...given);
  }
});
