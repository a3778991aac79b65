// Keeping in touch with the server, and having the browser keep this page for when it is away.
import { rememberLink } from "./door.js";

/** @param {App} app */
export function keepInTouch(app) {
  const { about, book, shelf, sync } = app;
  let keptRelease = "";
  let timer = 0;
  let hasEdited = false;

  /** A new release, or another language, replaces this page. */
  async function renewPage() {
    if (sync.server !== "here" || keptRelease === sync.release) return;
    keptRelease = sync.release;
    rememberLink(new URL(".", sync.url).pathname);
    const stale = sync.release !== about.release;
    const reloadWouldLosePlay = () => shelf.unsafe && book.hasUnsent;
    if (!(await keepPage(sync.release, stale))) keptRelease = "";
    else if (stale && !reloadWouldLosePlay()) location.reload();
  }

  /** Once a second while the page is visible; a hidden one asks nothing. */
  async function poll() {
    clearTimeout(timer);
    if (document.hidden) return;
    timer = setTimeout(poll, 1000);
    await sync.run();
    if (sync.newLink) location.replace(`${sync.newLink}table`);
    else renewPage();
  }

  // An edit is sent as soon as it shows.
  book.onEdit = () => {
    requestAnimationFrame(() => setTimeout(() => sync.run(), 30));
    if (!hasEdited) navigator.storage?.persist?.(); // now that it has play of its own to lose
    hasEdited = true;
  };
  for (const event of ["pageshow", "visibilitychange", "online"]) addEventListener(event, poll);
  poll();
}

/**
 * Resolves to whether the browser now holds that release.
 * @type {(release: string, stale: boolean) => Promise<boolean>}
 */
async function keepPage(release, stale) {
  try {
    navigator.serviceWorker?.register("worker.js").catch(() => {});
    const reply = await fetch("table", { cache: stale ? "reload" : "force-cache" });
    const good = (await reply.clone().text()).includes(`"${release}"`);
    if (good && isSecureContext) await (await caches.open("table")).put("table", reply);
    return good;
  } catch {
    return false;
  }
}
