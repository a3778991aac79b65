// Scopas that a handover has left in doubt. None is dropped until a player has chosen.
import {
  arrivalsSince,
  draftOf,
  keepDraft,
  lastRoundId,
  scopasOf,
  withScopas,
} from "../../book/draft.js";
import { hasPencil, scopasInPlay } from "../../book/notes.js";
import { adoptScopas, dropScopas, shareScopas } from "../../book/scopas.js";
import { takePencil } from "../../book/table.js";
import { scopasIn } from "../../scoring/entry.js";
import { eachSide } from "../../scoring/form.js";
import { isOpen } from "../../scoring/game.js";
import { equal } from "../../scoring/lists.js";
import { say, Word } from "../../scoring/message.js";
import { currentNumbers, numberIn } from "../../scoring/round.js";
import { briefly } from "../shared/heads.js";

/**
 * They were tapped on this phone, and never reached the one that went on with the round.
 * @type {(app: App, game: Game) => Question | undefined}
 */
export function bothCounts(app, game) {
  const { book, storage } = app;
  const draft = draftOf(storage, game);
  const [round] = arrivalsSince(game, draft);
  const mine = scopasOf(draft);
  const entry = currentNumbers(round)?.entry;
  const theirs = entry ? mine.map((_, side) => scopasIn(entry, side)) : scopasInPlay(book, game);
  const isComparable = round ? game.rounds.includes(round) : isOpen(game);
  if (!mine.some(Boolean) || equal(mine, theirs) || !isComparable) return undefined;

  const takeTheirs = () => (hasPencil(book, game) ? adoptScopas : dropScopas)(book, game);
  const scoreWithMine = () => {
    takePencil(book, game);
    shareScopas(book, game);
  };
  const correctWithMine = () => {
    dropScopas(book, game);
    takePencil(book, game);
    keepDraft(storage, withScopas(draftOf(storage, game, round.id), mine));
    app.go({ screen: "round", game: game.id, round: round.id });
  };
  const keepForTheNext = () => {
    keepDraft(storage, { ...draft, reopens: undefined, after: lastRoundId(game) });
    takePencil(book, game);
  };
  const text = say("The phones have different %(row)s for round %(number)s. Which is right?", {
    row: Word("scopas"),
    number: numberIn(game, round?.id),
  });
  const here = say("This phone: %(counts)s", { counts: eachSide(mine) });
  const there = say("The other phone: %(counts)s", { counts: eachSide(theirs) });
  const later = say("Keep mine as round %(number)s", { number: numberIn(game) });
  const answers = [
    { label: app.speak(here, briefly(game)), act: round ? correctWithMine : scoreWithMine },
    { label: app.speak(there, briefly(game)), act: takeTheirs },
  ];
  if (round && isOpen(game)) answers.push({ label: app.speak(later), act: keepForTheNext });
  return { text: app.speak(text, game), answers };
}

/** @type {(app: App, game: Game) => Scope | undefined} for a screen that has no form */
export function countsCard(app, game) {
  const question = bothCounts(app, game);
  const answers = question?.answers.map(({ label, act }) => ({ label, do: act }));
  return question && { text: question.text, answers };
}

/**
 * This phone has been given higher totals, so another may have saved the round with its scopas.
 * @type {(app: App, game: Game) => void}
 */
export function askIfTotalsIncludeScopas(app, game) {
  const { book, storage, speak } = app;
  const scopas = scopasOf(draftOf(storage, game));
  if (!scopas.some(Boolean) || !isOpen(game)) return;
  const clear = () => {
    dropScopas(book, game);
    shareScopas(book, game);
  };
  const text = say("Do the new totals include the %(row)s in play: %(counts)s?", {
    row: Word("scopas"),
    counts: eachSide(scopas),
  });
  app.ask({
    text: speak(text, briefly(game)),
    answers: [
      { label: speak(say("Yes, clear them")), act: clear },
      { label: speak(say("No, they are this round's")), act: () => {} },
    ],
  });
}
