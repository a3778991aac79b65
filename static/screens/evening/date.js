// Correcting an evening's date.
import { eveningsOn, redate } from "../../book/evenings.js";
import { isDate, isLikely } from "../../scoring/calendar.js";
import { say } from "../../scoring/message.js";
import { fullDate, longDate } from "../shared/dates.js";

/** @type {(app: App) => View} */
export function dateScreen(app) {
  const evening = /** @type {Evening} */ (app.book.evening(app.route.evening));
  const date = app.stateOf("date").typed ?? evening.date;
  const scope = {
    now: fullDate(app, evening.date),
    date,
    typed: (/** @type {string} */ typed) => app.setState("date", { typed }),
    unready: !isDate(date),
    save: () => save(app, evening, date),
  };
  return {
    name: "date",
    title: app.speak(say("Change the date")),
    tab: "evening",
    inner: true,
    scope,
  };
}

/** @type {(app: App, evening: Evening, date: string) => void} */
function save(app, evening, date) {
  const { book, speak } = app;
  if (!isDate(date)) return app.device.focus("date");
  if (date === evening.date) return app.replace({ screen: "evening", evening: evening.id });
  const change = () => app.replace({ screen: "evening", evening: redate(book, evening, date) });
  if (!eveningsOn(book, date).length) return onceSureOf(app, date, change);
  app.ask({
    text: speak(say("There is already an evening on %(date)s.", { date: longDate(app, date) })),
    answers: [{ label: speak(say("Make the two one evening")), act: change }],
  });
}

/**
 * A date in the future, or in the year 26, is more likely a slip.
 * @type {(app: App, date: string | undefined, act: () => void) => void}
 */
export function onceSureOf(app, date, act) {
  if (!date || isLikely(date, app.book.clock.now())) return act();
  app.ask({
    text: app.speak(say("%(date)s: is that the right date?", { date: fullDate(app, date) })),
    answers: [{ label: app.speak(say("Use that date")), act }],
  });
}
