// Save, what it may ask first, and its Undo.
import { dropDraft, keepDraft, newDraft, overtakersOf } from "../../book/draft.js";
import { justEnded } from "../../book/evenings.js";
import { resumeGame, reviseRounds, saveRound } from "../../book/games.js";
import { sameNumbers } from "../../scoring/comparison.js";
import { MOST_ROUNDS, resultOf } from "../../scoring/game.js";
import { newId } from "../../scoring/ids.js";
import { say } from "../../scoring/message.js";
import { revised } from "../../scoring/round.js";
import { inSomeEvening } from "../following.js";
import { revise } from "../game/revise.js";
import { dropIfSame } from "./overtaken.js";

/** @import { RoundForm } from "./form.js" */

/** @param {RoundForm} form */
export function whatIsWrong({ game, draft, problems }) {
  if (!draft.correcting && resultOf(game).rounds.length >= MOST_ROUNDS) {
    return say("A game holds at most %(most)s rounds.", { most: MOST_ROUNDS });
  }
  return problems.find(({ unfinished }) => !unfinished)?.message;
}

/** @param {RoundForm} form */
export const isReady = (form) => !form.problems.length && !whatIsWrong(form);

/** @param {RoundForm} form */
export function save(form) {
  const { app, game, draft } = form;
  if (!isReady(form)) {
    const { answered, nudges = 0 } = app.state.round;
    app.setState("round", { answered, nudges: nudges + 1 });
  } else if (draft.correcting) {
    revise(app, game, draft.correcting, form.entered, "corrected");
  } else if (overtakersOf(game, draft).length) {
    dropIfSame(app, game, draft);
    app.putOffDeciding(false);
  } else if (hasJustComeIn(form)) {
    askWhetherTheSame(form);
  } else {
    addInSomeEvening(form);
  }
}

/**
 * The round before this one came from another phone, with these very numbers.
 * @param {RoundForm} form
 */
function hasJustComeIn({ app, game, entry }) {
  const last = resultOf(game).rounds.at(-1);
  return !!last && app.book.isLastArrival(last.round) && sameNumbers(game.rules, last.entry, entry);
}

/** @param {RoundForm} form */
function askWhetherTheSame(form) {
  const { app, game, draft, speak } = form;
  const number = form.number - 1;
  const text = say("Round %(number)s has just come in with these numbers. Is yours the same one?", {
    number,
  });
  const drop = () => {
    dropDraft(app.shelf, draft);
    app.notify(game.id, { text: speak(say("Round %(number)s is already saved.", { number })) });
  };
  app.ask({
    text: speak(text),
    answers: [
      { label: speak(say("The same round")), act: drop, main: true },
      { label: speak(say("The next round")), act: () => addInSomeEvening(form) },
    ],
  });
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
  saveRound(app.book, game.id, roundId ?? newId(), entered);
  app.hasNotedOwnGame = false;
  dropDraft(app.shelf, draft);
  const countedEveryRow = !Object.keys(draft.typed).some((field) => field.endsWith("-winner"));
  if (countedEveryRow) app.shelf.drop("verdicts");
  app.shelf.put("has-scored", true);
  app.setState("round", {});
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
  const { book, shelf } = app;
  const game = /** @type {Game} */ (book.games.get(id));
  const { rounds } = resultOf(game);
  const { round } = rounds[rounds.length - 1];
  const { typed, was } = newDraft(shelf, game, round.id);
  const blank = newDraft(shelf, revised(game, round.id, "removed"));
  keepDraft(shelf, { ...blank, typed, was, reopens: round.id });
  reviseRounds(book, id, { [round.id]: "removed" });
  const text = say("Undone: round %(number)s is open again.", { number: rounds.length });
  app.notify(id, { text: app.speak(text) });
}
