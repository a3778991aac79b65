// Counting the records a slice at a time, so that ten years of games hold up no tap.
import { gamesThatCount } from "../../book/questions.js";
import { hasPlay } from "../../scoring/game.js";
import { say } from "../../scoring/message.js";
import { Records } from "../../scoring/records.js";
import { isUndecided } from "../shared/recap.js";

/** @import { Book } from "../../book/book.js" */

const SLICE = { evenings: 20, milliseconds: 100 }; // it lasts until it has had both

export const INCOMPLETE = say("Incomplete: this phone does not have all the games just now.");

/** @type {(book: Book, period: Period) => unknown[]} all that the records follow from */
const sourcesOf = (book, period) => [
  book.evenings,
  book.store.all("game"),
  book.isWhole,
  book.tonight,
  period,
];

/** @param {App} app */
export const isCountIncomplete = ({ counted, book }) =>
  !!counted && !(counted.isOfWholeBook && book.isWhole);

export class Count {
  records = new Records();
  /** @type {Evening[]} those with play, the latest first */
  evenings = [];
  /** @type {Game[]} the latest first */
  removed = [];

  /**
   * @param {Book} book
   * @param {Period} period
   */
  constructor(book, period) {
    const { from, to } = period;
    this.book = book;
    this.period = period;
    this.isOfWholeBook = book.isWhole;
    this.sources = sourcesOf(book, period);
    this.left = book.evenings.filter(({ date }) => date >= from && (!to || date <= to));
    this.whole = this.left.length;
  }

  /** @param {Period} period */
  isOf(period) {
    return sourcesOf(this.book, period).every((source, place) => source === this.sources[place]);
  }

  addSlice() {
    const { book } = this;
    const until = Date.now() + SLICE.milliseconds;
    for (let added = 0; added < SLICE.evenings || Date.now() < until; added++) {
      const evening = this.left.pop();
      if (!evening) return;
      const games = book.gamesIn(evening);
      const waits = isUndecided(book, evening);
      const counting = waits ? gamesThatCount(book, evening) : games;
      this.records.addEvening(counting, book.isOver(evening) && !waits);
      if (games.some(hasPlay)) this.evenings.unshift(evening);
      this.removed.unshift(...book.everyGameIn(evening.id).filter(({ removed }) => removed));
    }
  }
}

/**
 * The last whole count stays in view while one with newer play is under way.
 * @param {App} app
 */
export function countRecords(app) {
  const { book, sync, period } = app;
  if (app.counted?.period !== period) app.counted = undefined;
  const isArriving = sync.isServed && !book.store.isWhole;
  if (!book.store.isLoaded || isArriving) return;
  if (!app.counting?.isOf(period)) app.counting = new Count(book, period);
  app.counting.addSlice();
  if (app.counting.left.length) app.device.redrawSoon();
  else app.counted = app.counting;
}
