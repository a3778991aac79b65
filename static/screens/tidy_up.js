// What follows from a change, done after it and before the screen is drawn.
import { sitAt } from "../book/table.js";
import { countRecords } from "./records/count.js";
import { fallbackFor, RECORD_SCREENS } from "./routes.js";
import { holdFirstPlan } from "./seating/new_game.js";
import { keepPlayersInPlace } from "./seating/players.js";
import { timeTips } from "./tips.js";

/** @param {App} app */
export function tidyUp(app) {
  for (let route = fallbackFor(app); route; route = fallbackFor(app)) {
    if (route.game && !app.route.game) sitAt(app.book, route.game); // the link has led there
    app.replace(route);
  }
  if (["seating", "change"].includes(app.route.screen)) keepPlayersInPlace(app);
  if (app.route.screen === "seating") holdFirstPlan(app);
  if (app.route.screen in RECORD_SCREENS) countRecords(app);
  app.dropStaleWords();
  timeTips(app);
}
