// Two things worth saying at a quiet moment: how to keep the page, and to save a backup.
import { phoneFile } from "../book/parcel.js";
import { DAY, dateAt } from "../scoring/calendar.js";
import { say } from "../scoring/message.js";

const DAYS_TO_A_BACKUP = 3;

/**
 * Note since when play has been unsent.
 * @param {App} app
 */
export function timeTips({ book, shelf }) {
  if (book.hasUnsent && !shelf.get("unfiled-since")) shelf.put("unfiled-since", book.clock.now());
  if (!book.hasUnsent && shelf.get("unfiled-since")) shelf.drop("unfiled-since");
}

/**
 * It stands on the evening's page, with the computer on, until it is dismissed.
 * @type {(app: App) => Scope | false}
 */
export function keepingTip({ shelf, sync, device }) {
  const isDue = sync.server === "here" && !device.isOnHomeScreen && !shelf.get("keeping-tip");
  return isDue && { dismiss: () => shelf.put("keeping-tip", "shown") };
}

/**
 * A browser may drop its storage, so unsent play should also be in a backup: once its evening is
 * over, and again whenever it has waited for days.
 * @type {(app: App, evening?: Evening) => Scope | false}
 */
export function backupTip(app, evening) {
  const { book, shelf, sync } = app;
  const since = shelf.get("unfiled-since");
  const hasWaited = !!since && book.clock.now() - since >= DAYS_TO_A_BACKUP * DAY;
  const isUnsent =
    sync.server !== "here" && book.gamesIn(evening).some(({ id }) => book.isUnsent(id));
  const endedUnsent =
    !!evening &&
    book.isOver(evening) &&
    isUnsent &&
    (shelf.get("backup-offered") ?? 0) < evening.played;
  return (
    (hasWaited || endedUnsent) && { save: () => saveBackup(app), dismiss: () => putOffBackup(app) }
  );
}

/** @param {App} app */
function putOffBackup({ book, shelf }) {
  shelf.put("unfiled-since", book.clock.now());
  shelf.put("backup-offered", book.latest?.played ?? 0);
}

/**
 * Nothing says whether copied text was pasted anywhere, so only a file counts as a backup.
 * @param {App} app
 */
export async function saveBackup(app) {
  const { book, device, speak } = app;
  if (!book.store.isLoaded) await book.store.load();
  const text = phoneFile(book);
  const name = `scorebook-${dateAt(book.clock.now())}.json`;
  if (!device.canSaveFiles) {
    const detail = say(
      "Paste it into a note or an email. On the computer, save it as a text file and import that.",
    );
    const copy = {
      label: speak(say("Copy it as text")),
      act: () => device.shareText(text),
      main: true,
    };
    app.ask({
      text: speak(say("From the home screen, this phone cannot save a file.")),
      detail: speak(detail),
      answers: [copy],
    });
  } else if (await device.shareFile(new File([text], name, { type: "application/json" }))) {
    app.shelf.put("backed-up", book.clock.now());
    putOffBackup(app);
  }
}
