// The scoreboard, for a tablet or a TV: every game that is being played.
import { countedRounds, isOpen, winnersOf } from "../../scoring/game.js";
import { say } from "../../scoring/message.js";
import { numberIn } from "../../scoring/round.js";
import { openTonight } from "../following.js";
import { aimLine, stateOf, totalsOf, winLine } from "../parts/games.js";
import { recapOf } from "../parts/recap.js";
import { capital } from "../voice.js";

const MOST_STYLED = 5; // games

/** @type {(app: App) => View} */
export function boardScreen(app) {
  const evening = app.book.latest;
  const games = evening ? gamesToShow(app, evening) : [];
  const recap = evening && recapOf(app, evening);
  const scope = {
    class: `board games-${Math.min(games.length, MOST_STYLED)}`,
    games: games.map((game) => ({
      class: `sides-${game.sides}`,
      sides: game.sides,
      line: lineOf(app, game),
      totals: totalsOf(app, game, { gains: countedRounds(game).at(-1)?.points }),
    })),
    empty: !games.length,
    standing: recap?.score && `${recap.headline}, ${recap.score}`,
  };
  return { name: "board", title: app.speak(say("Scoreboard")), tab: "more", inner: true, scope };
}

/**
 * The game just won stays up until something else is played. Nothing is live once the evening
 * is over.
 * @type {(app: App, evening: Evening) => Game[]}
 */
function gamesToShow({ book }, evening) {
  const games = book.gamesIn(evening).filter((game) => !book.isOver(evening) || !isOpen(game));
  const last = [...games].sort((one, other) => one.played - other.played).at(-1);
  const open = openTonight(book);
  return games.filter((game) => game === last || open.includes(game));
}

/** @type {(app: App, game: Game) => string} */
function lineOf(app, game) {
  const { speak } = app;
  if (winnersOf(game).length) return winLine(app, game);
  if (!isOpen(game)) return capital(speak(stateOf(game)));
  return `${speak(say("Round %(number)s", { number: numberIn(game) }))} · ${aimLine(app, game)}`;
}
