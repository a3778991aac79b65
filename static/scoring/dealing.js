// Whether the forty cards can be split among the sides so that given conditions all hold.
// scorekeeper/scoring/dealing.py explains the method.
import { cardsOf, GROUPS, SUITS } from "./deck.js";
import { range } from "./lists.js";

const DECK = GROUPS.cards;
/** The cards are shared out in lots, such as a suit, and what these leave goes last. */
const LOTS = Object.entries({
  ...Object.fromEntries(SUITS.map((suit) => [suit, cardsOf(suit)])),
  sevens: GROUPS.sevens,
  sixes: GROUPS.sixes,
  rest: DECK,
});

/** @type {(what: string, side: number, least: number, most?: number) => Limit} */
export const limit = (what, side, least, most = DECK.length) => ({ what, side, least, most });

/** @type {(side: number, card: string) => Limit} */
export const holds = (side, card) => limit(card, side, 1);

/** @type {(side: number, what: string) => Limit} */
export const lacks = (side, what) => limit(what, side, 0, 0);

/** @type {(sides: number, conditions: Condition[]) => boolean} */
export function canBeDealt(sides, conditions) {
  const certain = conditions.filter((ways) => ways.length === 1).flat(2);
  const choices = conditions.filter((ways) => ways.length !== 1);
  return fits(sides, certain) && search(sides, certain, choices);
}

/** @type {(sides: number, limits: Way, conditions: Condition[]) => boolean} */
function search(sides, limits, conditions) {
  /** @param {Way} way */
  const isOpen = (way) => fits(sides, [...limits, ...way]);
  // Each condition is first tried alone, so that a dead end is seen before the others multiply it.
  const alive = [];
  for (const ways of conditions) {
    const first = ways.findIndex(isOpen);
    if (first < 0) return false;
    alive.push(ways.slice(first));
  }
  const [ways, ...rest] = alive;
  if (!rest.length) return true;
  return ways.some((way) => isOpen(way) && search(sides, [...limits, ...way], rest));
}

/**
 * A set of sides is a number with a bit for each. `room[group]` is the most cards that the sides
 * in that set can have between them.
 * @type {(sides: number, limits: Way) => boolean}
 */
function fits(sides, limits) {
  const groups = range(2 ** sides);
  const everyone = groups.length - 1;
  /** @type {Record<string, number>} */
  const takers = {};
  for (const card of DECK) takers[card] = everyone;
  for (const { what, side, least } of limits) {
    if (what in takers) takers[what] &= least ? 1 << side : ~(1 << side);
  }
  /** @param {string} name */
  const limitsOn = (name) => limits.filter(({ what }) => what === name);

  const piles = groups.map(() => 0);
  const dealt = new Set();
  for (const [name, cards] of LOTS) {
    if (!limitsOn(name).length && name !== "rest") continue;
    const lot = cards.filter((card) => !dealt.has(card)).map((card) => takers[card]);
    const earlier = cards.filter((card) => dealt.has(card)).map((card) => takers[card]);
    const room = groups.map((group) => lot.filter((who) => who & group).length);
    for (const { side, least, most } of limitsOn(name)) {
      const mayHave = earlier.filter((who) => who & (1 << side)).length;
      const has = earlier.filter((who) => who === 1 << side).length;
      narrow(room, side, least - mayHave, most - has);
    }
    if (room[0] < 0 || room[everyone] < lot.length) return false;
    for (const group of groups) piles[group] += room[group];
    for (const card of cards) dealt.add(card);
  }
  for (const { side, least, most } of limitsOn("cards")) narrow(piles, side, least, most);
  return piles[0] === 0 && piles[everyone] === DECK.length;
}

/**
 * A side adds at most `most` to any others' room, and needs `least` of the room they share.
 * @type {(room: number[], side: number, least: number, most: number) => void}
 */
function narrow(room, side, least, most) {
  for (const others of room.keys()) {
    const both = others | (1 << side);
    if (both === others) continue;
    room[both] = Math.min(room[both], room[others] + most);
    room[others] = Math.min(room[others], room[both] - least);
  }
}
