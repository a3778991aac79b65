// The round screen, for the next round or a correction.

import {
  answered,
  byVerdict,
  draftName,
  draftOf,
  fieldsFor,
  keepDraft,
  rowOf,
  takenBack,
} from "../book/draft.js";
import { justEnded } from "../book/evenings.js";
import { resumeGame, reviseRounds, saveRound } from "../book/games.js";
import {
  dealerOf,
  isLevel,
  MOST_ROUNDS,
  resultOf,
  score,
  topTotal,
  winnersOf,
} from "../scoring/game.js";
import { newId } from "../scoring/ids.js";
import { equal, range, sum, without } from "../scoring/lists.js";
import { say } from "../scoring/message.js";
import { beforeCorrection, numberIn, revised, roundIn, standing } from "../scoring/round.js";
import { pointsOf, readRound, typedFor } from "../scoring/rules.js";
import { book, go, notice, notify, shelf, speak, ui } from "./app.js";
import { goTo, inSomeEvening, successorOf } from "./following.js";
import { briefly, headAt } from "./heads.js";
import { questionFor } from "./pad.js";
import {
  longDate,
  outcomeNews,
  reasonsOf,
  scoreLine,
  totalsOf,
  voiceFor,
  winLine,
  winsTonight,
} from "./parts.js";
import { revise } from "./revise.js";
import { gridOf } from "./rows.js";
import { isolated } from "./voice.js";

/** @typedef {ReturnType<typeof formOf>} Form */

/**
 * A draft, read by the rules, with what the pad is asking.
 * @param {Game} game
 * @param {string} [correcting]
 */
function formOf(game, correcting) {
  const draft = draftOf(shelf, game, correcting);
  const reading = readRound(game, draft.typed);
  /** @param {string} field */
  const pointOf = (field) => pointsOf(game.rules).find((p) => fieldsFor(game, p).includes(field));

  // The next blank: in the row just answered if it has one, or else the first.
  const blanks = reading.problems.filter((problem) => problem.unfinished).map(({ field }) => field);
  const near = blanks.find(
    (field) => draft.answers.length && pointOf(field) === pointOf(ui.local.answered),
  );
  let field = rowOf(game, ui.local.asked ?? "") ? ui.local.asked : (near ?? blanks[0]);
  const point = pointOf(field);
  if (point && byVerdict(game, draft, point)) field = point.rows()[0].verdict;
  const row = field ? rowOf(game, field) : undefined;

  /** @param {Draft} next */
  function keep(next, local = {}) {
    keepDraft(shelf, next);
    Object.assign(ui, { local, notice: undefined });
  }
  return {
    game,
    draft,
    ...reading,
    point,
    asked: row && { field, row, cells: reading.cells[row.name] ?? [], every: !!ui.local.every },
    keep,
    ask(/** @type {string} */ asked) {
      ui.local = { asked };
    },
    answer(/** @type {string} */ name, /** @type {string} */ value) {
      const local = name.startsWith("scopas-") ? ui.local : { answered: name };
      keep(answered(game, draft, name, value), local);
    },
  };
}

/**
 * "Don't count" holds from now on. "Count" is for one row, unless it takes that back.
 * @param {Form} form
 */
function switchCounting({ game, draft, point, asked, keep }) {
  if (!point || !asked) return;
  const counting = asked.field === asked.row.verdict;
  const verdicts = !counting || draft.remembered;
  const others = draft.counted.filter((name) => name !== point.name);
  const typed = without(draft.typed, fieldsFor(game, point));
  const answers = equal(typed, draft.typed)
    ? draft.answers
    : [...draft.answers, { typed: draft.typed, counted: draft.counted }];
  if (!draft.correcting) shelf.put("verdicts", verdicts);
  const counted = counting ? [...others, point.name] : others;
  keep({ ...draft, verdicts, counted, typed, answers }, { answered: asked.row.verdict });
}

/**
 * @param {Form} form
 * @param {string} id
 */
