// Keeping a draft's scopas and the game's note in step, so that a handover counts each once.
//
// Each tap adds a few random letters to the round's trail. The next phone takes the trail over with
// the scopas, and the saved round's id begins with it. Say Anna's phone taps twice, and has `ab`.
// A note or a round with `abc` has had those two scopas. One with `a` or `ax` has missed the second.
import { isOpen } from "../scoring/game.js";
import { newId } from "../scoring/ids.js";
import { equal, unique } from "../scoring/lists.js";
import { everyRound } from "../scoring/round.js";
import { arrivalsSince, draftOf, keepDraft, scopasOf, withScopas } from "./draft.js";
import { hasPencil, heardNotes, makeNote, noteOn, scopasInPlay } from "./notes.js";

/** @import { Book } from "./book.js" */

const LONGEST_TRAIL = 48; // a round's id has at most 64 letters

/**
 * One that has grown too long begins again. At worst a player is then shown both counts.
 * @param {string} [trail]
 */
const extended = (trail) =>
  trail && trail.length < LONGEST_TRAIL ? trail + newId().slice(-3) : newId().slice(-9);

/** @type {(book: Book, game: Game) => string} */
const trailOf = (book, game) => noteOn(book, game)?.trail ?? "";

/** @type {(book: Book, game: Game) => string} for the round in play */
export const newRoundId = (book, game) => `${trailOf(book, game)}${newId()}`.slice(0, 64);

/**
 * This phone has the pencil at once, and its draft starts from the table's scopas.
 * @type {(book: Book, game: Game) => void}
 */
export function claimPencil(book, game) {
  makeNote(book, game, scopasInPlay(book, game), trailOf(book, game));
  matchDraftAndNote(book, game);
}

/**
 * The table is told of the draft's scopas, if they are news.
 * @type {(book: Book, game: Game) => void}
 */
export function shareScopas(book, game) {
  const draft = draftOf(book.storage, game);
  if (equal(scopasOf(draft), scopasInPlay(book, game))) return;
  const trail = extended(trailOf(book, game) || draft.trail); // it outlasts an edit
  makeNote(book, game, scopasOf(draft), trail);
  keepDraft(book.storage, { ...draft, trail });
}

/**
 * The draft has the table's scopas in place of its own.
 * @type {(book: Book, game: Game) => void}
 */
export function adoptScopas(book, game) {
  const draft = withScopas(draftOf(book.storage, game), scopasInPlay(book, game));
  keepDraft(book.storage, { ...draft, trail: trailOf(book, game) });
}

/** @type {(book: Book, game: Game) => void} */
export function dropScopas({ storage }, game) {
  keepDraft(storage, { ...withScopas(draftOf(storage, game), []), trail: undefined });
}

/**
 * After news, or an edit of this phone's, which ends its note.
 * @param {Book} book
 */
export function followNotes(book) {
  const drafted = book.storage.names.flatMap((name) => /^draft\/(.+)\/next$/.exec(name)?.[1] ?? []);
  const ids = unique([...drafted, ...heardNotes(book).map(({ game }) => game)]);
  for (const game of ids.flatMap((id) => book.game(id) ?? [])) {
    if (areHandedOver(book, game)) dropScopas(book, game);
    if (isOpen(game) && hasPencil(book, game)) matchDraftAndNote(book, game);
  }
}

/**
 * Another phone has the draft's scopas, in its note or in a round that it has saved.
 * @type {(book: Book, game: Game) => boolean}
 */
function areHandedOver(book, game) {
  const draft = draftOf(book.storage, game);
  const note = hasPencil(book, game) ? undefined : noteOn(book, game);
  const theirs = [note?.trail ?? "", ...everyRound(game).map(({ id }) => id)];
  const { trail } = draft;
  const areTheSame = equal(scopasOf(draft), note?.scopas) && !arrivalsSince(game, draft).length;
  const hasSome = scopasOf(draft).some(Boolean);
  return hasSome && (areTheSame || (!!trail && theirs.some((one) => one.startsWith(trail))));
}

/**
 * On the phone with the pencil, whichever has no scopas gets the other's. If both have some, or the
 * draft may be of an earlier round, a player has to say.
 * @type {(book: Book, game: Game) => void}
 */
export function matchDraftAndNote(book, game) {
  const draft = draftOf(book.storage, game);
  if (arrivalsSince(game, draft).length) return;
  if (!scopasInPlay(book, game).some(Boolean)) shareScopas(book, game);
  else if (!scopasOf(draft).some(Boolean)) adoptScopas(book, game);
}
