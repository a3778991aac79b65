// The foot of the round screen: a line of news, the pad or the points, and the buttons.

import { hasInput, isKept } from "../../book/draft.js";
import { justEnded } from "../../book/evenings.js";
import { isWrong, readDraft, withInput } from "../../book/input.js";
import { isLevel, resultOf, winnersOf } from "../../scoring/game.js";
import { range, sum } from "../../scoring/lists.js";
import { Side, say } from "../../scoring/message.js";
import { withRevision } from "../../scoring/parts.js";
import { beforeCorrection, roundIn } from "../../scoring/round.js";
import { isScopas, rowsOf } from "../../scoring/rules.js";
import { revise } from "../game/revise.js";
import { levelLine, outcomeNews, winLine } from "../shared/games.js";
import { briefly } from "../shared/heads.js";
import { reasonsOf } from "../shared/rounds.js";
import { noticeOf } from "../status.js";
import { capital } from "../voice.js";
import { pastDate } from "./header.js";
import { KEYS, padOf } from "./pad.js";
import { isReady, save, whatIsWrong } from "./saving.js";

/** @import { RoundForm } from "./form.js" */

const LETTERS_A_LINE = 42;
const USUAL_LINES = 6; // of the preview

/** @param {RoundForm} form */
export function dockOf(form) {
  const pad = padOf(form);
  const problem = form.speak(whatIsWrong(form) ?? "");
  const preview = form.asked || problem ? undefined : previewOf(form);
  const sentences = preview ? [...preview.reasons.map(({ text }) => text), preview.outcome] : [];
  const lines = sum(sentences.map((text) => Math.ceil(text.length / LETTERS_A_LINE)));
  const { nudges = 0 } = form.app.stateOf("round");
  return {
    spoken: problem || pad?.prompt || sentences.join(". "),
    news: newsOf(form),
    problem,
    pad,
    preview,
    tall: !!problem || (pad?.keys.length ?? 0) > KEYS || lines > USUAL_LINES,
    // Two classes in turn, so that each nudge starts the animation again.
    nudge: nudges % 2 === 1,
    nudgeAgain: nudges > 0 && nudges % 2 === 0,
    ...buttonsOf(form),
  };
}

/** @param {RoundForm} form */
const previewOf = (form) => ({
  reasons: reasonsOf(form.app, briefly(form.game), form.entry),
  outcome: outcomeOf(form),
});

/**
 * What saving the round would do to the game.
 * @param {RoundForm} form
 */
function outcomeOf({ app, game, whole, draft, roundId, entered, place }) {
  const after = withRevision(whole, roundId ?? "", entered);
  if (draft.correcting) {
    if (resultOf(game).rounds[place].counted) return outcomeNews(app, whole, after);
    return app.speak(say("Not counted: the game was already won"));
  }
  if (winnersOf(after).length) return winLine(app, briefly(after));
  return isLevel(after) ? levelLine(app, after) : "";
}

/** @param {RoundForm} form */
function newsOf(form) {
  const { app, game, draft, speak } = form;
  const notice = noticeOf(app)?.text ?? "";
  if (draft.correcting) {
    if (isKept(app.storage, draft)) return notice || speak(say("These changes are not saved yet."));
    const hint = form.isCramped ? speak(say("To correct it, tap a number further down.")) : "";
    return notice || [pastDate(app, game), hint].filter(Boolean).join(". ");
  }
  if (justEnded(app.book)?.id === game.evening) return speak(say("The evening was ended."));
  if (draft.trimmed)
    return speak(say("The sides or the rules have changed. Check this round again."));
  if (isLevel(game) && !hasInput(draft)) return `${notice} ${levelLine(app, game)}`.trim();
  if (notice || whatIsWrong(form)) return notice;
  return app.speak(firstHint(form) ?? "", briefly(game));
}

/**
 * For whoever has not seen the screen before.
 * @param {RoundForm} form
 */
function firstHint({ app, game, draft, cells, number, asked, isCramped }) {
  const filled = Object.keys(draft.typed).filter((field) => !isScopas(field));
  if (number === 1 && !filled.length && !draft.written && !app.stateOf("pad").isOpen) {
    return say("Play the round first. Then count %(side)s's pile.", { side: Side(0) });
  }
  const hasADashedCell = rowsOf(game.rules).some(
    ({ name, optional }) =>
      !optional &&
      cells[name]?.some((cell, side) => cell !== null && !(`${name}-${side}` in draft.typed)),
  );
  if (asked && hasADashedCell && !isCramped && !app.storage.get("has-scored")) {
    return say("A dashed cell is worked out from the others.");
  }
  return undefined;
}

/** @param {RoundForm} form */
function buttonsOf(form) {
  const { app, asked, draft, padWaits } = form;
  const isResting = padWaits || (form.isAtRest && !draft.written && !!asked);
  const undo = app.stateOf("round").asked ? undefined : app.notice?.undo;
  const undoCorrection = app.stateOf("round").asked ? undefined : undoCorrectionOf(form);
  const canSwitch = form.isUntouched || draft.written || draft.correcting;
  return {
    undo,
    undoCorrection,
    openPad: padWaits && (() => form.openPad()),
    back: !undo &&
      !undoCorrection &&
      !isResting && { none: !form.canTakeBack, do: () => form.takeBack() },
    counting: !padWaits &&
      asked?.row.verdict && {
        text: form.speak(asked.isVerdict ? say("Count") : say("Pick who has most")),
        do: () => form.switchCounting(),
      },
    writing: !padWaits &&
      canSwitch && {
        text: form.speak(draft.written ? say("Count") : say("Just the points")),
        do: () => form.switchWriting(),
      },
    isAtRest: form.isAtRest,
    extra: isReady(form) && extraOffer(form),
    unready: !isReady(form),
    saving: !isResting,
    save: () => save(form),
  };
}

/**
 * The pad never asks about a napola or a grande, so one that is still possible is offered.
 * @param {RoundForm} form
 */
function extraOffer(form) {
  const { game, draft, entry } = form;
  /** @type {(field: string, side: number) => boolean} */
  const canHave = (field, side) =>
    !isWrong(readDraft(game, withInput(game, draft, field, `${side}`)).problems);
  const row = form.points
    .flatMap((point) => point.rows())
    .filter(
      ({ name, control, optional }) =>
        control === "side" && optional && !(name in { ...entry, ...draft.typed }),
    )
    .find(({ name }) => range(game.sides).some((side) => canHave(name, side)));
  if (!row) return undefined;
  const text = form.speak(say("%(what)s?", { what: capital(form.speak(row.title)) }));
  return { text, do: () => form.select(row.name) };
}

/** @param {RoundForm} form */
function undoCorrectionOf({ app, whole: game, draft }) {
  const round = draft.correcting && !isKept(app.storage, draft) && roundIn(game, draft.correcting);
  const earlier = round && beforeCorrection(round);
  return earlier ? () => revise(app, game, round.id, earlier, "undone") : undefined;
}
