// Two things worth saying at a quiet moment: how to keep the page, and to save a backup.
import { DAY } from "../scoring/calendar.js";
import { putOffBackup, saveBackup } from "./backup.js";

const DAYS_TO_A_BACKUP = 3;

/**
 * Note since when play has been unsent.
 * @param {App} app
 */
export function timeTips({ book, storage }) {
  if (book.hasUnsent && !storage.get("unfiled-since"))
    storage.put("unfiled-since", book.clock.now());
  if (!book.hasUnsent && storage.get("unfiled-since")) storage.drop("unfiled-since");
}

/**
 * It stands on the evening's page, with the computer on, until it is dismissed.
 * @type {(app: App) => Scope | false}
 */
export function keepingTip({ storage, sync, device }) {
  const isDue = sync.server === "here" && !device.isOnHomeScreen && !storage.get("keeping-tip");
  return isDue && { dismiss: () => storage.put("keeping-tip", "shown") };
}

/**
 * A browser may drop its storage, so unsent play should also be in a backup: once its evening is
 * over, and again whenever it has waited for days.
 * @type {(app: App, evening?: Evening) => Scope | false}
 */
export function backupTip(app, evening) {
  const { book, storage, sync } = app;
  const since = storage.get("unfiled-since");
  const hasWaited = !!since && book.clock.now() - since >= DAYS_TO_A_BACKUP * DAY;
  const isUnsent =
    sync.server !== "here" && book.gamesIn(evening).some(({ id }) => book.isUnsent(id));
  const endedUnsent =
    !!evening &&
    book.isOver(evening) &&
    isUnsent &&
    (storage.get("backup-offered") ?? 0) < evening.played;
  return (
    (hasWaited || endedUnsent) && { save: () => saveBackup(app), dismiss: () => putOffBackup(app) }
  );
}
