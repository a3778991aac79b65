// Just the points: a round that the players have scored themselves.
import { countsIn } from "../entry.js";
import { eachSide } from "../form.js";
import { Side, say } from "../message.js";
import { Each } from "./each.js";

/** It is in no rule set. In a round that has it, it scores for all the others. */
export class Written extends Each {
  /** @type {Each["rows"]} */
  rows() {
    return super.rows().map((row) => ({ ...row, hint: say("in this round") }));
  }

  /** @type {Each["complete"]} */
  complete(form) {
    const message = say("Every round gives at least one point.");
    if (!form.cells[this.name].some(Boolean)) form.refuse(this.name, `${this.name}-0`, message);
  }
}

export const WRITTEN = new Written({ kind: "written", name: "points" });

/** The scopas of such a round. They are among its points already, and so add none. */
export class Included extends Each {
  /** @type {Each["awards"]} */
  awards() {
    return [];
  }

  /** @type {Each["reason"]} */
  reason(entry) {
    const counts = eachSide((countsIn(entry, this.name) ?? []).map((count) => count || null));
    if (!counts.length) return undefined;
    return say("%(Row)s included: %(counts)s", { row: this.word, counts });
  }

  /** Such a round says nothing about the piles. */
  claim() {}

  /** @type {Each["complete"]} */
  complete(form, holdings) {
    super.complete(form, holdings);
    for (const [side, scopas] of form.cells[this.name].entries()) {
      if (!scopas || scopas <= (form.cells[WRITTEN.name][side] ?? 0)) continue;
      const message = say("%(side)s: the points must include the %(row)s, which are %(scopas)s.", {
        side: Side(side),
        row: this.word,
        scopas,
      });
      form.refuse(WRITTEN.name, `${WRITTEN.name}-${side}`, message);
    }
    // With none, it stays a round which earlier releases can read.
    if (!form.cells[this.name].some(Boolean)) delete form.cells[this.name];
  }
}
