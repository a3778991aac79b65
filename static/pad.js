// The docked pad: one question, and a key for each answer that it can have.
import { $, $$ } from "./page.js";
import { number } from "./sheet.js";

const KEYS = 14; // two rows of seven
const range = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);

export function drawPad(form, { row, field, asVerdict, everything }, sheet) {
  const names = JSON.parse(form.dataset.sides);
  const sideKeys = names.map((label, value) => ({ value, label }));
  const current = sheet.values[asVerdict ? row.verdict : field];
  const name = names[row.fields.indexOf(field)];
  const question = asVerdict ? form.elements[row.verdict].dataset.ask : row.ask;
  let keys;
  if (asVerdict) keys = [...sideKeys, { value: "tie", label: form.dataset.tie }];
  else if (row.control === "side") keys = sideKeys;
  else if (row.control === "best") keys = cardKeys(form, row, field, sheet);
  else keys = numberKeys(form, row, field, sheet, everything);

  $("#prompt").textContent = question.replace("{}", () => name);
  const box = $(".keys", form);
  const hadFocus = box.contains(document.activeElement);
  box.className = `keys${asVerdict || row.control === "side" ? " names" : ""}`;
  box.replaceChildren(...keys.map((key) => button(key, current)));
  if (hadFocus) $$("button", box)[0].focus({ preventScroll: true });
}

function numberKeys(form, row, field, { values, left }, everything) {
  const blanks = row.fields.filter((name) => !(name in values)).length;
  const filling = row.control === "count" && !(field in values) && left[row.name] >= 0;
  const most = filling ? left[row.name] : row.most;
  let numbers = range(row.least, most);
  if (numbers.length <= KEYS || everything) return numbers.map((value) => ({ value }));
  const likely = filling ? Math.round(most / blanks) : number(values[field]) || 0;
  const first = Math.max(0, Math.min(likely - 6, most - KEYS + 2));
  numbers = range(first, first + KEYS - 2);
  return [...numbers.map((value) => ({ value })), { label: "…", title: form.dataset.more }];
}

function cardKeys(form, row, field, { values }) {
  const { worth, none } = $(".group", form).dataset;
  const taken = field in values ? [] : row.fields.map((name) => number(values[name]));
  return JSON.parse(worth)
    .filter(([rank]) => !rank || !taken.includes(rank))
    .map(([rank, points]) => ({
      value: rank === 1 ? "A" : rank,
      points,
      ...(!rank && { label: none }),
    }));
}

function button({ value, label, title, points }, current) {
  const key = document.createElement("button");
  key.type = "button";
  key.value = value ?? "";
  key.textContent = label ?? value;
  if (title) key.setAttribute("aria-label", title);
  if (points === 0) key.className = "word";
  if (points) key.dataset.points = points;
  if (key.value === current) key.setAttribute("aria-current", "true");
  return key;
}
