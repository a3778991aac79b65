// Save, what it may ask first, and its Undo.
import { dropDraft, keepDraft, newDraft, rememberTheWay } from "../../book/draft.js";
import { justEnded } from "../../book/evenings.js";
import { resumeGame, reviseRound, saveRound } from "../../book/games.js";
import { newRoundId } from "../../book/scopas.js";
import { MOST_ROUNDS, resultOf } from "../../scoring/game.js";
import { say } from "../../scoring/message.js";
import { numberIn } from "../../scoring/round.js";
import { inSomeEvening } from "../following.js";
import { revise } from "../game/revise.js";

/** @import { RoundForm } from "./form.js" */

/** @param {RoundForm} form */
export function whatIsWrong({ game, draft, problems }) {
  if (!draft.correcting && numberIn(game) > MOST_ROUNDS) {
    return say("A game holds at most %(most)s rounds.", { most: MOST_ROUNDS });
  }
  return problems.find(({ unfinished }) => !unfinished)?.message;
}

/** @param {RoundForm} form */
export const isReady = (form) => !form.problems.length && !whatIsWrong(form);

/** @param {RoundForm} form */
export function save(form) {
  const { app, whole, draft } = form;
  if (!isReady(form)) {
    const { lastField, nudges = 0 } = app.stateOf("round");
    app.setState("round", { lastField, nudges: nudges + 1 });
  } else if (draft.correcting) {
    revise(app, whole, draft.correcting, form.entered, "corrected");
  } else {
    addInSomeEvening(form);
  }
}

/** @param {RoundForm} form */
function addInSomeEvening(form) {
  const { app, game } = form;
  if (justEnded(app.book)?.id !== game.evening) return add(form);
  inSomeEvening(app, () => {
    resumeGame(app.book, game);
    add(form);
  });
}

/** @param {RoundForm} form */
function add({ app, game, draft, entered, roundId, number, speak }) {
  saveRound(app.book, game.id, roundId ?? newRoundId(app.book, game), entered);
  dropDraft(app.storage, draft);
  if (!draft.written) rememberTheWay(app.storage, Object.keys(draft.typed));
  app.storage.put("has-scored", true);
  app.setState("round", {});
  app.setState("pad", {});
  app.notify(game.id, {
    text: speak(say("Round %(number)s saved.", { number })),
    whileUnsent: speak(say("Round %(number)s is on this phone.", { number })),
    undo: () => undoSave(app, game.id),
  });
}

/**
 * The last round is taken out of the game, and stands in the form again.
 * @type {(app: App, id: string) => void} the game's
 */
function undoSave(app, id) {
  const { book, storage } = app;
  const game = /** @type {Game} */ (book.game(id));
  const { rounds } = resultOf(game);
  const { round } = rounds[rounds.length - 1];
  const { typed, was, written } = newDraft(storage, game, round.id);
  const blank = newDraft(storage, game);
  keepDraft(storage, { ...blank, typed, was, written, reopens: round.id });
  reviseRound(book, id, round.id, "removed");
  const text = say("Undone: round %(number)s is open again.", { number: numberIn(game, round.id) });
  app.notify(id, { text: app.speak(text) });
}
