// Two things worth saying at a quiet moment: how to keep the page, and to save a file.
import { phoneFile } from "../book/parcel.js";
import { DAY, dateAt } from "../scoring/calendar.js";
import { winnersOf } from "../scoring/game.js";

const DAYS_TO_A_FILE = 3;

/**
 * Note when each tip falls due.
 * @param {App} app
 */
export function timeTips({ book, shelf, sync, device, route, game }) {
  if (book.hasUnsent && !shelf.get("unfiled-since")) shelf.put("unfiled-since", book.clock.now());
  if (!book.hasUnsent && shelf.get("unfiled-since")) shelf.drop("unfiled-since");
  const onAWin = route.screen === "game" && game && winnersOf(game).length > 0;
  const canBeKept = sync.server === "here" && !device.isOnHomeScreen;
  if (onAWin && canBeKept && !shelf.get("keeping-tip")) shelf.put("keeping-tip", game.id);
}

/**
 * It is shown once, under the first win that this phone sees with the computer on.
 * @type {(app: App, game: Game) => Scope | false}
 */
export const keepingTip = ({ shelf }, game) =>
  shelf.get("keeping-tip") === game.id && { dismiss: () => shelf.put("keeping-tip", "shown") };

/**
 * A browser may drop its storage, so play that has waited for days should also be in a file.
 * @type {(app: App) => Scope | false}
 */
export function fileTip(app) {
  const since = app.shelf.get("unfiled-since");
  const isDue = !!since && app.book.clock.now() - since >= DAYS_TO_A_FILE * DAY;
  return isDue && { save: () => saveFile(app), dismiss: () => putOffFileTip(app) };
}

/** @param {App} app */
function putOffFileTip({ book, shelf }) {
  shelf.put("unfiled-since", book.clock.now());
}

/** @param {App} app */
export function saveFile(app) {
  const name = `scorebook-phone-${dateAt(app.book.clock.now())}.json`;
  app.device.shareFile(new File([phoneFile(app.book)], name, { type: "application/json" }));
  putOffFileTip(app);
}
