// Filling in a message with names, words and numbers, as scorekeeper/web/language.py does.
import { say } from "../scoring/message.js";
import { teamsOf } from "../scoring/setup.js";

/** @param {string} text */
export const capital = (text) => text.slice(0, 1).toUpperCase() + text.slice(1);

/**
 * Fence in a right-to-left name, or it drags the numbers beside it out of order.
 * @param {string} name
 */
export const isolated = (name) =>
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/.test(name) ? `\u2068${name}\u2069` : name;

/**
 * A word for "and". Spanish changes its own before the sound of i: "Ana e Isabel".
 * @type {(word: Message, following: string) => string}
 */
const linking = ({ text }, following) =>
  text === "y" && /^h?[ií](?![aeo])/i.test(following) ? " e " : ` ${text} `;

/**
 * What stands before a partner's name. Nothing does if there is no partner.
 * @param {{ name: string }} [partner]
 */
export const andBefore = (partner) => (partner ? linking(say("&"), partner.name) : "");

/** @param {{ name: string }[]} players */
export const teamName = (players) =>
  players.map(({ name }, place) => isolated(name) + andBefore(players[place + 1])).join("");

/** French puts a space before it. */
export const COLON = say(":").text;

const NAMES_IN_BRIEF = 6;

/** @param {string[]} names a scorebook's players, of whom a club may have dozens */
export function namesInBrief(names) {
  const first = names.slice(0, NAMES_IN_BRIEF).map(isolated).join(", ");
  return names.length > NAMES_IN_BRIEF ? `${first}…` : first;
}

/** @type {Record<string, Intl.PluralRules>} by locale, since making one is slow */
const pluralRules = {};

/** @type {(locale: string, number: number) => boolean} in French, 0 is singular too */
function isSingular(locale, number) {
  pluralRules[locale] ??= new Intl.PluralRules(locale);
  return pluralRules[locale].select(number) === "one";
}

/**
 * For a template that gives each partner an element: the name, and what follows it.
 * @type {(team: Player[], dealer?: Player) => { name: string, and: string, deals: boolean }[]}
 */
export const namesOf = (team, dealer) =>
  team.map(({ id, name }, place) => ({
    name,
    and: andBefore(team[place + 1]),
    deals: id === dealer?.id,
  }));

/** @param {Player[][]} teams commas and "and" would blur who is whose partner */
export const teamsLine = (teams) => teams.map(teamName).join(" · ");

/**
 * @param {About} about
 * @param {Deck} deck
 * @param {Value} whole
 * @param {Seating & { rules: Rules }} [game] lends its names and its words
 */
export function speak({ rulebook, locale }, deck, whole, game) {
  const ownWords = rulebook.presets[game?.rules.preset ?? ""]?.words ?? {};
  /** @param {number} side */
  const teamAt = (side) => (game ? teamsOf(game)[side] : []);

  /** @type {(value: Value) => string} */
  function textOf(value) {
    if (typeof value !== "object") return `${value}`;
    if (Array.isArray(value)) return listOf(value.map(textOf));
    if ("side" in value) return teamName(teamAt(value.side));
    if ("word" in value) return wordFor(value.word);
    return sentenceOf(value);
  }

  /**
   * A preset's own may name the suit, which the deck gives.
   * @param {string} name
   */
  function wordFor(name) {
    const words = rulebook.decks[deck];
    if (name in ownWords) return sentenceOf({ text: ownWords[name], values: words });
    return words[name] ?? name;
  }

  /** @param {string[]} items */
  function listOf(items) {
    if (items.length < 2) return items.join("");
    const last = items[items.length - 1];
    return items.slice(0, -1).join(", ") + linking(say("and"), last) + last;
  }

  /** @param {Message} message */
  function sentenceOf({ text, plural, number, values }) {
    // A message from `sayOf` has no number, and agrees with the players of its side.
    const { side } = /** @type {{ side: number }} */ (values.side ?? {});
    const isPlural = plural && !isSingular(locale, number ?? teamAt(side).length);
    return (isPlural ? plural : text).replace(/%\(([\w-]+)\)s/g, (_, gap) =>
      gap in values ? textOf(values[gap]) : capital(textOf(values[gap.toLowerCase()])),
    );
  }

  return textOf(whole);
}
