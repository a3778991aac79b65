// The only code that talks to the server: it sends the log, and keeps the snapshot up to date.

/** @import { Store } from "./store.js" */

const PROTOCOL = 1;

/**
 * Scorekeeper's answer, or nothing if it is away. A Wi-Fi sign-in page is not its answer.
 * @param {string} url @param {object} [body] @param {typeof fetch} send
 */
export async function ask(url, body, send = fetch) {
  const limit = new AbortController(); // Wi-Fi that has dropped often hangs
  const timer = setTimeout(() => limit.abort(), body ? 6000 : 3000);
  const post = { method: "POST", headers: { "Content-Type": "application/json" } };
  const options = body && { ...post, body: JSON.stringify(body) };
  try {
    const answer = await (await send(url, { ...options, signal: limit.signal })).json();
    return answer.scorekeeper ? answer : undefined;
  } catch {
    return undefined;
  } finally {
    clearTimeout(timer);
  }
}

export class Sync {
  /** @type {"unknown" | "here" | "away" | "gone"} "gone": the link has been replaced */
  server = "unknown";
  trouble = ""; // why the server could not take the log
  release = ""; // the server's, for this phone's language
  language = ""; // one to switch to
  showing = ""; // the game whose chart is wanted
  #shown = "";
  /** @type {Promise<void> | undefined} */ #running;
  #again = false;

  /** @param {Store} store @param {string} url @param {() => void} changed */
  constructor(store, url, changed, send = fetch.bind(globalThis)) {
    this.store = store;
    this.changed = changed;
    this.ask = (/** @type {object | undefined} */ body) => ask(url, body, send);
  }

  /** Send what is waiting and fetch what is new, until there is no more of either. */
  run() {
    this.#again = true;
    this.#running ??= (async () => {
      try {
        while (this.#again) {
          this.#again = false;
          await this.#exchange();
        }
      } finally {
        this.#running = undefined;
      }
    })();
    return this.#running;
  }

  async #exchange() {
    const { store, showing, language } = this;
    const [before, request] = [store.snapshot, store.request()];
    const lacking = request.wanted.some(
      (id) => !before?.wanted.includes(id) && !store.games.has(id),
    );
    const idle = !request.log.length && !lacking && !language && showing === this.#shown;
    if (idle && before && this.server === "here") {
      const poll = await this.ask(undefined);
      if (!this.#heard(poll) || poll.version === store.snapshot?.version) return;
    }
    const early = !request.log.length && !before && (await this.#early());
    if (early) request.wanted = [];
    const reply = early || (await this.ask({ protocol: PROTOCOL, ...request, showing, language }));
    store.shelf.reload();
    store.refresh();
    // If another tab has had an answer meanwhile, this one may be the older.
    const fresh = store.snapshot?.id === before?.id;
    if (reply?.snapshot && fresh) {
      store.receive(reply, request.wanted);
      this.#shown = early ? "" : showing;
      if (this.language === language) this.language = "";
    }
    if (!this.#heard(reply, true)) return;
    const [next] = store.request().log;
    this.#again ||= !fresh || (!!next && next.id !== request.log[0]?.id);
  }

  /** The answer to the request that early.js made, once. */
  async #early() {
    const reply = Reflect.get(globalThis, "early");
    return Reflect.deleteProperty(globalThis, "early") && reply && ask("", undefined, () => reply);
  }

  /** @param {{ scorekeeper: number, release?: string, trouble?: string } | undefined} answer */
  #heard(answer, changed = false) {
    const status = answer?.scorekeeper;
    const was = [this.server, this.trouble, this.release].join();
    this.server = status === 200 ? "here" : "away";
    this.trouble = answer?.trouble ?? "";
    this.release = answer?.release ?? this.release;
    if (status === 404) {
      this.server = "gone";
      this.store.forget();
    }
    if (changed || was !== [this.server, this.trouble, this.release].join()) this.changed();
    return status === 200;
  }
}

/**
 * Have the browser keep this page for when the server is away.
 * Resolves to whether it now holds that release.
 * @param {string} release @param {boolean} stale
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
