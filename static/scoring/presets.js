// Rules from a preset and the table's own choices. The presets come from presets.py, in the page.
import { equal } from "./lists.js";
import { wholeNumber } from "./numbers.js";

/**
 * A blank or absent choice takes the preset's.
 * @typedef {{ preset: string, target: string, fourth: string, extras: Record<string, boolean> }} Choices
 */

/** @type {(menu: Menu, choices: Choices) => Rules} */
export function ruleSet(menu, { preset: name, target, fourth, extras }) {
  const preset = menu.presets[name];
  const chosen = Object.values(menu.extras).filter((point) => {
    const rival = Object.values(menu.extras).some((p) => p.kind === "run" && extras[p.name]);
    return (
      extras[point.name] ?? (preset.extras.includes(point.name) && !(point.kind === "run" && rival))
    );
  });
  const points = [
    { kind: "most", name: "cards", tiebreak: "" },
    { kind: "most", name: "diamonds", tiebreak: "" },
    menu.fourth[fourth || preset.fourth],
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

/** @type {(menu: Menu, rules?: Rules) => Choices} What was chosen by hand to give these rules. */
export function choicesOf(menu, rules) {
  const preset = rules && menu.presets[rules.preset];
  if (!preset) return { preset: "family", target: "", fourth: "", extras: {} };
  const [[fourth = ""], on] = [offeredIn(menu.fourth, rules), offeredIn(menu.extras, rules)];
  const own = Object.keys(menu.extras).filter((e) => on.includes(e) !== preset.extras.includes(e));
  return {
    preset: rules.preset,
    target: rules.target === preset.target ? "" : `${rules.target}`,
    fourth: fourth === preset.fourth ? "" : fourth,
    extras: Object.fromEntries(own.map((extra) => [extra, on.includes(extra)])),
  };
}
