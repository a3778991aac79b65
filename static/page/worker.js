// Under HTTPS or on localhost: opens the table with no server, even on a reload.

const TABLE = new URL("table", location.href).href;

addEventListener("fetch", (/** @type {any} */ event) => {
  const { mode, method, url } = event.request;
  if (mode !== "navigate" || method !== "GET") return;
  const kept = async () =>
    (await caches.match(TABLE, { ignoreVary: true })) ?? fetch(event.request);
  const fresh = () =>
    fetch(event.request).catch(() =>
      Response.redirect(url.endsWith("/") ? TABLE : `${TABLE}#away`),
    );
  event.respondWith(url.split(/[?#]/)[0] === TABLE ? kept() : fresh());
});
