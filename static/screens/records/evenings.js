// The list of evenings, and the games that were removed.
import { say } from "../../scoring/message.js";
import { longDate } from "../shared/dates.js";
import { recapOf } from "../shared/recap.js";
import { datedLine, paged, recordsView } from "./shared.js";

/** @type {(app: App) => View} */
export function eveningsScreen(app) {
  const { counted, speak } = app;
  const { page, more } = paged(app, counted?.evenings ?? []);
  const evenings = page.map((evening) => ({
    ...recapOf(app, evening),
    date: longDate(app, evening.date),
    do: () => app.go({ screen: "evening", evening: evening.id }),
  }));
  const removed = () => app.go({ screen: "removed" });
  const list = { rivalries: [], games: [], evenings, more, removed };
  const none =
    app.period.from || app.period.to
      ? say("There was no evening in this period.")
      : say("Every evening will be listed here with its winner, newest first.");
  const nothing = !page.length && speak(none);
  return recordsView(app, speak(say("Records")), counted ? { list, nothing } : {});
}

/** @type {(app: App) => View} */
export function removedScreen(app) {
  const { counted, speak } = app;
  const { page, more } = paged(app, counted?.removed ?? []);
  const games = page.map((game) => datedLine(app, game));
  const list = { rivalries: [], games, evenings: [], more, removed: undefined };
  const nothing = speak(say("A game that is removed waits here, and can be put back at any time."));
  return recordsView(
    app,
    speak(say("Removed games")),
    page.length ? { list } : { nothing: counted && nothing },
  );
}
