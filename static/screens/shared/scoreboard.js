// A game as it can be read across a table: for its scorer, for a watcher, and on a TV.
import { scopasInPlay } from "../../book/notes.js";
import { gamesThatCount } from "../../book/questions.js";
import { gamesWon } from "../../scoring/evening.js";
import { dealerOf, isLevel, isOpen, resultOf } from "../../scoring/game.js";
import { unique } from "../../scoring/lists.js";
import { sayN } from "../../scoring/message.js";
import { totalsOf } from "./games.js";
import { letteringOf } from "./lettering.js";
import { scopasWord } from "./rounds.js";

const NEAR = { usually: 5, inALongGame: 10 }; // points from the target
const LONGEST_USUAL_TARGET = 31;

/**
 * The totals with a round's points that are not saved yet, and how they come about: "14 + 4".
 * @type {(before: number[], points: number[]) => { totals: number[], notes: string[] }}
 */
export const withUnsaved = (before, points) => ({
  totals: before.map((total, side) => total + points[side]),
  notes: before.map((total, side) => (points[side] ? `${total} + ${points[side]}` : "")),
});

/**
 * Within about a round of the target. Once the leaders are level beyond it, reaching it wins nothing.
 * @type {(app: App, game: Game, total: number) => string}
 */
function toGo({ speak }, game, total) {
  const { target } = game.rules;
  const left = target - total;
  const near = target > LONGEST_USUAL_TARGET ? NEAR.inALongGame : NEAR.usually;
  const isNear = total > 0 && left <= near && isOpen(game) && !isLevel(game);
  return isNear ? speak(sayN("%(num)s to go", "%(num)s to go", left)) : "";
}

/**
 * A side's games won this evening, if the number is true of each of its players.
 * @type {(app: App, ranking: ReturnType<typeof gamesWon>, team: Player[]) => Scope | false}
 */
function winsOf({ speak }, ranking, team) {
  const [won, ...others] = unique(team.map((one) => ranking.find(({ id }) => id === one.id)?.won));
  if (!won || others.length) return false;
  return {
    text: speak(sayN("%(num)s game won", "%(num)s games won", won)),
    label: speak(sayN("%(num)s game won this evening", "%(num)s games won this evening", won)),
  };
}

/**
 * @param {App} app
 * @param {Game} game
 * @param {number[]} [unsaved] points
 */
export function scoreboardOf(app, game, unsaved) {
  const { book, speak } = app;
  const saved = resultOf(game).totals;
  const figures = unsaved
    ? withUnsaved(saved, unsaved)
    : { totals: saved, notes: saved.map((total) => toGo(app, game, total)) };
  const ranking = gamesWon(gamesThatCount(book, book.evening(game.evening)));
  const { teams, widths } = letteringOf(app.device.room, game);
  const dealer = isOpen(game) ? game.players[dealerOf(game)] : undefined;
  const scopas = scopasInPlay(book, game);
  const totals = totalsOf(app, game, { ...figures, teams, dealer }).map((total, side) => {
    const word = speak(scopasWord(scopas[side]), game);
    return {
      ...total,
      wins: !total.note && winsOf(app, ranking, teams[side]),
      swept: scopas[side] ? `${scopas[side]} ${word}` : "",
    };
  });
  // Room for two digits from the start, so that nothing changes size at 10.
  const digits = Math.max(2, ...figures.totals.map((total) => `${total}`.length));
  return {
    totals,
    unsaved: !!unsaved,
    sides: game.sides,
    isPair: game.sides === 2,
    totalWidth: digits * app.device.room.digitWidth,
    ...widths,
  };
}
