// This phone's table, which the link leads to all evening.
import { QUIET } from "../scoring/calendar.js";
import { countedRounds, isOpen } from "../scoring/game.js";
import { partsOf } from "../scoring/parts.js";
import { samePeople } from "../scoring/setup.js";
import { isSplitOff, mayBeOneGame } from "../scoring/sheets.js";
import { goOnAs, moveDraft } from "./draft.js";
import { claimPencil } from "./scopas.js";

/** @import { Book } from "./book.js" */

/**
 * Tonight's games that the same players have begun since.
 * @type {(book: Book, game: Game) => Game[]}
 */
export const laterGames = (book, game) =>
  book.gamesIn(book.tonight).filter((other) => {
    const isLater = other.begun > game.begun && other.played > game.played;
    return isLater && samePeople(other, game) && !mayBeOneGame(game, other);
  });

/** @type {(book: Book, game: Game) => Game | undefined} */
export const nextGame = (book, game) => laterGames(book, game).findLast(isOpen);

/**
 * The game that this phone last sat down to tonight or, once that is over, the same players' latest.
 * @param {Book} book
 */
export function tableOf(book) {
  const sat = book.game(book.storage.get("table"));
  const game = sat && (book.yieldedTo(sat) ?? sat);
  const evening = book.evening(game?.evening);
  if (!game || !evening) return undefined;
  // Somebody may have ended the evening in the middle of a game.
  if (isOpen(game) && Math.abs(book.clock.now() - evening.played) < QUIET) return game;
  if (evening !== book.tonight) return undefined;
  return laterGames(book, game).at(-1) ?? (game.removed ? undefined : game);
}

/**
 * A game of an earlier evening is being copied or corrected, and is nobody's table.
 * @type {(book: Book, id: string) => void}
 */
export function sitAt(book, id) {
  if (book.game(id)?.evening === book.tonight?.id) book.storage.put("table", id);
}

/**
 * After news or an answer, a sheet's play may go on under another id. This phone's table and draft
 * then go there too. Returns that game.
 * @type {(book: Book, sheet: Game) => Game | undefined}
 */
export function followSheet(book, sheet) {
  const game = book.game(sheet.id);
  if (!game) return undefined;
  const others = book.gamesIn(book.evening(game.evening)).filter((other) => other !== game);
  /** @param {Game} other an answer is an edit of both games */
  const wasKeptInstead = (other) =>
    game.removed && !sheet.removed && other.edits.includes(game.edits.at(-1) ?? "");
  /** @param {Game} other */
  const wasSplitOff = (other) =>
    isSplitOff(other) &&
    sheet.edits.length > 0 &&
    samePeople(other, sheet) &&
    sheet.edits.every((edit) => other.edits.includes(edit));
  const heir = others.find(wasKeptInstead) ?? others.find(wasSplitOff) ?? book.yieldedTo(game);
  if (!heir) return undefined;
  moveDraft(book.storage, sheet.id, heir.id);
  if (book.storage.get("table") === sheet.id) sitAt(book, heir.id);
  return heir;
}

/** @type {(book: Book, game: Game) => void} */
export function takePencil(book, game) {
  scoreAsTheyDid(book, game);
  claimPencil(book, game);
  sitAt(book, game.id);
}

/**
 * This phone goes on as the last round of these players' evening was scored.
 * @type {(book: Book, game: Game) => void}
 */
export function scoreAsTheyDid(book, game) {
  const earlier = book
    .gamesIn(book.evening(game.evening))
    .filter((other) => other.begun < game.begun && samePeople(other, game));
  const last = [...earlier, game].flatMap(partsOf).flatMap(countedRounds).at(-1);
  if (last) goOnAs(book.storage, game, last.entry);
}
