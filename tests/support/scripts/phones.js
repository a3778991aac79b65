// Phones without pages, against a real server: the book and its sync, as the table uses them.
// tests/support/phones.py gives it one order a line, and reads the answer.
import { editEvening, editGame } from "../../../static/book/editing.js";
import { redate, takeComputersTime } from "../../../static/book/evenings.js";
import { phoneFile } from "../../../static/book/file.js";
import {
  callGame,
  carryOn,
  changeGame,
  moveGame,
  reopenGame,
  resumeGame,
  reviseRound,
  saveRound,
  startGame,
  undoCarrying,
} from "../../../static/book/games.js";
import { putBack } from "../../../static/book/losses.js";
import { settle } from "../../../static/book/questions.js";
import { isOpen, rematch, resultOf, winnersOf } from "../../../static/scoring/game.js";
import { newId } from "../../../static/scoring/ids.js";
import { partsOf, partWith, reseated } from "../../../static/scoring/parts.js";
import { readRound } from "../../../static/scoring/rules.js";
import { asTwoGames, keeping } from "../../../static/scoring/sheets.js";
import { canWeave, choicesIn, withRoundsOfBoth } from "../../../static/scoring/weave.js";
import { Count } from "../../../static/screens/records/count.js";
import { answerOrders, discardAll, Phone, STORAGE_ACTS, settled } from "./harness.js";

class Tab extends Phone {
  hearsOtherTabs = true;

  /** @param {string} id */
  game(id) {
    const game = this.book.game(id);
    if (!game) throw new Error(`This phone has no game ${id}`);
    return game;
  }

  /** @param {string} id the game's */
  eveningOf(id) {
    return /** @type {Evening} */ (this.book.evening(this.game(id).evening));
  }

  /**
   * @param {string} id
   * @param {Fields} typed
   * @param {string} [round]
   */
  entered(id, typed, round) {
    return { entry: readRound(partWith(this.game(id), round), typed).entry, typed };
  }

  /** @param {string} id */
  pair(id) {
    return /** @type {Pair} */ (this.book.pairOf(this.game(id)));
  }

  /** @param {string[]} names */
  players(names) {
    return names.map(
      (name) => this.book.players.find((one) => one.name === name) ?? { id: newId(), name },
    );
  }
}

/** @param {Game} game */
const playedIn = (game) => partsOf(game).flatMap((part) => resultOf(part).rounds);

/** @param {Game} game */
const summaryOf = (game) => ({
  id: game.id,
  evening: game.evening,
  edits: game.edits,
  names: game.players.map(({ name }) => name),
  totals: resultOf(game).totals,
  winners: winnersOf(game).map(({ name }) => name),
  open: isOpen(game),
  removed: game.removed,
  target: game.rules.target,
  parts: partsOf(game).length,
  rounds: playedIn(game).map(({ entry }) => entry),
  ids: playedIn(game).map(({ round }) => round.id),
});

