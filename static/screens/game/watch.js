// A game that another phone is scoring: as it stands, or one of its rounds.
import { takePencil } from "../../book/table.js";
import { countedRounds, dealerOf, isLevel, resultOf } from "../../scoring/game.js";
import { say } from "../../scoring/message.js";
import { partWith } from "../../scoring/parts.js";
import { numberIn } from "../../scoring/round.js";
import { countsCard } from "../round/both_counts.js";
import { pastDate } from "../round/header.js";
import { dealerLine, levelLine, scoreLine, targetLine, totalsOf } from "../shared/games.js";
import { briefly } from "../shared/heads.js";
import { lastRoundOf, numbersLine, reasonsOf } from "../shared/rounds.js";
import { scoreboardOf, withUnsaved } from "../shared/scoreboard.js";

const TALL = 38; // rem

/** @type {(app: App, game: Game) => View} */
export function watchScreen(app, game) {
  const { route, speak } = app;
  const id = route.screen === "round" ? route.round : undefined;
  const last = countedRounds(game).at(-1);
  const counts = !id && countsCard(app, game);
  const dealer = briefly(game).players[dealerOf(game)];
  const level = route.screen === "game" && isLevel(game) && levelLine(app, game);
  // Two totals side by side are as large as the width allows, with height left over.
  const hasHeightToSpare = game.sides === 2 && app.device.room.height >= TALL;
  const scope = {
    aim: targetLine(app, game),
    dealing: [pastDate(app, game), dealerLine(app, dealer)].filter(Boolean).join(" · "),
    previous: last && {
      text: speak(say("See round %(number)s", { number: numberIn(game, last.round.id) })),
      do: () => app.go({ screen: "round", game: game.id, round: last.round.id }),
    },
    ...scoreboardOf(app, game),
    isLive: !id,
    round: id && roundOf(app, partWith(game, id), id),
    lastRound: !counts && hasHeightToSpare && lastRoundOf(app, briefly(game)),
    bothCounts: counts,
    whose: level || speak(whoseIs(route)),
    sheet: () => app.go({ screen: "sheet", game: game.id }),
    menu: () => app.go({ screen: "menu", game: game.id }),
    take() {
      app.notice = undefined;
      takePencil(app.book, game);
    },
  };
  const title = speak(say("Round %(number)s", { number: numberIn(game, id) }));
  const inner = route.screen !== "game";
  return {
    name: "watch",
    title,
    tab: "play",
    inner,
    staysAwake: true,
    spoken: scoreLine(app, game),
    scope,
  };
}

/** @type {(app: App, part: Game, id: string) => Scope} */
function roundOf(app, part, id) {
  const { rounds } = resultOf(part);
  const place = rounds.findIndex(({ round }) => round.id === id);
  const { entry, points } = rounds[place];
  return {
    sized: `sides-${part.sides}`,
    sides: part.sides,
    totals: totalsOf(app, part, withUnsaved(rounds[place - 1]?.totals ?? part.start, points)),
    reasons: reasonsOf(app, part, entry),
    numbers: numbersLine(app, part, entry),
  };
}

/** @param {Route} route */
function whoseIs({ screen }) {
  if (screen === "game") return say("Another phone is keeping the score.");
  if (screen === "round")
    return say("Another phone is keeping the score, so it corrects the rounds.");
  return say("Another phone is keeping the score, so it changes or ends the game.");
}
