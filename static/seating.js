// The players and rules of a game: known names at a tap, and the teams shown before it starts.
import { $, $$ } from "./page.js";

const form = $("#seating");
const { sides, dealer, rules, target } = form.elements;
const seats = $$(".seat input", form);
const chips = $$("#known button");
const choices = $$("[name^=with-], [name=fourth-point]", form);
const same = (one, other) => one.trim().toLowerCase() === other.trim().toLowerCase();
const seatOf = (chip) => seats.find((seat) => same(seat.value, chip.textContent));

function draw() {
  const preset = rules?.selectedOptions[0].dataset ?? form.dataset;
  const names = seats.map((seat) => seat.value.trim()).filter(Boolean);
  const last = seats.findLastIndex((seat) => seat.value.trim());
  seats.forEach((seat, index) => {
    seat.parentElement.hidden = index > Math.max(1, last + 1) && seat !== document.activeElement;
    const option = dealer.options[index];
    option.textContent = seat.value.trim() || seat.previousElementSibling.textContent;
    option.hidden = option.disabled = index > 0 && !seat.value.trim();
  });
  for (const chip of chips) chip.setAttribute("aria-pressed", !!seatOf(chip));

  // Teams are a question only where the players can make them.
  const fits = (teams) => names.length > teams && names.length % teams === 0;
  const possible = fits(2) || fits(3);
  for (const option of sides.options) option.hidden = +option.value > 0 && !fits(+option.value);
  sides.disabled = sides.parentElement.hidden = !possible;
  const wanted = sides.value ? +sides.value : +preset.teams;
  const count = possible && fits(wanted) ? wanted : names.length;
  const team = (_, side) => names.filter((_, seat) => seat % count === side).join(" & ");
  const teams = $("#teams");
  teams.textContent = Array.from({ length: count }, team).join(` ${teams.dataset.against} `);
  teams.hidden = names.length < 2;
  if (possible && +sides.value && !fits(+sides.value)) sides.value = "";
  const usual = sides.options[fits(+preset.teams) ? +preset.teams : 1];
  sides.options[0].textContent = usual.textContent;
  if (usual.selected) sides.value = "";
  usual.hidden = true;
  if (rules) drawRules(preset);
}

// A blank choice takes the preset's, so name that one and leave out its double.
function drawRules(preset) {
  for (const line of $$(".summaries li")) line.hidden = line.dataset.rules !== rules.value;
  target.placeholder = preset.target;
  for (const choice of choices) {
    const extra = preset.extras.split(" ").includes(choice.name.slice("with-".length));
    const usual = choice.name === "fourth-point" ? preset.fourthPoint : `${+extra}`;
    if (choice.value === usual) choice.value = "";
    for (const option of choice.options) {
      option.hidden = option.value === usual;
      if (option.hidden) choice.options[0].textContent = option.textContent;
    }
  }
}

$("#known").hidden = !chips.length;
$("#known").addEventListener("click", ({ target: chip }) => {
  if (!chips.includes(chip)) return;
  const seat = seatOf(chip);
  const free = seats.find((other) => !other.value.trim());
  if (seat) seat.value = "";
  else if (free) free.value = chip.textContent;
  draw();
});
form.addEventListener("input", ({ target: field }) => {
  if (field === rules) for (const choice of [...choices, target]) choice.value = "";
  const rival = { "with-napola": "with-piccola", "with-piccola": "with-napola" }[field.name];
  if (rival && field.value !== "0" && field.selectedOptions[0].text === field.options[1].text) {
    form.elements[rival].value = "0";
  }
  draw();
});
addEventListener("pageshow", draw);
draw();
