// The forty cards. A card is its rank and its suit's initial: "7d" is the settebello.
import { range } from "./lists.js";
import { say, Word } from "./message.js";

export const SUITS = ["diamonds", "hearts", "spades", "clubs"];
export const RANKS = range(10, 1);

/** @type {(rank: number, suit: string) => string} */
export const cardOf = (rank, suit) => rank + suit[0];

/** @param {string} suit */
export const cardsOf = (suit) => RANKS.map((rank) => cardOf(rank, suit));

/** @param {string} card */
export function cardName(card) {
  const suit = Word(SUITS.find((name) => card.endsWith(name[0])) ?? "");
  const digits = card.slice(0, -1);
  const rank = digits === "1" ? say("ace") : Word(digits);
  return say("%(rank)s of %(suit)s", { rank, suit });
}

/** @type {Record<string, string[]>} The cards that each counted row counts. */
export const GROUPS = {
  cards: RANKS.flatMap((rank) => SUITS.map((suit) => cardOf(rank, suit))),
  diamonds: cardsOf("diamonds"),
  sevens: SUITS.map((suit) => cardOf(7, suit)),
  sixes: SUITS.map((suit) => cardOf(6, suit)),
};
