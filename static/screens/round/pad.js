// The docked pad: one question, and a key for each value that it can have.
import { isWrong, readDraft, withInput } from "../../book/input.js";
import { fieldsOf, pickIn } from "../../scoring/entry.js";
import { NOBODY } from "../../scoring/form.js";
import { range, sum } from "../../scoring/lists.js";
import { Side, say, Word } from "../../scoring/message.js";
import { WORTH } from "../../scoring/points/primiera.js";
import { teamsOf } from "../../scoring/setup.js";
import { rankName } from "../shared/cards.js";
import { briefly } from "../shared/heads.js";
import { teamName } from "../voice.js";

/** @import { RoundForm } from "./form.js" */

/**
 * A key with no value shows the rest of the numbers. One with a `field` fills that instead.
 * @typedef {{ value?: string, text: Value, worth?: number, wide?: boolean, field?: string }} Key
 * @typedef {{ prompt: Message, keys: Key[], named?: boolean }} Pad
 * @typedef {NonNullable<RoundForm["asked"]>} Asked
 */

export const KEYS = 14; // two rows of seven
const BEST_FIRST = [7, 6, 1, 5, 4, 3, 2, 10, 9, 8];

/** @param {RoundForm} form */
export function padOf(form) {
  const { app, game, draft, asked } = form;
  if (!asked || form.padWaits) return undefined;
  const { prompt, keys, named } = questionFor(form, asked);
  const showEveryKey = () => app.setState("round", { ...app.stateOf("round"), everyKey: true });
  return {
    field: asked.field,
    prompt: app.speak(prompt, briefly(game)),
    named,
    keys: keys.map(({ value, text, worth, wide, field = asked.field }) => ({
      value,
      text: app.speak(text),
      label:
        value === undefined
          ? app.speak(say("More numbers"))
          : worth && keyLabel(value, app.speak(text)),
      court: !!worth && Number(value) > 7,
      worth,
      wide,
      current: value !== undefined && value === draft.typed[asked.field],
      do: value === undefined ? showEveryKey : () => form.enter(field, value),
    })),
  };
}

/**
 * A court card is called by its number, and by its name if that is what its key shows.
 * @type {(rank: string, text: string) => string}
 */
function keyLabel(rank, text) {
  if (text.startsWith(rank)) return rank;
  return rank === "1" ? text : `${text}, ${rank}`;
}

/** @type {(form: RoundForm, asked: Asked) => Pad} */
function questionFor(form, asked) {
  if (asked.isVerdict) return verdictPad(form, asked);
  if (asked.row.control === "side") return holderPad(form, asked);
  if (asked.row.control === "length") return lengthPad(form, asked);
  if (asked.row.control === "best") return bestCardPad(form, asked);
  return countPad(form, asked);
}

/** @type {(value: number) => Key} */
const numberKey = (value) => ({ value: `${value}`, text: value });

/** @type {(form: RoundForm) => Key[]} */
const sideKeys = ({ game }) =>
  teamsOf(briefly(game)).map((team, side) => ({ value: `${side}`, text: teamName(team) }));

/** @type {(field: string) => Key} */
const nobodyKey = (field) => ({ value: NOBODY, text: say("Nobody"), wide: true, field });

/** @type {(form: RoundForm, asked: Asked) => Pad} */
const verdictPad = (form, { point }) => ({
  prompt: say("%(Row)s: whose point?", { row: point.word }),
  keys: [...sideKeys(form), { value: "tie", text: say("Tie") }],
  named: true,
});

/** @type {(form: RoundForm, asked: Asked) => Pad} */
function holderPad(form, { row }) {
  const saved = pickIn(form.draft.was ?? {}, row.name);
  const hasGone = row.optional && saved !== undefined && !(row.name in form.entry);
  return {
    prompt: hasGone
      ? say("%(Row)s was saved for %(side)s. Whose now?", { row: row.title, side: Side(saved) })
      : say("%(Row)s: who took it?", { row: row.title }),
    keys: row.optional ? [...sideKeys(form), nobodyKey(row.name)] : sideKeys(form),
    named: true,
  };
}

/**
 * For a run that the other rows prove, only the lengths that they allow.
 * @type {(form: RoundForm, asked: Asked) => Pad}
 */
function lengthPad({ app, game, draft }, { row, field }) {
  const prompt = say("From the ace up to which card?");
  const keys = range(row.most + 1)
    .slice(row.least)
    .map((rank) => ({
      ...numberKey(rank),
      text: app.speak(Word(`${rank}`)),
      wide: app.deck === "italian" && rank > 7,
    }));
  const holder = `${row.after}`;
  if (holder in draft.typed) return { prompt, keys: [...keys, nobodyKey(holder)] };
  const allowed = keys.filter(
    ({ value = "" }) => !isWrong(readDraft(game, withInput(game, draft, field, value)).problems),
  );
  return { prompt, keys: allowed.length ? allowed : keys };
}

/** @type {(form: RoundForm, asked: Asked) => Pad} */
function bestCardPad(form, { row, field }) {
  const side = fieldsOf(row, form.game.sides).indexOf(field);
  const cells = form.cells[row.name] ?? [];
  const isBlank = cells[side] === null;
  const ranks = isBlank ? BEST_FIRST.filter((rank) => !cells.includes(rank)) : BEST_FIRST;
  const keys = ranks.map((rank) => ({
    value: `${rank}`,
    text: rankName(form.app, rank),
    wide: form.app.deck === "italian" && rankName(form.app, rank).length > 3,
    worth: WORTH[rank],
  }));
  return {
    prompt: say("%(Row)s for %(side)s?", { row: Word(row.name), side: Side(side) }),
    keys: [...keys, { value: "0", text: say("None"), wide: true }],
  };
}

/**
 * Where there are too many numbers for the pad, those around the likeliest, and "…".
 * @type {(form: RoundForm, asked: Asked) => Pad}
 */
function countPad(form, { row, field }) {
  const side = fieldsOf(row, form.game.sides).indexOf(field);
  const cells = form.cells[row.name] ?? [];
  const scopas = form.draft.written && form.cells.scopas?.[side];
  const prompt = scopas
    ? say("How many points for %(side)s in this round, %(row)s included (%(scopas)s)?", {
        side: Side(side),
        row: Word("scopas"),
        scopas,
      })
    : countPrompt(row, side);
  const takesFromTheRest =
    row.control === "count" && cells[side] === null && sum(cells) <= row.most;
  const most = takesFromTheRest ? row.most - sum(cells) : row.most;
  if (most < KEYS || form.app.stateOf("round").everyKey) {
    return { prompt, keys: range(most + 1).map(numberKey) };
  }
  const blanks = cells.filter((cell) => cell === null).length;
  const likeliest = takesFromTheRest ? Math.round(most / blanks) : (cells[side] ?? 0);
  const shown = KEYS - 1;
  const first = Math.max(0, Math.min(likeliest - Math.floor(shown / 2), most + 1 - shown));
  return { prompt, keys: [...range(shown, first).map(numberKey), { text: "…" }] };
}

/**
 * Several messages, since other languages ask differently for each.
 * @type {(row: Row, side: number) => Message}
 */
function countPrompt({ name }, place) {
  const side = Side(place);
  if (name === "points") return say("How many points for %(side)s in this round?", { side });
  if (name === "cards") return say("How many %(cards)s for %(side)s?", { cards: Word(name), side });
  return say("How many %(row)s for %(side)s?", { row: Word(name), side });
}
