// More: what else can be done to the game or the evening, and the way to the other pages.
import { isOpen } from "../scoring/game.js";
import { say, sayN } from "../scoring/message.js";
import { ownGame } from "./following.js";
import { deckChoices } from "./parts/cards.js";
import { longDate } from "./parts/dates.js";
import { saveUnsent } from "./tips.js";

/** @type {(app: App) => View} */
export function menuScreen(app) {
  const { book, speak } = app;
  const game = app.game ?? ownGame(book);
  const scope = {
    gameLines: game && gameLines(app, game),
    onlyAway: app.sync.server === "away" && !book.hasUnsent,
    changeDate: dateLine(app),
    evenings: () => app.go({ screen: "evenings" }),
    unsent: book.hasUnsent && { text: speak(unsentNote(app)), do: () => saveUnsent(app) },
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
  const evening = book.evenings.get(route.evening ?? game?.evening ?? "") ?? book.latest;
  if (!evening) return undefined;
  const change = () => app.replace({ screen: "date", evening: evening.id });
  return { date: longDate(app, evening.date), do: change };
}

/** @param {App} app */
function unsentNote({ book }) {
  const rounds = book.unsentGames.flatMap(({ game, edited }) =>
    game.rounds.filter(({ id }) => edited.includes(id)),
  );
  if (!rounds.length) return say("Some changes are only on this phone");
  return sayN(
    "%(num)s round is only on this phone",
    "%(num)s rounds are only on this phone",
    rounds.length,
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
