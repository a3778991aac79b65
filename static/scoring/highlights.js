// What each side did in a game, and what of that is worth telling about an evening.
import { scopasIn } from "./entry.js";
import { countedRounds, resultOf, winnersOf } from "./game.js";
import { cached, sum } from "./lists.js";
import { partsOf } from "./parts.js";
import { eachTeamOnce, teamKey, teamsOf } from "./setup.js";

/** @typedef {"scopas" | "settebello" | "round" | "comeback"} Kind */
/** @typedef {{ kind: Kind, teams: Player[][], amount: number }} Highlight */
/**
 * One side in one part of a game. `rated` is what rates are made of: it leaves out rounds of just
 * the points.
 * @typedef {{ rounds: number, scopas: number, taken: string[] }} Rated
 * @typedef {Record<Kind, number> & { team: Player[], part: Game, rated: Rated }} Showing
 */

/** @type {Record<Kind, { adds: boolean, least: number }>} the least that is worth a word */
const FEATS = {
  scopas: { adds: true, least: 1 },
  settebello: { adds: true, least: 2 },
  round: { adds: false, least: 4 },
  comeback: { adds: false, least: 3 },
};

/** @type {(game: Game) => Showing[]} */
export const showingsIn = cached((game) =>
  partsOf(game).flatMap((part) =>
    teamsOf(part).map((team, side) => {
      const played = countedRounds(part);
      const told = played.filter(({ entry }) => !("points" in entry));
      const awards = told.flatMap((one) => one.awards).filter((award) => award.side === side);
      const taken = awards.map(({ point }) => point);
      /** @param {string} name */
      const pointsFor = (name) =>
        sum(awards.map(({ point, points }) => (point === name ? points : 0)));
      return {
        team,
        part,
        rated: { rounds: told.length, scopas: pointsFor("scopas"), taken },
        scopas: sum(played.map(({ entry }) => scopasIn(entry, side))),
        settebello: pointsFor("settebello"),
        round: Math.max(0, ...played.map(({ points }) => points[side])),
        comeback: resultOf(part).winner === side ? comeback(game, side) : 0,
      };
    }),
  ),
);

/**
 * A feat is a side's, so partners have it together. It is from finished games only, and one that
 * every side shares, or a small one, is left out.
 * @type {(games: Game[]) => Highlight[]}
 */
export function highlightsOf(games) {
  const showings = games.filter((game) => winnersOf(game).length).flatMap(showingsIn);
  const everyTeam = eachTeamOnce(showings.map(({ team }) => team));
  return /** @type {Kind[]} */ (Object.keys(FEATS)).flatMap((kind) => {
    const amounts = everyTeam.map((team) => {
      const own = showings
        .filter((one) => teamKey(one.team) === teamKey(team))
        .map((one) => one[kind]);
      return FEATS[kind].adds ? sum(own) : Math.max(...own);
    });
    const amount = Math.max(...amounts);
    const teams = everyTeam.filter((_, place) => amounts[place] === amount);
    return amount >= FEATS[kind].least && teams.length < everyTeam.length
      ? { kind, teams, amount }
      : [];
  });
}

/**
 * The furthest that the winner was behind after any round, in its earlier parts too.
 * @type {(game: Game, side: number) => number}
 */
function comeback(game, side) {
  const behind = [0];
  let place = side;
  for (const part of [...partsOf(game)].reverse()) {
    behind.push(...countedRounds(part).map(({ totals }) => Math.max(...totals) - totals[place]));
    place = part.earlier.at(-1)?.side_ids.indexOf(part.carried[place]) ?? -1;
    if (place < 0) break;
  }
  return Math.max(...behind);
}
