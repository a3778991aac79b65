// A round has come in while one was being entered here. The draft stays whole until its player
// says whether it is the same round or the next.
import { readDraft } from "../../book/answers.js";
import {
  acknowledge,
  dropDraft,
  isScopas,
  keepDraft,
  moveDraft,
  newDraft,
  overtakersOf,
} from "../../book/draft.js";
import { sameNumbers } from "../../scoring/comparison.js";
import { asFields } from "../../scoring/entry.js";
import { isOpen, resultOf } from "../../scoring/game.js";
import { equal } from "../../scoring/lists.js";
import { say, Word } from "../../scoring/message.js";
import { numberIn, revised, standing } from "../../scoring/round.js";
import { readRound, rowsOf, typedFor } from "../../scoring/rules.js";
import { goOnTo, nextGame } from "../following.js";
import { revise } from "../game/revise.js";
import { scoreLine, titleOf, totalsOf } from "../parts/games.js";
import { briefly } from "../parts/heads.js";
import { cellsOf } from "../parts/rounds.js";
import { capital } from "../voice.js";

/** @typedef {{ app: App, game: Game, draft: Draft, rival: Round }} Dispute */

/**
 * A draft that is complete, and has the numbers of a round that has overtaken it, is that round.
 * @type {(app: App, game: Game, draft: Draft) => void}
 */
export function dropIfSame(app, game, draft) {
  const overtakers = overtakersOf(game, draft);
  if (!overtakers.length) return;
  const { entry, problems } = readDraft(game, draft);
  const same = overtakers.find((round) => {
    const saved = standing(round);
    return saved && sameNumbers(game.rules, saved.entry, entry);
  });
  if (problems.length || !same) return;
  dropDraft(app.shelf, draft);
  if (game === app.game) app.setState("round", {});
  const number = numberIn(game, same.id);
  const text = app.speak(say("Round %(number)s came in, and agrees with yours.", { number }));
  app.notify(game.id, { text });
}

/** @type {(app: App, game: Game, draft: Draft) => View} */
export function overtakenScreen(app, game, draft) {
  const { speak } = app;
  const [rival] = overtakersOf(game, draft);
  const dispute = { app, game, draft, rival };
  const number = numberIn(game, rival.id);
  const lead = speak(
    standing(rival)
      ? say("Another phone has saved round %(number)s while you were entering it.", { number })
      : say("Round %(number)s has stopped counting while you were correcting it.", { number }),
  );
  const lines = differences(dispute);
  const options = [
    keepSaved(dispute),
    addMyScopas(dispute),
    useMine(dispute),
    keepBoth(dispute),
  ].filter(Boolean);
  const scope = {
    class: `page sides-${game.sides}`,
    game: titleOf(app, game),
    lead,
    notice: undefined, // the lead says it
    comparison: lines.length > 0 && {
      heading: speak(say("Round %(number)s", { number })),
      totals: totalsOf(app, game),
      lines,
    },
    options,
    later: !draft.correcting && (() => app.putOffDeciding(true)),
  };
  const title = speak(say("Which is right?"));
  return { name: "overtaken", title, tab: "play", spoken: lead, scope };
}

/**
 * The rows that this phone has answered otherwise, each as two lines.
 * @param {Dispute} dispute
 */
function differences({ app, game, draft, rival }) {
  const { entry } = readDraft(game, draft);
  return rowsOf(game.rules).flatMap((row) => {
    const theirs = cellsOf(game.sides, row, standing(rival)?.entry ?? {});
    const ours = cellsOf(game.sides, row, entry);
    const isUnanswered = !row.optional && ours.every((cell) => cell === "–");
    if (isUnanswered || equal(theirs, ours)) return [];
    const title = capital(app.speak(row.suit || row.after ? Word(row.name) : row.title, game));
    return [
      { title, source: app.speak(say("scorebook")), cells: theirs, own: false },
      { title, source: app.speak(say("this phone")), cells: ours, own: true },
    ];
  });
}

/** @param {Dispute} dispute */
const keepSaved = ({ app, game, draft }) => ({
  label: app.speak(say("Keep the scorebook's")),
  detail: scoreLine(app, briefly(game)),
  do: () => dropDraft(app.shelf, draft),
});

/**
 * For a phone that only kept the scopas, and has some that the saved round lacks.
 * @param {Dispute} dispute
 */
function addMyScopas({ app, game, draft, rival }) {
  const saved = standing(rival);
  if (!saved || !Object.keys(draft.typed).every(isScopas)) return undefined;
  const theirs = asFields(saved.entry);
  const more = Object.entries(draft.typed).filter(
    ([field, count]) => +count > +(theirs[field] ?? 0),
  );
  const typed = { ...typedFor(game, saved), ...Object.fromEntries(more) };
  const { entry, problems } = readRound(game, typed);
  if (!more.length || problems.length) return undefined;
  const add = () => {
    dropDraft(app.shelf, draft);
    revise(app, game, rival.id, { entry, typed }, "corrected");
  };
  const detail = scoreLine(app, briefly(revised(game, rival.id, { entry, typed })));
  return { label: app.speak(say("Add my scopas to it")), detail, do: add };
}

/**
 * An unfinished draft becomes a correction, to be finished. Nothing is borrowed from the other.
 * @param {Dispute} dispute
 */
function useMine({ app, game, draft, rival }) {
  const { entry, typed, problems } = readDraft(game, draft);
  if (problems.length && !standing(rival)) return undefined;
  const correct = () => {
    dropDraft(app.shelf, draft);
    if (!problems.length) return revise(app, game, rival.id, { entry, typed }, "corrected");
    const { verdicts, counted } = draft;
    const correction = newDraft(app.shelf, game, rival.id);
    keepDraft(app.shelf, { ...correction, typed: draft.typed, verdicts, counted });
    app.go({ screen: "round", game: game.id, round: rival.id });
  };
  return {
    label: app.speak(say("Use mine")),
    detail: app.speak(say("Correct round %(number)s", { number: numberIn(game, rival.id) })),
    do: correct,
  };
}

/**
 * The draft is the next round: of this game or, if that is over, of the next.
 * @param {Dispute} dispute
 */
function keepBoth({ app, game, draft }) {
  const { book, shelf, speak } = app;
  const host = isOpen(game) ? game : nextGame(book, game);
  if (!host || !isOpen(host) || draft.correcting) return undefined;
  const number = resultOf(host).rounds.length + 1;
  const keep = () => {
    const overtakers = overtakersOf(game, draft).map(({ id }) => id);
    acknowledge(shelf, game, overtakers);
    book.noteArrival(undefined);
    if (host === game) return;
    moveDraft(shelf, game, host);
    goOnTo(app, game, host);
  };
  const detail =
    host === game
      ? say("Mine is round %(number)s", { number })
      : say("Mine belongs to the next game");
  return { label: speak(say("Both were played")), detail: speak(detail), do: keep };
}
