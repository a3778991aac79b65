// "Our cards": French or Italian suits, and what each deck prints on a card.
import { say } from "../../scoring/message.js";

/**
 * The 8, 9 and 10. A poker deck plays either those or its jack, queen and king.
 * @type {Record<Deck, string[]>}
 */
const COURT_CARDS = { french: ["8/J", "9/Q", "10/K"], italian: ["Fante", "Cavallo", "Re"] };

/** @type {(app: App, rank: number) => string} */
export function rankName({ deck }, rank) {
  if (rank === 1) return "A";
  return COURT_CARDS[deck][rank - 8] ?? `${rank}`;
}

/** @type {(app: App, rank: number) => string} for a cell, which has no room for a word */
export function shortRankName(app, rank) {
  if (rank < 8) return rankName(app, rank);
  return app.deck === "italian" ? rankName(app, rank)[0] : `${rank}`;
}

/** @param {App} app */
export function deckChoices({ deck, storage, speak }) {
  const titles = { french: say("French suits"), italian: say("Italian suits") };
  return Object.entries(titles).map(([name, title]) => ({
    text: speak(title),
    suits: ["diamonds", "hearts", "spades", "clubs"].map((suit) => `#i-${name}-${suit}`),
    on: name === deck,
    do: () => storage.put("deck", name),
  }));
}
