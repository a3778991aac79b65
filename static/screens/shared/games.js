// A game in figures and in words, as several screens show it.
import {
  countedRounds,
  dealerOf,
  isLevel,
  isOpen,
  resultOf,
  winnersOf,
} from "../../scoring/game.js";
import { sum } from "../../scoring/lists.js";
import { Side, say, sayN, sayOf, Word } from "../../scoring/message.js";
import { partsOf } from "../../scoring/parts.js";
import { capital, isolated, namesOf } from "../voice.js";
import { longDate } from "./dates.js";
import { briefly, teamHeads } from "./heads.js";

/**
 * "Game 2", counted within its evening.
 * @type {(app: App, game: Game) => string}
 */
export function titleOf({ book, speak }, game) {
  if (game.removed) return speak(say("A removed game"));
  const games = book.everyGameIn(game.evening).filter(({ removed }) => !removed);
  return speak(say("Game %(number)s", { number: games.findIndex(({ id }) => id === game.id) + 1 }));
}

/**
 * For a game in question. If this phone's sheet of it is removed, it has no number but has players.
 * @type {(app: App, game: Game) => string}
 */
export const nameOf = (app, game) => (game.removed ? playersLine(app, game) : titleOf(app, game));

/** @type {(app: App, game: Game) => string} */
const playersLine = ({ speak }, { players }) => speak(players.map(({ name }) => isolated(name)));

/**
 * A game by its date and players, or an evening by its date.
 * @type {(app: App, id: string) => string}
 */
export function whichGame(app, id) {
  const game = app.book.game(id);
  const evening = app.book.evening(game?.evening ?? id);
  const date = evening && longDate(app, evening.date);
  const names = game && playersLine(app, game);
  return [date, names].filter(Boolean).join(", ");
}

/**
 * The sides' names and totals.
 * @param {App} app
 * @param {Game} game
 * @param {{ totals?: number[], notes?: string[], dealer?: Player, teams?: Player[][] }} [shown]
 */
export function totalsOf(app, game, shown = {}) {
  const {
    totals = resultOf(game).totals,
    notes = [],
    dealer,
    teams = teamHeads(app, game),
  } = shown;
  return teams.map((team, side) => ({
    names: namesOf(team, dealer),
    full: app.speak(Side(side), game),
    total: totals[side],
    note: notes[side] ?? "",
    share: Math.min(1, totals[side] / game.rules.target),
    winner: !dealer && resultOf(game).winner === side,
  }));
}

/**
 * "Anna 12, Beppe 9".
 * @type {(app: App, game: Game) => string}
 */
export function scoreLine({ speak }, game) {
  const sides = resultOf(game).totals.map(
    (total, side) => `${speak(Side(side), game)}\xa0${total}`,
  );
  return sides.join(", ");
}

/** @type {(app: App, game: Game) => string} */
export function winLine({ speak }, game) {
  const side = Side(resultOf(game).winner ?? 0);
  return speak(sayOf("%(side)s wins the game", "%(side)s win the game", { side }), game);
}

/** @type {(app: App, game: Game) => string} */
export const levelLine = ({ speak }, game) =>
  speak(
    say("Level at %(total)s: play another round", { total: Math.max(...resultOf(game).totals) }),
  );

/** @type {(app: App, game: Game) => string} */
export const targetLine = ({ speak }, { rules }) =>
  speak(say("to %(target)s", { target: rules.target }));

/** @type {(app: App, dealer: Player) => string} */
export const dealerLine = ({ speak }, { name }) =>
  speak(say("%(name)s deals", { name: isolated(name) }));

/**
 * "to 21 · Anna deals".
 * @type {(app: App, game: Game) => string}
 */
export function aimLine(app, game) {
  const aim = isLevel(game) ? levelLine(app, game) : targetLine(app, game);
  return `${aim} · ${dealerLine(app, game.players[dealerOf(game)])}`;
}

/**
 * What a change does to a game's result.
 * @type {(app: App, before: Game, after: Game) => string}
 */
export function outcomeNews({ speak }, before, after) {
  const news = [speak(winnerNews(resultOf(before).winner, resultOf(after).winner), after)];
  const stopped = uncounted(after) - uncounted(before);
  if (stopped > 0) {
    const message = sayN(
      "%(num)s later round stops counting.",
      "%(num)s later rounds stop counting.",
      stopped,
    );
    news.push(speak(message));
  }
  return news.filter(Boolean).join(" ");
}

/** @param {Game} game */
const uncounted = (game) =>
  sum(partsOf(game).map((part) => resultOf(part).rounds.length - countedRounds(part).length));

/** @type {(was: number | null, now: number | null) => Value} */
function winnerNews(was, now) {
  if (was === now) return "";
  if (now === null) return say("The game is open again.");
  if (was === null) {
    return sayOf("%(side)s now wins the game.", "%(side)s now win the game.", { side: Side(now) });
  }
  return say("The winner changes from %(was)s to %(now)s.", { was: Side(was), now: Side(now) });
}

/**
 * A word for a game that was not won in the ordinary way.
 * @param {Game} game
 */
export function endingOf(game) {
  if (game.removed) return "";
  if (game.disputed) return say("two sheets");
  if (game.abandoned) return say("abandoned");
  if (isOpen(game)) return say("unfinished");
  if (resultOf(game).called) return say("called");
  return resultOf(game).outright ? Word("sweep") : "";
}

/**
 * One line of a list of games.
 * @param {App} app
 * @param {Game} game
 */
export const gameLine = (app, game) => ({
  heading: titleOf(app, game),
  state: app.speak(endingOf(game)),
  totals: totalsOf(app, game),
});

/**
 * Who won, or else how it ended. It is "" while the game goes on.
 * @type {(app: App, game: Game) => string}
 */
export function outcomeLine(app, game) {
  if (winnersOf(game).length) return winLine(app, briefly(game));
  return isOpen(game) ? "" : capital(app.speak(endingOf(game)));
}
