// What this browser remembers of the way in to each scorebook. Unlike a cookie, storage goes to no
// other port, and is sent to nobody.
import { newId } from "../scoring/ids.js";

/**
 * A stay lasts from a scorebook's first opening on this phone until it is forgotten. A tab can hear
 * of the forgetting days later, and must then not delete the play of a new stay.
 * @typedef {{ link: string, stay: string }} Door
 */

/** The front page. With any query it stays on its list, and with this one it says why. */
export const ONCE_FORGOTTEN = "/?forgotten";

/** Those that this browser has opened, the oldest first. Earlier releases' keys count too. */
export function scorebookIds() {
  const keys = unlessBlocked(() => Object.keys(localStorage)) ?? [];
  const ids = keys.flatMap((key) => key.match(/^(?:door|score|book|table):(\d+@.+?Z)/)?.[1] ?? []);
  return [...new Set(ids)].sort((one, other) => startOf(one) - startOf(other));
}

/** @param {string} id as in "1@2026-06-12T19:30:00.000Z" */
export const startOf = (id) => Date.parse(id.split("@")[1]);

/** @type {(id: string) => Door | undefined} */
export const doorOf = (id) => unlessBlocked(() => JSON.parse(localStorage[`door:${id}`]));

/** @type {(id: string, link: string) => void} */
export function rememberLink(id, link) {
  unlessBlocked(() => {
    localStorage.setItem(`door:${id}`, JSON.stringify({ link, stay: doorOf(id)?.stay ?? newId() }));
    if (olderLink() === link) dropOlderLink();
    sessionStorage.removeItem(`deleting:${id}`);
  });
}

/** @returns {string | undefined} earlier releases kept only the last link, and not whose it was */
export const olderLink = () => unlessBlocked(() => localStorage.link);
export const dropOlderLink = () => localStorage.removeItem("link");

/** @param {string} id this tab has asked the computer to delete it */
export const noteDeleting = (id) =>
  unlessBlocked(() => sessionStorage.setItem(`deleting:${id}`, "true"));

/** @param {string} id */
export const wasDeleting = (id) => !!unlessBlocked(() => sessionStorage[`deleting:${id}`]);

/** @type {(id: string) => string} the stay that is now over, which this tab remembers */
export function endStay(id) {
  const stay = doorOf(id)?.stay ?? "unknown";
  unlessBlocked(() => {
    localStorage.removeItem(`door:${id}`);
    sessionStorage.setItem(`ended:${id}`, stay);
  });
  return stay;
}

/**
 * No other has begun since. A tab's view of the storage can lag, and so still show that one.
 * @type {(id: string, ended?: string) => boolean} by default, the last that ended in this tab
 */
export function wasLastStay(id, ended = unlessBlocked(() => sessionStorage[`ended:${id}`])) {
  return !!ended && (doorOf(id)?.stay ?? ended) === ended;
}

/**
 * Call it as a page opens. Back must not bring a forgotten scorebook in again, but its link does.
 * @param {string} id
 */
export function staysForgotten(id) {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  if (arrival?.type === "navigate") unlessBlocked(() => sessionStorage.removeItem(`ended:${id}`));
  return wasLastStay(id);
}

/** @type {<T>(use: () => T) => T | undefined} with storage blocked, nothing is remembered */
function unlessBlocked(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}
