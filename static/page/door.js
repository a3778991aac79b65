// What this browser remembers of the way in to each scorebook. Unlike a cookie, storage goes to no
// other port, and is sent to nobody.
//
// A scorebook's stay on this phone lasts from its opening until it is forgotten, and has a random
// id. Each tab notes the stay that it saw, and the browser those that have ended. So a tab can tell
// that its scorebook was forgotten, days later or after Back, and not merely lost from the storage.
import { newId } from "../scoring/ids.js";
import { unique } from "../scoring/lists.js";

/** @typedef {{ links: string[], stay: string, deleting?: true }} Door its latest link is first */

/** The front page. With any query it stays on its list, and with this one it says why. */
export const ONCE_FORGOTTEN = "/?forgotten";
export const isOnceForgotten = () => `/${location.search}` === ONCE_FORGOTTEN;

const ENDED_KEPT = 20;

/** Those that this browser has opened, the oldest first. Earlier releases' keys count too. */
export function scorebookIds() {
  const keys = unlessBlocked(() => Object.keys(localStorage)) ?? [];
  const ids = keys.flatMap((key) => key.match(/^(?:door|score|book|table):(\d+@.+?Z)/)?.[1] ?? []);
  return unique(ids).sort((one, other) => startOf(one) - startOf(other));
}

/** @param {string} id as in "1@2026-06-12T19:30:00.000Z" */
export const startOf = (id) => Date.parse(id.split("@")[1]);

/** @type {(id: string) => Door | undefined} */
export const doorOf = (id) => readJson(`door:${id}`);

/** @type {(id: string, link: string) => void} one that is known to work */
export function rememberLink(id, link) {
  const { links = [], stay = newId() } = doorOf(id) ?? {};
  writeJson(`door:${id}`, { links: unique([link, ...links]), stay });
  noteSeen(id);
  if (olderLink() === link) dropOlderLink();
}

/** @returns {string | undefined} earlier releases kept only the last link, and not whose it was */
export const olderLink = () => unlessBlocked(() => localStorage.link);
export const dropOlderLink = () => localStorage.removeItem("link");

/** @param {string} id this phone has asked the computer to delete it */
export function noteDeleting(id) {
  if (doorOf(id)) writeJson(`door:${id}`, { ...doorOf(id), deleting: true });
}

/**
 * Call it before its storage is emptied, or the scorebook's other tabs would store it all again.
 * @param {string} id
 */
export function endStay(id) {
  const stay = doorOf(id)?.stay;
  if (stay) writeJson("ended", [stay, ...(readJson("ended") ?? [])].slice(0, ENDED_KEPT));
}

/** @param {string} id */
export const dropDoor = (id) => unlessBlocked(() => localStorage.removeItem(`door:${id}`));

/** @param {string} id */
const noteSeen = (id) =>
  unlessBlocked(() => sessionStorage.setItem(`stay:${id}`, doorOf(id)?.stay ?? ""));

/**
 * Call it as a scorebook's page opens. Back does not bring a forgotten one in again; its link does.
 * @param {string} id
 * @param {string} link it replaces no other, since a kept page may have an old one
 * @param {() => void} leave is called if the scorebook is forgotten, now or later
 * @returns {boolean} whether the page may go on
 */
export function enterBy(id, link, leave) {
  const seen = () => unlessBlocked(() => sessionStorage[`stay:${id}`]);
  const isOver = () => !!readJson("ended")?.includes(doorOf(id)?.stay ?? seen());
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  if (arrival?.type !== "navigate" && isOver()) {
    leave();
    return false;
  }
  if (isOver()) dropDoor(id); // the forgetting was cut short
  if (doorOf(id)) noteSeen(id);
  else rememberLink(id, link);
  for (const event of ["storage", "pageshow", "visibilitychange"]) {
    addEventListener(event, () => isOver() && leave());
  }
  return true;
}

/** @param {string} key */
const readJson = (key) => unlessBlocked(() => JSON.parse(localStorage[key]));

/** @type {(key: string, value: unknown) => void} */
const writeJson = (key, value) =>
  unlessBlocked(() => localStorage.setItem(key, JSON.stringify(value)));

/** @type {<T>(use: () => T) => T | undefined} with storage blocked, nothing is remembered */
function unlessBlocked(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}
