// The top of the round screen: the totals, who deals, and the ways out.
import { arrivalsSince, dropDraft } from "../../book/draft.js";
import { justEnded } from "../../book/evenings.js";
import { resumeGame } from "../../book/games.js";
import { dealerAt, resultOf, score } from "../../scoring/game.js";
import { say } from "../../scoring/message.js";
import { isWritten } from "../../scoring/rules.js";
import { inSomeEvening } from "../following.js";
import { revise } from "../game/revise.js";
import { longDate } from "../shared/dates.js";
import { dealerLine, targetLine, totalsOf } from "../shared/games.js";
import { briefly } from "../shared/heads.js";
import { scoreboardOf, withUnsaved } from "../shared/scoreboard.js";

/** @import { RoundForm } from "./form.js" */

/** @param {RoundForm} form */
export function headerOf(form) {
  const { app, game, draft, place, speak } = form;
  const dealer = briefly(game).players[dealerAt(game, place)];
  const previous = resultOf(game).rounds[place - 1];
  const before = previous?.totals ?? game.start;
  const { points } = score(game, arrivalsSince(game, draft).length ? {} : form.entry);
  // On the scoreboard, scopas stay on their buttons until the round is scored.
  const unsaved = draft.written && Object.keys(draft.typed).some(isWritten) ? points : undefined;
  const figures = form.isAtRest
    ? scoreboardOf(app, game, unsaved)
    : { totals: totalsOf(app, game, { ...withUnsaved(before, points), dealer }), unsaved: true };
  return {
    aim: targetLine(app, game),
    dealing: dealerLine(app, dealer),
    ...figures,
    previous: !draft.correcting &&
      previous && {
        text: speak(say("Correct round %(number)s", { number: form.number - 1 })),
        do: () => app.go({ screen: "round", game: game.id, round: previous.round.id }),
      },
    playing: !draft.correcting && playingTools(app, game),
    correcting: draft.correcting && correctingTools(form, draft.correcting),
  };
}

/** @type {(app: App, game: Game) => Scope} */
const playingTools = (app, game) => ({
  sheet: () => app.go({ screen: "sheet", game: game.id }),
  menu: () => app.go({ screen: "menu", game: game.id }),
});

/** @type {(form: RoundForm, id: string) => Scope} */
const correctingTools = ({ app, whole: game, draft }, id) => ({
  cancel() {
    dropDraft(app.storage, draft);
    app.replace({ screen: "sheet", game: game.id });
  },
  remove: () => revise(app, game, id, "removed", "removed"),
});

/**
 * The game's date, if its evening is over.
 * @type {(app: App, game: Game) => string}
 */
export function pastDate(app, game) {
  const evening = app.book.evening(game.evening);
  return evening && app.book.isOver(evening) ? longDate(app, evening.date) : "";
}

/**
 * An old game stays in its evening, unless a player brings it to tonight.
 * @param {RoundForm} form
 */
export function resumeOffer({ app, game, draft }) {
  const date = pastDate(app, game);
  if (!date || draft.correcting || justEnded(app.book)?.id === game.evening) return undefined;
  return { date, do: () => inSomeEvening(app, () => resumeGame(app.book, game)) };
}
