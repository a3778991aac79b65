// "Our cards": French or Italian suits, and what each deck prints on a card.
import { say, Word } from "../../scoring/message.js";
import { capital } from "../voice.js";

/** A poker deck plays either its 8, 9 and 10, or its jack, queen and king. */
const POKER_CARDS = [say("8/J"), say("9/Q"), say("10/K")];

/** @type {(app: App, rank: number) => string} */
export function rankName({ deck, speak }, rank) {
  if (rank === 1) return "A";
  if (rank < 8) return `${rank}`;
  return capital(speak(deck === "french" ? POKER_CARDS[rank - 8] : Word(`${rank}`)));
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
