// Dates in the reader's language.
import { dateAt } from "../../scoring/calendar.js";
import { capital } from "../voice.js";

/** @type {Intl.DateTimeFormatOptions} */
const DAY = { weekday: "long", day: "numeric", month: "long" };

/** @type {(app: App, date: string, parts: Intl.DateTimeFormatOptions) => string} */
const formatted = (app, date, parts) =>
  capital(new Date(`${date}T12:00`).toLocaleDateString(app.about.locale, parts));

/** @type {(app: App, date: string) => string} */
export const fullDate = (app, date) => formatted(app, date, { ...DAY, year: "numeric" });

/**
 * With the year only if it is not this one.
 * @type {(app: App, date: string) => string}
 */
export function longDate(app, date) {
  const thisYear = dateAt(app.book.clock.now()).slice(0, 4);
  return date.startsWith(thisYear) ? formatted(app, date, DAY) : fullDate(app, date);
}

/** @type {(app: App, at: number) => string} a round from an export has none */
export const timeOf = ({ about }, at) =>
  at ? new Date(at).toLocaleTimeString(about.locale, { timeStyle: "short" }) : "";

/** @type {(app: App, date: string) => string} */
export const shortDate = (app, date) => formatted(app, date, { dateStyle: "long" });
