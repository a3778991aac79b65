// Saving a backup. Only the whole book is one.
import { saveAsFile } from "../book/file.js";
import { say, sayN } from "../scoring/message.js";

/** @param {App} app */
export function putOffBackup({ book, storage }) {
  storage.put("unfiled-since", book.clock.now());
  storage.put("backup-offered", book.latest?.played ?? 0);
}

/** @param {App} app */
export async function saveBackup(app) {
  const { book } = app;
  const mayLackSome = !book.isWhole || app.storage.unsafe;
  if (mayLackSome && !(await fetchTheRest(app))) return;
  if (!book.isWhole) return offerWhatThereIs(app);
  await saveFile(app);
}

/**
 * From the database, or else from the computer. Resolves to whether the player has waited for it.
 * @param {App} app
 */
async function fetchTheRest(app) {
  const { book, sync } = app;
  app.ask({ text: app.speak(say("Fetching the rest of the scorebook…")), answers: [] });
  const { question } = app;
  await book.store.catchUp();
  if (!book.isWhole) await sync.run();
  if (app.question !== question) return false;
  app.ask(undefined);
  return true;
}

/** @param {App} app */
function offerWhatThereIs(app) {
  const { book, speak } = app;
  const games = book.store.all("game").length;
  const has = sayN(
    "It has %(num)s game. The others are on the computer, or in storage that it cannot read.",
    "It has %(num)s games. The others are on the computer, or in storage that it cannot read.",
    games,
  );
  const keeps = say("A file of what it has keeps any unsent play, but is not a backup.");
  const hasAny = games > 0 || book.leftovers.isWaiting;
  const save = () => saveFile(app);
  app.ask({
    text: speak(say("This phone does not have the whole scorebook.")),
    detail: (hasAny ? [has, keeps] : [has]).map((line) => speak(line)).join("\n"),
    answers: hasAny ? [{ label: speak(say("Save what it has as a file")), act: save }] : [],
    stillHolds: () => !book.isWhole,
  });
}

/** @param {App} app */
async function saveFile(app) {
  if (await saveAsFile(app.book, app.device.handOver, app.about.demo)) putOffBackup(app);
}
