// More: what else can be done to the game or the evening, and the way to the other pages.
import { tableOf } from "../book/table.js";
import { dateAt } from "../scoring/calendar.js";
import { isOpen } from "../scoring/game.js";
import { say, sayN } from "../scoring/message.js";
import { saveBackup } from "./backup.js";
import { askToForget, otherScorebooks } from "./scorebooks.js";
import { deckChoices } from "./shared/cards.js";
import { longDate, timeOf } from "./shared/dates.js";

/** @type {(app: App) => View} */
export function menuScreen(app) {
  const { book, speak } = app;
  const game = app.game ?? tableOf(book);
  const scope = {
    gameLines: game && gameLines(app, game),
    onlyAway: app.sync.server === "away" && !book.hasUnsent && !app.storage.unsafe,
    changeDate: dateLine(app),
    unsent: book.hasUnsent && speak(unsentNote(app)),
    backup: { last: speak(lastBackup(app)), do: () => saveBackup(app) },
    seat: () => app.go({ screen: "seating" }),
    board: () => app.go({ screen: "board", table: game?.id }),
    help: () => app.go({ screen: "help", game: game?.id }),
    others: otherScorebooks(app),
    forget: () => askToForget(app),
    decks: deckChoices(app),
    languages: languagesOf(app),
  };
  return { name: "menu", title: speak(say("More")), tab: "more", inner: true, scope };
}

/** @type {(app: App, game: Game) => Scope} */
function gameLines(app, game) {
  /** @param {string} screen */
  const opens = (screen) => () => app.replace({ screen, game: game.id });
  return { change: opens("change"), end: isOpen(game) && opens("end") };
}

/**
 * For the evening that the menu was opened from, or else the latest.
 * @param {App} app
 */
function dateLine(app) {
  const { book, route, game } = app;
  const evening = book.evening(route.evening ?? game?.evening) ?? book.latest;
  if (!evening) return undefined;
  const change = () => app.replace({ screen: "date", evening: evening.id });
  return { date: longDate(app, evening.date), do: change };
}

/** @param {App} app */
function lastBackup(app) {
  const at = app.storage.get("backed-up");
  if (!at) return say("None has been saved on this phone");
  return say("Last saved: %(date)s, %(time)s", {
    date: longDate(app, dateAt(at)),
    time: timeOf(app, at),
  });
}

/** @param {App} app */
function unsentNote({ book }) {
  const games = book.unsentGames.length;
  if (!games) return say("Some changes are only on this phone");
  return sayN(
    "%(num)s game has play that is only on this phone",
    "%(num)s games have play that is only on this phone",
    games,
  );
}

/** @param {App} app */
const languagesOf = (app) =>
  Object.entries(app.about.languages).map(([code, text]) => ({
    text,
    code,
    do() {
      const away = say("Another language needs the computer, which is away.");
      if (app.sync.server !== "here") return app.device.tell(app.speak(away));
      app.storage.put("deck", app.deck); // the cards on the table stay the same
      app.sync.language = code;
      app.sync.run();
    },
  }));