function saveForm({ game, draft, entry }, id) {
  const entered = { entry, typed: draft.typed };
  shelf.drop(draftName(draft));
  if (draft.correcting) return revise(game, id, entered, "corrected");
  if (!Object.keys(draft.typed).some((field) => field.endsWith("-winner"))) shelf.drop("verdicts");
  saveRound(book, game.id, id, entered);
  ui.local = {};
  const number = numberIn(game, id);
  const text = (/** @type {boolean} */ sent) =>
    speak(
      sent
        ? say("Round %(number)s saved.", { number })
        : say("Round %(number)s is on this phone.", { number }),
    );
  notify(game.id, text, () => reopenRound(game.id));
}

/**
 * Undo a Save: the last round is taken out, and stands in the form again.
 * @param {string} id
 */
function reopenRound(id) {
  const game = /** @type {Game} */ (book.games.get(id));
  const { round } = resultOf(game).rounds.slice(-1)[0];
  const typed = typedFor(game, /** @type {Entered} */ (standing(round)));
  const without = revised(game, round.id, "removed");
  keepDraft(shelf, { ...draftOf(shelf, without), typed, reopens: round.id });
  reviseRounds(book, id, { [round.id]: "removed" });
  notify(id, () =>
    speak(say("Undone: round %(number)s is open again.", { number: numberIn(game, round.id) })),
  );
}

/** @param {Form} form */
function padOf({ game, draft, asked, answer }) {
  if (!asked) return undefined;
  const voice = voiceFor(briefly(game));
  const { prompt, keys, named } = questionFor(game, asked);
  const more = () => Object.assign(ui.local, { every: true });
  return {
    field: asked.field,
    prompt: voice(prompt),
    named,
    keys: keys.map(({ value, label, small, wide, field = asked.field }) => ({
      value,
      text: voice(label),
      label: value === undefined ? voice(say("More numbers")) : small && voice(label),
      small,
      wide,
      current: value === draft.typed[asked.field] && value !== undefined,
      do: value === undefined ? more : () => answer(field, value),
    })),
  };
}

/**
 * A real keyboard: digits, then Enter. Where a side is asked for, 1 is the first.
 * @param {Form} form
 * @param {() => void} save
 */
function keyboardOf({ game, draft, asked, keep, answer }, save) {
  return (/** @type {string} */ key) => {
    const { typing = "" } = ui.local;
    const named = asked?.row.control === "side" || asked?.field === asked?.row.verdict;
    if (key === "Enter")
      return typing || ui.local.asked ? keep(draft, { answered: asked?.field }) : save();
    if (key === "Backspace") return keep(takenBack(game, draft) ?? draft);
    if (!asked) return;
    if (named) {
      const choices = [asked.row.verdict ? "tie" : "", ...range(game.sides)];
      return key in choices && answer(asked.field, `${choices[+key]}`);
    }
    const text = +(typing + key) > asked.row.most ? key : `${+(typing + key)}`;
    const next = answered(game, draft, asked.field, text);
    keep(typing ? { ...next, answers: draft.answers } : next, { asked: asked.field, typing: text });
  };
}

/**
 * @param {Game} game
 * @param {string} [correcting] the round's id
 */
