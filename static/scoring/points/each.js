// Scopas and extra points.
import { limit } from "../dealing.js";
import { GROUPS } from "../deck.js";
import { countsIn } from "../entry.js";
import { eachSide } from "../form.js";
import { sum } from "../lists.js";
import { Side, say, Word } from "../message.js";
import { Point } from "../point.js";

/** A point for each scopa, or for each point that the house rules add. */
export class Each extends Point {
  each = this.data.cards_each ?? 0; // the fewest cards that one of them captures; 0 is no limit
  most = this.each ? Math.floor(GROUPS.cards.length / this.each) : 99;

  /** @type {Point["awards"]} */
  awards(entry) {
    const counts = countsIn(entry, this.name) ?? [];
    return counts.flatMap((points, side) => (points ? [{ point: this.name, side, points }] : []));
  }

  /** @type {Point["reason"]} */
  reason(entry) {
    const counts = eachSide((countsIn(entry, this.name) ?? []).map((count) => count || null));
    return counts.length ? say("%(Row)s: %(counts)s", { row: this.word, counts }) : undefined;
  }

  /** @type {Point["rows"]} */
  rows() {
    const row = { name: this.name, title: this.word, most: this.most, optional: true };
    if (this.name === "scopas") return [{ ...row, control: "tally", hint: say("+1 each") }];
    return [{ ...row, control: "number", hint: say("if anyone") }];
  }

  /** @type {Point["claim"]} */
  claim({ cells }, { conditions }) {
    const piles = cells[this.name].map((cell, side) =>
      limit("cards", side, (cell ?? 0) * this.each),
    );
    if (piles.some(({ least }) => least)) conditions[this.name] = [[piles]];
  }

  /** @type {Point["complete"]} */
  complete(form, holdings) {
    const { name, word: row, each, most } = this;
    const counts = form.cells[name].map((cell) => cell ?? 0);
    for (const [side, cards] of holdings.counts.cards?.entries() ?? []) {
      if (counts[side] * each <= cards) continue;
      const message = say(
        "%(side)s cannot have %(row)s at %(count)s with %(other)s at %(cards)s: each takes at least %(each)s cards. Change one of them.",
        { side: Side(side), row, count: counts[side], other: Word("cards"), cards, each },
      );
      form.refuse(name, `${name}-${side}`, message);
    }
    if (each && sum(counts) > most) {
      const message = say(
        "%(Row)s add up to %(total)s; a round has at most %(most)s. Take some back.",
        { row, total: sum(counts), most },
      );
      form.refuse(name, `${name}-0`, message);
    }
  }
}
