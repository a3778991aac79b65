// What earlier releases left in this phone's storage. The computer turns it into today's form.
import { Shelf } from "./shelf.js";

/** @import { Book } from "./book.js" */

export class Leftovers {
  /** @type {"waiting" | "handed over" | "refused" | "none"} if refused, they stay where they are */
  state;
  refusal = ""; // the reason
  /** @type {Fields} by a part's id, the game that it is now in */
  became = {};

  #shelves;
  #scorebook;

  /**
   * @param {() => Storage} storage
   * @param {string} scorebook its id
   */
  constructor(storage, scorebook) {
    const prefixes = ["round:", `table:${scorebook}:`, `book:${scorebook}:`];
    this.#shelves = prefixes.map((prefix) => new Shelf(storage, prefix));
    this.#scorebook = scorebook;
    this.state = this.#names().flat().length ? "waiting" : "none";
  }

  get isWaiting() {
    return this.state === "waiting";
  }

  /** By format, as they are now: another tab may have handed them over. */
  read() {
    for (const shelf of this.#shelves) shelf.rereadAll();
    const values = this.#names().map((names, place) =>
      Object.fromEntries(names.map((name) => [name, this.#shelves[place].get(name)])),
    );
    return { 1: values[0], 2: values[1], 3: values[2] };
  }

  /** @type {(book: Book, found: Payload & { kept: object, became: Fields }) => void} */
  handOver(book, { games, evenings, respelled, kept, became }) {
    for (const [name, value] of Object.entries(kept)) {
      if (!book.shelf.get(name)) book.shelf.put(name, value);
    }
    for (const evening of evenings) book.putEvening(evening);
    book.addVersions(games); // so this phone has their pencil, and keeps to its own sheet
    book.respell(respelled);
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
    if (book.shelf.unstored.some((name) => name.startsWith("draft/"))) return;
    this.clear();
    book.shelf.mend(); // there is more room now
  }

  /** Returns whether all of them have gone. */
  clear() {
    this.state = "none";
    const dropped = this.#names().flatMap((names, place) =>
      names.map((name) => this.#shelves[place].drop(name)),
    );
    return dropped.every(Boolean);
  }

  /** For each format. Format 1 kept every scorebook's rounds under one prefix. */
  #names() {
    return this.#shelves.map((shelf, place) =>
      shelf.names.filter((name) => place || shelf.get(name).book === this.#scorebook),
    );
  }
}
