// The dates that the records are for: all time, a year, or a range.
import { isDate } from "../../scoring/calendar.js";
import { unique } from "../../scoring/lists.js";
import { say } from "../../scoring/message.js";
import { shortDate } from "../shared/dates.js";

/** @param {string} year */
const wholeYear = (year) => ({ from: `${year}-01-01`, to: `${year}-12-31` });

/** @param {App} app */
export function periodName(app) {
  const { from, to } = app.period;
  const year = from.slice(0, 4);
  if (!from && !to) return app.speak(say("All time"));
  if (from === wholeYear(year).from && to === wholeYear(year).to) return year;
  return [from, to].map((date) => (date ? shortDate(app, date) : "…")).join(" – ");
}

/**
 * A key for each year, and one more that brings up the boxes for a range.
 * @type {(app: App) => Scope}
 */
export function periodChoices(app) {
  const { book, period, speak } = app;
  const years = unique(book.evenings.map(({ date }) => date.slice(0, 4)));
  const periods = [
    [speak(say("All time")), { from: "", to: "" }],
    ...years.map((year) => [year, wholeYear(year)]),
  ];
  const dates = { ...period, ...app.stateOf("records").dates };
  /** @type {(end: string) => (text: string) => void} */
  const typing = (end) => (text) => {
    const typed = { ...dates, [end]: text };
    const [from, to] = [typed.from, typed.to].map((date) => (isDate(date) ? date : ""));
    app.period = to && to < from ? { from: to, to: from } : { from, to };
    app.setState("records", { dates: typed });
  };
  const hasRange =
    !!app.stateOf("records").dates || periods.every(([text]) => text !== periodName(app));
  const keys = periods.map(([text, chosen]) => ({
    text,
    on: !hasRange && text === periodName(app),
    do() {
      app.period = /** @type {Period} */ (chosen);
      app.setState("records", {});
    },
  }));
  const showRange = () => app.setState("records", { dates });
  return {
    periods: [...keys, { text: speak(say("Other dates…")), on: hasRange, do: showRange }],
    range: hasRange && { ...dates, typeFrom: typing("from"), typeTo: typing("to") },
  };
}
