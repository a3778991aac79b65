// The question after a restore: what the scorebook has lost, and whether to put it back.
import { lossesOf, putBack } from "../book/losses.js";
import { unique } from "../scoring/lists.js";
import { say, sayN } from "../scoring/message.js";
import { shortDate } from "./shared/dates.js";
import { isolated } from "./voice.js";

/** @type {(app: App) => Question | undefined} */
export function lossQuestion(app) {
  const { book, sync, speak } = app;
  const { games, evenings, players } = lossesOf(book);
  const dates = evenings.map(({ date }) => shortDate(app, date));
  const names = unique(players.map(({ name }) => isolated(name)));
  const what = [
    sayN("%(num)s game", "%(num)s games", games.length),
    sayN("%(num)s evening", "%(num)s evenings", dates.length),
    sayN("%(num)s player", "%(num)s players", names.length),
  ].filter(({ number }) => number);
  if (!what.length) return undefined;

  const details = [say("An older backup may have been restored on the computer.")];
  if (dates.length) details.push(say("Evenings dated, ended or reopened: %(dates)s.", { dates }));
  if (names.length) details.push(say("Players renamed, merged or hidden: %(names)s.", { names }));
  if (book.store.databaseState === "unreadable") {
    details.push(
      say("This phone may have more that it cannot read just now. Your answer is for those too."),
    );
  }
  const sendBack = () => {
    putBack(book);
    sync.run();
  };
  return {
    text: speak(say("The scorebook has lost play that is on this phone.")),
    detail: details.map((line) => speak(line)).join("\n\n"),
    answers: [
      { label: speak(say("Put back %(what)s", { what })), act: sendBack, main: true },
      { label: speak(say("Leave them out")), act: () => sync.leaveOut() },
    ],
  };
}
