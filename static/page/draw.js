// Drawing the screen that is up, and putting the focus and the scroll where the next thing is.
import { book, notice, sync, ui } from "../screens/app.js";
import { disputes } from "../screens/conflict.js";
import { gridFits } from "../screens/heads.js";
import { follow, screenNow } from "../screens/routes.js";
import { clockQuestion, statusOf } from "../screens/status.js";
import { bind } from "./bind.js";
import { shield } from "./taps.js";

const template = /** @type {HTMLTemplateElement} */ (document.querySelector("template"));
const root = /** @type {HTMLElement} */ (template.content.children[0]);
const update = bind(root);
document.body.append(root);
const voiceOver = /** @type {HTMLElement} */ (document.getElementById("spoken"));

/** @type {import("../screens/routes.js").Screen} */
let showing = { title: "", waiting: true };
export const shown = () => showing;
let [place, meaning] = ["", ""];

/** @param {boolean} [unasked] the change does not come from a tap on this phone */
export function draw(unasked = false) {
  const before = showing;
  follow(before, unasked);
  const toSettle = disputes().at(0);
  ui.later &&= !!toSettle || book.unsettled.length > 0;
  const busy = ["menu", "change", "board"].includes(ui.route.screen);
  showing = toSettle && !ui.later && !busy ? toSettle() : screenNow();
  const stacked = !gridFits(book.games.get(ui.route.game ?? "")?.sides ?? 2);
  update({
    ...showing,
    ...statusOf(!!toSettle && !showing.conflict, !!showing.settle),
    stacked,
    spacious: !stacked,
    notice: !showing.round && !showing.conflict && notice(),
    question: questionNow(),
    inert: ui.question || book.clock.doubt ? "" : undefined,
    tabs: showing.tab && { [`at-${showing.tab}`]: "page" },
  });
  /** @type {HTMLElement | null} */
  const docked = root.querySelector(".page > .actions");
  root.style.setProperty("--actions", `${docked?.offsetHeight ?? 0}px`);
  document.title = [showing.title, "Scorekeeper"].filter(Boolean).join(" · ");
  if (before.spoken !== showing.spoken) voiceOver.textContent = showing.spoken ?? "";
  sync.showing = showing.sheet || showing.over ? (ui.route.game ?? "") : "";

  const [oldPlace, oldMeaning] = [place, meaning];
  const { triumph } = Object(showing.evening);
  place = JSON.stringify([
    ui.route,
    Object.keys(showing),
    !!ui.question,
    !!book.clock.doubt,
    triumph,
  ]);
  meaning = JSON.stringify([place, showing.title, Object(showing.conflict).options]);
  if (unasked && meaning !== oldMeaning && !before.waiting) shield();
  if (place !== oldPlace) {
    scrollTo(0, 0);
    /** @type {HTMLElement | null} */
    const heading = root.querySelector("#question") ?? root.querySelector("h1");
    heading?.focus({ preventScroll: true });
  }
  if (!unasked || place !== oldPlace) requestAnimationFrame(() => bringIntoView(stacked));
  const box = document.getElementById(ui.local.focus);
  box?.closest("details")?.setAttribute("open", "");
  box?.focus();
  ui.local.focus = undefined;
}

function questionNow() {
  if (book.clock.doubt) return clockQuestion();
  const close = () => Object.assign(ui, { question: undefined });
  if (!ui.question?.holds()) close();
  const options = ui.question?.options.map(({ act, main, label }) => ({
    quiet: !main,
    label,
    do: () => [close(), act()],
  }));
  return ui.question && { text: ui.question.text, options, cancel: close };
}

/** @param {boolean} stacked */
function bringIntoView(stacked) {
  if (!showing.round || ui.local.counter) return;
  const [rows, active] = [".rows", stacked ? ".pad, .preview" : ".cell.active"].map((q) =>
    root.querySelector(q),
  );
  if (stacked)
    scrollTo(0, 0); // the totals too, if there is room
  else if (!rows || rows.scrollHeight <= rows.clientHeight) return;
  active?.scrollIntoView({ block: "nearest" });
  // The pad never asks about extras, so they at least come into view before Save.
  if (!active && rows && ui.local.answered && !ui.route.round) rows.scrollTop = rows.scrollHeight;
}
