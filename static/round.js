// The round form: turns taps and keys into a draft, and keeps the screen in step with it.
import { drawPreview, drawRows, enhance, readRows } from "./cells.js";
import * as drafts from "./drafts.js";
import { deliver } from "./outbox.js";
import { drawPad } from "./pad.js";
import { $, $$, ask } from "./page.js";
import { change, withoutWhatFollows, workOut } from "./sheet.js";

let leaving;

function start() {
  leaving?.abort();
  const form = $("form.round");
  if (!form) return;
  const { signal } = (leaving = new AbortController());
  const on = (target, event, act) => target.addEventListener(event, act, { signal });

  const rows = readRows(form);
  const sides = JSON.parse(form.dataset.sides).map((_, side) => side);
  const rowOf = (field) => rows.find((row) => row.fields.includes(field));
  const {
    csrf_token,
    token,
    slot,
    seen,
    sides: columns,
    game,
    ...sent
  } = Object.fromEntries(new FormData(form));
  const key = (form.dataset.key = `${form.dataset.kind}:${game}:${slot}`);
  const correcting = form.dataset.kind === "edit";
  const { book, home } = document.body.dataset;
  const path = form.getAttribute("action").slice(home.length);
  const given = Object.fromEntries(Object.entries(sent).filter(([, value]) => value));
  const basis = { token, slot, sides: columns, game, ...(seen && { seen }) };
  const fresh = { key, book, path, basis, typed: withoutWhatFollows(rows, sides, given) };
  const [save, skip] = [$("#save"), $("#skip")];
  const words = { save: save.textContent, skip: skip.textContent };

  let draft = drafts.find(key) ?? fresh;
  let sheet = workOut(rows, sides, draft.typed);
  let asking = null; // the cell that the pad is asking about
  let unsent = null; // why the last try to send failed
  let previews = 0;

  function draw() {
    const waiting = !!draft.waiting;
    const refused = !!$(".dock > .problems");
    drawRows(form, rows, draft.typed, sheet, asking);
    if (asking) drawPad(form, asking, sheet);
    $(".pad").hidden = !asking || waiting;
    $(".waiting").hidden = $("#edit").hidden = !waiting || unsent === null;
    $(".preview").hidden = !$(".pad").hidden || !$(".waiting").hidden || refused;
    $(".waiting p").textContent = unsent || $(".waiting p").dataset.usual;
    for (const row of rows) row.element.inert = waiting;
    skip.hidden = waiting || !asking?.row.verdict;
    skip.textContent = asking?.asVerdict ? skip.dataset.other : words.skip;
    save.textContent = !waiting ? words.save : save.dataset[unsent === null ? "sending" : "retry"];
    save.classList.toggle("unready", sheet.needed.length > 0);
  }

  function askFor(field, options) {
    const row = rowOf(field);
    asking =
      row && row.control !== "tally"
        ? { row, field, asVerdict: row.verdict in draft.typed, ...options }
        : null;
    draw();
    asking?.row.element.scrollIntoView({ block: "nearest" });
  }

  // On to the next blank: in the same row if there is one, or else the first.
  function moveOn(row) {
    const near = (field) => row?.fields.includes(field) || rowOf(field).after === row?.name;
    askFor(sheet.needed.find((field) => row && near(field)) ?? sheet.needed[0]);
    // The pad never asks about extras, so they at least come into view before Save.
    if (!asking && row && !correcting) $(".rows").scrollTop = $(".rows").scrollHeight;
  }

  function store(changes) {
    draft = { ...draft, ...changes };
    sheet = workOut(rows, sides, draft.typed);
    draft.values = sheet.values;
    if (Object.keys(draft.typed).length) drafts.keep(draft);
    else drafts.drop(key);
  }

  function set(row, field, value) {
    const typed = change(draft.typed, row, field, String(value));
    if (field === row.verdict) {
      for (const same of rows.filter((other) => other.verdict === field)) {
        for (const name of same.fields) delete typed[name];
      }
    }
    // In a correction, a saved holder gives way to a new count that rules it out.
    for (const { name, cards } of rows.filter(
      (other) => correcting && other !== row && other.cards.length,
    )) {
      const { [name]: holder, ...rest } = typed;
      if (!workOut(rows, sides, rest).holders(cards[0]).includes(+holder)) delete typed[name];
    }
    for (const stale of $$("[aria-invalid]")) stale.removeAttribute("aria-invalid");
    for (const old of $$(".dock > .problems, .dock > .notice")) old.remove();
    store({ typed });
    preview();
  }

  async function preview() {
    const turn = ++previews;
    const blank = !Object.keys(draft.typed).length;
    $(".preview").innerHTML = "";
    const url = `${form.dataset.preview}?${new URLSearchParams({ ...sheet.values, slot })}`;
    const asked = () =>
      ask(url)
        .then(({ text }) => JSON.parse(text))
        .catch(() => null);
    const answer = blank || document.hidden ? {} : await asked();
    if (turn !== previews || signal.aborted) return;
    drawPreview(form, rows, answer ?? { html: $("#no-preview").innerHTML });
  }

  function reload() {
    draft = drafts.find(key) ?? fresh;
    sheet = workOut(rows, sides, draft.typed);
    moveOn();
    preview();
  }

  function press(button) {
    const { row, field, asVerdict } = asking;
    if (!button.value) return askFor(field, { everything: true });
    set(row, asVerdict ? row.verdict : field, button.value);
    moveOn(row);
  }

  function tally({ field, step }) {
    const row = rowOf(field);
    set(row, field, Math.min(row.most, (+draft.typed[field] || 0) + +step) || "");
    draw();
  }

  function choose(radio) {
    const row = rowOf(radio.name);
    set(
      row,
      radio.name,
      row.optional && draft.typed[radio.name] === radio.value ? "" : radio.value,
    );
    moveOn(row);
  }

  // A tap must not focus a cell: some phones would open their own keyboard all the same.
  on(form, "mousedown", (event) => {
    if (!event.target.closest(".cell, .keys")) return;
    event.preventDefault();
    document.activeElement.blur();
  });
  on(form, "click", ({ target }) => {
    if (target.matches(".keys button")) press(target);
    else if (target.dataset.step) tally(target.dataset);
    else if (target.type === "radio") choose(target);
    else if (target.matches(".cell input")) askFor(target.name);
    else if (target === skip) askFor(asking.field, { asVerdict: !asking.asVerdict });
    else if (target.matches(".problems a")) askFor(target.hash.slice(1));
    else if (target.id === "edit") {
      store({ waiting: false });
      moveOn();
    }
  });
  on(form, "focusin", ({ target }) => {
    if (!target.matches("[inputmode]")) return;
    askFor(target.name);
    target.select();
  });
  on(form, "input", ({ target }) => {
    if (!target.matches("[inputmode]")) return;
    set(rowOf(target.name), target.name, target.value.trim());
    askFor(target.name, { typing: true });
  });
  on(form, "focusout", ({ target }) => {
    if (target.matches("[inputmode]")) target.value = sheet.values[target.name] ?? "";
  });
  on(window, "keydown", (event) => {
    const { target, key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || draft.waiting) return;
    if (key === "Enter" && target.matches(".cell input")) {
      event.preventDefault();
      moveOn(rowOf(target.name));
      (asking ? $(`[name=${asking.field}]`, form) : save).focus();
    } else if (
      /^\d$/.test(key) &&
      asking?.row.control !== "side" &&
      !target.matches("[inputmode]")
    ) {
      if (asking) form.elements[asking.field].focus(); // and the digit lands in it
    }
  });
  on(form, "submit", (event) => {
    event.preventDefault();
    if (sheet.needed.length) {
      moveOn();
      return $("#prompt").animate({ opacity: [1, 0, 1, 0, 1] }, 700);
    }
    if (!draft.waiting) unsent = null;
    store({ waiting: draft.waiting || Date.now() });
    askFor(null);
    deliver();
  });
  on(window, "unsent", ({ detail }) => {
    unsent = detail ?? "";
    draw();
  });
  on(window, "adopt", ({ detail }) => {
    store({ typed: drafts.find(detail)?.typed ?? draft.typed });
    drafts.drop(detail);
    reload();
  });
  on(window, "refreshed", preview);
  on(window, "storage", reload); // the same round, open in another tab
  on(window, "pageshow", ({ persisted }) => persisted && reload());

  enhance(form, rows);
  if (correcting) $("#restored").hidden = draft === fresh;
  const wanted = location.hash.slice(1);
  askFor(rowOf(wanted) ? wanted : sheet.needed[0]);
  preview();
}

addEventListener("pagechange", start);
start();
