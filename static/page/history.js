// The route in the browser's history, so that Back works and a reload comes back to its screen.
import { equal } from "../scoring/lists.js";

/** @type {Device["showRoute"]} */
export function showRoute(route, how) {
  if (how === "push") history.pushState(route, "", location.pathname);
  else history.replaceState(route, "", location.pathname);
}

/**
 * Other pages name a screen in the fragment, as in "#sheet/<game>".
 * @returns {Route | undefined}
 */
function routeInFragment() {
  const [screen, id, round] = location.hash.slice(1).split("/");
  if (!screen) return undefined;
  return screen === "evening" ? { screen, evening: id } : { screen, game: id, round };
}

/** @param {App} app */
export function followHistory(app) {
  app.replace(routeInFragment() ?? history.state ?? app.route);
  addEventListener("popstate", ({ state }) => {
    const named = routeInFragment();
    if (named) app.replace(named);
    else if (equal(state, app.route))
      history.back(); // a screen that came back to this one
    else app.arrive(state ?? { screen: "home" });
  });
  addEventListener("click", (event) => {
    const screen = /** @type {Element} */ (event.target).closest("a")?.dataset.table;
    if (!screen) return;
    event.preventDefault();
    // The menu is about whatever it was opened from.
    app.go(screen === "menu" ? { ...app.route, screen } : { screen });
  });
}