/** @type {Record<string, (tab: Tab, ...given: any[]) => unknown>} */
const ACTS = {
  ...STORAGE_ACTS,
  line: (tab, state) => void Object.assign(tab.line, { state }),
  clock: (tab, hoursAgo) => void Object.assign(tab, { hoursAgo }),
  miss_other_tabs: (tab) => void Object.assign(tab, { hearsOtherTabs: false }),
  sync: (tab) => tab.sync.run(),
  async sync_during(tab, act, ...given) {
    let answer;
    tab.line.meanwhile = () => {
      answer = ACTS[act](tab, ...given);
    };
    await tab.sync.run();
    tab.line.meanwhile?.(); // there was nothing to send
    tab.line.meanwhile = undefined;
    return answer;
  },
  trust_phone: ({ book }) => book.clock.trustPhone(),
  trust_computer: ({ book }) => takeComputersTime(book),
  put_back: ({ book }) => putBack(book),
  leave_out: ({ sync }) => sync.leaveOut(),

  begin: (tab, names, setup, date) =>
    startGame(tab.book, { ...setup, players: tab.players(names) }, date),
  again: (tab, id) => startGame(tab.book, rematch(tab.game(id))),
  /** `sources` has, for each side, the earlier one that it continues, or null. */
  carry(tab, id, names, /** @type {number[]} */ sources) {
    const game = tab.game(id);
    const start = sources.map((side) => resultOf(game).totals[side] ?? 0);
    const setup = { ...rematch(game), players: tab.players(names), sides: sources.length, start };
    const carried = sources.map((side) => game.side_ids[side] ?? "");
    return carryOn(tab.book, id, setup, { carried });
  },
  uncarry: ({ book }, id) => undoCarrying(book, id),
  reseat: (tab, id, names, sides) =>
    editGame(tab.book, id, (game) => reseated(game, { players: tab.players(names), sides })),
  change: ({ book }, id, changes) => changeGame(book, id, changes),
  call: ({ book }, id, winner) => callGame(book, id, winner),
  reopen: ({ book }, id) => reopenGame(book, id),
  resume: (tab, id) => resumeGame(tab.book, tab.game(id)),
  move: (tab, id, date) => moveGame(tab.book, tab.game(id), date),
  end_evening: (tab, id) => editEvening(tab.book, tab.game(id).evening, { ended: true }),
  redate: (tab, id, date) => redate(tab.book, tab.eveningOf(id), date),

  save(tab, id, /** @type {Fields[]} */ ...rounds) {
    const ids = rounds.map(() => newId());
    for (const [place, typed] of rounds.entries()) {
      saveRound(tab.book, id, ids[place], tab.entered(id, typed));
    }
    return ids;
  },
  correct(tab, id, number, typed) {
    const { id: round } = playedIn(tab.game(id))[number - 1].round;
    reviseRound(tab.book, id, round, typed ? tab.entered(id, typed, round) : "removed");
  },
  revise: ({ book }, id, round, revision) => reviseRound(book, id, round, revision),

  question: (tab, id) => ({
    sheets: tab.pair(id).map(summaryOf),
    choices: canWeave(tab.pair(id)) ? choicesIn(tab.pair(id), {}) : [],
  }),
  keep(tab, id, /** @type {number} */ place) {
    const pair = tab.pair(id);
    settle(tab.book, pair, keeping(pair[place], pair[1 - place]));
  },
  both: (tab, id, picks = {}) =>
    settle(tab.book, tab.pair(id), withRoundsOfBoth(tab.pair(id), picks)),
  two: (tab, id) => settle(tab.book, tab.pair(id), asTwoGames(tab.pair(id))),

  /** Each player's record, and each evening's games in order, as the screens have them. */
  standings({ book }) {
    const count = new Count(book, { from: "", to: "" });
    while (count.left.length) count.addSlice();
    const players = [...count.records.players.values()].map((one) => {
      const { team, evenings, games, won, streak, bestStreak, rounds, scopas } = one;
      const figures = { evenings, games: games.length, won, streak, bestStreak, rounds, scopas };
      return [team[0].name, figures];
    });
    const evenings = count.evenings.map((one) => [one.date, book.gamesIn(one).map(({ id }) => id)]);
    return { players: players.sort(([one], [other]) => (one < other ? -1 : 1)), evenings };
  },
  file: ({ book }) => phoneFile(book),
  look: ({ book, sync, line, games: all }) => ({
    games: Object.fromEntries(all.map((game) => [game.id, summaryOf(game)])),
    asked: all.filter((game) => book.pairOf(game)).map(({ id }) => id),
    unsent: book.unsentGames.length + book.unsentEvenings.length,
    lost: book.lostGames.length,
    whole: book.isWhole,
    at_risk: book.store.isAtRisk,
    latest: book.latest?.date,
    dates: book.evenings.filter((one) => book.gamesIn(one).length).map(({ date }) => date),
    refused: Object.fromEntries(sync.refused.map(({ id, reason }) => [id, reason])),
    doubt: book.clock.doubt,
    server: sync.server,
    posts: line.posts,
  }),
};

/** @type {Record<string, Tab>} */
const tabs = {};

answerOrders(async (name, act, ...given) => {
  if (act === "discard") return discardAll(tabs);
  if (act === "open") {
    tabs[name]?.close();
    tabs[name] = new Tab(name, given[0]);
    tabs[name].book.store.load();
    return settled();
  }
  if (tabs[name].hearsOtherTabs) tabs[name].reread();
  return ACTS[act](tabs[name], ...given);
});
