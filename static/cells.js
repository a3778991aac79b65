// The round form's rows: reading them from the page, and drawing a sheet into them.
import { $, $$ } from "./page.js";

export function readRows(form) {
  return $$(".row", form).map((element) => {
    const { most, least = 0, cards, ...data } = element.dataset;
    const fields = [...new Set($$("input", element).map((input) => input.name))];
    const hint = $("small", element).textContent;
    return {
      ...data,
      element,
      fields,
      hint,
      most: +most,
      least: +least,
      cards: cards?.split(" ") ?? [],
    };
  });
}

// Swap the phone's keyboard for the pad, and each tally's box for a pair of buttons.
export function enhance(form, rows) {
  form.classList.add("padded");
  for (const input of $$("[inputmode]", form)) input.inputMode = "none";
  for (const row of rows.filter(({ control }) => control === "tally")) {
    for (const input of $$("input", row.element)) {
      input.hidden = true;
      for (const [step, words] of [
        [1, form.dataset.add],
        [-1, form.dataset.take],
      ]) {
        const button = document.createElement("button");
        button.type = "button";
        button.className = step > 0 ? "add" : "take";
        Object.assign(button.dataset, { step, field: input.name, words });
        input.parentElement.append(button);
      }
    }
  }
}

export function drawRows(form, rows, typed, sheet, asking) {
  for (const row of rows) {
    const verdict = typed[row.verdict];
    const chosen = asking?.row === row && (asking.asVerdict || row.control === "side");
    row.element.classList.toggle("idle", sheet.idle.has(row.name) || (!!verdict && !!row.after));
    row.element.classList.toggle("verdict", !!verdict);
    $$(".cell input", row.element).forEach((input, side) => {
      const value = sheet.values[input.name] ?? "";
      if (input.type === "radio") input.checked = input.value === value;
      else if (input.value !== value && !(input === document.activeElement && asking?.typing)) {
        input.value = value;
      }
      const worked = !(input.name in typed) && (input.type === "radio" ? input.checked : !!value);
      const said = verdict === "tie" ? "=" : verdict === `${side}` ? form.dataset.won : "–";
      input.placeholder = verdict && !row.after ? said : "";
      input.title = worked ? form.dataset.worked : "";
      input.parentElement.classList.toggle("worked", worked);
      input.parentElement.classList.toggle("active", chosen || asking?.field === input.name);
      for (const button of $$("button", input.parentElement)) drawTally(button, input, +value || 0);
    });
    if (row.control === "tally")
      row.element.classList.toggle(
        "some",
        row.fields.some((f) => +typed[f]),
      );
    drawHint(form, row, sheet);
  }
}

function drawTally(button, input, count) {
  const adds = button.dataset.step > 0;
  button.textContent = adds ? count : "−";
  button.disabled = !adds && !count;
  button.setAttribute(
    "aria-label",
    `${input.getAttribute("aria-label")}: ${count}. ${button.dataset.words}`,
  );
}

function drawHint(form, row, { values, left }) {
  const rest = left[row.name];
  const filled = row.fields.filter((field) => field in values).length;
  const kind =
    !rest || !filled ? "" : rest < 0 ? "over" : filled < row.fields.length ? "left" : "short";
  row.element.classList.toggle("off", kind === "over" || kind === "short");
  row.progress = kind && form.dataset[kind].replace("{}", Math.abs(rest));
  $("small", row.element).textContent = row.progress || row.note || row.hint;
}

// Show what the server's scorer makes of the round so far.
export function drawPreview(
  form,
  rows,
  { html = "", wrong = false, gains = [], marks = [], notes = {} },
) {
  $(".preview", form).innerHTML = html;
  form.classList.toggle("wrong", wrong);
  $$(".total i").forEach((gain, side) => (gain.textContent = gains[side] ? `+${gains[side]}` : ""));
  for (const cell of $$(".cell", form))
    cell.classList.toggle("won", marks.includes(cell.dataset.cell));
  for (const row of rows) {
    row.note = notes[row.name];
    $("small", row.element).textContent = row.progress || row.note || row.hint;
  }
  for (const group of $$(".group", form)) {
    group.dataset.hint ??= $("small", group).textContent;
    $("small", group).textContent = notes[group.dataset.name] ?? group.dataset.hint;
  }
}
