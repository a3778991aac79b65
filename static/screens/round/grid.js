// The round's grid: a row for each thing to say, and a cell in it for each side.
import { byVerdict, isIdle, rowOf } from "../../book/input.js";
import { countsIn, pickIn, TIE } from "../../scoring/entry.js";
import { range, sum } from "../../scoring/lists.js";
import { Side, say, Word } from "../../scoring/message.js";
import { leader } from "../../scoring/point.js";
import { Primiera, WORTH } from "../../scoring/points/primiera.js";
import { pointsOf } from "../../scoring/rules.js";
import { shortRankName } from "../shared/cards.js";
import { headLines } from "../shared/heads.js";
import { iconOf } from "../shared/rounds.js";
import { headingOf, ruleOf } from "../shared/rules.js";
import { COLON } from "../voice.js";

/** @import { Point } from "../../scoring/point.js" */
/** @import { RoundForm } from "./form.js" */

/**
 * One line of the grid. As a verdict, it stands for all of its point's rows.
 * @typedef {{ point: Point, row: Row, isVerdict: boolean }} Line
 */

/** @param {RoundForm} form */
export function gridOf(form) {
  const scopas = pointsOf(form.game.rules).filter(({ name }) => name === "scopas");
  const others = form.points.filter((point) => !scopas.includes(point));
  return {
    rows: others.flatMap((point) => rowsFor(form, point)),
    scopas: scopas.flatMap((point) => rowsFor(form, point)),
  };
}

/** @type {(form: RoundForm, point: Point) => Scope[]} */
function rowsFor(form, point) {
  const rows = point.rows().filter((row) => row.control !== "length");
  if (byVerdict(form.game, form.draft, point)) {
    return [lineOf(form, { point, row: rows[0], isVerdict: true })];
  }
  // The sixes are there once the sevens tie.
  const lines = rows
    .map((row) => lineOf(form, { point, row, isVerdict: false }))
    .filter(({ wrong }, place) => wrong || !isIdle(rows[place], form.entry));
  return point instanceof Primiera ? [primieraHeading(form, point), ...lines] : lines;
}

/** @type {(form: RoundForm, line: Line) => Scope} */
function lineOf(form, line) {
  const { app, game } = form;
  const { point, row, isVerdict } = line;
  const award = awardIn(line, form.entry);
  const cells = range(game.sides).map((side) => cellOf(form, line, side, award));
  const isBlank = cells.every(({ text, won }) => text === "" && !won);
  const ownProblems = form.problems.filter(({ field }) => rowOf(game, field)?.name === row.name);
  const isWholePoint = isVerdict || row.control === "side";
  const grouped = !!row.suit && !isVerdict;
  return {
    name: row.name,
    title: headingOf(app, game.rules, isWholePoint ? point.name : row.name),
    hint: grouped ? "" : form.speak(hintOf(form, line, award)),
    icon: iconOf(app, isWholePoint ? point.name : (row.suit ?? row.name)),
    explain: () => explain(form, point),
    grouped,
    wrong: ownProblems.some(({ unfinished }) => !unfinished),
    ahead: isBlank && !row.optional && form.asked?.row.name !== row.name,
    cells,
    sums: [],
  };
}

/**
 * The line above the four suits, with each side's sum so far.
 * @type {(form: RoundForm, point: Primiera) => Scope}
 */
function primieraHeading(form, point) {
  const { app, game, entry } = form;
  const [award] = point.awards(entry);
  const finalSums = point.sums(entry);
  const sums = range(game.sides).map((side) => {
    const soFar = sum(point.rows().map(({ name }) => WORTH[form.cells[name]?.[side] ?? 0]));
    const lacksASuit = finalSums[side] === 0;
    const text = lacksASuit ? "–" : `${soFar || ""}`;
    const won = award?.side === side;
    return { text, won, gain: won ? `+${award.points}` : "", who: headLines(app, game)[side] };
  });
  return {
    name: point.name,
    title: headingOf(app, game.rules, point.name),
    hint: form.speak(finalSums.length && !award ? say("no point") : say("best sum")),
    icon: iconOf(app, point.name),
    explain: () => explain(form, point),
    grouped: true,
    wrong: false,
    ahead: sums.every(({ text }) => !text),
    cells: [],
    sums,
  };
}

/** @type {(form: RoundForm, point: Point) => void} */
function explain({ app, game }, point) {
  const { title, rule } = ruleOf(app, game.rules, point.data);
  app.ask({ text: title, detail: rule || undefined, answers: [] });
}

/**
 * The line's point, if it was won here: in the sixes only where they decided.
 * @type {(line: Line, entry: Entry) => Award | undefined}
 */
function awardIn({ point, row, isVerdict }, entry) {
  const scoresInItsCells = row.control === "tally" || row.control === "number";
  if (scoresInItsCells || (row.suit && !isVerdict)) return undefined;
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
  if (award && eachPlaysAlone) return headLines(app, game)[award.side];
  if (row.verdict && point.reason(entry) && !point.awards(entry).length) return say("no point");
  if (tiebreak && !row.after && !award && row.name in entry) return say("tied");
  if (!isVerdict) return row.hint;
  return tiebreak ? say("then %(row)s", { row: Word(tiebreak) }) : "";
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
  const name = headingOf(form.app, form.game.rules, tapGivesThePoint ? point.name : row.name);
  const label = `${name}, ${form.speak(Side(side))}`;
  return {
    ...cell,
    won: won || (!!row.optional && !cell.none),
    gain: won ? `+${award.points}` : "",
    label: cell.text === "" ? label : `${label}${COLON} ${cell.text}`,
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
    form.enter(field, next ? `${next}` : "");
  }
  return {
    field,
    text: numberText(form.app, row, value) ?? typed ?? "",
    mark: "",
    worked: value !== null && !row.optional && typed === undefined,
    active: form.asked?.field === field,
    pressed: undefined,
    none: !value,
    odd: (value ?? 0) % 2 === 1,
    do: () => (row.control === "tally" ? count(1) : form.select(field)),
    less: () => count(-1),
  };
}

/** @type {(app: App, row: Row, value: number | null) => string | undefined} */
function numberText(app, row, value) {
  if (value === null) return undefined;
  if (row.control === "number" && !value) return "";
  return row.suit ? shortRankName(app, value) : `${value}`;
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
  const run =
    holds && length
      ? `A–${entry[length] ? shortRankName(form.app, Number(entry[length])) : ""}`
      : "";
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
    do: () => (holds ? form.select(length ?? field) : form.enter(field, `${side}`)),
  };
}
