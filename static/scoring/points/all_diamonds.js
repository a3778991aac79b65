// All ten diamonds, which win the game at once.
import { countsIn, pickIn } from "../entry.js";
import { Side, sayOf, Word } from "../message.js";
import { Point } from "../point.js";

/** @param {number} side */
export const allDiamonds = (side) =>
  sayOf(
    "%(side)s has %(sweep)s, which wins the game",
    "%(side)s have %(sweep)s, which wins the game",
    { side: Side(side), sweep: Word("sweep") },
  );

export class AllDiamonds extends Point {
  /** @type {Point["awards"]} */
  awards(entry) {
    let side = countsIn(entry, "diamonds")?.indexOf(10) ?? -1;
    // With the diamonds given as a verdict, the run and the grande may still show all ten.
    const needed = entry.grande === entry.napola ? 7 : 10;
    const shown = (pickIn(entry, "napola-length") ?? 0) >= needed;
    if (side < 0 && shown) side = pickIn(entry, "napola") ?? -1;
    return side < 0 ? [] : [{ point: this.name, side, points: 0, outright: true }];
  }

  /** @type {Point["reason"]} */
  reason(entry) {
    const [award] = this.awards(entry);
    return award && allDiamonds(award.side);
  }
}
