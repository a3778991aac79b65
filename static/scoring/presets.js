// Rules from a preset and the players' own choices. The presets come from presets.py, in the page.
import { equal } from "./lists.js";
import { wholeNumber } from "./numbers.js";

/** @type {(rulebook: Rulebook, choices: Choices) => Rules} */
export function ruleSet(rulebook, { preset: name, target, fourth, extras }) {
  const preset = rulebook.presets[name];
  const offered = Object.values(rulebook.extras);
  const choseARun = offered.some((point) => point.kind === "run" && extras[point.name]);
  const chosen = offered.filter((point) => {
    if (point.name in extras) return extras[point.name];
    // Napola and piccola score the same run, so choosing one turns off the preset's other.
    if (point.kind === "run" && choseARun) return false;
    return preset.extras.includes(point.name);
  });
  const points = [
    { kind: "most", name: "cards", tiebreak: "" },
    { kind: "most", name: "diamonds", tiebreak: "" },
    rulebook.fourth[fourth || preset.fourth],
    { kind: "holder", name: "settebello", cards: ["7d"], points: 1 },
    ...chosen,
    ...preset.last,
  ];
  return {
    preset: name,
    target: target.trim() ? (wholeNumber(target) ?? NaN) : preset.target,
    points,
  };
}

/** @type {(offered: Record<string, PointData>, rules: Rules) => string[]} */
export const offeredIn = (offered, { points }) =>
  Object.keys(offered).filter((name) => points.some((point) => equal(point, offered[name])));

/** @type {(rulebook: Rulebook, rules?: Rules) => Choices} What was chosen by hand to give these rules. */
export function choicesOf(rulebook, rules) {
  const preset = rules && rulebook.presets[rules.preset];
  if (!preset) return { preset: rulebook.usualPreset, target: "", fourth: "", extras: {} };
  const fourth = offeredIn(rulebook.fourth, rules)[0] ?? "";
  const on = offeredIn(rulebook.extras, rules);
  const own = Object.keys(rulebook.extras).filter(
    (e) => on.includes(e) !== preset.extras.includes(e),
  );
  return {
    preset: rules.preset,
    target: rules.target === preset.target ? "" : `${rules.target}`,
    fourth: fourth === preset.fourth ? "" : fourth,
    extras: Object.fromEntries(own.map((extra) => [extra, on.includes(extra)])),
  };
}
