// What is worth telling about an evening.
import { gamesWon } from "./evening.js";
import { countedRounds, resultOf, winnersOf } from "./game.js";
import { sum } from "./lists.js";
import { partsOf } from "./parts.js";

/** @typedef {"scopas" | "settebello" | "round" | "comeback"} Kind */
/** @typedef {{ kind: Kind, players: Player[], amount: number }} Highlight */

/**
 * What a side has done in one game, how several games add up, and the least that is worth a word.
 * @type {Record<Kind, { inGame: (game: Game, side: number) => number, adds: boolean, least: number }>}
 */
const FEATS = {
  scopas: { inGame: (game, side) => pointsFor(game, side, "scopas"), adds: true, least: 1 },
  settebello: { inGame: (game, side) => pointsFor(game, side, "settebello"), adds: true, least: 2 },
  round: { inGame: bestRound, adds: false, least: 4 },
  comeback: { inGame: comeback, adds: false, least: 3 },
};

/**
 * From finished games only. A feat that everyone shares, or a small one, is left out.
 * @type {(games: Game[]) => Highlight[]}
 */
export function highlightsOf(games) {
  const counting = games.filter((game) => winnersOf(game).length).flatMap(partsOf);
  const seated = [...counting.flatMap(({ players }) => players), ...gamesWon(games)];
  const everyone = [...new Map(seated.map((player) => [player.id, player])).values()];
  return Object.entries(FEATS).flatMap(([kind, { inGame, adds, least }]) => {
    const amounts = everyone.map(({ id }) => {
      const own = counting.map((game) => {
        const seat = game.players.findIndex((player) => player.id === id);
        return seat < 0 ? 0 : inGame(game, seat % game.sides);
      });
      return adds ? sum(own) : Math.max(...own);
    });
    const amount = Math.max(...amounts);
    const players = everyone.filter((_, place) => amounts[place] === amount);
    const isWorthTelling = amount >= least && players.length < everyone.length;
    return isWorthTelling ? [{ kind: /** @type {Kind} */ (kind), players, amount }] : [];
  });
}

/** @type {(game: Game, side: number, point: string) => number} */
function pointsFor(game, side, point) {
  const awards = countedRounds(game).flatMap((played) => played.awards);
  const own = awards.filter((award) => award.side === side && award.point === point);
  return sum(own.map(({ points }) => points));
}

/** @type {(game: Game, side: number) => number} */
function bestRound(game, side) {
  return Math.max(0, ...countedRounds(game).map(({ points }) => points[side]));
}

/**
 * The furthest that the winner was behind after any round, in its earlier parts too.
 * @type {(game: Game, side: number) => number}
 */
function comeback(game, side) {
  if (resultOf(game).winner !== side) return 0;
  const behind = [0];
  let place = side;
  for (const part of [...partsOf(game)].reverse()) {
    behind.push(...countedRounds(part).map(({ totals }) => Math.max(...totals) - totals[place]));
    place = part.earlier.at(-1)?.side_ids.indexOf(part.carried[place]) ?? -1;
    if (place < 0) break;
  }
  return Math.max(...behind);
}
