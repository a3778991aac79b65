// Who won an evening.
import { resultOf, winnersOf } from "./game.js";

/** @typedef {Player & { won: number, played: number, points: number }} Tally */

/**
 * The tally of everyone who finished a game, most wins first.
 * @param {Game[]} games
 */
export function gamesWon(games) {
  /** @type {Map<string, Tally>} */
  const tallies = new Map();
  for (const game of games.filter((one) => winnersOf(one).length)) {
    for (const [seat, player] of game.players.entries()) {
      const tally = tallies.get(player.id) ?? { ...player, won: 0, played: 0, points: 0 };
      if (winnersOf(game).includes(player)) tally.won += 1;
      tally.played += 1;
      tally.points += resultOf(game).totals[seat % game.sides];
      tallies.set(player.id, tally);
    }
  }
  return [...tallies.values()].sort((one, other) => other.won - one.won);
}

/** @param {Tally[]} ranking most wins first */
export const leadersOf = (ranking) => ranking.filter(({ won }) => won === ranking[0].won);

/**
 * The leaders are level with each other. Partners who won together are not: they win.
 * @param {Game[]} games
 */
export function isShared(games) {
  const leaders = leadersOf(gamesWon(games));
  const wonTogether = games.some((game) =>
    leaders.every(({ id }) => winnersOf(game).some((winner) => winner.id === id)),
  );
  return leaders.length > 1 && !wonTogether;
}
