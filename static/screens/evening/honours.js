// An evening's ranking and its highlights.
import { gamesWon } from "../../scoring/evening.js";
import { winnersOf } from "../../scoring/game.js";
import { highlightsOf } from "../../scoring/highlights.js";
import { range, unique } from "../../scoring/lists.js";
import { say, sayN, Word } from "../../scoring/message.js";
import { ofGames, sidesOf } from "../shared/recap.js";
import { iconOf, scopasWord } from "../shared/rounds.js";
import { COLON, teamName, teamsLine } from "../voice.js";

/** @import { Tally } from "../../scoring/evening.js" */
/** @import { Highlight } from "../../scoring/highlights.js" */

const MOST_COINS = 5;

/**
 * @param {App} app
 * @param {Game[]} games
 */
export function ranksOf({ speak }, games) {
  const teams = inTeams(gamesWon(games), games);
  return teams.map((team) => {
    const { won, played, points } = team[0];
    return {
      rank: teams.findIndex(([other]) => other.won === won) + 1,
      first: won === teams[0][0].won,
      name: teamName(team),
      record: speak(ofGames(won, played)),
      points: speak(sayN("%(num)s point", "%(num)s points", points)),
      coins: range(Math.min(won, MOST_COINS)),
    };
  });
}

/**
 * Players who were partners in every game that they finished go together.
 * @type {(ranking: Tally[], games: Game[]) => Tally[][]}
 */
function inTeams(ranking, games) {
  const finished = games.filter((game) => winnersOf(game).length);
  /** @type {Map<string, Tally[]>} by the side that they had in each game, or -1 */
  const teams = new Map();
  for (const tally of ranking) {
    const sides = finished.map((game) => {
      const seat = game.players.findIndex(({ id }) => id === tally.id);
      return seat % game.sides;
    });
    teams.set(`${sides}`, [...(teams.get(`${sides}`) ?? []), tally]);
  }
  return [...teams.values()];
}

/**
 * Each as a figure with a few words, and as a sentence.
 * @param {App} app
 * @param {Game[]} games
 */
export function featsOf(app, games) {
  const onePreset = games.every(({ rules }) => rules.preset === games[0].rules.preset);
  const lendsItsWords = onePreset ? games[0] : undefined;
  const seats = sidesOf(games)
    .flat()
    .map(({ id }) => id);
  const changedSides = unique(seats).length < seats.length;
  return highlightsOf(games).map((highlight) => {
    const names = teamsLine(highlight.teams);
    const [label, figure] = wordsFor(highlight, changedSides).map((words) =>
      app.speak(words, lendsItsWords),
    );
    const sentence = `${label}${COLON} ${names}, ${figure}`;
    return { icon: iconOf(app, highlight.kind), label, figure, names, sentence };
  });
}

/**
 * What it is, and its figure with the unit. Sums are a side's, which needs saying if partners changed.
 * @type {(highlight: Highlight, changedSides: boolean) => Message[]}
 */
function wordsFor({ kind, amount: n }, changedSides) {
  const row = Word(kind);
  /** @param {Message} feat */
  const ofASide = (feat) => (changedSides ? say("%(feat)s, for one side", { feat }) : feat);
  switch (kind) {
    case "scopas":
      return [
        ofASide(say("Most %(row)s", { row })),
        say("%(n)s %(row)s", { n, row: scopasWord(n) }),
      ];
    case "settebello":
      return [ofASide(say("%(Row)s most often", { row })), say("%(n)s times", { n })];
    case "round":
      return [say("Best round"), say("%(n)s points", { n })];
    case "comeback":
      return [say("Biggest comeback"), say("from %(n)s points behind", { n })];
  }
}
