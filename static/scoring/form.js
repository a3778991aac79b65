// The round form while it is being read: typed text becomes numbers, and blanks get filled.
import { perSide, TIE } from "./entry.js";
import { range, sum } from "./lists.js";
import { problemAt, Side, say, Word } from "./message.js";
import { wholeNumber } from "./numbers.js";

export const NOBODY = "nobody"; // in place of a side, for a point that may go to none

/** @param {(number | null)[]} numbers by side; null is left out */
export const eachSide = (numbers) =>
  numbers.flatMap((n, side) =>
    n === null ? [] : [{ text: "%(side)s %(n)s", values: { side: Side(side), n } }],
  );

export class Form {
  /** @type {Record<string, (number | null)[]>} */ cells = {};
  /** @type {Record<string, number>} */ picks = {};
  /** @type {Problem[]} */ problems = [];
  #refused = new Set(); // rows that have had their complaint
  /** @type {Fields} */ #typed;

  /**
   * @param {Row[]} rows
   * @param {number} sides
   * @param {Fields} typed
   */
  constructor(rows, sides, typed) {
    this.sides = sides;
    this.#typed = typed;
    for (const row of rows) {
      if (perSide(row)) this.#readCells(row);
      else if (!this.#isNobodys(row) && this.#text(row.name)) this.#readPick(row);
      if (row.verdict && !row.after && this.#text(row.verdict)) this.#readVerdict(row.verdict);
    }
  }

  /** @returns {Entry} the rows that are complete so far */
  entry() {
    const counts = Object.entries(this.cells)
      .filter(([row, cells]) => !cells.includes(null) && !this.#refused.has(row))
      .map(([row, cells]) => [row, [...cells]]);
    const picks = Object.entries(this.picks).map(([name, n]) => [name, n === TIE ? "tie" : n]);
    return Object.fromEntries([...counts, ...picks]);
  }

  /**
   * @param {string} row
   * @param {string} field
   * @param {Message} message
   */
  refuse(row, field, message, unfinished = false) {
    if (!this.#refused.has(row)) this.problems.push(problemAt(message, field, unfinished));
    this.#refused.add(row);
  }

  /** @param {string} row */
  askForBlanks(row) {
    const blanks = range(this.sides).filter((side) => this.cells[row][side] === null);
    const values = { row: Word(row), sides: blanks.map(Side) };
    const message = say("Enter the %(row)s for %(sides)s.", values);
    if (blanks.length) this.refuse(row, `${row}-${blanks[0]}`, message, true);
  }

  /**
   * A run that nobody has has no length either, whatever its box still holds.
   * @param {Row} row
   */
  #isNobodys(row) {
    const holder = row.after ?? (row.optional ? row.name : "");
    return this.#typed[holder] === NOBODY;
  }

  #text(field = "") {
    return this.#typed[field]?.trim() ?? "";
  }

  /** @param {Row} row */
  #readCells(row) {
    this.cells[row.name] = range(this.sides).map((side) => {
      const field = `${row.name}-${side}`;
      const text = this.#text(field);
      let value = row.control === "best" && /^a$/i.test(text) ? 1 : wholeNumber(text);
      if (text && (value === null || value > row.most)) {
        const values = { row: Word(row.name), side: Side(side), most: row.most };
        const message = say(
          "%(Row)s for %(side)s: enter a whole number from 0 to %(most)s.",
          values,
        );
        this.refuse(row.name, field, message);
        value = null;
      }
      return value ?? (row.optional ? 0 : null);
    });
    if (row.control === "count") this.#fillRemainder(row, this.cells[row.name]);
  }

  /**
   * @param {Row} row
   * @param {(number | null)[]} cells
   */
  #fillRemainder({ name, most, verdict }, cells) {
    for (const [side, cards] of this.cells.cards?.entries() ?? []) {
      if (cards === 0 && !this.#text(verdict)) cells[side] ??= 0; // an empty pile has none
    }
    const total = sum(cells);
    const left = most - total;
    const blanks = cells.filter((cell) => cell === null).length;
    if (left < 0 || (left && !blanks)) {
      const message = say(
        "%(Row)s add up to %(total)s; the deck has %(most)s. Count again: %(counts)s.",
        { row: Word(name), total, most, counts: eachSide(cells) },
      );
      this.refuse(name, `${name}-0`, message);
    } else if (blanks === 1 || !left) this.cells[name] = cells.map((cell) => cell ?? left);
  }

  /** @param {Row} row */
  #readPick({ name, control, title, least = 0, most, cards = [] }) {
    const value = wholeNumber(this.#text(name));
    if (control === "side") {
      if (value !== null && value < this.sides) this.picks[name] = value;
      else this.refuse(name, name, say("%(Row)s: choose one of the sides.", { row: title }));
    } else if (value !== null && least <= value && value <= cards.length) this.picks[name] = value;
    else if (value !== 0) {
      const values = { row: Word(name), least, most };
      const message = say("%(Row)s: enter a whole number from %(least)s to %(most)s.", values);
      this.refuse(name, name, message);
    }
  }

  /** @param {string} field */
  #readVerdict(field) {
    const side = this.#text(field) === "tie" ? TIE : wholeNumber(this.#text(field));
    const row = Word(field.replace(/-winner$/, ""));
    if (side !== null && side < this.sides) this.picks[field] = side;
    else this.refuse(field, field, say("%(Row)s: choose one of the sides, or a tie.", { row }));
  }
}
