// What a player can do to evenings, and which one a game goes into.
import { dateAt, isOn, noonOn } from "../scoring/calendar.js";
import { newId } from "../scoring/ids.js";

/** @import { Book } from "./book.js" */

/** @type {(date: string, played: number) => Evening} */
export const newEvening = (date, played) => ({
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
    book.editEvening(tonight.id, { played });
    return { evening: tonight.id, played };
  }
  const evening = newEvening(dateAt(now), now);
  const knew = eveningsOn(book, evening.date).map(({ id }) => id);
  book.addEvening({ ...evening, knew });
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
  book.addEvening(evening);
  return { evening: evening.id, played: evening.played };
}

/** @type {(book: Book, date: string) => Evening[]} the latest first */
export const eveningsOn = (book, date) =>
  [...book.evenings.values()].filter((one) => one.date === date && book.gamesIn(one).length > 0);

/**
 * The evening that a player has ended, if it would otherwise still be going on.
 * @param {Book} book
 */
export function justEnded(book) {
  const { latest } = book;
  const recent = latest?.ended && isOn({ ...latest, ended: false }, book.clock.now());
  return recent && !book.tonight ? latest : undefined;
}

/** @type {(book: Book, evening: Evening) => void} */
export function reopenEvening(book, evening) {
  book.editEvening(evening.id, { ended: false, played: book.clock.now() });
}

/**
 * If that date has an evening already, the games move there. Returns the id of their evening.
 * @type {(book: Book, evening: Evening, date: string) => string}
 */
export function redate(book, evening, date) {
  const [host] = eveningsOn(book, date).filter(({ id }) => id !== evening.id);
  book.editEvening(evening.id, { date });
  if (!host) return evening.id;
  for (const { id } of book.everyGameIn(evening.id)) {
    book.editGame(id, (game) => ({ ...game, evening: host.id }));
  }
  return host.id;
}

/**
 * The computer has the right date, so evenings that only this phone has are moved to match.
 * @param {Book} book
 */
export function takeComputersTime(book) {
  const error = book.clock.doubt;
  book.clock.trustComputer();
  for (const { evening } of book.unsentEvenings) {
    if (!evening.knew || evening.begun === null) continue; // the scorebook's, or dated by hand
    const begun = evening.begun + error;
    const date = evening.date_edits ? evening.date : dateAt(begun);
    book.addEvening({ ...evening, date, begun, played: evening.played + error });
    for (const { id } of book.everyGameIn(evening.id)) {
      book.editGame(id, (game) => ({
        ...game,
        played: game.played + error,
        rounds: game.rounds.map((one) => (one.slot ? one : { ...one, at: one.at + error })),
      }));
    }
  }
}
