// The copies of the table's page that a browser keeps, one for each link, for when the computer is
// away. They are in the HTTP cache and, under HTTPS, in a cache that worker.js opens them from.

const PATIENCE = 15_000; // milliseconds for the whole page
const PATIENCE_TO_DROP = 3000;

/** @returns {Promise<Cache | undefined>} where caches are blocked there is no worker either */
const workersCache = async () =>
  isSecureContext ? caches.open("table").catch(() => undefined) : undefined;

/** @param {number} milliseconds */
function within(milliseconds) {
  const limit = new AbortController();
  setTimeout(() => limit.abort(), milliseconds);
  return limit.signal;
}

/**
 * This page. Resolves to whether opening it would now give that release.
 * @type {(release: string, stale: boolean) => Promise<boolean>}
 */
export async function keepPage(release, stale) {
  try {
    navigator.serviceWorker?.register("worker.js").catch(() => {});
    const signal = within(PATIENCE);
    const reply = await fetch("table", { cache: stale ? "reload" : "force-cache", signal });
    if (!(await reply.clone().text()).includes(`"${release}"`)) return false;
    const cache = await workersCache();
    await cache?.put("table", reply).catch(() => cache.delete("table")); // it may be full
    return true;
  } catch {
    return false;
  }
}

/** @type {(page?: Response) => Promise<string | undefined>} the id that a table's page gives */
export const scorebookOf = async (page) => (await page?.text())?.match(/"book": ?"(.+?)"/)?.[1];

/** Those that the worker opens. No script can list the HTTP cache. */
export async function keptPages() {
  const cache = await workersCache();
  const pages = ((await cache?.keys()) ?? []).map(async (request) => ({
    link: new URL(".", request.url).pathname,
    id: await scorebookOf(await cache?.match(request)),
  }));
  return Promise.all(pages);
}

/**
 * No script can delete from the HTTP cache either, but a reply that may not be kept displaces one
 * that was. That needs the computer. Without it a page may stay, which holds no names or scores.
 * @param {string} link
 */
export async function dropKeptPage(link) {
  await (await workersCache())?.delete(`${link}table`, { ignoreVary: true });
  /** @type {RequestInit} */
  const displacing = {
    cache: "reload",
    redirect: "manual",
    headers: { "Scorekeeper-Forget": "yes" },
    signal: within(PATIENCE_TO_DROP),
  };
  await Promise.allSettled([
    navigator.serviceWorker?.getRegistration(link).then((worker) => worker?.unregister()),
    fetch(link, displacing),
    fetch(`${link}table`, displacing),
  ]);
}
