// What every kind of point can do. The kinds themselves are in points/.
import { pickIn, TIE } from "./entry.js";
import { Side, say, Word } from "./message.js";

/** @import { Holdings } from "./holdings.js" */
/** @import { Form } from "./form.js" */

/**
 * The side with the single highest score, or TIE.
 * @param {number[]} scores
 */
export function leader(scores) {
  const top = Math.max(...scores);
  return scores.indexOf(top) === scores.lastIndexOf(top) ? scores.indexOf(top) : TIE;
}

/**
 * The scores that share the top, as in "2-2".
 * @param {number[]} scores
 */
export const tied = (scores) => scores.filter((n) => n === Math.max(...scores)).join("-");

export class Point {
  /** @param {PointData} data */
  constructor(data) {
    this.data = data;
    this.name = data.name;
    this.word = Word(data.name);
  }

  /** @type {() => Row[]} What the form asks. */
  rows() {
    return [];
  }

  /** @type {(form: Form, holdings: Holdings) => void} Add what the input says about the piles. */
  claim() {}

  /** @type {(form: Form, holdings: Holdings) => void} Fill in what follows, and refuse the rest. */
  complete() {}

  /** @type {(entry: Entry) => Award[]} */
  awards() {
    return [];
  }

  /** @type {(entry: Entry) => Message | undefined} */
  reason() {
    return undefined;
  }
}

/** One point for the best side, found by counting or given by the players' verdict. */
export class Contest extends Point {
  verdict = `${this.name}-winner`;

  /** @type {(entry: Entry) => number | undefined} A side or TIE, once the counts tell. */
  countedWinner() {
    return undefined;
  }

  /** @type {(entry: Entry, winner: number) => Message | undefined} */
  countedReason() {
    return undefined;
  }

  /** @type {(form: Form) => void} Ask for the counts that are missing. */
  ask() {}

  /** @type {(winner: number, sides: number) => Condition[]} What a verdict says about the piles. */
  wonBy() {
    return [];
  }

  /** @type {Point["claim"]} */
  claim(form, { conditions, fields }) {
    if (!(this.verdict in form.picks) || this.countedWinner(form.entry()) !== undefined) return;
    conditions[this.name] = this.wonBy(form.picks[this.verdict], form.sides);
    fields[this.name] = this.verdict;
  }

  /** @type {Point["complete"]} */
  complete(form) {
    const verdict = form.picks[this.verdict];
    if (verdict === undefined) return this.ask(form);
    const counted = this.countedWinner(form.entry());
    if (counted === undefined) for (const row of this.rows()) delete form.cells[row.name];
    else if (counted === verdict) delete form.picks[this.verdict];
    else {
      const row = this.word;
      const message = say("%(Row)s: the counts and the verdict disagree. Clear one of them.", {
        row,
      });
      form.refuse(this.name, this.verdict, message);
    }
  }

  /** @type {Point["awards"]} */
  awards(entry) {
    const side = this.countedWinner(entry) ?? pickIn(entry, this.verdict) ?? TIE;
    return side === TIE ? [] : [{ point: this.name, side, points: 1 }];
  }

  /** @type {Point["reason"]} */
  reason(entry) {
    const winner = this.countedWinner(entry);
    if (winner !== undefined) return this.countedReason(entry, winner);
    const verdict = pickIn(entry, this.verdict);
    if (verdict === undefined) return undefined;
    if (verdict === TIE) return say("%(Row)s tied; no point", { row: this.word });
    return say("%(Row)s to %(side)s", { row: this.word, side: Side(verdict) });
  }
}
