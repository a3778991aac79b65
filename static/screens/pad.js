// The docked pad: one question, and a key for each answer that it can have.
import { fieldsOf } from "../scoring/entry.js";
import { range, sum } from "../scoring/lists.js";
import { Side, say, Word } from "../scoring/message.js";
import { WORTH } from "../scoring/points/primiera.js";
import { headLines } from "./heads.js";

/** @typedef {{ value?: string, label: Value, small?: number, wide?: boolean, field?: string }} Key */
/** @typedef {{ field: string, row: Row, cells: (number | null)[], every: boolean }} Asked */

const KEYS = 14; // two rows of seven

/** @type {(value: number) => Key} */
const numberKey = (value) => ({ value: `${value}`, label: value });

/**
 * @param {Game} game
 * @param {Asked} asked
 * @returns {{ prompt: Message, keys: Key[], named?: boolean }}
 */
export function questionFor(game, { field, row, cells, every }) {
  const at = fieldsOf(row, game.sides).indexOf(field);
  const [side, word] = [Side(at), Word(row.name)];
  const nobody = { value: "", label: say("Nobody"), wide: true, field: row.after ?? row.name };
  const sides = headLines(game).map((label, n) => ({ value: `${n}`, label }));
  if (field === row.verdict) {
    const prompt = say("%(Row)s: whose point?", { row: Word(field.replace("-winner", "")) });
    return { prompt, keys: [...sides, { value: "tie", label: say("Tie") }], named: true };
  }
  if (row.control === "side") {
    const prompt = say("%(Row)s: who took it?", { row: row.title });
    return { prompt, keys: row.optional ? [...sides, nobody] : sides, named: true };
  }
  if (row.control === "length") {
    const keys = range(row.most + 1)
      .slice(row.least)
      .map(numberKey);
    return { prompt: say("From the ace up to which card?"), keys: [...keys, nobody] };
  }
  const blank = cells[at] === null;
  if (row.control === "best") {
    const ranks = [7, 6, 1, 5, 4, 3, 2, 10, 9, 8].filter((rank) => !blank || !cells.includes(rank));
    const keys = ranks.map((rank) => ({
      value: `${rank}`,
      label: rank > 1 ? rank : "A",
      small: WORTH[rank],
    }));
    const none = { value: "0", label: say("None"), wide: true };
    return { prompt: say("%(Row)s for %(side)s?", { row: word, side }), keys: [...keys, none] };
  }
  // Two messages, since other languages ask differently for cards and for the rest.
  const prompt =
    row.name === "cards"
      ? say("How many %(cards)s for %(side)s?", { cards: word, side })
      : say("How many %(row)s for %(side)s?", { row: word, side });
  const filling = row.control === "count" && blank && sum(cells) <= row.most;
  const most = filling ? row.most - sum(cells) : row.most;
  if (most < KEYS || every) return { prompt, keys: range(most + 1).map(numberKey) };
  const likely = filling
    ? Math.round(most / cells.filter((n) => n === null).length)
    : (cells[at] ?? 0);
  const first = Math.max(0, Math.min(likely - 6, most - KEYS + 2));
  return { prompt, keys: [...range(KEYS - 1, first).map(numberKey), { label: "…" }] };
}
