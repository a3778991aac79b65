// A game as it can be read across a table: for its scorer, for a watcher, and on a TV.
import { scopasInPlay } from "../../book/notes.js";
import { gamesThatCount } from "../../book/questions.js";
import { gamesWon } from "../../scoring/evening.js";
import { dealerOf, isOpen, resultOf } from "../../scoring/game.js";
import { range } from "../../scoring/lists.js";
import { sayN, Word } from "../../scoring/message.js";
import { toldApart } from "../../scoring/names.js";
import { teamsOf } from "../../scoring/setup.js";
import { totalsOf } from "./games.js";

const LONGEST = 16; // letters of a name, where more than two share the screen
const MOST_COINS = 5;

/**
 * The totals with a round's points that are not saved yet, and how they come about: "14 + 4".
 * @type {(before: number[], points: number[]) => { totals: number[], notes: string[] }}
 */
export const withUnsaved = (before, points) => ({
  totals: before.map((total, side) => total + points[side]),
  notes: before.map((total, side) => (points[side] ? `${total} + ${points[side]}` : "")),
});

/**
 * @param {App} app
 * @param {Game} game
 * @param {number[]} [unsaved] points
 */
export function scoreboardOf(app, game, unsaved) {
  const { book, speak } = app;
  const names = game.players.map(({ name }) => name);
  const players = game.players.map(({ id, name }) => ({
    id,
    name: names.length > 2 ? toldApart(name, names, LONGEST) : name,
  }));
  const teams = teamsOf({ players, sides: game.sides });
  const figures = unsaved && withUnsaved(resultOf(game).totals, unsaved);
  const dealer = isOpen(game) ? game.players[dealerOf(game)] : undefined;
  const ranking = gamesWon(gamesThatCount(book, book.evening(game.evening)));
  const scopas = scopasInPlay(book, game);
  const totals = totalsOf(app, game, { ...figures, teams, dealer }).map((total, side) => {
    const won = ranking.find(({ id }) => teams[side].some((one) => one.id === id))?.won ?? 0;
    const label = speak(
      sayN("%(num)s game won this evening", "%(num)s games won this evening", won),
    );
    return {
      ...total,
      wins: won > 0 && { label, coins: range(Math.min(won, MOST_COINS)) },
      swept: scopas[side]
        ? `${scopas[side]} ${speak(Word(scopas[side] > 1 ? "scopas" : "scopa"), game)}`
        : "",
    };
  });
  return { totals, unsaved: !!unsaved, board: `scoreboard sides-${game.sides}` };
}
