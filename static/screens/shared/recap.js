// Who leads or won an evening, as scorekeeper/web/recap.py tells it.
import { gamesWon, isShared, leadersOf } from "../../scoring/evening.js";
import { winnersOf } from "../../scoring/game.js";
import { say, sayN } from "../../scoring/message.js";
import { eachTeamOnce, teamsOf } from "../../scoring/setup.js";
import { isolated, teamsLine } from "../voice.js";

/**
 * Two sheets that are in question would make a difference to it.
 * @type {(book: App["book"], evening: Evening) => boolean}
 */
export const isUndecided = (book, evening) =>
  book.everyGameIn(evening.id).some((game) => {
    const other = book.pairOf(game)?.[1];
    return other && (other.id !== game.id || book.sheetsOf(game.id).some((one) => one.disputed));
  });

/**
 * @param {App} app
 * @param {Evening} evening
 */
export function recapOf({ book, speak }, evening) {
  const games = book.gamesIn(evening);
  const over = book.isOver(evening);
  const ranking = gamesWon(games);
  const leaders = leadersOf(ranking);
  const waits = isUndecided(book, evening);
  if (waits || !leaders.length) {
    const unfinished = over ? say("No game was finished") : say("No game finished yet");
    const verb = speak(waits ? say("The winner waits for an answer") : unfinished);
    return { names: "", verb, headline: verb, inThePast: verb, score: "" };
  }
  const sides = sidesOf(games);
  const isTied = isShared(games);
  const areTeamsLevel = isTied && sides.length === 2 && leaders.length > 2;
  const names = areTeamsLevel ? teamsLine(sides) : speak(leaders.map(({ name }) => isolated(name)));
  const words = isTied
    ? tiedWords(names, leaders[0].won)
    : wonWords(names, leaders.length, scoreOf(games, leaders));
  const verb = speak(over ? words.over : words.soFar);
  const headline = `${names} ${verb}`;
  return { names, verb, headline, inThePast: speak(words.past), score: speak(words.score) };
}

/**
 * @param {string} names
 * @param {number} games
 */
const tiedWords = (names, games) => ({
  soFar: say("are level"),
  over: say("tie for the evening"),
  past: say("%(names)s tied for the evening", { names }),
  score: wonEach(games),
});

/**
 * @param {string} names
 * @param {number} players
 * @param {Message} score
 */
const wonWords = (names, players, score) => ({
  soFar: sayN("leads the evening", "lead the evening", players),
  over: sayN("wins the evening", "win the evening", players),
  past: sayN("%(names)s won the evening", "%(names)s won the evening", players, { names }),
  score,
});

/** @type {(games: Game[]) => Player[][]} those that have finished a game */
export const sidesOf = (games) =>
  eachTeamOnce(games.filter((game) => winnersOf(game).length).flatMap(teamsOf));

/** @type {(won: number, played: number) => Message} */
export const ofGames = (won, played) =>
  sayN("%(won)s of %(num)s game won", "%(won)s of %(num)s games won", played, { won });

/** @param {number} games */
const wonEach = (games) => sayN("%(num)s game won each", "%(num)s games won each", games);

/**
 * It has to be true of every leader. "2 games to 1" is only for an evening between the same two sides.
 * @type {(games: Game[], leaders: { won: number, played: number }[]) => Message}
 */
function scoreOf(games, leaders) {
  const [{ won, played }] = leaders;
  if (leaders.some((other) => other.played !== played)) return wonEach(won);
  if (sidesOf(games).length > 2) return ofGames(won, played);
  const behind = played - won;
  return sayN("%(num)s game to %(behind)s", "%(num)s games to %(behind)s", won, { behind });
}
