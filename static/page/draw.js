// Drawing a view, and putting the focus and the scroll where the next thing is.
import { bind } from "./bind.js";
import { measureScoreboards } from "./room.js";
import { keepTypingInView, markMoreRows } from "./scrolling.js";
import { shield } from "./taps.js";

/** @typedef {ReturnType<typeof import("../screens/view.js").viewOf>} WholeView */

const template = /** @type {HTMLTemplateElement} */ (document.querySelector("template"));
const root = /** @type {HTMLElement} */ (template.content.children[0]);
const update = bind(root);
document.body.append(root);

/** @param {string} query */
const find = (query) => /** @type {HTMLElement | null} */ (document.querySelector(query));

/** What was drawn last. */
let drawn = { place: "", meaning: "", inView: "", spoken: "", waiting: true };

/**
 * @param {WholeView} view
 * @param {Route} route
 * @param {boolean} unasked the change does not come from a tap on this phone
 */
export function draw({ screen, scope }, route, unasked) {
  update(scope);
  measureScoreboards();
  root.style.setProperty("--actions", `${find(".page > .actions")?.offsetHeight ?? 0}px`);
  document.title = [screen.title, "Scorekeeper"].filter(Boolean).join(" · ");

  const { name, title, spoken = "", inView = "" } = screen;
  const place = JSON.stringify([route, name, screen.scope.triumph, !!scope.question]);
  const meaning = JSON.stringify([
    place,
    title,
    screen.scope.sheets,
    screen.scope.bothCounts,
    scope.twoSheets,
    !!scope.newerGame,
  ]);
  if (unasked) keepTypingInView();
  if (spoken !== drawn.spoken) find("#spoken")?.replaceChildren(spoken);
  if (unasked && meaning !== drawn.meaning && !drawn.waiting) shield();
  if (place !== drawn.place) startAtTheTop();
  if (inView && (inView !== drawn.inView || place !== drawn.place)) {
    requestAnimationFrame(() => bringNextStepIntoView(!!scope.stacked));
  }
  drawn = { place, meaning, inView, spoken, waiting: name === "waiting" };
}

function startAtTheTop() {
  scrollTo(0, 0);
  (find("#question") ?? find("h1"))?.focus({ preventScroll: true });
}

/** @param {boolean} stacked */
function bringNextStepIntoView(stacked) {
  if (stacked) {
    scrollTo(0, 0); // the totals too, if there is room
    find(".asking")?.scrollIntoView({ block: "nearest" });
    return;
  }
  const rows = find(".rows");
  if (!rows || rows.scrollHeight <= rows.clientHeight) return markMoreRows();
  find(".cell.active")?.scrollIntoView({ block: "nearest" });
  // The pad never asks about extras, so they at least come into view before Save.
  if (find(".preview") && find(".cover, .tool.wide")) rows.scrollTop = rows.scrollHeight;
  markMoreRows();
}

/** @param {string} id */
export function focusOn(id) {
  const box = document.getElementById(id);
  box?.closest("details")?.setAttribute("open", "");
  box?.focus();
}
