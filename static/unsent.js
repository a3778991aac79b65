// What the scorebook lacks: counted for the note on screen, and as an export file to import.
import { resultOf } from "./scoring/game.js";
import { unique, without } from "./scoring/lists.js";
import { say, sayN } from "./scoring/message.js";

/** @import { Store } from "./store.js" */

/** @param {Store} store */
export function unsentNote({ log, unsent, games }) {
  const rounds = unique(log.flatMap(({ round, game }) => (round ? [game + round] : []))).length;
  const begun = unsent.filter((id) => !games.get(id)?.stamp).length;
  if (rounds) return sayN("%(num)s round to send", "%(num)s rounds to send", rounds);
  if (begun) return sayN("%(num)s game to send", "%(num)s games to send", begun);
  return log.length ? say("Changes to send") : "";
}

/** Each game that has unsent play, whole, as docs/data.md describes. @param {Store} store */
export function unsentExport(store) {
  const time = (/** @type {{ at: number }} */ { at }) => new Date(at).toISOString();
  const evenings = [...store.evenings.values()].flatMap((evening) => {
    const waiting = store.gamesOf(evening.id).filter(({ id }) => store.unsent.includes(id));
    const games = waiting.map((game) => ({
      ...without(/** @type {Scope} */ (game), ["number", "evening", "at", "age", "stamp"]),
      played: time(game),
      players: game.players.map(({ name }) => name),
      rounds: resultOf(game).rounds.map(({ entry }) => entry),
    }));
    const { id, date, ended } = evening;
    return games.length ? [{ id, date, played: time(evening), ended, games }] : [];
  });
  // Whichever computer takes it has sent a phone this page, and so reads version 2.
  return JSON.stringify({ format: "scorekeeper", version: 2, unsent: true, evenings });
}
