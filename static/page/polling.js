// Keeping in touch with the server, and having the browser keep this page for when it is away.
import { draftName } from "../book/draft.js";
import { rememberLink } from "./door.js";
import { keepPage } from "./kept.js";

/** @type {(app: App, link: string) => void} */
export function keepInTouch(app, link) {
  const { about, book, sync } = app;
  let keptRelease = "";
  let timer = 0;
  let needsLastingStorage = !about.demo;

  /**
   * A new release, or another language, replaces this page. That follows from the last reply that
   * named one, whatever has failed since.
   */
  async function renewPage() {
    const { release } = sync;
    const isStale = release !== about.release;
    const mustWait = () => isStale && (book.store.isAtRisk || showsUnstoredDraft(app));
    const isOver = sync.server === "gone" || book.isForgotten;
    if (!release || release === keptRelease || isOver || mustWait()) return;
    keptRelease = release;
    if (!(about.demo || (await keepPage(release, isStale))) || mustWait()) keptRelease = "";
    else if (isStale) location.reload();
  }

  /** Once a second while the page is visible; a hidden one asks nothing. */
  async function poll() {
    clearTimeout(timer);
    if (document.hidden || book.isForgotten) return;
    timer = setTimeout(poll, 1000);
    renewPage(); // a long sync is not waited for
    try {
      await sync.run();
    } catch (error) {
      reportError(error);
      await sync.poll(); // the next release may be the cure
    }
    if (book.isForgotten) return;
    if (sync.newLink) return location.replace(`${sync.newLink}table`);
    // Each time, since the storage may have been emptied, or a deleting may have failed.
    if (sync.server === "here" && !about.demo) rememberLink(about.book, link);
    renewPage();
  }

  // An edit is sent as soon as it shows.
  book.onEdit = () => {
    requestAnimationFrame(() => setTimeout(() => sync.run(), 30));
    if (needsLastingStorage) navigator.storage?.persist?.(); // now that it has play to lose
    needsLastingStorage = false;
  };
  for (const event of ["pageshow", "visibilitychange", "online"]) addEventListener(event, poll);
  poll();
}

/** @param {App} app */
function showsUnstoredDraft({ route, storage }) {
  const draft = { game: route.game ?? "", correcting: route.round };
  return ["game", "round"].includes(route.screen) && storage.unstored.includes(draftName(draft));
}
