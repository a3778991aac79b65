// Correcting, removing and putting back a saved round, each with its undo.

import { reviseRounds } from "../book/games.js";
import { say } from "../scoring/message.js";
import { numberIn, roundIn, sameRevision } from "../scoring/round.js";
import { book, go, notify, speak } from "./app.js";
import { outcomeNews } from "./parts.js";

/**
 * @param {Game} game
 * @param {string} id the round's
 * @param {Revision} revision
 * @param {"corrected" | "removed" | "undone"} how
 */
export function revise(game, id, revision, how) {
  const [before, number] = [roundIn(game, id)?.revisions.at(-1) ?? "removed", numberIn(game, id)];
  go({ screen: "sheet", game: game.id }, true);
  if (sameRevision(before, revision)) return;
  reviseRounds(book, game.id, { [id]: revision });
  const now = () => /** @type {Game} */ (book.games.get(game.id));
  const told = {
    corrected: say("Round %(number)s corrected.", { number }),
    removed: say("Round %(number)s removed.", { number }),
    undone: say("Undone: round %(number)s is as it was.", { number }),
  };
  const text = `${speak(told[how])} ${outcomeNews(game, now())}`;
  notify(
    game.id,
    () => text,
    how === "undone" ? undefined : () => revise(now(), id, before, "undone"),
  );
}
