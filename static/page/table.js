// The table's entry: keeping in touch with the server, and turning events into a fresh screen.

import { takeOverRelease1 } from "../book/older/release1.js";
import { takeOverRelease2 } from "../book/older/release2.js";
import { Shelf } from "../book/shelf.js";
import { equal } from "../scoring/lists.js";
import { about, arrive, book, go, shelf, sync, ui } from "../screens/app.js";
import { measureScreen } from "../screens/heads.js";
import { hear } from "../screens/status.js";
import { draw, shown } from "./draw.js";
import { keepPage } from "./keep.js";
import { guardLinks } from "./links.js";
import { guardTaps } from "./taps.js";

let kept = "";
/** Have the browser keep the page. A new release, or another language, replaces this one. */
async function renew() {
  if (sync.server !== "here" || kept === sync.release) return;
  kept = sync.release;
  const stale = sync.release !== about.release;
  if (!(await keepPage(sync.release, stale))) kept = "";
  else if (stale && !(shelf.unsafe && book.hasUnsent)) location.reload();
}

let timer = 0;
/** Once a second while the page is visible; a hidden one asks nothing. */
async function tick() {
  clearTimeout(timer);
  if (document.hidden) return;
  timer = setTimeout(tick, 1000);
  await sync.run();
  renew();
}

function wake() {
  shelf.rereadAll();
  draw(true);
}

/** A plain page hands over with its screen in the fragment. */
function takeFragment() {
  const [name, id, round] = location.hash.slice(1).split("/");
  const route =
    name === "evening" ? { screen: name, evening: id } : { screen: name, game: id, round };
  go(name ? route : ui.route, true);
  ui.needed = name === "away";
}

takeOverRelease2(book, new Shelf(() => localStorage, `table:${about.book}:`));
const release1 = new Shelf(() => localStorage, "round:");
book.onEdit = () => requestAnimationFrame(() => setTimeout(() => sync.run(), 30)); // once it shows
sync.onNews = (arrival) => {
  if (arrival) hear(arrival);
  if (arrival) takeOverRelease1(book, release1, about.book);
  draw(true);
};
addEventListener("redraw", () => draw());
addEventListener("resize", () => [measureScreen(), draw(true)]);
addEventListener("input", () => draw());
addEventListener("storage", ({ key }) => {
  if (key) shelf.rereadKey(key);
  else shelf.rereadAll();
  draw(true);
});
addEventListener("popstate", ({ state }) => {
  if (location.hash) takeFragment();
  else if (equal(state, ui.route))
    history.back(); // a screen that came back to this one
  else arrive(state ?? { screen: "home" });
  draw();
});
for (const event of ["pageshow", "visibilitychange", "online"]) {
  addEventListener(event, () => [wake(), tick()]);
}
addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  const name = target.closest("a")?.dataset.table;
  if (name) event.preventDefault();
  if (name) go({ screen: name });
  ui.needed &&= !!target.closest("a, [lang].line");
  if (target.closest("a, button")) ui.heard = undefined;
  ui.local.counter = !!target.closest(".counter");
  if (target.closest("a, button")) draw();
  if (shown().round || shown().board) navigator.wakeLock?.request().catch(() => {}); // only after a tap
});
addEventListener("submit", (event) => event.preventDefault());
addEventListener("keydown", (event) => {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  const onControl =
    key === "Enter" && !ui.local.typing && /** @type {Element} */ (target).matches("a, button");
  if (key === "Escape") ui.question = undefined;
  else if (ctrlKey || metaKey || altKey || onControl || ui.question || !shown().keyboard) return;
  else if (/^(\d|Enter|Backspace)$/.test(key)) shown().keyboard?.(key);
  else return;
  event.preventDefault();
  draw();
});
addEventListener("beforeunload", (event) => {
  if (shelf.unsafe && book.hasUnsent) event.preventDefault();
});
measureScreen();
guardTaps();
guardLinks(
  async () => sync.server !== "away" && (await sync.run().then(() => sync.server === "here")),
  () => [Object.assign(ui, { needed: true }), draw()],
);
takeFragment();
tick();
draw();
