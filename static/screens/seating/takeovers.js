// Who takes whose place when a game is changed. That holds for the whole game, since it is mostly a
// name that was mistyped, unless the players choose "Only from the next round".
import { resultOf } from "../../scoring/game.js";
import { sayN } from "../../scoring/message.js";
import { sidesFrom, teamsOf } from "../../scoring/setup.js";
import { isolated } from "../voice.js";

/** @import { SeatingForm } from "./form.js" */
/** @typedef {{ was: Player, now: Player }} Takeover */

/** @type {(players: Player[], others: Player[]) => Player[]} */
const onlyIn = (players, others) =>
  players.filter(({ id }) => !others.some((one) => one.id === id));

/**
 * At a table of the same shape, each newcomer to a side replaces somebody. Where players also come
 * or go, only a name that is typed over another does.
 * @type {(form: SeatingForm, game: Game, players?: Player[]) => Takeover[]} `players` are the form's
 */
export function takeoversIn(form, game, players = form.players) {
  const gone = onlyIn(game.players, players);
  const come = onlyIn(players, game.players);
  if (form.sides !== game.sides || players.length !== game.players.length) {
    return form.taken.flatMap(({ seat }, place) => {
      const was = gone.find(({ id }) => id === (seat.replaces ?? seat.player?.id));
      return was && come.includes(players[place]) ? { was, now: players[place] } : [];
    });
  }
  const seating = { players, sides: form.sides };
  const sources = sidesFrom(seating, game);
  return teamsOf(seating).flatMap((team, side) => {
    const left = teamsOf(game)[sources[side]].filter((one) => gone.includes(one));
    const newcomers = team.filter((one) => come.includes(one)).slice(0, left.length);
    return newcomers.map((now, place) => ({ was: left[place], now }));
  });
}

/**
 * Whose points each newcomer takes over.
 * @type {(app: App, game: Game, takeovers: Takeover[]) => string[]}
 */
export function takeoverNotes(app, game, takeovers) {
  const { totals } = resultOf(game);
  if (!totals.some(Boolean)) return [];
  return teamsOf(game).flatMap((team, side) => {
    const own = takeovers.filter(({ was }) => team.includes(was));
    const come = own.map(({ now }) => isolated(now.name));
    const gone = own.map(({ was }) => isolated(was.name));
    const line = sayN(
      "%(come)s takes over from %(gone)s, on %(points)s.",
      "%(come)s take over from %(gone)s, on %(points)s.",
      own.length,
      { come, gone, points: totals[side] },
    );
    return own.length ? [app.speak(line)] : [];
  });
}
