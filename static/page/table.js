// The table's entry: it puts the book, the screens and the browser together.
import { callServer } from "../book/call.js";
import { Sync } from "../book/sync.js";
import { App } from "../screens/app.js";
import { hear } from "../screens/news.js";
import { tidyUp } from "../screens/tidy_up.js";
import { viewOf } from "../screens/view.js";
import { stayAwake } from "./awake.js";
import { endStay, enterBy, ONCE_FORGOTTEN } from "./door.js";
import { draw, focusOn } from "./draw.js";
import { handOver, isIphonesIcon } from "./files.js";
import { followHistory, goBack, renewAddress, showRoute } from "./history.js";
import { dropKeptPage } from "./kept.js";
import { guardLinks, tell } from "./links.js";
import { picture } from "./picture.js";
import { keepInTouch } from "./polling.js";
import { measureRoom, whenTextSizeChanges } from "./room.js";
import { bookCalled, dropTraces, listScorebooks, openScorebook } from "./scorebooks.js";
import { guardScrolling } from "./scrolling.js";
import { shareText } from "./share.js";
import { guardTaps } from "./taps.js";

/** @type {About} */
const about = JSON.parse(document.getElementById("about")?.textContent ?? "");
const book = bookCalled(about.book, about.demo);
const { storage, store } = book;
const sync = new Sync(book, new URL("sync", location.href).href);
const link = new URL(".", location.href).pathname;

/** @type {{ unasked: boolean, focus?: string } | undefined} the redraw that is on its way */
let pending;
/** @type {View | undefined} */
let shown;
let soon = 0;

/** However often an action asks, the screen is drawn once, as soon as the action is over. */
function requestRedraw() {
  if (!pending) queueMicrotask(redraw);
  pending ??= { unasked: false };
  return pending;
}

function redraw() {
  const { unasked, focus } = pending ?? {};
  try {
    tidyUp(app);
  } finally {
    pending = undefined;
  }
  const view = viewOf(app);
  draw(view, app.route, !!unasked);
  shown = view.screen;
  stayAwake(!!shown.staysAwake);
  if (focus) focusOn(focus);
}

function redrawUnasked() {
  requestRedraw().unasked = true;
}

/** @type {App} */
const app = new App(about, sync, {
  room: measureRoom(),
  isOnHomeScreen: isIphonesIcon || matchMedia("(display-mode: standalone)").matches,
  redraw: requestRedraw,
  redrawSoon() {
    clearTimeout(soon);
    soon = setTimeout(requestRedraw);
  },
  tell,
  focus(id) {
    requestRedraw().focus = id;
  },
  showRoute,
  back: () => goBack(app),
  endStay: () => endStay(about.book),
  leave: () => dropTraces(about.book, [link]).then(toTheFrontPage),
  otherScorebooks: [], // until the page is shown
  openScorebook,
  shareText,
  handOver,
  picture,
});

// Before any listener that would store the scorebook again.
if (!about.demo) enterBy(about.book, link, standDown);

sync.onChange = () => {
  redrawUnasked();
  renewAddress();
};

sync.onNews = (take) => {
  redrawUnasked();
  hear(app, take);
};

addEventListener("storage", ({ key }) => {
  if (key) storage.rereadKey(key);
  else storage.rereadAll();
  store.takeFromStorage();
  redrawUnasked();
});

function fitTheRoom() {
  app.device.room = measureRoom();
  redrawUnasked();
}

addEventListener("resize", fitTheRoom);
whenTextSizeChanges(fitTheRoom);
for (const event of ["pageshow", "visibilitychange"]) {
  addEventListener(event, () => {
    storage.rereadAll();
    store.takeFromStorage();
    if (!about.demo) app.device.otherScorebooks = listScorebooks(about.book);
    fitTheRoom();
  });
}

/** The front page needs the computer. Without it, this page stays and says what has happened. */
async function toTheFrontPage() {
  if (await callServer(sync.url, {})) location.replace(ONCE_FORGOTTEN);
  else history.replaceState(null, "", ONCE_FORGOTTEN);
}

/** Another page has forgotten the scorebook. Nobody was asked here, so this one deletes no play. */
function standDown() {
  if (book.isForgotten) return;
  store.close();
  redrawUnasked();
  dropKeptPage(link).then(toTheFrontPage); // Back may just have fetched it again
}

setInterval(() => document.hidden || store.mend(), 5000);
for (const event of ["visibilitychange", "focus"]) {
  addEventListener(event, () => document.hidden || store.catchUp());
}

addEventListener("keydown", (event) => {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  if (key === "Escape") app.ask(undefined);
  if (ctrlKey || metaKey || altKey || app.question || !shown?.keyboard) return;
  const onControl = /** @type {Element} */ (target).matches("a, button");
  const pressesControl = key === "Enter" && onControl && !app.stateOf("round").typing;
  if (pressesControl || !/^(\d|Enter|Backspace)$/.test(key)) return;
  event.preventDefault();
  shown.keyboard(key);
});

// A win leaves the scoreboard after a while.
setInterval(() => shown?.name === "board" && redrawUnasked(), 20_000);

addEventListener("click", () => stayAwake(!!shown?.staysAwake));
addEventListener("submit", (event) => event.preventDefault());

addEventListener("beforeunload", (event) => {
  if (store.isAtRisk && !book.isForgotten) event.preventDefault();
});

if (location.hash === "#away") tell(); // from worker.js
guardTaps();
guardScrolling();
followHistory(app);
guardLinks(sync.url);
keepInTouch(app, link);
requestAnimationFrame(() => setTimeout(() => store.load())); // after the first screen
