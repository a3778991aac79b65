// The top of the round screen: the totals, who deals, and the ways out.
import { arrivalsSince, dropDraft, hasAnswers } from "../../book/draft.js";
import { justEnded } from "../../book/evenings.js";
import { resumeGame } from "../../book/games.js";
import { gamesWon } from "../../scoring/evening.js";
import { dealerAt, resultOf, score } from "../../scoring/game.js";
import { say } from "../../scoring/message.js";
import { teamsOf } from "../../scoring/setup.js";
import { inSomeEvening } from "../following.js";
import { revise } from "../game/revise.js";
import { longDate } from "../parts/dates.js";
import { totalsOf } from "../parts/games.js";
import { headsOf } from "../parts/heads.js";
import { isolated } from "../voice.js";

/** @import { RoundForm } from "./form.js" */

/** @param {RoundForm} form */
export function headerOf(form) {
  const { app, game, draft, place, speak } = form;
  const dealer = headsOf(app, game)[dealerAt(game, place)];
  const previous = resultOf(game).rounds[place - 1];
  const before = previous?.totals ?? game.start;
  // As everywhere, a total includes the points in brackets: this round's, or else the last one's.
  const isThisRounds = hasAnswers(draft) && !arrivalsSince(game, draft).length;
  const points = isThisRounds ? score(game, form.entry).points : undefined;
  const totals = before.map((total, side) => total + (points?.[side] ?? 0));
  const gains = points ?? previous?.points;
  const correctPrevious = () =>
    app.go({ screen: "round", game: game.id, round: previous.round.id });
  return {
    aim: speak(say("to %(target)s", { target: game.rules.target })),
    dealing: speak(say("%(name)s deals", { name: isolated(dealer.name) })),
    gamesWon: speak(gamesWonLine(app, game)),
    totals: totalsOf(app, game, { totals, gains, dealer }),
    unsaved: !!points,
    lastRound: !draft.correcting && previous && correctPrevious,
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
    dropDraft(app.shelf, draft);
    app.replace({ screen: "sheet", game: game.id });
  },
  remove: () => revise(app, game, id, "removed", "removed"),
});

/**
 * Each side's games won in this game's evening, as in "Tonight 1–0".
 * @type {(app: App, game: Game) => Value}
 */
function gamesWonLine({ book }, game) {
  const evening = book.evening(game.evening);
  const won = new Map(gamesWon(book.gamesIn(evening)).map((tally) => [tally.id, tally.won]));
  const bySide = teamsOf(game).map((team) => Math.max(...team.map(({ id }) => won.get(id) ?? 0)));
  if (!bySide.some(Boolean)) return "";
  const wins = bySide.join("–\u200b");
  if (evening === book.tonight) return say("Tonight %(wins)s", { wins });
  return say("That evening %(wins)s", { wins });
}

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
