// The scoreboard, for a tablet or a TV: every game that is being played.
import { scopasInPlay } from "../../book/notes.js";
import { hasPlay, isOpen, winnersOf } from "../../scoring/game.js";
import { say } from "../../scoring/message.js";
import { numberIn } from "../../scoring/round.js";
import { inBoth, samePeople } from "../../scoring/setup.js";
import { homeGame, openTonight } from "../following.js";
import { aimLine, outcomeLine } from "../shared/games.js";
import { briefly } from "../shared/heads.js";
import { recapOf } from "../shared/recap.js";
import { scoreboardOf } from "../shared/scoreboard.js";

const A_WHILE = 120_000; // milliseconds

/** @type {(app: App) => View} */
export function boardScreen(app) {
  const evening = app.book.latest;
  const games = evening ? gamesToShow(app, evening) : [];
  const recap = evening && recapOf(app, evening);
  const own = app.book.game(app.route.table) ?? homeGame(app.book);
  const scope = {
    across: games.length === 4 ? 2 : Math.min(games.length || 1, 3),
    games: games.map((game) => ({
      isOwn: !!own && samePeople(game, own),
      line: lineOf(app, game),
      aim: isOpen(game) ? aimLine(app, briefly(game)) : "",
      ...scoreboardOf(app, game),
    })),
    empty: !games.length,
    standing: recap?.score && `${recap.headline}, ${recap.score}`,
  };
  return {
    name: "board",
    title: app.speak(say("Scoreboard")),
    inner: true,
    staysAwake: true,
    scope,
  };
}

/**
 * One for each table, which keeps its place from game to game. The game just won stays up until
 * something else is played. Nothing is live once the evening is over.
 * @type {(app: App, evening: Evening) => Game[]}
 */
function gamesToShow({ book }, evening) {
  const games = book.gamesIn(evening).filter((game) => !book.isOver(evening) || !isOpen(game));
  const last = [...games].sort((one, other) => one.played - other.played).at(-1);
  const live = [last, ...openTonight(book)];
  const wins = games.filter((game, place) => lingers(book, game, games.slice(place + 1)));
  /** @param {Game} game */
  const waits = (game) => wins.some((won) => isUnplayedRematch(book, game, won));
  /** @param {Game} game */
  const table = (game) => games.findIndex((first) => samePeople(first, game));
  return games
    .filter((game) => wins.includes(game) || (live.includes(game) && !waits(game)))
    .sort((one, other) => table(one) - table(other));
}

/**
 * With other tables on show, a win stays for a while, in place of its rematch until that has play.
 * @type {(book: App["book"], game: Game, later: Game[]) => boolean}
 */
function lingers(book, game, later) {
  const isJustWon = winnersOf(game).length > 0 && book.clock.now() - game.played < A_WHILE;
  if (!isJustWon || openTonight(book).every((other) => inBoth(other, game))) return false;
  return later.every((next) => !inBoth(next, game) || isUnplayedRematch(book, next, game));
}

/** @type {(book: App["book"], game: Game, won: Game) => boolean} */
const isUnplayedRematch = (book, game, won) =>
  samePeople(game, won) && !hasPlay(game) && !scopasInPlay(book, game).some(Boolean);

/** @type {(app: App, game: Game) => string} */
function lineOf(app, game) {
  if (!isOpen(game)) return outcomeLine(app, game);
  return app.speak(say("Round %(number)s", { number: numberIn(game) }));
}
