// The seating form's folds: the rules, the target, the dealer, a starting score and a date.
import { isDate } from "../../scoring/calendar.js";
import { range } from "../../scoring/lists.js";
import { Side, say, Word } from "../../scoring/message.js";
import { offeredIn } from "../../scoring/presets.js";
import { deckChoices } from "../shared/cards.js";
import { longDate } from "../shared/dates.js";
import { dealerLine } from "../shared/games.js";
import { ruleOf, rulesDetail, rulesTitle } from "../shared/rules.js";
import { capital } from "../voice.js";

/** @import { SeatingForm } from "./form.js" */

const USUAL_TARGETS = [11, 16, 21];

/**
 * @param {SeatingForm} form
 * @param {Setup} setup
 */
export function optionsOf(form, setup) {
  const { app, plan } = form;
  const { players, rules } = setup;
  const usualTarget = app.about.rulebook.presets[plan.choices.preset].target;
  const details = [rulesDetail(app, rules)];
  if (players.length > 1) details.push(dealerLine(app, players[setup.dealer]));
  const { problem } = app.stateOf("seating");
  return {
    rules: rulesTitle(app, { ...rules, target: rules.target || usualTarget }),
    detail: details.join(" · "),
    ...targetsOf(form, rules.target, usualTarget),
    decks: deckChoices(app),
    dealers: dealersOf(form, setup),
    starting: players.length > 1 && startsOf(form, setup),
    problem: problem && app.speak(problem.message),
  };
}

/**
 * A key for each usual target, and one more that brings up the box for any other.
 * @type {(form: SeatingForm, target: number, usualTarget: number) => Scope}
 */
function targetsOf(form, target, usualTarget) {
  const { app } = form;
  const { anyTarget, problem } = app.stateOf("seating");
  const hasBox = !!anyTarget || problem?.field === "target" || !USUAL_TARGETS.includes(target);
  /** @type {(text: string, anyTarget: boolean) => void} */
  function setTarget(text, anyTarget) {
    choose(form, { target: text });
    app.setState("seating", { ...app.stateOf("seating"), anyTarget });
  }
  function showBox() {
    app.setState("seating", { ...app.stateOf("seating"), anyTarget: true });
    app.device.focus("target");
  }
  const keys = USUAL_TARGETS.map((one) => ({
    text: one,
    on: !hasBox && one === target,
    do: () => setTarget(`${one}`, false),
  }));
  return {
    targets: [...keys, { text: app.speak(say("Other…")), on: hasBox, do: showBox }],
    hasTargetBox: hasBox,
    target: form.plan.choices.target,
    usualTarget,
    typeTarget: (/** @type {string} */ text) => setTarget(text, true),
  };
}

/**
 * What is chosen on this form outlives a change of preset. What the last game left does not.
 * @type {(form: SeatingForm, changes: Partial<Choices>) => void}
 */
function choose(form, changes) {
  const { choices, chosen } = form.plan;
  form.edit({
    choices: { ...choices, ...changes, extras: { ...choices.extras, ...changes.extras } },
    chosen: { ...chosen, ...changes, extras: { ...chosen.extras, ...changes.extras } },
  });
}

/** @type {(form: SeatingForm, preset: string) => void} */
function choosePreset(form, preset) {
  const chosen = { ...form.plan.chosen, preset };
  const choices = { target: "", fourth: "", extras: {}, ...chosen };
  form.edit({ choices, chosen, lastGame: undefined });
}

/** @param {SeatingForm} form */
export function rulesChoices(form) {
  const { app, rules } = form;
  const { presets, fourth, fourthTitles, extras } = app.about.rulebook;
  const preset = presets[rules.preset];
  const otherSides = preset.teams > 0 && form.players.length > 1 && form.sides !== preset.teams;
  return {
    presets: Object.entries(presets).map(([name, { title }]) => ({
      text: title,
      on: name === rules.preset,
      do: () => choosePreset(form, name),
    })),
    summary: preset.summary,
    otherSides: otherSides && app.speak(say("These players are seated otherwise: see above.")),
    fourths: Object.keys(fourth).map((name) => ({
      text: capital(fourthTitles[name]),
      on: offeredIn(fourth, rules).includes(name),
      do: () => choose(form, { fourth: name }),
    })),
    fourthRules: offeredIn(fourth, rules).map((name) => ruleOf(app, rules, fourth[name])),
    extras: Object.values(extras).map((point) => extraChip(form, point)),
    extraRules: offeredIn(extras, rules).map((name) => ruleOf(app, rules, extras[name])),
  };
}

