// What this browser remembers of the way in to each scorebook. Unlike a cookie, storage goes to no
// other port, and is sent to nobody.

/** The front page. With any query it stays on its list, and with this one it says why. */
export const ONCE_FORGOTTEN = "/?forgotten";

/** @param {string} id a scorebook's. It begins that one's keys, and names its database */
export const storageName = (id) => `score:${id}`;

/** Those that this browser has opened, the oldest first. Earlier releases' keys count too. */
export function scorebookIds() {
  const keys = unlessBlocked(() => Object.keys(localStorage)) ?? [];
  const ids = keys.flatMap((key) => key.match(/^(?:score|book|table):(\d+@.+?Z):/)?.[1] ?? []);
  return [...new Set(ids)].sort((one, other) => startOf(one) - startOf(other));
}

/** @param {string} id as in "1@2026-06-12T19:30:00.000Z" */
export const startOf = (id) => Date.parse(id.split("@")[1]);

/** @type {(id: string, link: string) => void} one that is known to work */
export function rememberLink(id, link) {
  unlessBlocked(() => {
    sessionStorage.removeItem(`deleting:${id}`);
    if (olderLink() === link) dropOlderLink();
    localStorage.setItem(`${storageName(id)}:link`, JSON.stringify(link));
  });
}

/** @returns {string | undefined} earlier releases kept only the last link, and not whose it was */
export const olderLink = () => unlessBlocked(() => localStorage.link);
export const dropOlderLink = () => localStorage.removeItem("link");

/** @type {(fate: "deleting" | "forgotten", id: string) => void} for this tab's later pages */
export function noteFate(fate, id) {
  unlessBlocked(() => sessionStorage.setItem(`${fate}:${id}`, "true"));
}

/** @type {(fate: "deleting" | "forgotten", id: string) => boolean} */
export const hasFate = (fate, id) => !!unlessBlocked(() => sessionStorage.getItem(`${fate}:${id}`));

/**
 * Call it as a page opens. Back must not bring a forgotten scorebook in again, but its link does.
 * @param {string} id
 */
export function staysForgotten(id) {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  if (arrival?.type === "navigate")
    unlessBlocked(() => sessionStorage.removeItem(`forgotten:${id}`));
  return hasFate("forgotten", id);
}

/** @type {<T>(use: () => T) => T | undefined} with storage blocked, nothing is remembered */
function unlessBlocked(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}
