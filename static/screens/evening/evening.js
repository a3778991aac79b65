// An evening's result.
import { editEvening } from "../../book/editing.js";
import { canReopen, reopenEvening } from "../../book/evenings.js";
import { isOpen, winnersOf } from "../../scoring/game.js";
import { say, sayN } from "../../scoring/message.js";
import { homeGame, openTonight, playAgain } from "../following.js";
import { dayBeingCopied } from "../seating/paper.js";
import { longDate } from "../shared/dates.js";
import { gameLine } from "../shared/games.js";
import { isUndecided, recapOf } from "../shared/recap.js";
import { backupTip, keepingTip } from "../tips.js";
import { deciderFor } from "./decider.js";
import { featsOf, ranksOf } from "./honours.js";
import { share } from "./share.js";

/** @type {(app: App) => View} */
export function eveningScreen(app) {
  const { book, route } = app;
  const evening = book.evening(route.evening) ?? book.latest ?? book.tonight;
  const everyGame = book.everyGameIn(evening?.id);
  if (!evening || !everyGame.length) {
    return { name: "noEvening", title: app.speak(say("Evening")), tab: "evening", scope: {} };
  }
  const games = book.gamesIn(evening);
  const recap = recapOf(app, evening);
  const counting = isUndecided(book, evening) ? [] : games;
  const ranks = ranksOf(app, counting);
  const over = book.isOver(evening);
  const feats = featsOf(app, counting);
  const scope = {
    ...recap,
    triumph: over && ranks.length > 0,
    ranking: ranks.length > 0 && { ranks },
    highlights: feats.length > 0 && { feats },
    games: everyGame.map((game) => lineOf(app, game)),
    backupTip: backupTip(app, evening),
    keepingTip: keepingTip(app),
    evenings: () => app.go({ screen: "evenings" }),
    decider: deciderFor(app, evening),
    reopen: canReopen(book, evening) && (() => reopenEvening(book, evening)),
    end: !over && games.length > 0 && (() => end(app, evening)),
    share: ranks.length > 0 && (() => share(app, evening)),
    onward: onwardFrom(app, evening),
  };
  const spoken = `${recap.headline}. ${recap.score}`;
  const title = longDate(app, evening.date);
  return { name: "evening", title, tab: "evening", inner: !!route.evening, spoken, scope };
}

/** @type {(app: App, game: Game) => Scope} */
function lineOf(app, game) {
  const putAside = game.removed || game.abandoned || game.disputed;
  return {
    ...gameLine(app, game),
    idle: game.removed,
    do: () => app.go({ screen: putAside ? "game" : "sheet", game: game.id }),
  };
}

/** @type {(app: App, evening: Evening) => void} */
function end(app, evening) {
  const { book, speak } = app;
  const endNow = () => editEvening(book, evening.id, { ended: true });
  const running = () => book.gamesIn(evening).filter(isOpen).length;
  if (!running()) return endNow();
  const warning = sayN(
    "%(num)s game is still being played. If it stays unfinished, it counts for nobody.",
    "%(num)s games are still being played. If they stay unfinished, they count for nobody.",
    running(),
  );
  app.ask({
    text: speak(warning),
    answers: [{ label: speak(say("End the evening")), act: endNow }],
    stillHolds: () => running() > 0,
  });
}

/** @type {(app: App, evening: Evening) => Scope} */
function onwardFrom(app, evening) {
  const { book, speak } = app;
  const current = homeGame(book);
  if (current && isOpen(current)) {
    return { text: speak(say("Go to the game")), do: () => app.go({ screen: "play" }) };
  }
  const othersArePlaying = openTonight(book).length > 0;
  const last = current ?? (othersArePlaying ? undefined : book.gamesIn(evening).at(-1));
  const goesOn = !book.isOver(evening) || evening.date === dayBeingCopied(app);
  if (last && winnersOf(last).length && goesOn) {
    return { text: speak(say("Play again")), do: () => playAgain(app, last) };
  }
  const text = othersArePlaying ? say("Choose a game") : say("New game");
  return { text: speak(text), do: () => app.go({ screen: "seating" }) };
}
