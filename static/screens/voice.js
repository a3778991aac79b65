// Filling a message's gaps, as scorekeeper/web/language.py does.
import { say } from "../scoring/message.js";
import { teamsOf } from "../scoring/setup.js";

/** @param {string} text */
export const capital = (text) => text.slice(0, 1).toUpperCase() + text.slice(1);

/** Fence in a right-to-left name, or it drags the numbers beside it out of order. */
export const isolated = (/** @type {string} */ name) =>
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/.test(name) ? `\u2068${name}\u2069` : name;

/**
 * Says messages with one game's names and words.
 * @param {About} about
 * @param {Seating & { rules: Rules }} [game]
 */
export function voiceOf({ menu, catalog }, game) {
  const teams = game ? teamsOf(game) : [];
  const words = { ...menu.words, ...menu.presets[game?.rules.preset ?? ""]?.words };

  /** @type {(value: Value) => string} */
  function speak(value) {
    if (typeof value !== "object") return `${value}`;
    if (Array.isArray(value)) {
      const [most, last] = [value.slice(0, -1).map(speak).join(", "), value.at(-1) ?? ""];
      return speak(most ? say("%(most)s and %(last)s", { most, last }) : last);
    }
    if ("side" in value) return teams[value.side].map(({ name }) => isolated(name)).join(" & ");
    if ("word" in value) return words[value.word] ?? value.word;
    const { values } = value;
    const [text, plural] = catalog[value.text] ?? [value.text, value.plural];
    const number = value.number ?? teams[Object(values.side).side]?.length;
    return (plural && number !== 1 ? plural : text).replace(/%\((\w+)\)s/g, (_, gap) =>
      gap in values ? speak(values[gap]) : capital(speak(values[gap.toLowerCase()])),
    );
  }
  return speak;
}
