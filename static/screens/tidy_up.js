// What follows from a change, done after it and before the screen is drawn.
import { fitDraft, overtakersOf } from "../book/draft.js";
import { isOpen } from "../scoring/game.js";
import { say } from "../scoring/message.js";
import { fallbackFor } from "./routes.js";
import { holdFirstPlan } from "./seating/new_game.js";
import { keepPlayersInPlace } from "./seating/players.js";
import { timeTips } from "./tips.js";

/** @param {App} app */
export function tidyUp(app) {
  const { book, shelf } = app;
  followFallbacks(app);
  noteOwnGame(app);
  if (["seating", "change"].includes(app.route.screen)) keepPlayersInPlace(app);
  if (app.route.screen === "seating") holdFirstPlan(app);
  app.dropStaleWords();
  for (const { game, draft } of book.drafts) fitDraft(shelf, game, draft);
  timeTips(app);
  const isAnyOvertaken = book.drafts.some(({ game, draft }) => overtakersOf(game, draft).length);
  if (!book.unsettled.length && !isAnyOvertaken) app.decideLater = false;
}

/** @param {App} app */
function followFallbacks(app) {
  for (let route = fallbackFor(app); route; route = fallbackFor(app)) {
    const gameHasGone = !!app.route.game && !app.game && app.sync.server === "here";
    app.replace(route);
    if (gameHasGone) {
      app.syncNews = say("That game is not in the scorebook. A backup may have been restored.");
    }
  }
}

/** @param {App} app */
function noteOwnGame(app) {
  const { book, game, route } = app;
  const isPlaying = route.screen === "game" && game && isOpen(game);
  if (app.hasNotedOwnGame || !isPlaying || game.evening !== book.tonight?.id) return;
  book.setOwnGame(game.id);
  app.hasNotedOwnGame = true;
}
