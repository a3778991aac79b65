// A round as it was entered, in the shape of its JSON.
import { range } from "./lists.js";
import { wholeNumber } from "./numbers.js";

export const TIE = -1; // in place of a side, in a verdict

/** @type {(entry: Entry, row: string) => number[] | undefined} */
export const countsIn = (entry, row) => (Array.isArray(entry[row]) ? entry[row] : undefined);

/** @type {(entry: Entry, side: number) => number} */
export const scopasIn = (entry, side) => countsIn(entry, "scopas")?.[side] ?? 0;

/** @type {(entry: Entry, name: string) => number | undefined} */
export function pickIn(entry, name) {
  if (entry[name] === "tie") return TIE;
  return typeof entry[name] === "number" ? entry[name] : undefined;
}

/** @param {Row} row */
export const perSide = (row) => row.control !== "side" && row.control !== "length";

/** @type {(row: Row, sides: number) => string[]} */
export const fieldsOf = (row, sides) =>
  perSide(row) ? range(sides).map((side) => `${row.name}-${side}`) : [row.name];

/** @type {(entry: Entry) => Fields} */
export const asFields = (entry) =>
  Object.fromEntries(
    Object.entries(entry).flatMap(([name, value]) =>
      Array.isArray(value) ? value.map((n, s) => [`${name}-${s}`, `${n}`]) : [[name, `${value}`]],
    ),
  );

/**
 * The same fields for sides in another order: side `s` was side `order[s]`.
 * @type {(typed: Fields, order: number[]) => Fields}
 */
export function movedFields(typed, order) {
  /** @param {string} text */
  function now(text) {
    const side = order.indexOf(wholeNumber(text) ?? -1);
    return side < 0 ? text : `${side}`;
  }
  const moved = Object.entries(typed).map(([name, text]) => {
    if (/-\d$/.test(name)) return [name.replace(/\d$/, now), text];
    return [name, name.endsWith("-length") ? text : now(text)];
  });
  return Object.fromEntries(moved);
}

/** @type {(entry: Entry, order: number[]) => Entry} */
export function movedEntry(entry, order) {
  const moved = Object.entries(entry).map(([name, value]) => {
    if (Array.isArray(value)) return [name, order.map((was) => value[was])];
    return [name, value === "tie" || name.endsWith("-length") ? value : order.indexOf(value)];
  });
  return Object.fromEntries(moved);
}
