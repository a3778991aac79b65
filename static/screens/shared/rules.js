// A game's rules in words.
import { equal } from "../../scoring/lists.js";
import { say, Word } from "../../scoring/message.js";
import { offeredIn } from "../../scoring/presets.js";
import { capital } from "../voice.js";

/**
 * With the words of these rules, before there is a game.
 * @type {(app: App, rules: Rules, value: Value) => string}
 */
export const inWordsOf = (app, rules, value) => app.speak(value, { players: [], sides: 0, rules });

/** @type {(app: App, rules: Rules) => string} */
export function rulesTitle({ about, speak }, { preset, target }) {
  const title = about.rulebook.presets[preset]?.title ?? say("House rules");
  return speak(say("%(title)s, to %(target)s", { title, target }));
}

/**
 * The choices that players can change, as in "Primiera · napola".
 * @type {(app: App, rules: Rules) => string}
 */
export function rulesDetail(app, rules) {
  const { fourth, fourthTitles, extras } = app.about.rulebook;
  const fourthPoint = offeredIn(fourth, rules).map((name) =>
    name === "primiera" ? Word(name) : fourthTitles[name],
  );
  const choices = [...fourthPoint, ...offeredIn(extras, rules).map(Word)];
  return capital(choices.map((choice) => inWordsOf(app, rules, choice)).join(" · "));
}

/**
 * A point's or a row's name, as a heading.
 * @type {(app: App, rules: Rules, name: string) => string}
 */
export function headingOf(app, rules, name) {
  const own = app.about.rulebook.presets[rules.preset]?.titles[name];
  return capital(own ?? inWordsOf(app, rules, Word(name)));
}

/**
 * What a point scores, in a sentence.
 * @param {App} app
 * @param {Rules} rules
 * @param {PointData} point
 */
export function ruleOf(app, rules, point) {
  const { explained, decks } = app.about.rulebook;
  const text = explained.find((one) => equal(one.point, point))?.rule ?? "";
  const values = Object.fromEntries(Object.keys(decks.italian).map((row) => [row, Word(row)]));
  return {
    title: headingOf(app, rules, point.name),
    rule: inWordsOf(app, rules, { text, values }),
  };
}
