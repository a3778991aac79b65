// One more game between the leaders, for an evening that is level.
import { canReopen, reopenEvening } from "../../book/evenings.js";
import { startGame } from "../../book/games.js";
import { gamesWon, isShared, leadersOf } from "../../scoring/evening.js";
import { rematch, winnersOf } from "../../scoring/game.js";
import { eachTeamOnce, inBoth, SEATS, samePeople } from "../../scoring/setup.js";
import { openTonight, showNewGame } from "../following.js";
import { isUndecided } from "../shared/recap.js";

/**
 * The action that starts it, if the evening is level, can go on, and has no leader in a game.
 * @type {(app: App, evening?: Evening) => (() => void) | undefined}
 */
export function deciderFor(app, evening) {
  const { book } = app;
  if (!evening || (evening !== book.tonight && !canReopen(book, evening))) return undefined;
  const games = book.gamesIn(evening);
  const players = leadersOf(gamesWon(games)).map(({ id, name }) => ({ id, name }));
  const alone = { players, sides: players.length };
  const last = games.findLast((game) => winnersOf(game).length);
  if (!last || !isShared(games) || players.length > SEATS) return undefined;
  if (isUndecided(book, evening) || openTonight(book).some((game) => inBoth(game, alone))) {
    return undefined;
  }
  // If all of the last game's players are level, they keep their teams.
  const setup = samePeople(last, alone)
    ? rematch(last)
    : { ...rematch(last), ...seatingOf(players, games) };
  return () => {
    if (book.isOver(evening)) reopenEvening(book, evening);
    showNewGame(app, startGame(book, setup));
  };
}

/**
 * Leaders who had their last wins in teams of one size play in those. Otherwise each plays alone.
 * @type {(leaders: Player[], games: Game[]) => Seating & Pick<Setup, "dealer" | "start">}
 */
function seatingOf(leaders, games) {
  const winners = games.map(winnersOf);
  const lastWins = leaders.map(
    ({ id }) => winners.findLast((team) => team.some((one) => one.id === id)) ?? [],
  );
  const teams = eachTeamOnce(lastWins);
  const inTeams = teams[0].flatMap((_, place) => teams.flatMap((team) => team[place] ?? []));
  const areTeams =
    teams.length > 1 && teams.every((team) => team.length * teams.length === leaders.length);
  const [players, sides] = areTeams ? [inTeams, teams.length] : [leaders, leaders.length];
  return { players, sides, dealer: 0, start: Array(sides).fill(0) };
}
