// What the table says of this phone's other scorebooks, and forgetting this one.
import { say } from "../scoring/message.js";
import { saveBackup } from "./backup.js";
import { namesInBrief } from "./voice.js";

/**
 * For More. Unlike the front page's list, these work with the computer away.
 * @param {App} app
 */
export const otherScorebooks = ({ device, speak }) =>
  device.otherScorebooks.flatMap(({ link, players }) => {
    if (!link) return [];
    async function open() {
      if (link && (await device.openScorebook(link))) return;
      device.tell(speak(say("Its link no longer works. Scan the new one to rejoin.")));
    }
    return { text: namesInBrief(players) || speak(say("No players yet")), do: open };
  });

/**
 * As when a fresh computer has taken the old one's address. It is said between games.
 * @param {App} app
 */
export function isUnsentElsewhere({ device, route, sync }) {
  const isQuiet = ["seating", "evening", "menu"].includes(route.screen);
  return isQuiet && sync.server === "here" && device.otherScorebooks.some((one) => one.hasOnlyCopy);
}

/**
 * It asks even if all has been sent, since the link may be on no other phone.
 * @param {App} app
 */
export function askToForget(app) {
  const { book, speak } = app;
  const { hasOnlyCopy } = book;
  const warning = hasOnlyCopy
    ? say("Some play is only on this phone, and would be lost. Save a backup first.")
    : say("To come back, you will need its link. If that no longer works, save a backup first.");
  const save = () => saveBackup(app);
  const backUp = { label: speak(say("Save a backup")), act: save, main: hasOnlyCopy };
  const deleteThem = { label: speak(say("Delete them")), act: () => forget(app) };
  app.ask({
    text: speak(say("Delete this scorebook's games and link from this phone?")),
    detail: speak(warning),
    answers: [backUp, deleteThem],
    stillHolds: () => book.hasOnlyCopy === hasOnlyCopy,
  });
}

/** @param {App} app */
async function forget(app) {
  app.ask({ text: app.speak(say("Deleting the games…")), answers: [] });
  if (await app.book.forget(app.device.endStay)) {
    app.ask(undefined);
    return app.device.leave();
  }
  app.ask({
    text: app.speak(say("This phone's storage has failed, so the games are not deleted.")),
    detail: app.speak(say("Try again, or clear this site's data in the browser's settings.")),
    answers: [],
  });
}
