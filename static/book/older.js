// What earlier releases left in this phone's storage. The computer turns it into today's form.
import { addVersions, putEvening, respell } from "./editing.js";
import { JsonStorage } from "./storage.js";

/** @import { Book } from "./book.js" */

export class Leftovers {
  /** @type {"waiting" | "handed over" | "refused" | "none"} if refused, they stay where they are */
  state;
  refusal = ""; // the reason
  /** @type {Fields} by a part's id, the game that it is now in */
  became = {};

  #storages;
  #scorebook;

  /**
   * @param {() => Storage} openStorage
   * @param {string} scorebook its id
   */
  constructor(openStorage, scorebook) {
    const prefixes = ["round:", `table:${scorebook}:`, `book:${scorebook}:`];
    this.#storages = prefixes.map((prefix) => new JsonStorage(openStorage, prefix));
    this.#scorebook = scorebook;
    this.state = this.#names().flat().length ? "waiting" : "none";
  }

  get isWaiting() {
    return this.state === "waiting";
  }

  /** By format, as they are now: another tab may have handed them over. */
  read() {
    for (const storage of this.#storages) storage.rereadAll();
    const values = this.#names().map((names, place) =>
      Object.fromEntries(names.map((name) => [name, this.#storages[place].get(name)])),
    );
    return { 1: values[0], 2: values[1], 3: values[2] };
  }

  /** @type {(book: Book, found: Payload & { kept: object, became: Fields }) => void} */
  handOver(book, { games, evenings, respelled, kept, became }) {
    for (const [name, value] of Object.entries(kept)) {
      if (!book.storage.get(name)) book.storage.put(name, value);
    }
    for (const evening of evenings) putEvening(book, evening);
    addVersions(book, games); // so this phone has their pencil, and keeps to its own sheet
    respell(book, respelled);
    this.became = became;
    this.state = "handed over";
  }

  refuse(reason = "") {
    this.refusal = reason;
    this.state = "refused";
  }

  /**
   * Until today's form has been stored or sent, they are the only copy that a reload would find.
   * @param {Book} book
   */
  dropOnceKept(book) {
    if (this.state !== "handed over" || book.store.isAtRisk) return;
    if (book.storage.unstored.some((name) => name.startsWith("draft/"))) return;
    this.clear();
    book.storage.mend(); // there is more room now
  }

  /** Returns whether all of them have gone. */
  clear() {
    this.state = "none";
    const dropped = this.#names().flatMap((names, place) =>
      names.map((name) => this.#storages[place].drop(name)),
    );
    return dropped.every(Boolean);
  }

  /** For each format. Format 1 kept every scorebook's rounds under one prefix. */
  #names() {
    return this.#storages.map((storage, place) =>
      storage.names.filter((name) => place || storage.get(name).book === this.#scorebook),
    );
  }
}
