// What a player can do to evenings, and which one a game goes into.

import { DAY, dateAt, isOn, noonOn } from "../scoring/calendar.js";
import { newId } from "../scoring/ids.js";
import { partsOf, withParts } from "../scoring/parts.js";
import { editEvening, editGame, putEvening } from "./editing.js";

/** @import { Book } from "./book.js" */

/** @type {(date: string, played: number) => Evening} */
const newEvening = (date, played) => ({
  id: newId(),
  date,
  begun: played,
  played,
  ended: false,
  date_edits: 0,
  ended_edits: 0,
  knew: [],
});

/**
 * Note play now, in the evening under way or a new one. Returns where and when that is.
 * @param {Book} book
 */
export function playTonight(book) {
  const now = book.clock.now();
  const { tonight } = book;
  if (tonight) {
    const played = Math.max(now, tonight.played + 1); // another phone's clock may be ahead
    editEvening(book, tonight.id, { played });
    return { evening: tonight.id, played };
  }
  const evening = newEvening(dateAt(now), now);
  const near = book.evenings.filter(({ date }) => Math.abs(noonOn(date) - now) < 2 * DAY);
  const knew = near.filter((one) => book.gamesIn(one).length).map(({ id }) => id);
  putEvening(book, { ...evening, knew });
  return { evening: evening.id, played: now };
}

/**
 * Where and when a game goes that is given a date. That is not play tonight.
 * @param {Book} book
 * @param {string} date
 */
export function placeOn(book, date) {
  const [held] = eveningsOn(book, date);
  if (held) return { evening: held.id, played: held.played };
  if (date === dateAt(book.clock.now())) return playTonight(book);
  const evening = { ...newEvening(date, noonOn(date)), begun: null };
  putEvening(book, evening);
  return { evening: evening.id, played: evening.played };
}

/** @type {(book: Book, date: string) => Evening[]} the latest first */
export const eveningsOn = (book, date) =>
  book.evenings.filter((one) => one.date === date && book.gamesIn(one).length > 0);

/**
 * The evening that a player has ended, if it would otherwise still be going on.
 * @param {Book} book
 */
export function justEnded(book) {
  const { latest } = book;
  const recent = latest?.ended && isOn({ ...latest, ended: false }, book.clock.now());
  return recent && !book.tonight ? latest : undefined;
}

/** @type {(book: Book, evening: Evening) => boolean} */
export function canReopen(book, evening) {
  const now = book.clock.now();
  const reopened = { ...evening, ended: false, played: now };
  return book.isOver(evening) && evening === book.latest && isOn(reopened, now);
}

/** @type {(book: Book, evening: Evening) => void} */
export function reopenEvening(book, evening) {
  editEvening(book, evening.id, { ended: false, played: book.clock.now() });
}

/**
 * If that date has an evening already, the two become one. Returns the id of their evening.
 * @type {(book: Book, evening: Evening, date: string) => string}
 */
export function redate(book, evening, date) {
  const [host] = eveningsOn(book, date).filter(({ id }) => id !== evening.id);
  editEvening(book, evening.id, { date });
  if (host) book.storage.put("joined", { ...book.storage.get("joined"), [evening.id]: host.id });
  return (host ?? evening).id;
}

/**
 * The computer has the right date. Tonight was begun by the wrong one, so it moves to match if only
 * this phone has it. Nothing says since when the clock was wrong, so earlier evenings stay.
 * @param {Book} book
 */
export function takeComputersTime(book) {
  const { tonight, clock } = book;
  const error = clock.doubt;
  clock.trustComputer();
  if (!tonight?.knew || tonight.begun === null) return; // the scorebook's, or dated by hand
  const begun = tonight.begun + error;
  const date = tonight.date_edits ? tonight.date : dateAt(begun);
  putEvening(book, { ...tonight, date, begun, played: tonight.played + error });
  for (const { id } of book.everyGameIn(tonight.id)) {
    editGame(book, id, (game) => {
      const parts = partsOf(game).map((part) => ({
        ...part,
        played: part.played + error,
        rounds: part.rounds.map((one) => ({ ...one, at: one.at + error })),
      }));
      return withParts({ ...game, begun: game.begun + error }, parts);
    });
  }
}
