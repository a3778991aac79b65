// More: what else can be done to the game or the evening, and the way to the other pages.
import { tableOf } from "../book/table.js";
import { isOpen } from "../scoring/game.js";
import { say, sayN } from "../scoring/message.js";
import { deckChoices } from "./parts/cards.js";
import { longDate } from "./parts/dates.js";
import { saveFile } from "./tips.js";

/** @type {(app: App) => View} */
export function menuScreen(app) {
  const { book, speak } = app;
  const game = app.game ?? tableOf(book);
  const scope = {
    gameLines: game && gameLines(app, game),
    onlyAway: app.sync.server === "away" && !book.hasUnsent,
    changeDate: dateLine(app),
    evenings: () => app.go({ screen: "evenings" }),
    unsent: book.hasUnsent && { text: speak(unsentNote(app)), do: () => saveFile(app) },
    seat: () => app.go({ screen: "seating" }),
    board: () => app.go({ screen: "board" }),
    help: () => app.go({ screen: "help", game: game?.id }),
    decks: deckChoices(app),
    languages: languagesOf(app),
    languageNeedsComputer: app.state.menu.neededComputer && app.sync.server !== "here",
  };
  return { name: "menu", title: speak(say("More")), tab: "more", inner: true, scope };
}

/** @type {(app: App, game: Game) => Scope} */
function gameLines(app, game) {
  /** @param {string} screen */
  const opens = (screen) => () => app.replace({ screen, game: game.id });
  return { sheet: opens("sheet"), change: opens("change"), end: isOpen(game) && opens("end") };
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
      app.shelf.put("deck", app.deck); // the cards on the table stay the same
      if (app.sync.server === "here") app.sync.language = code;
      app.sync.run();
      app.setState("menu", { neededComputer: true });
    },
  }));
