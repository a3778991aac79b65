// Copying an evening from paper, one final score after another.
import { winnersOf } from "../../scoring/game.js";
import { choicesOf } from "../../scoring/presets.js";
import { everyRound } from "../../scoring/round.js";

/**
 * Nothing of it was entered but its final score.
 * @param {Game} game
 */
export const isFromPaper = (game) =>
  winnersOf(game).length > 0 && game.called === null && !everyRound(game).length;

/**
 * The date of the last game that this phone seated, if that was a final score from another day.
 * @type {(app: App) => string | undefined}
 */
export const dayBeingCopied = ({ storage }) => storage.get("copying");

/** @type {(app: App, day?: string) => void} */
export const noteCopying = ({ storage }, day) =>
  day ? storage.put("copying", day) : storage.drop("copying");

/**
 * Open the seating form at the final score of that game's rematch, with the date of its evening.
 * @type {(app: App, game: Game, rematch: Setup) => void}
 */
export function copyNext(app, game, { players, sides, rules }) {
  const { book } = app;
  const evening = book.evening(game.evening);
  /** @type {Plan} */
  const plan = {
    seats: players.map((player) => ({ player })),
    choices: choicesOf(app.about.rulebook, rules),
    chosen: {},
    lastGame: { players: players.length, sides },
    date: evening === book.tonight ? undefined : evening?.date,
  };
  app.storage.put("plan/new", plan);
  if (app.route.screen === "evening") app.go({ screen: "seating" });
  else app.replace({ screen: "seating" });
  app.setState("seating", { isCopying: true });
  app.device.focus("start-0");
}
