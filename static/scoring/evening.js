// Who won an evening.
import { resultOf, winnersOf } from "./game.js";
import { fold } from "./names.js";

/**
 * The record of everyone who finished a game, most wins first.
 * @param {Game[]} games
 */
export function gamesWon(games) {
  /** @type {Map<string, Player & { won: number, played: number, points: number }>} */
  const found = new Map();
  for (const game of games.filter((one) => winnersOf(one).length)) {
    for (const [seat, player] of game.players.entries()) {
      const record = found.get(fold(player.name)) ?? { ...player, won: 0, played: 0, points: 0 };
      record.won += +winnersOf(game).includes(player);
      record.played += 1;
      record.points += resultOf(game).totals[seat % game.sides];
      found.set(fold(player.name), record);
    }
  }
  return [...found.values()].sort((one, other) => other.won - one.won);
}
