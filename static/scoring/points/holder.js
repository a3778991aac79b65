// The settebello, re bello, donna and grande.
import { cardName } from "../deck.js";
import { pickIn } from "../entry.js";
import { Side, say } from "../message.js";
import { Point } from "../point.js";

/** Points for holding given cards. One card always has a holder; several may have none. */
export class Holder extends Point {
  cards = this.data.cards ?? [];

  /** @type {Point["awards"]} */
  awards(entry) {
    const side = pickIn(entry, this.name);
    return side === undefined ? [] : [{ point: this.name, side, points: this.data.points ?? 1 }];
  }

  /** @type {Point["reason"]} */
  reason(entry) {
    const [award] = this.awards(entry);
    return award && say("%(Row)s to %(side)s", { row: this.word, side: Side(award.side) });
  }

  /** @type {Point["rows"]} */
  rows() {
    const { name, word, cards } = this;
    const optional = cards.length > 1;
    const hint = optional ? say("if anyone") : cardName(cards[0]);
    return [{ name, control: "side", title: word, hint, most: 0, cards, optional }];
  }

  /** @type {Point["claim"]} */
  claim({ picks }, { held }) {
    if (this.name in picks) for (const card of this.cards) held[picks[this.name]][card] = this.name;
  }

  /** @type {Point["complete"]} */
  complete(form, holdings) {
    const { name } = this;
    const [first, ...others] = this.cards;
    if (name in form.picks) return;
    if (others.length) {
      const side = holdings.sureHolder(first);
      const holdsAll = others.every(
        (card) => side !== undefined && holdings.sureHolder(card) === side,
      );
      if (side !== undefined && holdsAll) form.picks[name] = side;
      return;
    }
    let sides = holdings.holders(first);
    if (sides.length > 1) {
      sides = sides.filter((side) => holdings.giving(first, side, name).possible());
    }
    if (sides.length === 1) form.picks[name] = sides[0];
    else form.refuse(name, name, say("%(Row)s: choose who took it.", { row: this.word }), true);
  }
}
