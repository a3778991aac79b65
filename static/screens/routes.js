// Which screen a route stands for. Nothing here changes anything.
import { draftOf } from "../book/draft.js";
import { hasPencil } from "../book/notes.js";
import { pairWithRemoved } from "../book/questions.js";
import { isOpen } from "../scoring/game.js";
import { currentNumbers, roundIn } from "../scoring/round.js";
import { canWeave } from "../scoring/weave.js";
import { boardScreen } from "./evening/board.js";
import { dateScreen } from "./evening/date.js";
import { eveningScreen } from "./evening/evening.js";
import { homeGame } from "./following.js";
import { bothScreen } from "./game/both.js";
import { endScreen } from "./game/end.js";
import { resultScreen } from "./game/result.js";
import { sheetScreen } from "./game/score_sheet.js";
import { twoSheetsScreen } from "./game/two_sheets.js";
import { watchScreen } from "./game/watch.js";
import { helpScreen } from "./help.js";
import { menuScreen } from "./menu.js";
import { countRecords } from "./records/count.js";
import { eveningsScreen, removedScreen } from "./records/evenings.js";
import { gamesScreen, playerScreen } from "./records/player.js";
import { standingsScreen } from "./records/standings.js";
import { roundScreen } from "./round/screen.js";
import { otherScorebooks } from "./scorebooks.js";
import { changeScreen } from "./seating/change.js";
import { holdFirstPlan, newGameScreen } from "./seating/new_game.js";
import { keepPlayersInPlace } from "./seating/players.js";

/**
 * Every screen, by the key that a route names. Keys are in phones' addresses, so they never change.
 * @type {Record<string, ScreenKind>}
 */
export const SCREENS = {
  seating: { view: newGameScreen, prepare: [keepPlayersInPlace, holdFirstPlan] },
  game: { viewOfGame: playScreen, needsPencil: true },
  round: { viewOfGame: correctionScreen, needsPencil: true },
  change: { viewOfGame: changeScreen, needsPencil: true, prepare: [keepPlayersInPlace] },
  end: { viewOfGame: endScreen, needsPencil: true },
  sheet: { viewOfGame: sheetScreen }, // the score sheet
  sheets: { viewOfGame: twoSheetsScreen }, // which of two versions is right?
  both: { viewOfGame: bothScreen }, // one version is made from the rounds of both
  evening: { view: eveningScreen },
  date: { view: dateScreen },
  board: { view: boardScreen },
  standings: { view: standingsScreen, prepare: [countRecords] },
  evenings: { view: eveningsScreen, prepare: [countRecords] },
  removed: { view: removedScreen, prepare: [countRecords] },
  player: { view: playerScreen, prepare: [countRecords], above: "standings" },
  games: { view: gamesScreen, prepare: [countRecords] },
  menu: { view: menuScreen, above: "play" },
  help: { view: helpScreen },
};

/**
 * Call `fallbackFor` first: this takes it that the route's screen and game exist.
 * @type {(app: App) => View}
 */
export function screenOf(app) {
  if (isWaiting(app)) {
    const forgotten = app.book.isForgotten && { others: otherScorebooks(app) };
    return { name: "waiting", title: "", scope: { forgotten } };
  }
  const screen = SCREENS[app.route.screen];
  if ("view" in screen) return screen.view(app);
  const game = /** @type {Game} */ (app.game);
  const onlyWatches = screen.needsPencil && !hasPencil(app.book, game);
  return onlyWatches ? watchScreen(app, game) : screen.viewOfGame(app, game);
}

/**
 * Where to go instead, if the route names no screen (as "home" and "play" do not), or what it
 * would show has gone.
 * @type {(app: App) => Route | undefined}
 */
export function fallbackFor(app) {
  const { book, route, game } = app;
  if (isWaiting(app)) return undefined;
  if (route.evening && !book.evening(route.evening)) return { screen: "evening" };
  if (route.screen === "date" && !route.evening) return { screen: "evening" };
  if (!Object.hasOwn(SCREENS, route.screen)) return homeRoute(app);
  if ("view" in SCREENS[route.screen]) return undefined;
  const upgraded = !game && book.game(book.leftovers.became[route.game ?? ""]);
  if (upgraded) return { ...route, game: upgraded.id }; // the old page named one of its parts
  if (!game) return { screen: "seating" }; // and not home, which may be other people's game
  const played = book.yieldedTo(game);
  if (played) return { screen: "game", game: played.id };
  const pair = book.pairOf(game);
  const weaves = () => (pair ? canWeave(pair) : pairWithRemoved(book, game)?.[0] === game);
  if (route.screen === "both" && !weaves()) return { ...route, screen: "sheets" };
  if (route.screen === "sheets" && !pair) return { screen: "game", game: game.id };
  if (route.screen === "end" && !isOpen(game)) return { screen: "game", game: game.id };
  const isThere = currentNumbers(roundIn(game, route.round ?? ""));
  if (route.screen === "round" && !isThere) return { screen: "sheet", game: game.id };
  return undefined;
}

/** @type {(app: App) => Route} */
function homeRoute({ book, route, sync }) {
  const game = homeGame(book);
  if (game) return { screen: "game", game: game.id };
  const mayHearOfOne = route.screen === "home" && !sync.hasTried;
  return mayHearOfOne ? { screen: "seating", opened: true } : { screen: "seating" };
}

/**
 * The database or the computer has yet to reply, and may have what the route needs.
 * @param {App} app
 */
function isWaiting({ book, route, sync }) {
  if (book.isForgotten) return true; // for the front page
  if (route.screen === "menu") return false;
  if (book.leftovers.isWaiting && !sync.hasTried) return true;
  const isNew = !book.storage.get("roster") && !book.hasUnsent;
  if (isNew && (sync.server === "unknown" || !book.store.isLoaded)) return true;
  const id = route.game ?? route.evening;
  if (!id || book.game(id) || book.evening(id)) return false;
  const mayReply = sync.server === "unknown" || sync.isServed;
  return !book.store.isLoaded || (mayReply && !sync.isCaughtUp);
}

/** @type {(app: App, game: Game) => View} */
function playScreen(app, game) {
  return isOpen(game)
    ? roundScreen(app, game, draftOf(app.storage, game))
    : resultScreen(app, game);
}

/** @type {(app: App, game: Game) => View} */
function correctionScreen(app, game) {
  return roundScreen(app, game, draftOf(app.storage, game, app.route.round));
}
