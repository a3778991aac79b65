// A real keyboard: digits, then Enter. Where a side is asked for, 1 is the first and 0 is none.
import { withInput } from "../../book/input.js";
import { NOBODY } from "../../scoring/form.js";
import { save } from "./saving.js";

/** @import { RoundForm } from "./form.js" */

/** @type {(form: RoundForm, key: string) => void} */
export function pressKey(form, key) {
  if (key === "Enter") enter(form);
  else if (key === "Backspace") form.takeBack();
  else if (form.asked?.isVerdict || form.asked?.row.control === "side") chooseSide(form, +key);
  else typeDigit(form, key);
}

/** @param {RoundForm} form */
function enter(form) {
  if (form.app.stateOf("round").asked) form.keep(form.draft, { lastField: form.asked?.field });
  else save(form);
}

/** @type {(form: RoundForm, column: number) => void} */
function chooseSide(form, column) {
  const { asked, game } = form;
  if (!asked || column > game.sides) return;
  if (column) form.enter(asked.field, `${column - 1}`);
  else if (asked.isVerdict) form.enter(asked.field, "tie");
  else form.enter(asked.field, asked.row.optional ? NOBODY : "");
}

/** @type {(form: RoundForm, digit: string) => void} */
function typeDigit(form, digit) {
  const { app, game, draft, asked } = form;
  if (!asked) return;
  const { typing = "" } = app.stateOf("round");
  const longer = Number(typing + digit);
  const text = longer > asked.row.most ? digit : `${longer}`;
  const next = withInput(game, draft, asked.field, text);
  // All the digits of a number are one step for ⌫.
  const steps = typing ? draft.steps : next.steps;
  form.keep({ ...next, steps }, { asked: asked.field, typing: text });
}