export function roundScreen(game, correcting) {
  const form = formOf(game, correcting);
  const { draft, entry, problems, asked } = form;
  const [voice, { rounds }] = [voiceFor(game), resultOf(game)];
  const reopens =
    !!draft.reopens && game.rounds.at(-1)?.id === draft.reopens && !standing(game.rounds.at(-1));
  const id = correcting ?? (reopens ? `${draft.reopens}` : newId());
  const number = numberIn(game, id);
  const after = revised(game, id, { entry, typed: draft.typed });
  const ended = !correcting && justEnded(book)?.id === game.evening;
  const saveTonight = () => {
    resumeGame(book, game);
    saveForm(form, id);
  };
  const blank = !Object.keys(draft.typed).length;
  const earlier = rounds[number - 2];
  const gains = blank ? earlier?.points : score(game, entry).points;
  const full = !correcting && rounds.length >= MOST_ROUNDS;
  const wrong = full
    ? say("A game holds at most %(most)s rounds.", { most: MOST_ROUNDS })
    : problems.find((p) => !p.unfinished)?.message;
  const ready = !problems.length && !full;
  const save = () => {
    if (!ready) Object.assign(ui.local, { asked: undefined, nudge: !ui.local.nudge, nudged: true });
    else if (ended) inSomeEvening(saveTonight);
    else saveForm(form, id);
  };

  const level = (/** @type {Game} */ one) =>
    voice(say("Level at %(total)s: play another round", { total: topTotal(one) }));
  let outcome = isLevel(after) ? level(after) : "";
  if (winnersOf(after).length) outcome = winLine(briefly(after));
  if (correcting)
    outcome = rounds[number - 1].counted
      ? outcomeNews(game, after)
      : voice(say("Not counted: the game was already won"));
  const [pad, grid, before, told] = [padOf(form), gridOf(form), takenBack(game, draft), notice()];
  const [dealer, wins] = [dealerOf(game, number - 1), winsTonight(game)];
  const next = !correcting && successorOf(game);
  const [round, changed] = [roundIn(game, id), !!shelf.get(draftName(draft))];
  const older = round && !changed && beforeCorrection(round);
  const reasons = pad || problems.length ? [] : reasonsOf(briefly(game), entry);
  const evening = book.evenings.get(game.evening);
  const date = evening && book.isOver(evening) ? longDate(evening.date) : "";
  const resuming = date &&
    !correcting &&
    !ended && {
      text: date,
      action: voice(say("Resume tonight")),
      do: () => inSomeEvening(() => resumeGame(book, game)),
    };
  const lines = sum(
    [...reasons.map(({ text }) => text), outcome].map((text) => Math.ceil(text.length / 42)),
  );
  const last =
    blank && earlier
      ? `${voice(say("Round %(number)s", { number: number - 1 }))}: ${scoreLine(game)}. `
      : "";
  return {
    title: voice(say("Round %(number)s", { number })),
    spoken:
      last +
      (wrong ? voice(wrong) : (pad?.prompt ?? [...reasons.map((r) => r.text), outcome].join(". "))),
    keyboard: keyboardOf(form, save),
    round: {
      sides: game.sides,
      class: `scoring sides-${game.sides}`,
      aim: voice(say("to %(target)s", { target: game.rules.target })),
      dealing: voice(say("%(name)s deals", { name: isolated(headAt(game, dealer)) })),
      tonight: wins && voice(say("Tonight %(wins)s", { wins })),
      totals: totalsOf(game, earlier?.totals ?? game.start, gains).map((total) => ({
        ...total,
        names: total.names.map(({ name, player }) => ({
          name,
          deals: player === game.players[dealer],
        })),
        winner: false,
      })),
      past: blank,
      lastRound:
        !correcting &&
        earlier &&
        (() => go({ screen: "round", game: game.id, round: earlier.round.id })),
      rows: grid.filter((row) => !row.tally),
      scopas: grid.filter((row) => row.tally),
      pad,
      tall: !!wrong || (pad?.keys.length ?? 0) > 14 || lines > 6,
      nudge: ui.local.nudged && ui.local.nudge,
      nudgeAgain: ui.local.nudged && !ui.local.nudge,
      wrong: wrong && voice(wrong),
      news:
        (ended && voice(say("The evening was ended."))) ||
        told?.text ||
        (correcting
          ? changed && voice(say("These changes are not saved yet."))
          : blank && isLevel(game) && level(game)) ||
        (correcting && date),
      preview: !pad && !wrong && { reasons, outcome },
      offer:
        resuming ||
        (next && {
          text: voice(say("A new game has begun: %(score)s", { score: scoreLine(next) })),
          action: voice(say("Join")),
          do: () => goTo(next),
        }),
      undo: told?.undo,
      back: !told?.undo && !older && { none: !before, do: () => before && form.keep(before) },
      older: older && (() => revise(game, id, older, "undone")),
      counting: asked?.row.verdict && {
        text: voice(asked.field === asked.row.verdict ? say("Count") : say("Don't count")),
        do: () => switchCounting(form),
      },
      unready: !ready,
      save,
      next: !correcting && {
        sheet: () => go({ screen: "sheet", game: game.id }),
        menu: () => go({ screen: "menu", game: game.id }),
      },
      correcting: correcting && {
        cancel: () => [shelf.drop(draftName(draft)), go({ screen: "sheet", game: game.id }, true)],
        remove: () => [shelf.drop(draftName(draft)), revise(game, id, "removed", "removed")],
      },
    },
  };
}
