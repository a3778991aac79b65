// Most cards, diamonds or sevens.
import { GROUPS } from "../deck.js";
import { countsIn, TIE } from "../entry.js";
import { Side, say, sayOf, Word } from "../message.js";
import { Contest, leader, Point, tied } from "../point.js";

/** Most cards, diamonds or sevens. A tie scores nothing, unless `tiebreak` settles it. */
export class Most extends Contest {
  tiebreak = this.data.tiebreak ?? "";

  /** @type {Contest["countedWinner"]} */
  countedWinner(entry) {
    const counts = countsIn(entry, this.name);
    if (!counts) return undefined;
    if (leader(counts) !== TIE || !this.tiebreak) return leader(counts);
    return this.tiebreak in entry ? leader(this.#amongTied(entry)) : undefined;
  }

  /** The tie-break's counts, without the sides that were not tied. @param {Entry} entry */
  #amongTied(entry) {
    const [first = [], second = []] = [this.name, this.tiebreak].map((r) => countsIn(entry, r));
    return second.map((count, side) => (first[side] === Math.max(...first) ? count : -1));
  }

  /** @type {Contest["countedReason"]} */
  countedReason(entry, winner) {
    const counts = countsIn(entry, this.name) ?? [];
    const [row, side, tie, other] = [this.word, Side(winner), tied(counts), Word(this.tiebreak)];
    if (leader(counts) !== TIE) {
      const [top, next] = [...counts].sort((a, b) => b - a);
      return sayOf(
        "%(side)s has the most %(row)s, %(top)s to %(next)s",
        "%(side)s have the most %(row)s, %(top)s to %(next)s",
        { side, row, top, next },
      );
    }
    if (!this.tiebreak) return say("%(Row)s tied %(tie)s; no point", { row, tie });
    if (winner === TIE) {
      const values = { row, tie, other, other_tie: tied(this.#amongTied(entry)) };
      return say("%(Row)s tied %(tie)s, %(other)s tied %(other_tie)s; no point", values);
    }
    return sayOf(
      "%(Row)s tied %(tie)s; %(side)s has more %(other)s",
      "%(Row)s tied %(tie)s; %(side)s have more %(other)s",
      { row, tie, side, other },
    );
  }

  /** @type {Point["rows"]} */
  rows() {
    return [this.name, this.tiebreak].filter(Boolean).map((name, second) => {
      const most = GROUPS[name].length;
      const hint = second
        ? say("if %(row)s tie", { row: this.word })
        : say("%(total)s in all", { total: most });
      const after = second ? this.name : undefined;
      return {
        name,
        control: "count",
        title: Word(name),
        hint,
        most,
        verdict: this.verdict,
        after,
      };
    });
  }

  /** @type {Contest["ask"]} */
  ask(sheet) {
    sheet.askForBlanks(this.name);
    const blank = sheet.cells[this.tiebreak]?.indexOf(null) ?? -1;
    const counts = countsIn(sheet.entry(), this.name);
    if (blank >= 0 && counts && leader(counts) === TIE) {
      const values = { row: this.word, tie: tied(counts), other: Word(this.tiebreak) };
      const message = say("%(Row)s tied %(tie)s, so the %(other)s decide. Enter them.", values);
      sheet.refuse(this.tiebreak, `${this.tiebreak}-${blank}`, message, true);
    }
  }
}
