// What stands around every screen: warnings, the pill, an offer to join, a notice and a question.
import { takeComputersTime } from "../book/evenings.js";
import { nextGame } from "../book/table.js";
import { dateAt } from "../scoring/calendar.js";
import { unique } from "../scoring/lists.js";
import { say } from "../scoring/message.js";
import { saveBackup } from "./backup.js";
import { decline, gameToOffer, join } from "./following.js";
import { lossQuestion } from "./loss.js";
import { INCOMPLETE, isCountIncomplete } from "./records/count.js";
import { askToForget, isUnsentElsewhere } from "./scorebooks.js";
import { fullDate } from "./shared/dates.js";
import { nameOf, scoreLine, whichGame } from "./shared/games.js";
import { briefly } from "./shared/heads.js";

/** @type {(app: App, screen: View) => Scope} */
export const statusOf = (app, screen) => ({
  away: app.sync.server === "away",
  warnings: warningsOf(app, screen).map((warning) => app.speak(warning)),
  refusals: refusalsOf(app),
  gone: app.sync.server === "gone" && {
    save: () => saveBackup(app),
    forget: () => askToForget(app),
  },
  unsentElsewhere: isUnsentElsewhere(app),
  twoSheets: bannersOf(app, screen),
  pill: connectionPill(app, screen),
  newerGame: newerGameOffer(app, screen),
});

/** @param {App} app */
export function noticeOf({ notice, book, speak }) {
  if (!notice) return undefined;
  const unsent = book.store.isAtRisk ? speak(say("Not sent yet")) : notice.whileUnsent;
  const text = notice.whileUnsent && book.isUnsent(notice.game) ? unsent : notice.text;
  return { text, undo: notice.undo };
}

/** @type {(app: App, screen: View) => Scope | undefined} */
export function questionOf(app, screen) {
  const question = clockQuestion(app) ?? app.question ?? lossQuestion(app) ?? screen.question;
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

/** @type {(app: App) => Question | undefined} */
function clockQuestion(app) {
  const { book, sync, speak } = app;
  if (!book.clock.doubt) return undefined;
  const now = book.clock.now();
  const computers = { date: fullDate(app, dateAt(now + book.clock.doubt)) };
  const phones = { date: fullDate(app, dateAt(now)) };
  const trustComputer = () => {
    takeComputersTime(book);
    listEarlierEvenings(app);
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
function listEarlierEvenings(app) {
  const { book } = app;
  const earlier = book.evenings.filter((one) => one.knew && one !== book.tonight);
  if (!earlier.length) return;
  app.ask({
    text: app.speak(say("These evenings keep their dates. Tap any that is wrong.")),
    answers: earlier.map(({ id, date }) => ({
      label: fullDate(app, date),
      act: () => app.go({ screen: "date", evening: id }),
    })),
  });
}

/** @type {(app: App, screen: View) => Value[]} */
function warningsOf(app, screen) {
  const { book, storage, sync } = app;
  const { leftovers, store } = book;
  /** @type {Value[]} */
  const warnings = [];
  if (storage.unsafe) {
    warnings.push(
      say("This phone's storage is full or blocked. Keep this page open until all is sent."),
    );
  } else if (store.writer.hasFailed || store.databaseState === "unreadable") {
    const failing = say("This phone's storage is full or failing.");
    const effect = say("Only recent games are kept on it.");
    const isCramped = screen.name === "round";
    warnings.push(isCramped ? failing : `${app.speak(failing)} ${app.speak(effect)}`);
  }
  if (mayLackGames(app, screen)) warnings.push(INCOMPLETE);
  if (leftovers.isWaiting && sync.hasTried) {
    warnings.push(say("Play from before the upgrade is kept, and needs the computer to be shown."));
  }
  if (leftovers.state === "refused") {
    const unread = say(
      "What an earlier Scorekeeper left on this phone could not be read. It is kept.",
    );
    warnings.push(`${app.speak(unread)} ${leftovers.refusal}`);
  }
  if (sync.trouble) warnings.push(sync.trouble);
  return warnings;
}

/**
 * The records need the whole book, and so does any evening but those at hand.
 * @type {(app: App, screen: View) => boolean}
 */
function mayLackGames(app, { name }) {
  const { book, route } = app;
  if (name === "records") return isCountIncomplete(app);
  const evening = name === "evening" && book.evening(route.evening);
  return !!evening && book.store.isLoaded && !book.isWhole && !book.recent.includes(evening);
}

/** @param {App} app */
const refusalsOf = (app) =>
  app.sync.refused.map(({ id, reason }) => {
    const what = whichGame(app, id);
    const isGame = app.book.game(id);
    return {
      text: app.speak(say("%(what)s is only on this phone. %(reason)s", { what, reason })),
      do: () => app.go(isGame ? { screen: "sheet", game: id } : { screen: "evening", evening: id }),
    };
  });

/**
 * A question stands on its game and on its evening. The seating and the standings have those of every evening.
 * @type {(app: App, screen: View) => Scope[]}
 */
function bannersOf(app, { name }) {
  const { book, game, route } = app;
  const evening = book.evening(route.evening) ?? book.latest ?? book.tonight;
  let games = game && !["sheets", "both"].includes(name) ? [game] : [];
  const isOverview = ["seating", "standings"].includes(route.screen);
  if (isOverview) games = [...book.forked, ...book.gamesIn(evening)];
  if (route.screen === "evening") games = book.everyGameIn(evening?.id);
  const asked = unique(games).filter((one) => {
    const other = book.pairOf(one)?.[1];
    return other && !games.slice(0, games.indexOf(one)).includes(other);
  });
  return asked.map((one) => {
    const what = isOverview ? whichGame(app, one.id) : nameOf(app, one);
    return {
      text: app.speak(
        game ? say("Two sheets for this game") : say("Two sheets: %(what)s", { what }),
      ),
      do: () => app.go({ screen: "sheets", game: one.id }),
    };
  });
}

/** @type {(app: App, screen: View) => Scope | undefined} */
function connectionPill(app, screen) {
  const { book, sync } = app;
  const away = sync.server === "away";
  const isOutOfPlace = screen.tab === "evening" || app.route.screen === "round";
  if (isOutOfPlace || (!away && !book.hasUnsent)) return undefined;
  const unsent = book.store.isAtRisk ? say("Not sent yet") : say("Saved on this phone");
  return {
    text: app.speak(book.hasUnsent ? unsent : say("No connection")),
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
    do: () => join(app, newer),
    dismiss: () => decline(book, newer),
  };
}
