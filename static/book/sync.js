// Syncing with the server: it sends what is unsent, and takes in the news.
import { dateAt } from "../scoring/calendar.js";
import { equal } from "../scoring/lists.js";
import { say } from "../scoring/message.js";
import { callServer } from "./call.js";
import { followPlayers } from "./draft.js";
import { leaveOut } from "./losses.js";
import { takeNotes, unsentNotes } from "./notes.js";
import { pack, packToPutBack, takeReply, unsentNames, withNeighbours } from "./payload.js";
import { followNotes } from "./scopas.js";

/** @import { Book } from "./book.js" */

const PROTOCOL = 3;
const BATCH = 60_000; // characters, which even slow Wi-Fi sends in a few seconds

export class Sync {
  /** @type {"unknown" | "here" | "away" | "gone"} "gone": the link no longer works */
  server = "unknown";
  hasTried = false; // to catch up, since the page was opened
  trouble = ""; // why the server can take nothing just now
  release = ""; // the server's, for this phone's language
  newLink = ""; // if this phone has replaced the one that this page has
  language = ""; // one to switch to
  /** Called when anything here that a screen shows has changed. */
  onChange = () => {};
  /** @type {(take: () => void) => void} is given each reply to take in, and may compare */
  onNews = (take) => take();

  /**
   * behind     This tab may lack news whatever a poll says, as when it has just opened.
   * narrowing  A whole request was refused. What is unsent goes one at a time, to find the cause.
   * caught up  It has all the news of `#version`, and polls until there is more.
   * @type {"behind" | "narrowing" | "caught up"}
   */
  #state = "behind";
  /** @type {string | undefined} the scorebook's, at the last news */
  #version;
  /** @type {Map<string, { reason: Value, item: Item, version?: string }>} by the store's name */
  #refusals = new Map();
  /** @type {Promise<void> | undefined} */
  #running;

  /**
   * @param {Book} book
   * @param {string} url
   */
  constructor(book, url, send = fetch.bind(globalThis)) {
    this.book = book;
    this.url = url;
    this.send = send;
    book.store.onLoad = () => {
      this.#state = "behind";
      this.onChange();
      this.run();
    };
    book.store.writer.onChange = () => this.onChange();
  }

