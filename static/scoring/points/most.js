// Most cards, diamonds or sevens.
import { limit } from "../dealing.js";
import { GROUPS } from "../deck.js";
import { countsIn, TIE } from "../entry.js";
import { combinations, range } from "../lists.js";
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

  /**
   * The tie-break's counts, without the sides that were not tied.
   * @param {Entry} entry
   */
  #amongTied(entry) {
    const first = countsIn(entry, this.name) ?? [];
    const second = countsIn(entry, this.tiebreak) ?? [];
    return second.map((count, side) => (first[side] === Math.max(...first) ? count : -1));
  }

  /** @type {Contest["countedReason"]} */
  countedReason(entry, winner) {
    const counts = countsIn(entry, this.name) ?? [];
    const row = this.word;
    const side = Side(winner);
    const tie = tied(counts);
    const other = Word(this.tiebreak);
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
    const first = this.#row(
      this.name,
      say("%(total)s in all", { total: GROUPS[this.name].length }),
    );
    if (!this.tiebreak) return [first];
    const second = this.#row(this.tiebreak, say("if %(row)s tie", { row: this.word }));
    return [first, { ...second, after: this.name }];
  }

  /** @type {(name: string, hint: Message) => Row} */
  #row(name, hint) {
    const most = GROUPS[name].length;
    return { name, control: "count", title: Word(name), hint, most, verdict: this.verdict };
  }

  /** @type {Point["claim"]} */
  claim(form, holdings) {
    super.claim(form, holdings);
    const { conditions } = holdings;
    for (const { name } of this.rows()) {
      const exact = holdings.counts[name]?.map((count, side) => limit(name, side, count, count));
      if (exact) conditions[name] = [...(conditions[name] ?? []), [exact]];
    }
  }

  /** @type {Contest["wonBy"]} */
  wonBy(winner, sides) {
    if (!this.tiebreak) return [waysToWin(this.name, winner, range(sides))];
    const ways = winner === TIE ? [] : waysToWin(this.name, winner, range(sides));
    // Four cards tie as two each for two sides, or as one each for four.
    for (const level of [2, 4].flatMap((size) => combinations(range(sides), size))) {
      if (winner !== TIE && !level.includes(winner)) continue;
      const way = level.map((side) => limit(this.name, side, 4 / level.length));
      ways.push(...waysToWin(this.tiebreak, winner, level).map((more) => [...way, ...more]));
    }
    return [ways];
  }

  /** @type {Contest["ask"]} */
  ask(form) {
    form.askForBlanks(this.name);
    const blank = form.cells[this.tiebreak]?.indexOf(null) ?? -1;
    const counts = countsIn(form.entry(), this.name);
    if (blank >= 0 && counts && leader(counts) === TIE) {
      const values = { row: this.word, tie: tied(counts), other: Word(this.tiebreak) };
      const message = say("%(Row)s tied %(tie)s, so the %(other)s decide. Enter them.", values);
      form.refuse(this.tiebreak, `${this.tiebreak}-${blank}`, message, true);
    }
  }
}

/**
 * For each number that the top may reach: one side reaches it alone, or two have just that.
 * @type {(row: string, winner: number, among: number[]) => Way[]}
 */
function waysToWin(row, winner, among) {
  const tops = range(GROUPS[row].length / 2 + 1).reverse();
  if (winner !== TIE) {
    return tops.map((next) =>
      among.map((side) =>
        side === winner ? limit(row, side, next + 1) : limit(row, side, 0, next),
      ),
    );
  }
  return tops.flatMap((top) =>
    combinations(among, 2).map((pair) =>
      among.map((side) => limit(row, side, pair.includes(side) ? top : 0, top)),
    ),
  );
}
