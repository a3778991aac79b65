// What earlier releases left in this phone's storage. The computer turns it into today's form.
import { Shelf } from "./shelf.js";

/** @import { Book } from "./book.js" */

export class Leftovers {
  /**
   * @param {() => Storage} storage
   * @param {string} scorebook its id
   */
  constructor(storage, scorebook) {
    const prefixes = ["round:", `table:${scorebook}:`, `book:${scorebook}:`];
    this.releases = prefixes.map((prefix, place) => {
      const shelf = new Shelf(storage, prefix);
      return {
        shelf,
        names: shelf.names.filter((name) => place || shelf.get(name).book === scorebook),
      };
    });
  }

  /** By release, unless there is nothing. */
  get stored() {
    if (!this.releases.some(({ names }) => names.length)) return undefined;
    const values = this.releases.map(({ shelf, names }) =>
      Object.fromEntries(names.map((name) => [name, shelf.get(name)])),
    );
    return { 1: values[0], 2: values[1], 3: values[2] };
  }

  /** @type {(book: Book, found: Parcel & { kept: Record<string, unknown> }) => void} */
  replaceWith(book, { games, evenings, respelled, kept }) {
    for (const { shelf, names } of this.releases) for (const name of names) shelf.drop(name);
    for (const [name, value] of Object.entries(kept)) {
      if (!book.shelf.get(name)) book.shelf.put(name, value);
    }
    for (const evening of evenings) book.putEvening(evening);
    for (const version of games) {
      book.store.put(`game/${version.id}`, { game: version.id, copies: [{ version, era: 0 }] });
    }
    book.respell(respelled);
  }
}
