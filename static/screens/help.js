// How to play and score: by a game's own rules, or a preset's.
import { cardName, SUITS } from "../scoring/deck.js";
import { sum } from "../scoring/lists.js";
import { say, Word } from "../scoring/message.js";
import { WORTH } from "../scoring/points/primiera.js";
import { ruleSet } from "../scoring/presets.js";
import { deckChoices, shortRankName } from "./shared/cards.js";
import { iconOf } from "./shared/rounds.js";
import { inWordsOf, ruleOf, rulesDetail, rulesTitle } from "./shared/rules.js";

const PRIMIERA_EXAMPLE = [
  ["7d", "6h", "7s", "1c"],
  ["6d", "7h", "10s", "7c"],
];

const SCOPA = { scopa: Word("scopa") };
const CLEARING = say(
  "Clearing the table is a %(scopa)s: turn one card face up in your pile to remember it. Most tables do not count one on the round's very last card.",
  SCOPA,
);
const TAPPING = say(
  "Tap each %(scopa)s as it happens. After the round, count the piles and answer the pad. Dashed cells are worked out from the rest, and gold marks a point. When a row is obvious, tap “Pick who has most”.",
  SCOPA,
);

/** @type {(app: App) => View} */
export function helpScreen(app) {
  const { presets } = app.about.rulebook;
  const rules = rulesShown(app);
  const { deal, capture, examples } = presets[rules.preset] ?? presets.family;
  /** @param {string[]} names */
  const cards = (names) => names.map((name) => cardOf(app, rules, name));
  const scope = {
    rules: rulesTitle(app, rules),
    detail: rulesDetail(app, rules),
    deal,
    capture,
    examples: examples.map(({ played, taken, left, caption }) => ({
      played: cards([played]),
      taken: cards(taken),
      left: cards(left),
      caption,
    })),
    clearing: inWordsOf(app, rules, CLEARING),
    tapping: inWordsOf(app, rules, TAPPING),
    decks: deckChoices(app),
    points: rules.points.map((point) => ({
      icon: iconOf(app, point.name),
      ...ruleOf(app, rules, point),
      example: point.kind === "primiera" && primieraExample(app, rules),
    })),
    canBeKept: !app.device.isOnHomeScreen,
    presets: Object.entries(presets).map(([preset, { title }]) => ({
      text: title,
      on: preset === rules.preset,
      do: () => app.replace({ ...app.route, preset }),
    })),
  };
  const title = app.speak(say("How to play and score"));
  return { name: "help", title, tab: "more", inner: true, scope };
}

/** @type {(app: App) => Rules} */
function rulesShown({ about, game, route }) {
  const asked = route.preset;
  if (game && (!asked || asked === game.rules.preset)) return game.rules;
  const { presets, usualPreset } = about.rulebook;
  const preset = asked && Object.hasOwn(presets, asked) ? asked : usualPreset;
  return ruleSet(about.rulebook, { preset, target: "", fourth: "", extras: {} });
}

/**
 * @param {App} app
 * @param {Rules} rules
 * @param {string} card as in scoring/deck.js
 */
function cardOf(app, rules, card) {
  const rank = parseInt(card, 10);
  const suit = SUITS.find((name) => card.endsWith(name[0])) ?? "";
  const label = inWordsOf(app, rules, cardName(card));
  return { rank: shortRankName(app, rank), icon: iconOf(app, suit), label, worth: WORTH[rank] };
}

/** @type {(app: App, rules: Rules) => Scope} */
function primieraExample(app, rules) {
  const hands = PRIMIERA_EXAMPLE.map((hand) => {
    const cards = hand.map((card) => cardOf(app, rules, card));
    return { cards, total: sum(cards.map(({ worth }) => worth)) };
  });
  const caption = say("Each side's best card in each suit. %(high)s beats %(low)s.", {
    high: hands[0].total,
    low: hands[1].total,
  });
  return { hands, caption: app.speak(caption) };
}
