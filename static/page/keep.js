// Having the browser keep this page, for when the server is away.

/**
 * Resolves to whether the browser now holds that release.
 * @param {string} release
 * @param {boolean} stale
 */
export async function keepPage(release, stale) {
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
