// What follows from a change, done after it and before the screen is drawn.
import { fitDraft, overtakersOf } from "../book/draft.js";
import { isOpen } from "../scoring/game.js";
import { say } from "../scoring/message.js";
import { fallbackFor } from "./routes.js";
import { keepPlayersInPlace } from "./seating/players.js";
import { timeTips } from "./tips.js";

/** @param {App} app */
export function tidyUp(app) {
  for (let route = fallbackFor(app); route; route = fallbackFor(app)) app.replace(route);
  const { book, game, route } = app;
  const playing = route.screen === "game" && game && isOpen(game);
  if (playing && game.evening === book.tonight?.id) book.setOwnGame(game.id);
  if (route.screen === "seating" || route.screen === "change") keepPlayersInPlace(app);
  app.dropStaleWords();
  fitDrafts(app);
  timeTips(app);
  if (!book.unsettled.length && !book.drafts.some(isOvertaken)) app.decideLater = false;
}

/** @param {{ game: Game, draft: Draft }} held */
const isOvertaken = ({ game, draft }) => overtakersOf(game, draft).length > 0;

/** @param {App} app */
function fitDrafts(app) {
  for (const { game, draft } of app.book.drafts) {
    const lostAnswers = fitDraft(app.shelf, game, draft);
    if (!lostAnswers || game !== app.game) continue;
    const text = app.speak(say("The sides or the rules have changed. Check this round again."));
    app.notify(game.id, { text });
  }
}
