// What follows from the numbers typed so far: remainders, ties and sole holders. Never points.

export const number = (text) => (/^a$/i.test(text) ? 1 : /^\d+$/.test(text) ? +text : NaN);
const sum = (cells) => cells.reduce((total, cell) => total + (cell || 0), 0);

export function workOut(rows, sides, typed) {
  const values = { ...typed };
  const needed = []; // the fields still to ask for
  const idle = new Set(); // the rows that decide nothing at present
  const left = {}; // for each counted row, what remains of its total
  const fill = (field, value) => (values[field] ??= String(value));
  const cells = (name) =>
    sides.map((side) => (`${name}-${side}` in values ? number(values[`${name}-${side}`]) : null));

  // The sides that may hold a diamond.
  function holders(card) {
    const rank = parseInt(card);
    const best = cells("primiera-diamonds");
    const claims = (row, side) => row.cards.includes(card) && values[row.name] === `${side}`;
    const inRun = (side) => values.napola === `${side}` && rank <= values["napola-length"];
    const known = sides.filter(
      (side) => best[side] === rank || inRun(side) || rows.some((row) => claims(row, side)),
    );
    const counts = ["cards", "diamonds", ...(rank === 7 ? ["sevens"] : [])].map(cells);
    const room = (side) =>
      counts.every((row) => row[side] !== 0) &&
      (rank === 7 ? best[side] === null : best[side] !== 0);
    return known.length ? known : sides.filter(room);
  }

  function count({ name, most, after, fields }) {
    const first = cells(after);
    const tied = !first.includes(null) && first.filter((n) => n === Math.max(...first)).length > 1;
    if (after && !tied) idle.add(name);
    cells("cards").forEach((cards, side) => cards === 0 && fill(fields[side], 0));
    const rest = most - sum(cells(name));
    const blanks = fields.filter((field) => !(field in values));
    if (rest === 0 || (rest > 0 && blanks.length === 1)) blanks.forEach((f) => fill(f, rest));
    left[name] = most - sum(cells(name));
  }

  function best({ name, fields }) {
    const diamonds = name === "primiera-diamonds";
    for (const side of sides) {
      if (cells("cards")[side] === 0 || (diamonds && cells("diamonds")[side] === 0)) {
        fill(fields[side], 0);
      }
    }
    const open = diamonds ? holders("7d") : sides.filter((side) => cells(name)[side] === null);
    if (open.length === 1 && !cells(name).includes(7)) fill(fields[open[0]], 7);
  }

  function side({ name, cards }) {
    const possible = new Set(cards.flatMap(holders));
    if (possible.size === 1) fill(name, [...possible][0]);
  }

  function length({ name, most, after }) {
    if (!(after in values)) idle.add(name);
    else if (cells("diamonds")[values[after]] === 10) fill(name, most);
  }

  for (const row of rows) {
    if (row.verdict in typed) continue;
    ({ count, best, side, length })[row.control]?.(row);
    if (!row.optional && !idle.has(row.name) && !(left[row.name] < 0)) {
      needed.push(...row.fields.filter((field) => !(field in values)));
    }
  }
  return { values, needed, idle, left, holders };
}

// The typed values after one has changed, without those that must now follow it.
export function change(typed, row, field, value) {
  const next = { ...typed, [field]: value };
  if (value === "") delete next[field];
  if (field === row.verdict) return next;
  delete next[row.verdict];
  if (row.control === "side" && value !== typed[field]) delete next[`${field}-length`];
  const other = row.fields.length === 2 && row.fields.find((name) => name !== field);
  const clash = row.control === "best" && (value === "7") === (next[other] === "7");
  if (other && value !== "" && (row.control === "count" || clash)) delete next[other];
  return next;
}

// A saved round as if it had just been typed, so that what was worked out can follow again.
export function withoutWhatFollows(rows, sides, saved) {
  let typed = saved;
  for (const row of rows.filter(({ control }) => control === "count" || control === "best")) {
    for (const field of [...row.fields].reverse()) {
      const { [field]: value, ...rest } = typed;
      if (value && workOut(rows, sides, rest).values[field] === value) typed = rest;
    }
  }
  return typed;
}
