// Rounds have come in since a draft was begun. Only its player knows whether it is one of them.
import { arrivalsSince, dropDraft, keepDraft, lastRoundId } from "../../book/draft.js";
import { matchDraftAndNote } from "../../book/scopas.js";
import { eachSide } from "../../scoring/form.js";
import { score } from "../../scoring/game.js";
import { say, Word } from "../../scoring/message.js";
import { partWith } from "../../scoring/parts.js";
import { currentNumbers, numberIn } from "../../scoring/round.js";
import { numbersLine } from "../shared/rounds.js";
import { COLON } from "../voice.js";
import { bothCounts } from "./both_counts.js";

/** @import { RoundForm } from "./form.js" */

const MOST_SHOWN = 3;

/** @type {(form: RoundForm) => Question | undefined} */
export function arrivalsQuestion({ app, whole, draft, number, speak }) {
  const rounds = arrivalsSince(whole, draft);
  if (!rounds.length) return undefined;
  const lines = rounds.slice(-MOST_SHOWN).map((round) => {
    const { entry } = /** @type {Entered} */ (currentNumbers(round));
    const part = partWith(whole, round.id);
    const heading = speak(say("Round %(number)s", { number: numberIn(whole, round.id) }));
    const points = app.speak(eachSide(score(part, entry).points), part);
    return `${heading}${COLON} ${points} (${numbersLine(app, part, entry)})`;
  });
  const was = draft.correcting ? currentNumbers(rounds[0])?.entry : draft.was;
  const keep = () => {
    keepDraft(app.storage, { ...draft, was, reopens: undefined, after: lastRoundId(whole) });
    matchDraftAndNote(app.book, whole);
  };
  const clear = () => {
    dropDraft(app.storage, draft);
    matchDraftAndNote(app.book, whole);
    app.setState("round", {});
  };
  const text = draft.correcting
    ? say("Round %(number)s has changed while you were correcting it.", { number })
    : say("The score has moved on since a round was half entered here.");
  const keeping = draft.correcting
    ? say("Keep mine")
    : say("Keep mine as round %(number)s", { number });
  const correct = !draft.correcting && bothCounts(app, whole)?.answers[0].act;
  const correcting = say("Put my %(row)s in round %(number)s", {
    row: Word("scopas"),
    number: numberIn(whole, rounds[0].id),
  });
  return {
    text: speak(text),
    detail: lines.join("\n"),
    answers: [
      { label: speak(say("Clear mine")), act: clear },
      { label: speak(keeping), act: keep },
      ...(correct ? [{ label: speak(correcting), act: correct }] : []),
    ],
  };
}
