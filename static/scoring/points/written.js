// Just the points: a round that the players have scored themselves.
import { say } from "../message.js";
import { Each } from "./each.js";

/** It is in no rule set. In a round that has it, it stands for all the others. */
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
