// What stands around every screen: warnings, the pill, an offer to join, a notice and a question.
import { overtakersOf } from "../book/draft.js";
import { takeComputersTime } from "../book/evenings.js";
import { dateAt } from "../scoring/calendar.js";
import { say } from "../scoring/message.js";
import { gameToOffer, goOnTo, nextGame } from "./following.js";
import { fullDate } from "./parts/dates.js";
import { scoreLine, whichGame } from "./parts/games.js";
import { briefly } from "./parts/heads.js";

/** @type {(app: App, screen: View) => Scope} */
export const statusOf = (app, screen) => ({
  away: app.sync.server === "away",
  warnings: warningsOf(app).map((warning) => app.speak(warning)),
  refusals: refusalsOf(app),
  pill: somethingToSettle(app, screen) ?? connectionPill(app, screen),
  newerGame: newerGameOffer(app, screen),
});

/** @param {App} app */
export function noticeOf({ notice, book }) {
  if (!notice) return undefined;
  const text = (book.isUnsent(notice.game) && notice.whileUnsent) || notice.text;
  return { text, undo: notice.undo };
}

/** @param {App} app */
export function questionOf(app) {
  const question = app.book.clock.doubt ? clockQuestion(app) : app.question;
  if (!question) return undefined;
  const close = () => app.ask(undefined);
  const answers = question.answers.map(({ label, act, main }) => ({
    label,
    quiet: !main,
    do() {
      close();
      act();
    },
  }));
  const cancel = { text: app.speak(answers.length ? say("Cancel") : say("Close")), do: close };
  const { text, detail } = question;
  return { text, detail, answers, cancel: question === app.question && cancel };
}

/** @type {(app: App) => Question} */
function clockQuestion(app) {
  const { book, sync, speak } = app;
  const now = book.clock.now();
  const computers = { date: fullDate(app, dateAt(now + book.clock.doubt)) };
  const phones = { date: fullDate(app, dateAt(now)) };
  const trustComputer = () => {
    takeComputersTime(book);
    sync.run();
  };
  const trustPhone = () => {
    book.clock.trustPhone();
    sync.run();
  };
  return {
    text: speak(say("This phone and the computer disagree. What is today's date?")),
    answers: [
      { label: speak(say("%(date)s, as on the computer", computers)), act: trustComputer },
      { label: speak(say("%(date)s, as on this phone", phones)), act: trustPhone },
    ],
  };
}

/** @param {App} app */
function warningsOf({ shelf, sync, syncNews }) {
  /** @type {Value[]} */
  const warnings = [];
  if (shelf.unsafe) {
    warnings.push(
      say("This phone's storage is full or blocked. Keep this page open until all is sent."),
    );
  }
  if (sync.server === "gone") {
    warnings.push(
      say(
        "This link has been replaced. Scan the new one to rejoin; unsent play waits on this phone.",
      ),
    );
  }
  if (sync.trouble) warnings.push(sync.trouble);
  if (syncNews) warnings.push(syncNews);
  return warnings;
}

/** @param {App} app */
const refusalsOf = (app) =>
  app.sync.refused.map(({ id, reason }) => {
    const what = whichGame(app, id);
    const isGame = app.book.games.has(id);
    return {
      text: app.speak(say("%(what)s is only on this phone. %(reason)s", { what, reason })),
      do: () => app.go(isGame ? { screen: "sheet", game: id } : { screen: "evening", evening: id }),
    };
  });

/** @type {(app: App, screen: View) => Scope | undefined} */
function somethingToSettle(app, screen) {
  const route = routeToSettle(app);
  if (!route || screen.name === "settle" || screen.name === "overtaken") return undefined;
  return {
    text: app.speak(say("Something to settle")),
    urgent: true,
    brief: false,
    do() {
      app.putOffDeciding(false);
      app.go(route);
    },
  };
}

/** @type {(app: App) => Route | undefined} */
function routeToSettle({ book }) {
  for (const { game, draft } of book.drafts) {
    if (!overtakersOf(game, draft).length) continue;
    if (draft.correcting) return { screen: "round", game: game.id, round: draft.correcting };
    return { screen: "game", game: game.id };
  }
  const unsettled = book.unsettled.at(-1);
  return unsettled && { screen: "settle", game: unsettled.id };
}

/** @type {(app: App, screen: View) => Scope | undefined} */
function connectionPill(app, screen) {
  const { book, shelf, sync } = app;
  const away = sync.server === "away";
  const isOutOfPlace = screen.tab === "evening" || app.route.screen === "round";
  if (isOutOfPlace || (!away && !book.hasUnsent)) return undefined;
  const unsent = shelf.unsafe ? say("Not sent yet") : say("Saved on this phone");
  return {
    text: app.speak(book.hasUnsent ? unsent : say("No connection")),
    urgent: false,
    brief: !away,
    do: () => app.go({ ...app.route, screen: "menu" }),
  };
}

/** @type {(app: App, screen: View) => Scope | undefined} */
function newerGameOffer(app, screen) {
  const { game, book } = app;
  const newer = game && gameToOffer(book, game);
  if (!game || !newer) return undefined;
  const hasItsOwnButton = screen.name === "result" && newer === nextGame(book, game);
  if (hasItsOwnButton) return undefined;
  const score = scoreLine(app, briefly(newer));
  return {
    text: app.speak(say("A new game has begun: %(score)s", { score })),
    do: () => goOnTo(app, game, newer),
  };
}
