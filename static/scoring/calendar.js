// Evenings in time. Times are milliseconds since 1970, and dates are text, as in "2026-06-12".

export const DAY = 24 * 3_600_000;
export const QUIET = 6 * 3_600_000; // an evening is over this long after its last new round or game
const FIRST_LIKELY_DATE = "1900-01-01"; // a date box turns "26" into the year 26

/**
 * The date where the players are.
 * @param {number} at
 */
export const dateAt = (at) =>
  new Date(at - new Date(at).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

/** @param {string} date */
export const noonOn = (date) => new Date(`${date}T12:00`).getTime();

/**
 * One that the scorebook takes: it has a day before it and a day after.
 * @param {string} text
 */
export const isDate = (text) => /^\d{4}-\d\d-\d\d$/.test(text) && text > "0002" && text < "9999";

/** @type {(date: string, now: number) => boolean} */
export const isLikely = (date, now) => FIRST_LIKELY_DATE <= date && date <= dateAt(now);

/**
 * It may be dated yesterday, or tomorrow if it was begun in another time zone.
 * @type {(evening: Evening, now: number) => boolean}
 */
export function isOn(evening, now) {
  if (evening.ended || Math.abs(now - evening.played) >= QUIET) return false;
  return Math.abs(Date.parse(dateAt(now)) - Date.parse(evening.date)) <= DAY;
}
