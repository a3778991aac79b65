// Runs of diamonds: the napola and the piccola.
import { GROUPS } from "../deck.js";
import { pickIn } from "../entry.js";
import { Side, say, Word } from "../message.js";
import { Point } from "../point.js";
import { allDiamonds } from "./all_diamonds.js";

const RUN = GROUPS.diamonds;
const SHORTEST_RUN = 3;

/** Diamonds in unbroken order from the ace. Napola and piccola share their form fields. */
export class Run extends Point {
  longest = this.data.longest ?? RUN.length;

  /** @type {Point["awards"]} */
  awards(entry) {
    const side = pickIn(entry, "napola");
    const length = pickIn(entry, "napola-length");
    if (side === undefined || length === undefined) return [];
    const points = Math.min(length, this.longest);
    return [{ point: this.name, side, points, outright: points === RUN.length }];
  }

  /** @type {Point["reason"]} */
  reason(entry) {
    const [award] = this.awards(entry);
    if (!award || award.outright) return award && allDiamonds(award.side);
    const values = { row: this.word, side: Side(award.side), length: Word(`${award.points}`) };
    return say("%(Row)s to %(side)s, ace to %(length)s", values);
  }

  /** @type {Point["rows"]} */
  rows() {
    const start = { title: this.word, hint: say("if anyone"), cards: RUN.slice(0, SHORTEST_RUN) };
    const end = { title: say("up to"), hint: say("its last card"), cards: RUN, after: "napola" };
    return [
      { name: "napola", control: "side", ...start, most: 0, optional: true },
      { name: "napola-length", control: "length", ...end, most: this.longest, least: SHORTEST_RUN },
    ];
  }

  /** @type {Point["claim"]} */
  claim({ picks }, { held, lacked, fields }) {
    fields[this.name] = "napola";
    const side = picks.napola;
    const length = picks["napola-length"];
    if (side === undefined) return;
    for (const card of RUN.slice(0, length || SHORTEST_RUN)) held[side][card] = this.name;
    if (length && length < this.longest) lacked[side][RUN[length]] ??= this.name;
  }

  /** @type {Point["complete"]} */
  complete(form, holdings) {
    const { picks } = form;
    const row = this.word;
    this.#fill(form, holdings);
    if ("napola" in picks && !("napola-length" in picks)) {
      const message = say("%(Row)s: enter the card that it runs up to.", { row });
      form.refuse("napola-length", "napola-length", message, true);
    } else if (!("napola" in picks) && "napola-length" in picks) {
      form.refuse("napola", "napola", say("%(Row)s: choose who took it.", { row }), true);
    }
  }

  /**
   * The side, where the other rows prove a run, and the length, where they prove that too.
   * @type {Point["complete"]}
   */
  #fill({ picks }, holdings) {
    const side = holdings.sureHolder(RUN[0]);
    if (side === undefined) return;
    let length = 1;
    while (length < this.longest && holdings.sureHolder(RUN[length]) === side) length += 1;
    if (length < SHORTEST_RUN) return;
    picks.napola ??= side;
    const ends = length === this.longest || !holdings.canHold(side, RUN[length]);
    if (ends) picks["napola-length"] ??= length;
  }
}
