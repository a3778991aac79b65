// An evening's ranking and its highlights.
import { gamesWon } from "../../scoring/evening.js";
import { winnersOf } from "../../scoring/game.js";
import { highlightsOf } from "../../scoring/highlights.js";
import { range } from "../../scoring/lists.js";
import { say, sayN, Word } from "../../scoring/message.js";
import { iconOf } from "../parts/rounds.js";
import { teamName, teamsLine } from "../voice.js";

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
      record: speak(sayN("%(won)s of %(num)s game", "%(won)s of %(num)s games", played, { won })),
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
  return highlightsOf(games).map((highlight) => {
    const names = teamsLine(highlight.teams);
    const { label, sentence } = wordsFor(highlight, names);
    return {
      icon: iconOf(app, highlight.kind),
      amount: highlight.amount,
      names,
      label: app.speak(label, lendsItsWords),
      sentence: app.speak(sentence, lendsItsWords),
    };
  });
}

/** @type {(highlight: Highlight, names: string) => { label: Value, sentence: Message }} */
function wordsFor({ kind, amount }, names) {
  const row = Word(kind);
  const values = { row, names, n: amount };
  switch (kind) {
    case "scopas":
      return {
        label: say("Most %(row)s", values),
        sentence: say("Most %(row)s: %(names)s, %(n)s", values),
      };
    case "settebello":
      return {
        label: say("%(Row)s most often", values),
        sentence: say("%(Row)s most often: %(names)s, %(n)s times", values),
      };
    case "round":
      return {
        label: say("Best round"),
        sentence: say("Best round: %(names)s, %(n)s points", values),
      };
    case "comeback":
      return {
        label: say("Biggest comeback"),
        sentence: say("Biggest comeback: %(names)s, from %(n)s points behind", values),
      };
  }
}
