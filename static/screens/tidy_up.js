// What follows from a change, done after it and before the screen is drawn.
import { sitAt } from "../book/table.js";
import { fallbackFor, SCREENS } from "./routes.js";
import { timeTips } from "./tips.js";

/** @param {App} app */
export function tidyUp(app) {
  for (let route = fallbackFor(app); route; route = fallbackFor(app)) {
    if (route.game && !app.route.game) sitAt(app.book, route.game); // the link has led there
    app.replace(route);
  }
  for (const prepare of SCREENS[app.route.screen]?.prepare ?? []) prepare(app);
  app.dropStaleWords();
  timeTips(app);
}
