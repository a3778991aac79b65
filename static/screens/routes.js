// Which screen a route stands for. Nothing here changes anything.
import { isUnsettled } from "../book/book.js";
import { draftOf, hasAnswers, overtakersOf } from "../book/draft.js";
import { isOpen } from "../scoring/game.js";
import { roundIn, standing } from "../scoring/round.js";
import { boardScreen } from "./evening/board.js";
import { dateScreen } from "./evening/date.js";
import { eveningScreen } from "./evening/evening.js";
import { eveningsScreen } from "./evening/evenings.js";
import { homeRoute, playRoute } from "./following.js";
import { endScreen } from "./game/end.js";
import { resultScreen } from "./game/result.js";
import { sheetScreen } from "./game/score_sheet.js";
import { settleScreen } from "./game/settle.js";
import { helpScreen } from "./help.js";
import { menuScreen } from "./menu.js";
import { overtakenScreen } from "./round/overtaken.js";
import { roundScreen } from "./round/screen.js";
import { changeScreen } from "./seating/change.js";
import { newGameScreen } from "./seating/new_game.js";

/** @type {Record<string, (app: App) => View>} */
const SCREENS = {
  menu: menuScreen,
  seating: newGameScreen,
  board: boardScreen,
  evening: eveningScreen,
  evenings: eveningsScreen,
  date: dateScreen,
  help: helpScreen,
};

/** @type {Record<string, (app: App, game: Game) => View>} */
const GAME_SCREENS = {
  game: playScreen,
  round: correctionScreen,
  sheet: sheetScreen,
  settle: settleScreen,
  change: changeScreen,
  end: endScreen,
};

/**
 * The route must have its meaning: see `fallbackFor`.
 * @type {(app: App) => View}
 */
export function screenOf(app) {
  const { game, route } = app;
  if (isWaiting(app)) return { name: "waiting", title: "", scope: {} };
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
  if (route.screen === "play") return playRoute(book);
  if (route.evening && !book.evenings.has(route.evening)) return { screen: "evening" };
  if (route.screen === "date" && !route.evening) return { screen: "evening" };
  if (Object.hasOwn(SCREENS, route.screen)) return undefined;
  if (!Object.hasOwn(GAME_SCREENS, route.screen)) return homeRoute(book);
  if (!game) return { screen: "seating" }; // and not home, which may be other people's game
  if (route.screen === "settle" && !isUnsettled(game)) return { screen: "game", game: game.id };
  if (route.screen === "end" && !isOpen(game)) return { screen: "game", game: game.id };
  if (route.screen === "round" && !canCorrect(app, game)) return { screen: "sheet", game: game.id };
  return undefined;
}

/**
 * The scorebook has yet to answer, and may have what the route names.
 * @param {App} app
 */
function isWaiting({ book, route, sync }) {
  if (route.screen === "menu") return false;
  if (!book.snapshot && !book.hasUnsent && sync.server === "unknown") return true;
  const id = route.game ?? route.evening;
  if (!id || book.games.has(id) || book.evenings.has(id)) return false;
  const mayAnswer = sync.server === "unknown" || sync.server === "here";
  return mayAnswer && book.visits.includes(id) && !book.snapshot?.wanted.includes(id);
}

/** @type {(app: App, game: Game) => boolean} */
function canCorrect({ shelf, route }, game) {
  const round = roundIn(game, route.round ?? "");
  if (!round) return false;
  return !!standing(round) || overtakersOf(game, draftOf(shelf, game, route.round)).length > 0;
}

/** @type {(app: App, game: Game) => View} */
function playScreen(app, game) {
  const draft = draftOf(app.shelf, game);
  if (!app.decideLater) {
    if (overtakersOf(game, draft).length) return overtakenScreen(app, game, draft);
    if (isUnsettled(game) && !hasAnswers(draft)) return settleScreen(app, game);
  }
  return isOpen(game) ? roundScreen(app, game, draft) : resultScreen(app, game);
}

/** @type {(app: App, game: Game) => View} */
function correctionScreen(app, game) {
  const draft = draftOf(app.shelf, game, app.route.round);
  if (overtakersOf(game, draft).length) return overtakenScreen(app, game, draft);
  return roundScreen(app, game, draft);
}
