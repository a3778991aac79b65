// A link to a page that needs the computer first asks whether it is there. If not, it says so
// beside the finger, and goes nowhere.
import { callServer } from "../book/call.js";
import { hitsShield, watchWish } from "./taps.js";

const PATIENCE = 1500; // milliseconds
const SHOWN_FOR = 6000;

const note = /** @type {HTMLElement} */ (document.getElementById("away"));
const USUAL = note.textContent;
let hiding = 0;
/** @type {MouseEvent | undefined} */
let lastTap;

/** Beside whatever was tapped last or, if that has gone, in the middle. */
export function tell(text = USUAL) {
  const link = /** @type {Element | undefined} */ (lastTap?.target)?.closest("a, button");
  note.textContent = text;
  note.hidden = false;
  const { top, bottom } = link?.isConnected
    ? link.getBoundingClientRect()
    : { top: innerHeight / 2, bottom: 0 };
  const above = top - note.offsetHeight - 6;
  note.style.top = `${above > 0 ? above : bottom + 6}px`;
  clearTimeout(hiding);
  hiding = setTimeout(hideNote, SHOWN_FOR);
}

function hideNote() {
  note.hidden = true;
}

/** @param {MouseEvent} event */
function guardedLink(event) {
  const link = /** @type {Element} */ (event.target).closest("a");
  const toAnotherTab = event.ctrlKey || event.metaKey || event.shiftKey;
  if (!link || toAnotherTab || event.defaultPrevented) return undefined;
  return link.origin === location.origin && !link.hash && !link.download ? link : undefined;
}

/**
 * @param {string} syncUrl
 * @param {(link: HTMLAnchorElement) => unknown} follow
 */
export function guardLinks(syncUrl, follow = (link) => location.assign(link.href)) {
  let leaving = false;
  /** @param {MouseEvent} event */
  function noteTap(event) {
    if (hitsShield(event)) return;
    // Whoever taps something else no longer wants the page that has yet to come.
    if (leaving) stop();
    leaving = false;
    lastTap = event;
    hideNote();
  }
  addEventListener("click", noteTap, { capture: true });
  addEventListener("click", async (event) => {
    const link = guardedLink(event);
    if (!link) return;
    event.preventDefault();
    const isStillWanted = watchWish();
    const reply = await callServer(syncUrl, { patience: PATIENCE });
    if (!isStillWanted()) return;
    leaving = !!reply;
    if (leaving) follow(link);
    else tell();
  });
  addEventListener("pageshow", () => {
    leaving = false;
  });
}
