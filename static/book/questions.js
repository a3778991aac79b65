// What is in question among an evening's games, and recording an answer.

import { resultOf } from "../scoring/game.js";
import {
  agreement,
  distinctFrom,
  mayBeOneGame,
  neverMet,
  sameWinners,
  wereAnswered,
} from "../scoring/sheets.js";
import { canWeave } from "../scoring/weave.js";
import { addVersions } from "./editing.js";

/** @import { Book } from "./book.js" */

/**
 * An evening's games, less those that would count twice or for the wrong side until an answer.
 * @type {(book: Book, evening?: Evening) => Game[]}
 */
export const gamesThatCount = (book, evening) =>
  book.gamesIn(evening).filter((game, place, games) => {
    const rivals = games.filter((other) => mayBeOneGame(game, other));
    return rivals.every((other) => sameWinners(game, other) && games.indexOf(other) > place);
  });

/**
 * Two games that were in question until one was removed. That one may have rounds which the other
 * lacks. It comes second.
 * @type {(book: Book, game: Game) => Pair | undefined} `game` is either
 */
export function pairWithRemoved(book, game) {
  /** @type {Pair[]} */
  const pairs = book
    .everyGameIn(game.evening)
    .filter((other) => other.removed !== game.removed && !wereAnswered(game, other))
    .map((other) => (game.removed ? [other, game] : [game, other]));
  return pairs.find((pair) => {
    const [kept, removed] = pair;
    const hasRounds = removed.earlier.length + resultOf(removed).rounds.length > 0;
    return hasRounds && mayBeOneGame(kept, { ...removed, removed: false }) && canWeave(pair);
  });
}

/**
 * Store the versions that answer a question. They say no more about other games than was known.
 * @type {(book: Book, pair: Pair, versions: Game[]) => void}
 */
export function settle(book, pair, versions) {
  const others = book
    .everyGameIn(pair[0].evening)
    .filter(({ id }) => !pair.some((sheet) => sheet.id === id));
  const areCopies = agreement(...pair) === 1 && versions.some(({ removed }) => removed);

  /** @type {(version: Game, other: Game) => boolean} */
  function isAnotherGame(version, other) {
    const isKnown = pair.some((sheet) => !neverMet(sheet, other));
    if (book.game(version.id)) return areCopies && isKnown;
    // It is split off. Of later games, only its own phone's were begun with it in view.
    return other.begun < version.begun ? isKnown : other.seated_by === version.scorer;
  }

  const informed = versions.map((version) => {
    const known = others.filter((one) => neverMet(version, one) && isAnotherGame(version, one));
    return distinctFrom(version, known);
  });
  addVersions(book, informed);
}