  /** What the scorebook has refused, and has not been changed since. */
  get refused() {
    return [...this.#refusals]
      .filter(([name, { item }]) => item === this.book.store.get(name))
      .map(([name, { reason }]) => ({ id: name.split("/")[1], reason }));
  }

  /** Send what is waiting and fetch what is new, until there is no more of either. */
  run() {
    this.#running ??= this.#keepExchanging().finally(() => {
      this.#running = undefined;
    });
    return this.#running;
  }

  async #keepExchanging() {
    let hasMore = true;
    while (hasMore && (await this.#isDue())) hasMore = await this.#exchange();
    if (this.hasTried) return;
    this.hasTried = true;
    this.onChange();
  }

  /** All that the scorebook has is on this phone. */
  get isCaughtUp() {
    return this.#state === "caught up" && this.book.store.isWhole;
  }

  /** The computer is there, and has not said that it can take nothing. */
  get isServed() {
    return this.server === "here" && !this.trouble;
  }

  /** Ask only whether the computer is there, and what its release and its version are. */
  async poll() {
    const reply = await callServer(this.url, { send: this.send });
    this.#hear(reply);
    return reply?.scorekeeper === 200 ? reply : undefined;
  }

  /** Games go only to a computer that has just replied, and whose date has been compared. */
  async #isDue() {
    const { leftovers, storage, isForgotten } = this.book;
    if (isForgotten) return false;
    if (leftovers.isWaiting && (await this.poll())) await this.#upgrade();
    leftovers.dropOnceKept(this.book);
    followNotes(this.book);
    if (this.server === "unknown" && !storage.get("roster")) return true;
    if (this.isServed && this.#hasBusiness) return true;
    const poll = await this.poll();
    return !!poll && (poll.version !== this.#version || this.#hasBusiness);
  }

  /** There is something to send or to fetch, even if the scorebook has not changed. */
  get #hasBusiness() {
    const { store } = this.book;
    const lacksNews = this.#state !== "caught up" || (store.isLoaded && !store.isWhole);
    const hasUnsent = !!this.#returning || this.#batch().length > 0 || this.#hasNotes;
    return lacksNews || hasUnsent || !!this.language;
  }

  async #upgrade() {
    const { leftovers } = this.book;
    const url = new URL("upgrade", this.url).href;
    const how = { body: leftovers.read(), patience: 30_000, send: this.send };
    /** @type {any} */
    const found = await callServer(url, how);
    if (found?.scorekeeper === 200) leftovers.handOver(this.book, found);
    else if ([400, 413].includes(found?.scorekeeper)) leftovers.refuse(found.trouble);
    this.onChange();
  }

  /** @returns {Player[] | undefined} the players that Put back has yet to deliver */
  get #returning() {
    const { clock, storage } = this.book;
    return this.server === "here" && !clock.doubt ? storage.get("returning") : undefined;
  }

  get #hasNotes() {
    return unsentNotes(this.book, []).length > 0;
  }

  /** The store's names for what to send next. */
  #batch() {
    const { store, clock } = this.book;
    const batch = [];
    let room = this.#state === "narrowing" ? 0 : BATCH;
    for (const name of clock.doubt ? [] : unsentNames(this.book)) {
      const refusal = this.#refusals.get(name);
      if (refusal?.item === store.get(name) && refusal?.version === this.#version) continue;
      room -= JSON.stringify(store.get(name)).length;
      if (room < 0 && batch.length) break;
      batch.push(name);
    }
    return batch;
  }

  /** One request and its reply. Resolves to whether another is to follow at once. */
  async #exchange() {
    const { book, language } = this;
    const { store } = book;
    const batch = this.server === "here" ? this.#batch() : [];
    const sent = new Map(batch.map((name) => [name, store.get(name)]));
    const { cursor, place, isBehind } = store;
    const today = dateAt(book.clock.now());
    const items = [...sent.values()];
    const players = this.#returning;
    const payload = players ? packToPutBack(book, items, players) : pack(book, items);
    // The stored players may be from any reply, so a tab that is behind asks for them again.
    const asked = { protocol: PROTOCOL, today, language, place, roster: isBehind };
    const notes = unsentNotes(book, batch);
    const body = { ...asked, ...withNeighbours(book, payload), notes };

    const reply = await callServer(this.url, { body, patience: 8000, send: this.send });
    this.#hear(reply);
    if (reply && [400, 413].includes(reply.scorekeeper)) {
      if (players && sent.size < 2) book.storage.drop("returning"); // they must hold up no play
      if (sent.size) this.#narrowDown(sent, reply);
      return sent.size > 0;
    }
    if (!reply?.games) return false;
    if (this.language === language) this.language = "";
    // Meanwhile the database may have been read, or a player may have had the list begun again.
    const hasMoved = store.cursor !== cursor || store.place !== place;
    this.onNews(() => {
      takeReply(book, reply, { ...payload, place: hasMoved ? undefined : place });
      takeNotes(book, reply.notes, notes);
      followPlayers(book);
      followNotes(book);
    });
    this.#version = reply.version;
    for (const name of sent.keys()) {
      const reason = reply.refused[name.split("/")[1]];
      if (reason) this.#refuse(name, sent.get(name), reason);
    }
    const hasUnsent = this.#batch().length > 0;
    if (players && !hasUnsent) book.storage.drop("returning");
    if (this.#state !== "narrowing" || !hasUnsent) this.#state = hasMoved ? "behind" : "caught up";
    return this.#hasBusiness;
  }

  /** Drop what the scorebook has lost, and fetch what it has in its place. */
  leaveOut() {
    leaveOut(this.book);
    this.run();
  }

  /** @type {(name: string, item: Item, reason: Value) => void} */
  #refuse(name, item, reason) {
    const now = this.book.store.get(name);
    this.#refusals.set(name, {
      reason,
      item: equal(now, item) ? now : item,
      version: this.#version,
    });
  }

  /**
   * The whole request was refused. Sent alone, the one at fault holds up no other.
   * @type {(sent: Map<string, Item>, reply: Reply) => void}
   */
  #narrowDown(sent, reply) {
    const reason = reply.trouble ?? say("It is too large to send. Save a backup, and import it.");
    const [[name, item], ...others] = sent;
    if (!others.length) this.#refuse(name, item, reason);
    this.trouble = "";
    this.#state = "narrowing";
    this.onChange();
  }

  /** @param {Reply} [reply] */
  #hear(reply) {
    const { clock } = this.book;
    const shown = () => [this.server, this.trouble, this.release, !!clock.doubt].join();
    const before = shown();
    const status = reply?.scorekeeper ?? 503;
    this.server = status < 500 ? "here" : "away";
    this.trouble = reply?.trouble ?? "";
    this.release = reply?.release ?? this.release;
    if (reply?.now) clock.hear(reply.now);
    this.newLink = reply?.link ?? "";
    if (status === 404 && !this.newLink) this.server = "gone";
    if (shown() !== before) this.onChange();
  }
}
