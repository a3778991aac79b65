// One more game between the leaders, for an evening that has ended level.
import { reopenEvening } from "../../book/evenings.js";
import { startGame } from "../../book/games.js";
import { gamesWon, isShared, leadersOf } from "../../scoring/evening.js";
import { rematch, winnersOf } from "../../scoring/game.js";
import { SEATS, samePeople } from "../../scoring/setup.js";
import { showNewGame } from "../following.js";

/**
 * The action that starts it, if the evening is level.
 * @type {(app: App, evening: Evening) => (() => void) | undefined}
 */
export function deciderFor(app, evening) {
  const { book } = app;
  const games = book.gamesIn(evening);
  const players = leadersOf(gamesWon(games)).map(({ id, name }) => ({ id, name }));
  const last = games.findLast((game) => winnersOf(game).length);
  if (!last || !isShared(games) || players.length > SEATS) return undefined;
  const alone = { players, sides: players.length, dealer: 0, start: players.map(() => 0) };
  // If all of the last game's players are level, they keep their teams.
  const setup = samePeople(last, alone) ? rematch(last) : { ...rematch(last), ...alone };
  return () => {
    reopenEvening(book, evening);
    showNewGame(app, startGame(book, setup));
  };
}
