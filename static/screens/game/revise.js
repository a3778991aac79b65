// Correcting, removing and putting back a saved round, each with its Undo.
import { dropDraft } from "../../book/draft.js";
import { reviseRound } from "../../book/games.js";
import { say } from "../../scoring/message.js";
import { numberIn, roundIn, sameRevision } from "../../scoring/round.js";
import { outcomeNews } from "../shared/games.js";

/**
 * @param {App} app
 * @param {Game} game
 * @param {string} id the round's
 * @param {Revision} revision
 * @param {"corrected" | "removed" | "undone"} how
 */
export function revise(app, game, id, revision, how) {
  const { book } = app;
  const round = /** @type {Round} */ (roundIn(game, id));
  const before = round.revisions[round.revisions.length - 1];
  dropDraft(app.storage, { game: game.id, correcting: id });
  app.replace({ screen: "sheet", game: game.id });
  if (sameRevision(before, revision)) return;
  reviseRound(book, game.id, id, revision);

  const current = () => /** @type {Game} */ (book.game(game.id));
  const number = numberIn(game, id);
  const done = {
    corrected: say("Round %(number)s corrected.", { number }),
    removed: say("Round %(number)s removed.", { number }),
    undone: say("Undone: round %(number)s is as it was.", { number }),
  };
  app.notify(game.id, {
    text: `${app.speak(done[how])} ${outcomeNews(app, game, current())}`,
    undo: how === "undone" ? undefined : () => revise(app, current(), id, before, "undone"),
  });
}
