// The route in the browser's history, so that Back works and a reload comes back to its screen.
import { equal } from "../scoring/lists.js";
import { SCREENS } from "../screens/routes.js";

const UNNAMED = "at-"; // begins a fragment that names no screen

/**
 * WebKit, and Android's home-screen icon, take opening the address that a tab already shows for a
 * reload, and on plain HTTP a reload needs the computer. So the tab never keeps an address that
 * could have been bookmarked: its fragment is new with each screen, whenever the player looks away
 * or back, and when the computer comes or goes.
 */
const freshAddress = () => `${location.pathname}#${UNNAMED}${Date.now().toString(36)}`;

export function renewAddress() {
  history.replaceState(history.state, "", freshAddress());
}

/** @type {Device["showRoute"]} */
export function showRoute(route, how) {
  const depth = history.state?.depth ?? 0;
  if (how === "push") history.pushState({ ...route, depth: depth + 1 }, "", freshAddress());
  else history.replaceState({ ...route, depth }, "", freshAddress());
}

/** @returns {Route | undefined} */
function routeInHistory() {
  if (!history.state) return undefined;
  const { depth, ...route } = history.state;
  return route;
}

/**
 * Other pages name a screen in the fragment, as in "#sheet/<game>".
 * @returns {Route | undefined}
 */
function routeInFragment() {
  const [screen, id, round] = location.hash.slice(1).split("/");
  if (!screen || screen.startsWith(UNNAMED)) return undefined;
  if (screen === "evening") return { screen, evening: id };
  if (screen === "player") return { screen, who: id };
  return { screen, game: id, round };
}

/**
 * To the screen or the page that this one was opened from or, if there is none, to the game.
 * @param {App} app
 */
export function goBack(app) {
  const above = SCREENS[app.route.screen]?.above;
  const cameFromAPage = !!document.referrer && history.length > 1;
  if (history.state?.depth || (cameFromAPage && !above)) history.back();
  else app.replace({ screen: above ?? "play" });
}

/** @param {App} app */
export function followHistory(app) {
  app.replace(routeInFragment() ?? routeInHistory() ?? app.route);
  addEventListener("popstate", () => {
    const route = routeInHistory();
    // A screen has come back to the one before it, so there is one more step to go.
    if (history.state?.depth && equal(route, app.route)) history.back();
    else app.replace(routeInFragment() ?? route ?? { screen: "home" });
  });
  for (const event of ["blur", "focus", "visibilitychange"]) addEventListener(event, renewAddress);
  addEventListener("click", (event) => {
    const screen = /** @type {Element} */ (event.target).closest("a")?.dataset.table;
    if (!screen) return;
    event.preventDefault();
    // The menu is about whatever it was opened from.
    app.go(screen === "menu" ? { ...app.route, screen } : { screen });
  });
}
