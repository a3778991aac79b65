// A draft as the round screen works on it: what it says, what the pad asks, and entering that.

import { hasInput, keepDraft } from "../../book/draft.js";
import {
  byVerdict,
  fieldsFor,
  readDraft,
  rowOf,
  takenBack,
  withInput,
  withStep,
} from "../../book/input.js";
import { shareScopas } from "../../book/scopas.js";
import { without } from "../../scoring/lists.js";
import { partWith } from "../../scoring/parts.js";
import { WRITTEN } from "../../scoring/points/written.js";
import { currentNumbers, numberIn } from "../../scoring/round.js";
import { isScopas, isWritten, pointsOf } from "../../scoring/rules.js";
import { layoutFor } from "../shared/heads.js";

export class RoundForm {
  /**
   * @param {App} app
   * @param {Game} whole
   * @param {Draft} draft
   */
  constructor(app, whole, draft) {
    const game = partWith(whole, draft.correcting);
    this.app = app;
    this.whole = whole;
    /** The part of it that the round is in. */
    this.game = game;
    this.draft = draft;
    const { entry, problems, cells, typed } = readDraft(game, draft);
    this.entry = entry;
    this.problems = problems;
    this.cells = cells;
    /** @type {Entered} */
    this.entered = { entry, typed };
    this.points = draft.written ? [WRITTEN] : pointsOf(game.rules);
    this.asked = this.#question();
  }

  /** The id of the round that Save gives these numbers, unless it adds a new one. */
  get roundId() {
    const { correcting, reopens } = this.draft;
    const last = this.game.rounds.at(-1);
    const isStillReopened = last && last.id === reopens && !currentNumbers(last);
    return isStillReopened ? reopens : correcting;
  }

  get number() {
    return numberIn(this.game, this.roundId);
  }

  /** How many rounds of its part come before it. */
  get place() {
    return numberIn({ ...this.game, earlier: [] }, this.roundId) - 1;
  }

  /** Nothing but scopas has been entered, in the way that the round is now being scored. */
  get isUntouched() {
    const { correcting, written, typed } = this.draft;
    const filled = Object.keys(typed).filter(
      (field) => !isScopas(field) && isWritten(field) === !!written,
    );
    return !correcting && !filled.length && !this.app.stateOf("round").asked;
  }

  /** There is room for the scoreboard or for the pad, and not for both. */
  get isCramped() {
    return layoutFor(this.app.device.room, this.game.sides) === "stacked";
  }

  /** The pad is behind "Score the round". */
  get padWaits() {
    return this.isCramped && this.isUntouched && !this.app.stateOf("pad").isOpen;
  }

  /** The scoreboard is up, and not the grid. Beside the pad, it can show just the points too. */
  get isAtRest() {
    if (this.isCramped) return this.padWaits;
    return this.isUntouched || (!!this.draft.written && !this.draft.correcting);
  }

  /** @param {Value} value */
  speak = (value) => this.app.speak(value, this.game);

  /** @param {string} [field] */
  #pointOf(field = "") {
    return this.points.find((point) => fieldsFor(this.game, point).includes(field));
  }

  /** The cell that was tapped; else a blank of the point just entered; else the first blank. */
  #question() {
    const { game, draft } = this;
    const { asked, lastField } = this.app.stateOf("round");
    const blanks = this.problems.filter(({ unfinished }) => unfinished).map(({ field }) => field);
    const lastPoint = hasInput(draft) && this.#pointOf(lastField);
    const nearby = blanks.find((blank) => this.#pointOf(blank) === lastPoint);
    const wanted = this.#pointOf(asked) ? asked : (nearby ?? blanks[0]);
    const point = this.#pointOf(wanted);
    if (!point || !wanted) return undefined;
    const field = (byVerdict(game, draft, point) && point.rows()[0].verdict) || wanted;
    const row = /** @type {Row} */ (rowOf(game, field));
    return { field, row, point, isVerdict: field === row.verdict };
  }

  /** @type {(draft: Draft, state?: ScreenStates["round"]) => void} */
  keep(draft, state = {}) {
    keepDraft(this.app.storage, { ...draft, trimmed: undefined });
    if (!draft.correcting) shareScopas(this.app.book, this.whole);
    this.app.notice = undefined;
    this.app.setState("round", state);
  }

  /** The last round's Undo goes, or it would come back under a finger that is erasing. */
  openPad() {
    this.app.notice = undefined;
    this.app.setState("pad", { isOpen: true });
  }

  /** @param {string} field */
  select(field) {
    this.app.setState("round", { asked: field });
  }

  /** @type {(field: string, value: string) => void} */
  enter(field, value) {
    const state = isScopas(field) ? this.app.stateOf("round") : { lastField: field };
    this.keep(withInput(this.game, this.draft, field, value), state);
  }

  /** A tap on a cell is the first thing that ⌫ takes back. */
  get #hasSelection() {
    const { asked, typing } = this.app.stateOf("round");
    return !!asked && !typing;
  }

  /** "Score the round" is the last. */
  get #hidesScoreboard() {
    return this.isUntouched && !this.isAtRest;
  }

  get canTakeBack() {
    return this.#hasSelection || !!takenBack(this.game, this.draft) || this.#hidesScoreboard;
  }

  takeBack() {
    if (this.#hasSelection) this.app.setState("round", {});
    else if (this.#hidesScoreboard) this.app.setState("pad", {});
    else this.keep(takenBack(this.game, this.draft) ?? this.draft);
  }

  /** "Just the points" stays on, or off, for the rounds to come. */
  switchWriting() {
    const written = !this.draft.written;
    if (!this.draft.correcting) this.app.storage.put("written", written);
    this.keep({ ...this.draft, written });
  }

  /**
   * "Pick who has most" stays on for the rounds to come. "Count" is an exception for one point,
   * unless picking was only turned on in this round: then it turns that off again.
   */
  switchCounting() {
    const { game, draft, asked } = this;
    if (!asked) return;
    const { point, isVerdict: toCounting } = asked;
    const verdicts = !toCounting || draft.remembered;
    if (!draft.correcting) this.app.storage.put("verdicts", verdicts);
    const counted = draft.counted.filter((name) => name !== point.name);
    if (toCounting) counted.push(point.name);
    const cleared = withStep(draft, without(draft.typed, fieldsFor(game, point)));
    this.keep({ ...cleared, verdicts, counted }, { lastField: asked.row.verdict });
  }
}
