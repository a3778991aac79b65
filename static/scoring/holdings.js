// What a round's entries say about who holds which card, and whether a deck can do that.
import { canBeDealt, holds, lacks } from "./dealing.js";
import { cardName, GROUPS } from "./deck.js";
import { countsIn } from "./entry.js";
import { range, sum, unique } from "./lists.js";
import { problemAt, Side, say, Word } from "./message.js";

// These cards are counted in two rows besides "cards", so a pile's size depends on who has them.
const COUNTED_TWICE = Object.entries({ sevens: "7d", sixes: "6d" });

/** @type {(held: Fields, row: string) => string[]} */
const among = (held, row) => Object.keys(held).filter((card) => GROUPS[row].includes(card));

export class Holdings {
  /** @type {Fields} where a row's is not named after it */
  fields = {};
  /** @type {Record<string, Condition[]>} by row, all else that it says about the piles */
  conditions = {};
  /** @type {Set<string>} the points that are nobody's */
  denied = new Set();

  /**
   * @param {Record<string, number[]>} counts the complete rows among GROUPS
   * @param {Fields[]} held for each side, a card and the row that says it holds it
   * @param {Fields[]} lacked likewise, for the cards that it cannot hold
   */
  constructor(counts, held, lacked) {
    this.counts = counts;
    this.held = held;
    this.lacked = lacked;
  }

  /**
   * @param {Entry} entry
   * @param {number} sides
   */
  static of(entry, sides) {
    const rows = Object.keys(GROUPS).filter((row) => row in entry);
    const counts = Object.fromEntries(rows.map((row) => [row, countsIn(entry, row) ?? []]));
    const nothing = () => range(sides).map(() => ({}));
    return new Holdings(counts, nothing(), nothing());
  }

  /**
   * The sides that hold a card, or else those that have room for it.
   * @param {string} card
   */
  holders(card) {
    const sides = range(this.held.length);
    const known = sides.filter((side) => card in this.held[side]);
    if (known.length) return known;
    const rows = Object.keys(this.counts).filter((row) => GROUPS[row].includes(card));
    return sides.filter(
      (side) =>
        !(card in this.lacked[side]) &&
        rows.every((row) => this.counts[row][side] > among(this.held[side], row).length),
    );
  }

  /**
   * It has room for the card, and the rest of the deck can then still be dealt.
   * @type {(side: number, card: string) => boolean}
   */
  canHold(side, card) {
    return this.holders(card).includes(side) && this.giving(card, side, "cards").possible();
  }

  /**
   * The only side that can hold a card, if there is just one.
   * @param {string} card
   */
  sureHolder(card) {
    const sides = this.holders(card);
    if (sides.length < 2) return sides.at(0);
    const first = sides.find((side) => this.canHold(side, card));
    if (first === undefined) return undefined;
    return sides.some((side) => side > first && this.canHold(side, card)) ? undefined : first;
  }

  /**
   * @param {string} card
   * @param {number} side
   * @param {string} row
   */
  giving(card, side, row) {
    const held = this.held.map((own, at) => (at === side ? { [card]: row, ...own } : own));
    const { counts, lacked, fields, conditions } = this;
    return Object.assign(new Holdings(counts, held, lacked), { fields, conditions });
  }

  /** @type {(row: string, cards: string[]) => void} No one side holds all these cards. */
  deny(row, [first, ...others]) {
    const apart = range(this.held.length).flatMap((side) =>
      others.map((card) => [holds(side, first), lacks(side, card)]),
    );
    this.conditions[row] = [apart];
    this.denied.add(row);
  }

  possible() {
    return this.#canBeDealt(this.#rows());
  }

