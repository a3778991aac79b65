// The only code that talks to the server: it sends what is unsent, and takes in the snapshot.
import { dateAt } from "../scoring/calendar.js";
import { say } from "../scoring/message.js";
import { pack, unsentNames } from "./parcel.js";
import { forgetSnapshot, takeSnapshot } from "./snapshot.js";

/** @import { Book } from "./book.js" */
/** @import { Arrival } from "./snapshot.js" */

const PROTOCOL = 2;
const BATCH = 60_000; // characters, which even slow Wi-Fi sends in a few seconds

/**
 * Scorekeeper's answer, or nothing if it is away. A Wi-Fi sign-in page is not its answer.
 * @param {string} url
 * @param {{ body?: object, patience?: number, send?: typeof fetch }} how
 * @returns {Promise<Reply | undefined>}
 */
export async function callServer(url, { body, patience = 3000, send = fetch }) {
  const limit = new AbortController(); // Wi-Fi that has dropped often hangs
  const timer = setTimeout(() => limit.abort(), patience);
  const post = { method: "POST", headers: { "Content-Type": "application/json" } };
  const options = body && { ...post, body: JSON.stringify(body) };
  try {
    const response = await send(url, { ...options, signal: limit.signal });
    // A proxy may turn a large request away before Scorekeeper sees it.
    const answer = response.status === 413 ? { scorekeeper: 413 } : await response.json();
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
  hasTried = false; // to catch up, since the page was opened
  trouble = ""; // why the server can take nothing just now
  release = ""; // the server's, for this phone's language
  newLink = ""; // if this phone has replaced the one that this page has
  language = ""; // one to switch to
  /** @type {(arrival?: Arrival) => void} */
  onNews = () => {};

  #oneAtATime = false; // a whole request was refused, and the cause is being looked for
  /** @type {Map<string, { reason: Value, text?: string, version?: string }>} by the shelf's name */
  #refusals = new Map();
  /** @type {Promise<void> | undefined} */
  #running;
  #again = false;

  /**
   * @param {Book} book
   * @param {string} url
   */
  constructor(book, url, send = fetch.bind(globalThis)) {
    this.book = book;
    this.url = url;
    this.send = send;
  }

  /** What the scorebook has refused, and has not been changed since. */
  get refused() {
    const { shelf } = this.book;
    return [...this.#refusals]
      .filter(([name, { text }]) => text === shelf.text(name))
      .map(([name, { reason }]) => ({ id: name.split("/")[1], reason }));
  }

  /** Send what is waiting and fetch what is new, until there is no more of either. */
  run() {
    this.#again = true;
    this.#running ??= this.#keepExchanging().finally(() => {
      this.#running = undefined;
    });
    return this.#running;
  }

  async #keepExchanging() {
    while (this.#again) {
      this.#again = false;
      if (await this.#isDue()) await this.#exchange();
    }
    if (this.hasTried) return;
    this.hasTried = true;
    this.onNews();
  }

  /** Games go only to a computer that has just answered, and whose date has been compared. */
  async #isDue() {
    const { book } = this;
    if (!book.snapshot && !book.hasUnsent) return true;
    if (this.server === "here" && this.#hasBusiness()) return true;
    const poll = await callServer(this.url, { send: this.send });
    if (this.#hear(poll)) this.onNews();
    if (poll?.scorekeeper !== 200) return false;
    return poll.version !== book.snapshot?.version || this.#hasBusiness();
  }

  #hasBusiness() {
    const { snapshot, visits, games } = this.book;
    const lacking = visits.some((id) => !snapshot?.wanted.includes(id) && !games.has(id));
    return lacking || !!this.language || this.#batch().length > 0;
  }

  /** The shelf's names for what to send next. */
  #batch() {
    const { shelf, clock, snapshot } = this.book;
    if (clock.doubt) return [];
    const waiting = unsentNames(this.book, (name) => {
      const refusal = this.#refusals.get(name);
      return !refusal || refusal.text !== shelf.text(name) || refusal.version !== snapshot?.version;
    });
    const batch = [];
    let room = this.#oneAtATime ? 0 : BATCH;
    for (const name of waiting) {
      room -= shelf.text(name)?.length ?? 0;
      if (room < 0 && batch.length) break;
      batch.push(name);
    }
    return batch;
  }

  async #exchange() {
    const { book, language } = this;
    const batch = this.#batch();
    const parcel = pack(book, batch);
    const names = [
      ...parcel.games.map(({ id }) => `game/${id}`),
      ...parcel.evenings.map(({ id }) => `evening/${id}`),
    ];
    const sent = new Map(names.map((name) => [name, book.shelf.text(name)]));
    const before = book.snapshot?.id;
    const wanted = book.visits;
    const today = dateAt(book.clock.now());
    const request = { protocol: PROTOCOL, today, wanted, language, ...parcel };

    const reply = await callServer(this.url, { body: request, patience: 8000, send: this.send });
    const changed = this.#hear(reply);
    book.shelf.reread("snapshot");
    if (reply && batch.length && [400, 413].includes(reply.scorekeeper)) {
      this.#narrowDown(batch, sent, reply);
    } else if (reply?.scorekeeper !== 200) {
      if (changed) this.onNews();
    } else if (book.snapshot?.id !== before) {
      book.shelf.rereadAll(); // another tab has had an answer meanwhile, which may be the newer
      this.#again = true;
    } else {
      if (this.language === language) this.language = "";
      this.#take(reply, sent, wanted);
    }
  }

  /** @type {(reply: Reply, sent: Map<string, string | undefined>, wanted: string[]) => void} */
  #take(reply, sent, wanted) {
    const arrival = takeSnapshot(this.book, reply, sent, { link: this.url, wanted });
    for (const name of sent.keys()) this.#refusals.delete(name);
    for (const [id, reason] of Object.entries(reply.refused)) {
      const name = `game/${id}`;
      this.#refusals.set(name, { reason, text: sent.get(name), version: reply.version });
    }
    const more = this.#batch().length > 0;
    this.#again ||= more;
    this.#oneAtATime &&= more;
    this.onNews(arrival);
  }

  /**
   * The whole request was refused. Sent alone, the one at fault holds up no other.
   * @type {(batch: string[], sent: Map<string, string | undefined>, reply: Reply) => void}
   */
  #narrowDown([name, ...others], sent, reply) {
    const reason =
      reply.trouble ?? say("It is too large to send. Save it as a file, and import it.");
    const version = this.book.snapshot?.version;
    if (!others.length) this.#refusals.set(name, { reason, text: sent.get(name), version });
    this.trouble = "";
    this.#oneAtATime = true;
    this.#again = true;
    this.onNews();
  }

  /**
   * Returns whether anything that a screen shows has changed.
   * @param {Reply} [answer]
   */
  #hear(answer) {
    const { clock, snapshot } = this.book;
    const state = () => [this.server, this.trouble, this.release, !!clock.doubt].join();
    const before = state();
    const status = answer?.scorekeeper ?? 503;
    this.server = status < 500 ? "here" : "away";
    this.trouble = answer?.trouble ?? "";
    this.release = answer?.release ?? this.release;
    if (answer?.now) clock.hear(answer.now);
    this.newLink = answer?.link ?? "";
    if (status === 404 && !this.newLink) this.server = "gone";
    if (status === 404 && snapshot?.link === this.url) forgetSnapshot(this.book);
    return state() !== before;
  }
}
