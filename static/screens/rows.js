// The round's grid: a row for each thing to say, and a cell in it for each side.

import { byVerdict } from "../book/draft.js";
import { countsIn, pickIn, TIE } from "../scoring/entry.js";
import { range } from "../scoring/lists.js";
import { Side, say, Word } from "../scoring/message.js";
import { leader } from "../scoring/point.js";
import { pointsOf } from "../scoring/rules.js";
import { headLines } from "./heads.js";
import { awardIn, iconOf, voiceFor } from "./parts.js";
import { capital } from "./voice.js";

/** @import { Point } from "../scoring/point.js" */
/** @import { Form } from "./round.js" */

/** @param {Form} form */
export const gridOf = (form) =>
  pointsOf(form.game.rules).flatMap((point) => {
    const rows = point.rows().filter((row) => row.control !== "length");
    if (byVerdict(form.game, form.draft, point)) return [line(form, point, rows[0], true)];
    return rows.map((row) => line(form, point, row, false));
  });

/**
 * @param {Form} form
 * @param {Point} point
 * @param {Row} row
 * @param {boolean} verdict
 */
function line(form, point, row, verdict) {
  const { game, entry, problems, asked } = form;
  const [voice, heads] = [voiceFor(game), headLines(game)];
  const award = verdict ? point.awards(entry)[0] : awardIn(point, row, entry);
  const first = countsIn(entry, row.after ?? "");
  const length = point.rows().find(({ control }) => control === "length")?.name;
  const title = capital(voice(verdict ? point.word : row.title));
  const tiebreak = point.data.tiebreak && say("then %(row)s", { row: Word(point.data.tiebreak) });
  let hint = verdict ? tiebreak || "" : row.hint;
  if (award && !row.suit && game.players.length === game.sides) hint = heads[award.side];
  else if (row.verdict && point.reason(entry) && !point.awards(entry).length)
    hint = say("no point");
  else if (!row.after && !award && tiebreak && row.name in entry) hint = say("tied");
  const cells = range(game.sides).map((side) => {
    const won = award?.side === side;
    const cell =
      verdict || row.control === "side"
        ? held(form, row, side, verdict ? point : undefined, length)
        : counted(form, row, side);
    const label = `${row.suit && !verdict ? capital(voice(Word(row.name))) : title}, ${voice(Side(side))}`;
    const spoken = cell.text === "" ? label : `${label}: ${cell.text}`;
    const gain = won && (!row.suit || verdict || row.suit === "diamonds") ? `+${award.points}` : "";
    return {
      ...cell,
      won,
      gain,
      label: spoken,
      who: heads[side],
    };
  });
  return {
    name: row.name,
    title,
    hint: voice(hint),
    icon: verdict || length ? iconOf(point.name) : iconOf(row.suit ? `suit-${row.suit}` : row.name),
    idle: !!row.after && (!first || leader(first) !== TIE),
    off: problems.some((p) => !p.unfinished && p.field.replace(/-\d$/, "") === row.name),
    ahead:
      !row.optional && asked?.row.name !== row.name && cells.every((c) => c.text === "" && !c.won),
    tally: row.control === "tally",
    cells,
  };
}

/**
 * A cell with a number.
 * @param {Form} form
 * @param {Row} row
 * @param {number} side
 */
function counted({ draft, cells, asked, ask, answer }, row, side) {
  const field = `${row.name}-${side}`;
  const value = cells[row.name]?.[side] ?? null;
  const shown = row.suit && value === 1 ? "A" : `${value ?? draft.typed[field] ?? ""}`;
  const step = (/** @type {number} */ by) => () =>
    answer(field, `${Math.max(0, Math.min(row.most, (value ?? 0) + by)) || ""}`);
  return {
    field,
    text: row.control === "number" && !value ? "" : shown,
    mark: "",
    worked: value !== null && !row.optional && !(field in draft.typed),
    active: asked?.field === field,
    pressed: undefined,
    none: !value,
    do: row.control === "tally" ? step(1) : () => ask(field),
    less: step(-1),
  };
}

/**
 * A cell that a tap gives the point to.
 * @param {Form} form
 * @param {Row} row
 * @param {number} side
 * @param {Point} [contest]
 * @param {string} [length] for a run of cards, the field that says where it ends
 */
function held({ draft, entry, asked, ask, answer }, row, side, contest, length) {
  const field = contest ? `${row.verdict}` : row.name;
  const pick = pickIn(entry, field);
  const mine = pick === side;
  const run = mine && length ? `A–${entry[length] ?? ""}` : "";
  const mark = contest
    ? mine && iconOf(contest.name)
    : !length && (mine || !row.optional) && iconOf(row.name);
  return {
    field: `${field}-${side}`,
    text: pick === TIE ? "=" : run,
    mark,
    worked: mine && !(field in draft.typed),
    active: asked?.field === field || (mine && asked?.row.after === field),
    pressed: mine,
    none: !mine,
    do: () => (mine ? ask(length ?? field) : answer(field, `${side}`)),
    less: undefined,
  };
}
