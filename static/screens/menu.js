// More: what else can be done to the game or the evening, and the way to the other pages.
import { unsentFile } from "../book/parcel.js";
import { dateAt } from "../scoring/calendar.js";
import { isOpen } from "../scoring/game.js";
import { say } from "../scoring/message.js";
import { ownGame } from "./following.js";
import { deckChoices } from "./parts/cards.js";
import { unsentNote } from "./status.js";

/** @type {(app: App) => View} */
export function menuScreen(app) {
  const { book, speak } = app;
  const game = app.game ?? ownGame(book);
  const scope = {
    gameLines: game && gameLines(app, game),
    unsent: book.hasUnsent && { text: speak(unsentNote(app)), do: () => saveUnsent(app) },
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

/** @param {App} app */
export function saveUnsent({ book, device }) {
  const name = `scorebook-unsent-${dateAt(book.clock.now())}.json`;
  device.shareFile(new File([unsentFile(book)], name, { type: "application/json" }));
}

/** @param {App} app */
const languagesOf = (app) =>
  Object.entries(app.about.languages).map(([code, text]) => ({
    text,
    code,
    do() {
      if (app.sync.server === "here") app.sync.language = code;
      app.sync.run();
      app.setState("menu", { neededComputer: true });
    },
  }));
