// Ending a game early: calling out, conceding or abandoning.

import { draftOf } from "../../book/draft.js";
import { callGame, changeGame, reopenGame } from "../../book/games.js";
import { readDraft } from "../../book/input.js";
import { eachSide } from "../../scoring/form.js";
import { score } from "../../scoring/game.js";
import { say } from "../../scoring/message.js";
import { totalsOf } from "../shared/games.js";

/** @type {(app: App, game: Game) => View} */
export function endScreen(app, game) {
  const sides = totalsOf(app, game).map(({ full, total }, side) => ({
    full,
    total,
    do: () => onceSureOfTheDraft(app, game, () => call(app, game, side)),
  }));
  const scope = { sides, abandon: () => abandon(app, game) };
  return {
    name: "end",
    title: app.speak(say("End the game now")),
    tab: "more",
    inner: true,
    scope,
  };
}

/**
 * Points count only in a whole round, so the players choose between that and leaving them out.
 * @type {(app: App, game: Game, end: () => void) => void}
 */
function onceSureOfTheDraft(app, game, end) {
  const { speak } = app;
  const { points } = score(game, readDraft(game, draftOf(app.storage, game)).entry);
  if (!points.some(Boolean)) return end();
  const counts = eachSide(points.map((count) => count || null));
  const text = say("The points of this round are not in the totals yet: %(counts)s.", { counts });
  app.ask({
    text: speak(text, game),
    answers: [
      { label: speak(say("Finish the round first")), act: () => app.showGame(game), main: true },
      { label: speak(say("End the game without them")), act: end },
    ],
  });
}

/** @type {(app: App, game: Game, winner: number) => void} */
function call(app, game, winner) {
  callGame(app.book, game.id, winner);
  showEnded(app, game, say("The game is over."));
}

/** @type {(app: App, game: Game) => void} */
function abandon(app, game) {
  changeGame(app.book, game.id, { abandoned: true });
  showEnded(app, game, say("The game is abandoned."));
}

/** @type {(app: App, game: Game, text: Message) => void} */
function showEnded(app, game, text) {
  app.showGame(game);
  app.notify(game.id, { text: app.speak(text), undo: () => reopenGame(app.book, game.id) });
}
