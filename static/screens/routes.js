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
import { eveningsScreen, removedScreen } from "./records/evenings.js";
import { gamesScreen, playerScreen } from "./records/player.js";
import { standingsScreen } from "./records/standings.js";
import { roundScreen } from "./round/screen.js";
import { changeScreen } from "./seating/change.js";
import { newGameScreen } from "./seating/new_game.js";

/** @type {Record<string, (app: App) => View>} */
export const RECORD_SCREENS = {
  standings: standingsScreen,
  evenings: eveningsScreen,
  removed: removedScreen,
  player: playerScreen,
  games: gamesScreen,
};

/** @type {Record<string, (app: App) => View>} */
const SCREENS = {
  ...RECORD_SCREENS,
  menu: menuScreen,
  seating: newGameScreen,
  board: boardScreen,
  evening: eveningScreen,
  date: dateScreen,
  help: helpScreen,
};

/** @type {Record<string, (app: App, game: Game) => View>} */
const GAME_SCREENS = {
  game: playScreen,
  round: (app, game) => roundScreen(app, game, draftOf(app.storage, game, app.route.round)),
  sheet: sheetScreen,
  sheets: twoSheetsScreen,
  both: bothScreen,
  change: changeScreen,
  end: endScreen,
};

const NEED_THE_PENCIL = ["game", "round", "change", "end"];

/**
 * The route must have its meaning: see `fallbackFor`.
 * @type {(app: App) => View}
 */
export function screenOf(app) {
  const { game, route } = app;
  if (isWaiting(app)) return { name: "waiting", title: "", scope: {} };
  if (game && NEED_THE_PENCIL.includes(route.screen) && !hasPencil(app.book, game)) {
    return watchScreen(app, game);
  }
  if (game && route.screen in GAME_SCREENS) return GAME_SCREENS[route.screen](app, game);
  return SCREENS[route.screen](app);
}

/**
 * Where a route leads that is only a signpost, or that has lost its meaning.
 * @type {(app: App) => Route | undefined}
 */
export function fallbackFor(app) {
  const { book, route, game } = app;
  if (isWaiting(app)) return undefined;
  if (route.evening && !book.evening(route.evening)) return { screen: "evening" };
  if (route.screen === "date" && !route.evening) return { screen: "evening" };
  if (Object.hasOwn(SCREENS, route.screen)) return undefined;
  if (!Object.hasOwn(GAME_SCREENS, route.screen)) return homeRoute(app);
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
 * The database or the scorebook has yet to reply, and may have what the route needs.
 * @param {App} app
 */
function isWaiting({ book, route, sync }) {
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
