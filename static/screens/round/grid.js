// The round's grid: a row for each thing to say, and a cell in it for each side.
import { byVerdict, isIdle } from "../../book/answers.js";
import { countsIn, pickIn, TIE } from "../../scoring/entry.js";
import { range } from "../../scoring/lists.js";
import { Side, say, Word } from "../../scoring/message.js";
import { leader } from "../../scoring/point.js";
import { pointsOf } from "../../scoring/rules.js";
import { headLines } from "../parts/heads.js";
import { iconOf } from "../parts/rounds.js";
import { capital } from "../voice.js";

/** @import { Point } from "../../scoring/point.js" */
/** @import { RoundForm } from "./form.js" */

/**
 * One line of the grid. As a verdict, it stands for all of its point's rows.
 * @typedef {{ point: Point, row: Row, isVerdict: boolean }} Line
 */

/** @param {RoundForm} form */
export function gridOf(form) {
  const lines = pointsOf(form.game.rules).flatMap((point) => {
    const rows = point.rows().filter((row) => row.control !== "length");
    if (byVerdict(form.game, form.draft, point)) return [{ point, row: rows[0], isVerdict: true }];
    return rows.map((row) => ({ point, row, isVerdict: false }));
  });
  /** @param {Line} line */
  const isTally = (line) => line.row.control === "tally";
  return {
    rows: lines.filter((line) => !isTally(line)).map((line) => rowOf(form, line)),
    scopas: lines.filter(isTally).map((line) => rowOf(form, line)),
  };
}

/** @type {(form: RoundForm, line: Line) => Scope} */
function rowOf(form, line) {
  const { point, row, isVerdict } = line;
  const award = awardIn(line, form.entry);
  const cells = range(form.game.sides).map((side) => cellOf(form, line, side, award));
  const isBlank = cells.every(({ text, won }) => text === "" && !won);
  const ownProblems = form.problems.filter(({ field }) => field.replace(/-\d$/, "") === row.name);
  return {
    name: row.name,
    title: capital(form.speak(isVerdict ? point.word : row.title)),
    hint: form.speak(hintOf(form, line, award)),
    icon: iconOf(form.app, iconName(line)),
    idle: isIdle(row, form.entry),
    wrong: ownProblems.some(({ unfinished }) => !unfinished),
    ahead: isBlank && !row.optional && form.asked?.row.name !== row.name,
    cells,
  };
}

/**
 * The line's point, if it was won here: in the sixes only where they decided.
 * @type {(line: Line, entry: Entry) => Award | undefined}
 */
function awardIn({ point, row, isVerdict }, entry) {
  if (row.control === "tally" || row.control === "number") return undefined;
  if (row.control === "count" && !isVerdict) {
    const counts = countsIn(entry, row.after ?? row.name);
    const tied = !!counts && leader(counts) === TIE;
    const decides = row.after ? tied : !tied;
    if (!decides) return undefined;
  }
  return point.awards(entry)[0];
}

/** @type {(form: RoundForm, line: Line, award?: Award) => Value} */
function hintOf({ app, game, entry }, { point, row, isVerdict }, award) {
  const { tiebreak } = point.data;
  const eachPlaysAlone = game.players.length === game.sides;
  if (award && !row.suit && eachPlaysAlone) return headLines(app, game)[award.side];
  if (row.verdict && point.reason(entry) && !point.awards(entry).length) return say("no point");
  if (tiebreak && !row.after && !award && row.name in entry) return say("tied");
  if (!isVerdict) return row.hint;
  return tiebreak ? say("then %(row)s", { row: Word(tiebreak) }) : "";
}

/** @param {Line} line */
function iconName({ point, row, isVerdict }) {
  if (isVerdict || row.control === "side") return point.name;
  return row.suit ? `suit-${row.suit}` : row.name;
}

/**
 * @param {RoundForm} form
 * @param {Line} line
 * @param {number} side
 * @param {Award} [award]
 */
function cellOf(form, line, side, award) {
  const { point, row, isVerdict } = line;
  const tapGivesThePoint = isVerdict || row.control === "side";
  const cell = tapGivesThePoint ? holderCell(form, line, side) : numberCell(form, row, side);
  const won = award?.side === side;
  const showsGain = won && (isVerdict || row.name === point.rows()[0].name || !row.suit);
  const name = capital(form.speak(tapGivesThePoint ? point.word : Word(row.name)));
  const label = `${name}, ${form.speak(Side(side))}`;
  return {
    ...cell,
    won,
    gain: showsGain ? `+${award.points}` : "",
    label: cell.text === "" ? label : `${label}: ${cell.text}`,
    who: headLines(form.app, form.game)[side],
  };
}

/**
 * @param {RoundForm} form
 * @param {Row} row
 * @param {number} side
 */
function numberCell(form, row, side) {
  const field = `${row.name}-${side}`;
  const typed = form.draft.typed[field];
  const value = form.cells[row.name]?.[side] ?? null;
  /** @param {number} step */
  function count(step) {
    const next = Math.max(0, Math.min(row.most, (value ?? 0) + step));
    form.answer(field, next ? `${next}` : "");
  }
  return {
    field,
    text: numberText(row, value) ?? typed ?? "",
    mark: "",
    worked: value !== null && !row.optional && typed === undefined,
    active: form.asked?.field === field,
    pressed: undefined,
    none: !value,
    do: () => (row.control === "tally" ? count(1) : form.select(field)),
    less: () => count(-1),
  };
}

/** @type {(row: Row, value: number | null) => string | undefined} */
function numberText(row, value) {
  if (value === null) return undefined;
  if (row.control === "number" && !value) return "";
  return row.suit && value === 1 ? "A" : `${value}`;
}

/**
 * A cell that a tap gives the point to. A second tap asks again, or for the length of a run.
 * @param {RoundForm} form
 * @param {Line} line
 * @param {number} side
 */
function holderCell(form, { point, row, isVerdict }, side) {
  const { entry, asked } = form;
  const field = (isVerdict && row.verdict) || row.name;
  const length = point.rows().find(({ control }) => control === "length")?.name;
  const pick = pickIn(entry, field);
  const holds = pick === side;
  const run = holds && length ? `A–${entry[length] ?? ""}` : "";
  const alwaysHasAHolder = !isVerdict && !row.optional;
  const marked = !length && (holds || alwaysHasAHolder);
  return {
    field: `${field}-${side}`,
    text: pick === TIE ? "=" : run,
    mark: marked ? iconOf(form.app, point.name) : "",
    worked: holds && !(field in form.draft.typed),
    active: asked?.field === field || (holds && asked?.row.after === field),
    pressed: holds,
    none: !holds,
    do: () => (holds ? form.select(length ?? field) : form.answer(field, `${side}`)),
  };
}