  /** Each row that no deal gives along with the sound rows before it, and which those are. */
  conflicts() {
    if (this.possible()) return [];
    /** @type {string[]} */
    const sound = [];
    const found = [];
    for (const row of this.#rows()) {
      if (this.#canBeDealt([...sound, row])) {
        sound.push(row);
        continue;
      }
      let involved = [...sound, row];
      for (const other of [...sound].reverse()) {
        const rest = involved.filter((one) => one !== other);
        if (!this.#canBeDealt(rest)) involved = rest;
      }
      const rows = involved.map(Word);
      const message = say("No deal can give the %(rows)s as entered. Change one of them.", {
        rows,
      });
      found.push(problemAt(message, this.#field(row, 0)));
    }
    return found;
  }

  #rows() {
    const ofCards = [...this.held, ...this.lacked].flatMap(Object.values);
    return unique([...Object.keys(this.conditions), ...ofCards]);
  }

  /** @param {string[]} rows */
  #canBeDealt(rows) {
    const sides = range(this.held.length);
    /** @param {Fields} cards */
    const named = (cards) => Object.keys(cards).filter((card) => rows.includes(cards[card]));
    const known = sides.flatMap((side) => [
      ...named(this.held[side]).map((card) => holds(side, card)),
      ...named(this.lacked[side]).map((card) => lacks(side, card)),
    ]);
    const twice = COUNTED_TWICE.some(([row]) => rows.includes(row)) ? COUNTED_TWICE : [];
    const whoHas = twice.map(([, card]) => sides.map((side) => [holds(side, card)]));
    const others = rows.flatMap((row) => this.conditions[row] ?? []);
    return canBeDealt(sides.length, [[known], ...whoHas, ...others]);
  }

  /** @returns {Problem | undefined} the first contradiction; one message is enough */
  problem() {
    const found = this.#inTwoPlaces() ?? this.#tooFew() ?? this.#tooMany() ?? this.#nowhere();
    if (found) return found;
    for (const [row, card] of COUNTED_TWICE) {
      if (row in this.counts && !this.held.some((held) => card in held)) {
        const tries = this.holders(card).map((side) => this.giving(card, side, row).problem());
        return tries.every(Boolean) ? tries[0] : undefined;
      }
    }
    return this.#pileTooSmall();
  }

  /**
   * The cards of a row that a side holds, or could.
   * @param {number} side
   * @param {string} row
   */
  #openTo(side, row) {
    const holder = (/** @type {string} */ card) => this.held.findIndex((held) => card in held);
    return GROUPS[row].filter(
      (card) => !(card in this.lacked[side]) && [side, -1].includes(holder(card)),
    );
  }

  /**
   * @param {string} row
   * @param {number} side
   */
  #field(row, side) {
    const perSide = row in GROUPS || row === "scopas" || row.startsWith("primiera-");
    return this.fields[row] ?? (perSide ? `${row}-${side}` : row);
  }

  #inTwoPlaces() {
    for (const [side, held] of this.held.entries()) {
      for (const [card, row] of Object.entries(held)) {
        const values = { card: cardName(card), side: Side(side), row: Word(row) };
        const first = this.held.findIndex((own) => card in own);
        const other = this.lacked[side][card];
        if (first !== side) {
          const message = say(
            "The %(card)s is entered twice: for %(first)s (%(first_row)s) and for %(side)s (%(row)s). Change one of them.",
            { ...values, first: Side(first), first_row: Word(this.held[first][card]) },
          );
          return problemAt(message, this.#field(row, side));
        }
        if (other) {
          const message = say(
            "The %(row)s gives %(side)s the %(card)s, but the %(other)s does not. Change one of them.",
            { ...values, other: Word(other) },
          );
          return problemAt(message, this.#field(other, side));
        }
      }
    }
  }

  /** Each cell of the counted rows. */
  #cells() {
    return Object.entries(this.counts).flatMap(([row, counts]) =>
      counts.map((count, side) => {
        const values = { side: Side(side), row: Word(row), count };
        return { row, side, count, values, field: `${row}-${side}` };
      }),
    );
  }

  #tooFew() {
    for (const { row, side, count, values, field } of this.#cells()) {
      const own = among(this.held[side], row);
      if (own.length <= count) continue;
      const rows = unique(own.map((card) => this.held[side][card])).map(Word);
      const message = say(
        "%(side)s cannot have the %(rows)s with %(row)s at %(count)s: that takes at least %(least)s. Change one of them.",
        { ...values, rows, least: own.length },
      );
      return problemAt(message, field);
    }
  }

  #tooMany() {
    for (const { row, side, count, values, field } of this.#cells()) {
      const most = this.#openTo(side, row).length;
      if (count <= most) continue;
      const message = say(
        "%(side)s cannot have %(row)s at %(count)s: the other rows leave at most %(most)s. Lower it, or check those rows.",
        { ...values, most },
      );
      return problemAt(message, field);
    }
  }

  #nowhere() {
    const twice = COUNTED_TWICE.filter(([row]) => row in this.counts);
    const doubts = Object.fromEntries(twice.map(([row, card]) => [card, row]));
    for (const lacked of this.lacked) Object.assign(doubts, lacked);
    for (const [card, row] of Object.entries(doubts)) {
      if (this.holders(card).length) continue;
      const message = say(
        "Nobody holds the %(card)s, yet someone took it. Check the %(row)s of each side.",
        { card: cardName(card), row: Word(row) },
      );
      return problemAt(message, this.#field(row, 0));
    }
  }

  #pileTooSmall() {
    const others = Object.keys(this.counts).filter((row) => row !== "cards");
    for (const { row, side, count, values, field } of this.#cells()) {
      // A known card adds one if no row has counted it, and takes one off if two have.
      const known = Object.keys(this.held[side]).map(
        (card) => 1 - others.filter((other) => GROUPS[other].includes(card)).length,
      );
      const least = sum(others.map((other) => this.counts[other][side])) + sum(known);
      if (row !== "cards" || count >= least) continue;
      const message = say(
        "%(side)s cannot have %(row)s at %(count)s: the other rows take at least %(least)s. Raise it, or check those rows.",
        { ...values, least },
      );
      return problemAt(message, field);
    }
  }
}
