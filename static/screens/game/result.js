// A game that is won or put aside.
import { draftOf, hasInput } from "../../book/draft.js";
import { changeGame, reopenGame, resumeGame } from "../../book/games.js";
import { nextGame } from "../../book/table.js";
import { countedRounds, isOpen, resultOf, retargeted, winnersOf } from "../../scoring/game.js";
import { range } from "../../scoring/lists.js";
import { Side, say, sayN, sayOf, Word } from "../../scoring/message.js";
import { partsOf } from "../../scoring/parts.js";
import { teamsOf } from "../../scoring/setup.js";
import { sameWinners } from "../../scoring/sheets.js";
import { deciderFor } from "../evening/decider.js";
import { inSomeEvening, playAgain, rematchOf } from "../following.js";
import { countsCard } from "../round/both_counts.js";
import { longDate } from "../shared/dates.js";
import { scoreLine, titleOf, totalsOf } from "../shared/games.js";
import { briefly } from "../shared/heads.js";
import { recapOf } from "../shared/recap.js";
import { lastRoundOf } from "../shared/rounds.js";
import { backupTip } from "../tips.js";
import { teamName } from "../voice.js";
import { chartOf } from "./chart.js";
import { removedSheetOf } from "./score_sheet.js";

const TARGETS = [11, 16, ...range(19, 2).map((tens) => 10 * tens + 1)];

/** @param {Game} game */
const isWon = (game) => winnersOf(game).length > 0 && !game.removed;

/** @type {(app: App, own: Game) => View} */
export function resultScreen(app, own) {
  const rival = app.book.pairOf(own)?.[1];
  const game = rival && isWon(own) && !sameWinners(own, rival) ? { ...own, disputed: true } : own;
  const { headline, how } = wordsFor(game);
  const counts = !game.removed && countsCard(app, game);
  const scope = {
    class: `page over sides-${game.sides}`,
    sides: game.sides,
    won: isWon(game),
    headline: app.speak(headline, game),
    how: app.speak(how),
    totals: totalsOf(app, game, { teams: teamsOf(briefly(game)) }),
    bothCounts: counts,
    keptDraft: !counts && hasInput(draftOf(app.storage, game)),
    removedSheet: removedSheetOf(app, game),
    backupTip: backupTip(app),
    standing: eveningLine(app, game),
    decider: isWon(game) && deciderFor(app, app.book.evening(game.evening)),
    lastRound: lastRoundOf(app, game),
    chart: chartOf(app, game),
    sheet: () => app.go({ screen: "sheet", game: game.id }),
    change: () => app.go({ screen: "change", game: game.id }),
    seat: () => app.go({ screen: "seating" }),
    waysBack: [resumeLine(app, game), putBackLine(app, game), playOnLine(app, game)].filter(
      Boolean,
    ),
    ...whatNext(app, game),
  };
  const spoken = `${scope.headline}. ${scoreLine(app, game)}`;
  return { name: "result", title: titleOf(app, game), tab: "play", spoken, scope };
}

/** @type {(game: Game) => { headline: Message, how: Message }} */
function wordsFor(game) {
  if (isWon(game)) {
    const side = Side(resultOf(game).winner ?? 0);
    return { headline: sayOf("%(side)s wins", "%(side)s win", { side }), how: howWon(game) };
  }
  const forNobody = say("It counts for nobody.");
  if (game.removed) return { headline: say("This game was removed"), how: forNobody };
  if (!game.disputed) return { headline: say("This game was abandoned"), how: forNobody };
  return {
    headline: say("The winner waits for an answer"),
    how: say("Two phones scored this game differently."),
  };
}

/** @param {Game} game */
function howWon(game) {
  const rounds = partsOf(game).flatMap(countedRounds).length;
  if (resultOf(game).called) return say("called by the table");
  if (resultOf(game).outright) return say("at once, with %(sweep)s", { sweep: Word("sweep") });
  return rounds ? sayN("in %(num)s round", "in %(num)s rounds", rounds) : say("from paper");
}

/** @type {(app: App, game: Game) => Scope | undefined} */
function eveningLine(app, game) {
  const evening = app.book.evening(game.evening);
  if (!evening) return undefined;
  const { headline, score } = recapOf(app, evening);
  const show = () => app.go({ screen: "evening", evening: evening.id });
  return { headline, score, date: longDate(app, evening.date), do: show };
}

/** @type {(app: App, game: Game) => Scope} */
function whatNext(app, game) {
  const next = nextGame(app.book, game);
  const { swaps = 0 } = app.stateOf("result");
  const canPlayAgain = !next && (isWon(game) || !!game.disputed);
  const inTeams = game.players.length > game.sides;
  return {
    next: next && (() => app.showGame(next)),
    again: canPlayAgain && (() => playAgain(app, game, swaps)),
    fresh: !next && !canPlayAgain,
    swap: canPlayAgain && inTeams && partnersSwap(app, game, swaps),
  };
}

/** @type {(app: App, game: Game, swaps: number) => Scope} */
function partnersSwap(app, game, swaps) {
  const against = app.speak(say("against"));
  const teams = teamsOf(rematchOf(game, swaps)).map(teamName);
  return {
    teams: swaps > 0 && teams.join(` ${against} `),
    do: () => app.setState("result", { swaps: (swaps + 1) % (game.players.length - 1) }),
  };
}

/** @type {(app: App, game: Game) => Scope | undefined} */
function resumeLine(app, game) {
  const { book, speak } = app;
  if (game.removed) return undefined;
  if (resultOf(game).called) {
    return { text: speak(say("Take back the call")), do: () => reopenGame(book, game.id) };
  }
  if (!game.abandoned) return undefined;
  const tonights = game.evening === book.tonight?.id;
  const text = tonights ? say("Resume") : say("Resume, and move it to tonight");
  return { text: speak(text), do: () => resume(app, game) };
}

/** @type {(app: App, game: Game) => Scope | undefined} */
function putBackLine({ book, speak }, game) {
  if (!game.removed) return undefined;
  const putBack = () => changeGame(book, game.id, { removed: false });
  return { text: speak(say("Put the game back")), do: putBack };
}

/**
 * To the next customary target at which the game goes on.
 * @type {(app: App, game: Game) => Scope | undefined}
 */
function playOnLine(app, game) {
  const { book, speak } = app;
  const target = isWon(game) && TARGETS.find((higher) => goesOnTo(game, higher));
  if (!target) return undefined;
  const playOn = () => {
    const { rules, usual_target } = retargeted(game, target);
    changeGame(book, game.id, { rules, usual_target });
    app.notify(game.id, {
      text: speak(say("The game is open again.")),
      undo: () => changeGame(book, game.id, { rules: game.rules, usual_target: game.usual_target }),
    });
  };
  return { text: speak(say("Play on to %(target)s", { target })), do: playOn };
}

/** @type {(game: Game, target: number) => boolean} */
function goesOnTo(game, target) {
  if (target <= game.rules.target) return false;
  const longer = { ...game, rules: { ...game.rules, target } };
  return isOpen(longer) && Math.max(...resultOf(longer).totals) < target;
}

/** @type {(app: App, game: Game) => void} */
export function resume(app, game) {
  inSomeEvening(app, () => {
    resumeGame(app.book, game);
    app.showGame(game);
  });
}
