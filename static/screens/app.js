// One tab's state, which every screen is drawn from, and the ways in which an action changes it.
// Each of those asks for a redraw.
import { isOpen, resultOf } from "../scoring/game.js";
import { equal } from "../scoring/lists.js";
import { loosely } from "../scoring/names.js";
import { currentNumbers, everyRound } from "../scoring/round.js";
import { speak } from "./voice.js";

/** @import { Book } from "../book/book.js" */
/** @import { Count } from "./records/count.js" */
/** @import { Sync } from "../book/sync.js" */

export class App {
  /** @type {Route} */
  route = { screen: "home" };
  /** @type {Partial<ScreenStates>} */
  states = {};
  /** @type {(Notice & { game: string, gist: unknown }) | undefined} */
  notice;
  /** @type {(Question & { gist: unknown }) | undefined} */
  question;
  /** @type {Period} the dates that the records are for */
  period = { from: "", to: "" };
  /** @type {Count | undefined} */
  counting;
  /** @type {Count | undefined} the last that is whole */
  counted;

  /**
   * @param {About} about
   * @param {Sync} sync
   * @param {Device} device
   */
  constructor(about, sync, device) {
    this.about = about;
    this.sync = sync;
    this.device = device;
    /** @type {Book} */
    this.book = sync.book;
    this.storage = sync.book.storage;
    this.storage.onWrite = device.redraw;
  }

  /**
   * In the reader's language, with a game's names and words.
   * @type {(value: Value, game?: Seating & { rules: Rules }) => string}
   */
  speak = (value, game) => speak(this.about, this.deck, value, game);

  /** @returns {Deck} the suits on the players' cards */
  get deck() {
    return this.storage.get("deck") ?? this.about.rulebook.usualDeck;
  }

  /** The game that the route names, if this phone holds it. */
  get game() {
    return this.book.game(this.route.game);
  }

  /** @param {Route} route */
  go(route) {
    this.device.showRoute(route, equal(route, this.route) ? "replace" : "push");
    this.arrive(route);
  }

  /**
   * As `go`, but Back does not return to this screen.
   * @param {Route} route
   */
  replace(route) {
    this.device.showRoute(route, "replace");
    this.arrive(route);
  }

  /** @param {{ id: string }} game */
  showGame({ id }) {
    this.replace({ screen: "game", game: id });
  }

  /** @param {Route} route where the browser's history already is */
  arrive(route) {
    // Leaving "Change this game" abandons what was typed there.
    if (this.route.screen === "change" && !equal(route, this.route))
      this.storage.drop(`plan/${this.route.game}`);
    this.route = route;
    this.states = {};
    this.notice = undefined;
    this.question = undefined;
    this.device.redraw();
  }

  /** @type {<S extends keyof ScreenStates>(screen: S) => ScreenStates[S]} */
  stateOf(screen) {
    return this.states[screen] ?? {};
  }

  /** @type {<S extends keyof ScreenStates>(screen: S, state: ScreenStates[S]) => void} */
  setState(screen, state) {
    this.states[screen] = state;
    this.device.redraw();
  }

  /**
   * Say what has just happened to a game, for as long as the game stays as it is now.
   * @param {string} id
   * @param {Notice} notice
   */
  notify(id, notice) {
    this.notice = { ...notice, game: id, gist: gistOf(this.book.game(id)) };
    this.device.redraw();
  }

  /**
   * Its answers are for the game as it is now, so the question goes if the game changes.
   * @param {Question | undefined} question
   */
  ask(question) {
    this.question = question && { ...question, gist: gistOf(this.game) };
    this.device.redraw();
  }

  /** A notice or a question goes once it is no longer true. */
  dropStaleWords() {
    const { notice, question, book } = this;
    if (notice && !equal(notice.gist, gistOf(book.game(notice.game)))) this.notice = undefined;
    if (!question?.answers.length) return;
    const holds = equal(question.gist, gistOf(this.game)) && (question.stillHolds?.() ?? true);
    if (!holds) this.question = undefined;
  }
}

/**
 * All that a notice or a question can be about.
 * @param {Game} [game]
 */
function gistOf(game) {
  if (!game) return undefined;
  const { winner } = resultOf(game);
  const entries = everyRound(game).map((round) => currentNumbers(round)?.entry);
  // Not their ids, since the scorebook may know a newcomer by another.
  const seats = game.players.map(({ name }) => loosely(name));
  return [entries, winner, isOpen(game), game.rules, game.start, seats];
}
