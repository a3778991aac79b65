// A game that another phone is scoring.
import { takePencil } from "../../book/table.js";
import { countedRounds } from "../../scoring/game.js";
import { say } from "../../scoring/message.js";
import { numberIn } from "../../scoring/round.js";
import { aimLine, scoreLine } from "../parts/games.js";
import { briefly } from "../parts/heads.js";
import { reasonsOf } from "../parts/rounds.js";
import { scoreboardOf } from "../parts/scoreboard.js";
import { pastDate } from "../round/header.js";

/** @type {(app: App, game: Game) => View} */
export function watchScreen(app, game) {
  const last = countedRounds(game).at(-1);
  const scope = {
    aim: [pastDate(app, game), aimLine(app, briefly(game))].filter(Boolean).join(" · "),
    ...scoreboardOf(app, game),
    lastRound: last && { reasons: reasonsOf(app, briefly(game), last.entry) },
    sheet: () => app.go({ screen: "sheet", game: game.id }),
    menu: () => app.go({ screen: "menu", game: game.id }),
    take() {
      app.notice = undefined;
      takePencil(app.book, game);
    },
  };
  const title = app.speak(say("Round %(number)s", { number: numberIn(game) }));
  const inner = app.route.screen !== "game";
  return { name: "watch", title, tab: "play", inner, spoken: scoreLine(app, game), scope };
}