/** @type {(form: SeatingForm, point: PointData) => Scope} */
function extraChip(form, { name, kind }) {
  const { app, rules, plan } = form;
  const on = offeredIn(app.about.rulebook.extras, rules).includes(name);
  const extras = { [name]: !on };
  // Napola and piccola score the same run of diamonds, so choosing one drops the other.
  for (const other of Object.values(app.about.rulebook.extras)) {
    const isRival = kind === "run" && other.kind === "run" && other.name !== name;
    if (isRival && plan.choices.extras[other.name]) extras[other.name] = false;
  }
  return { text: capital(app.speak(Word(name))), on, do: () => choose(form, { extras }) };
}

/** @type {(form: SeatingForm, setup: Setup) => Scope[]} */
function dealersOf(form, { dealer }) {
  const { taken } = form;
  /** @param {number} place */
  const deal = (place) =>
    form.editSeats((seat) => ({ ...seat, deals: seat === taken[place].seat }));
  const chips = taken.map(({ player }, place) => ({
    text: player.name,
    on: place === dealer,
    do: () => deal(place),
  }));
  const draw = {
    text: form.app.speak(say("Draw lots")),
    on: undefined,
    do: () => deal(Math.floor(Math.random() * taken.length)),
  };
  return taken.length > 1 ? [...chips, draw] : chips;
}

/** @param {Setup} setup */
export const startLine = ({ start }) => start.map((points) => points || 0).join("–");

/** @type {(form: SeatingForm, setup: Setup) => Scope} */
function startsOf(form, setup) {
  const starts = setup.start.map((points, side) => ({
    id: `start-${side}`,
    label: form.app.speak(Side(side), setup),
    text: form.typedStart(side) ?? `${points || ""}`,
    typed: (/** @type {string} */ text) => form.typeStart(side, text),
  }));
  /** @type {(words: Message, boxes: Scope[]) => Scope} */
  const group = (words, boxes) => ({ words: form.app.speak(words), boxes });
  const whichScore = form.app.stateOf("seating").isCopying
    ? say("The next game's final score. Leave it blank to score its rounds.")
    : say("The score to start from. For a game that is over, its final score.");
  const groups =
    form.hasRounds && !form.carries
      ? [
          group(
            say("The score now, if this phone has missed some rounds."),
            totalsNow(form, setup),
          ),
          group(say("The score before these rounds."), starts),
        ]
      : [group(whichScore, starts)];
  return { from: setup.start.some(Boolean) ? startLine(setup) : "", groups };
}

/**
 * A phone that lacks rounds is given the true totals, and works out the start by itself.
 * @type {(form: SeatingForm, setup: Setup) => Scope[]}
 */
const totalsNow = (form, setup) =>
  setup.start.map((points, side) => {
    const typed = form.typedFor(side);
    return {
      id: `total-${side}`,
      label: form.app.speak(Side(side), setup),
      text: typed?.isTotal ? typed.text : `${(points || 0) + form.gained(side)}`,
      typed: (/** @type {string} */ text) => form.typeStart(side, text, true),
    };
  });

/**
 * A score stays with the players that it was typed for, so other partners do not get it.
 * @type {(form: SeatingForm, setup: Setup) => string[]}
 */
export function startsLeftBehind(form, setup) {
  const isLeft = form.starts.some(({ side, text }) => side < 0 && text.trim());
  const blank = range(setup.sides).filter(
    (side) => form.typedStart(side) === undefined && !setup.start[side],
  );
  if (!isLeft || !blank.length || setup.players.length < 2) return [];
  const note = say("The sides have changed. There is no starting score for %(sides)s.", {
    sides: blank.map(Side),
  });
  return [form.app.speak(note, setup)];
}

/**
 * The date that the form gives the game, unless that is its usual one.
 * @type {(form: SeatingForm, usual: string) => string | undefined}
 */
export function otherDate({ plan: { date } }, usual) {
  return date && date !== usual ? date : undefined;
}

/** @type {(form: SeatingForm, heading: Message, usual: string) => Scope} */
export function datingOf(form, heading, usual) {
  const { app } = form;
  const date = otherDate(form, usual);
  return {
    heading: app.speak(heading),
    chosen: date && isDate(date) ? longDate(app, date) : "",
    date: form.plan.date ?? usual,
    typed(/** @type {string} */ text) {
      form.edit({ date: text === usual ? undefined : text });
      app.setState("seating", { ...app.stateOf("seating"), isDatedHere: true });
    },
  };
}
