// The primiera.
import { lacks, limit } from "../dealing.js";
import { cardOf, RANKS, SUITS } from "../deck.js";
import { countsIn, TIE } from "../entry.js";
import { equal, range, sum } from "../lists.js";
import { Side, say, Word } from "../message.js";
import { Contest, leader, Point, tied } from "../point.js";

// What each rank is worth in the primiera. Rank 0 is no card in the suit.
export const WORTH = [0, 16, 12, 13, 14, 15, 18, 21, 10, 10, 10];
const BEST = SUITS.map((suit) => [`primiera-${suit}`, suit]);

/** The highest sum of best cards, one from each suit. A side that lacks a suit is out. */
export class Primiera extends Contest {
  /** @param {Entry} entry */
  sums(entry) {
    const suits = BEST.map(([row]) => countsIn(entry, row) ?? []);
    if (suits.some((suit) => !suit.length)) return [];
    const hands = suits[0].map((_, side) => suits.map((suit) => WORTH[suit[side]]));
    return hands.map((hand) => (hand.includes(0) ? 0 : sum(hand)));
  }

  /** @type {Contest["countedWinner"]} */
  countedWinner(entry) {
    const sums = this.sums(entry);
    return sums.length ? leader(sums) : undefined;
  }

  /** @type {Contest["countedReason"]} */
  countedReason(entry, winner) {
    const row = this.word;
    const sums = this.sums(entry);
    if (!sum(sums)) return say("%(Row)s: every side lacks a suit; no point", { row });
    /** @type {Value[]} */
    const ranked = sums.filter(Boolean).sort((a, b) => b - a);
    const score = ranked.reduce((high, low) => say("%(high)s to %(low)s", { high, low }));
    const reason =
      winner === TIE
        ? say("%(Row)s tied %(tie)s; no point", { row, tie: tied(sums) })
        : say("%(Row)s to %(side)s, %(score)s", { row, side: Side(winner), score });
    const sides = sums.flatMap((total, side) => (total ? [] : [Side(side)]));
    if (!sides.length) return reason;
    return say("%(reason)s (a suit is missing for %(sides)s)", { reason, sides });
  }

  /** @type {Point["rows"]} */
  rows() {
    return BEST.map(([name, suit]) => {
      const words = { title: Word(suit), hint: say("best card") };
      return { name, control: "best", ...words, most: 10, suit, verdict: this.verdict };
    });
  }

  /** @type {Point["claim"]} */
  claim(form, holdings) {
    const { held, lacked } = holdings;
    for (const [row, suit] of BEST) {
      for (const [side, best] of form.cells[row]?.entries() ?? []) {
        const better = RANKS.filter((rank) => best !== null && WORTH[rank] > WORTH[best]);
        for (const rank of better) lacked[side][cardOf(rank, suit)] = row;
        if (best) held[side][cardOf(best, suit)] = row;
      }
    }
    super.claim(form, holdings);
  }

  /**
   * A winner has every suit. In a tie, no side is the only one that has.
   * @type {Contest["wonBy"]}
   */
  wonBy(winner, sides) {
    const everySuit = range(sides).map((side) => SUITS.map((suit) => limit(suit, side, 1)));
    if (winner !== TIE) return [[everySuit[winner]]];
    return everySuit.map((own, side) => [
      ...everySuit.filter((other) => other !== own),
      ...SUITS.map((suit) => [lacks(side, suit)]),
    ]);
  }

  /** @type {Point["complete"]} */
  complete(form, holdings) {
    if (!(this.verdict in form.picks)) this.#fill(form, holdings);
    super.complete(form, holdings);
  }

  /** @type {Point["complete"]} */
  #fill(form, holdings) {
    for (const [row, suit] of BEST) {
      form.cells[row] = form.cells[row].map((cell, side) => {
        if (cell !== null) return cell;
        if (["cards", suit].some((counted) => holdings.counts[counted]?.[side] === 0)) return 0;
        return equal(holdings.holders(cardOf(7, suit)), [side]) ? 7 : null;
      });
    }
  }

  /** @type {Contest["ask"]} */
  ask(form) {
    for (const [row] of BEST) form.askForBlanks(row);
  }
}
