// Two things worth saying at a quiet moment: how to keep the page, and to save a backup.
import { phoneFile } from "../book/parcel.js";
import { DAY, dateAt } from "../scoring/calendar.js";
import { winnersOf } from "../scoring/game.js";
import { say } from "../scoring/message.js";

const DAYS_TO_A_BACKUP = 3;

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
