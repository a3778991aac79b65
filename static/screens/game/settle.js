// "Which is right?": the score sheet, with a tick on each round that two phones disagree about.
import { acknowledge } from "../../book/draft.js";
import { reviseRounds, splitOff, withRevisions } from "../../book/games.js";
import { resultOf, score, winnersOf } from "../../scoring/game.js";
import { say } from "../../scoring/message.js";
import { hasId, isAside, lastNumbers, standing } from "../../scoring/round.js";
import { scoreLine, titleOf, totalsOf, winLine } from "../parts/games.js";
import { briefly } from "../parts/heads.js";
import { numbersLine } from "../parts/rounds.js";

const SECOND_OPINION = "versus-"; // as in scorekeeper/scoring/join_rounds.py

/** @param {Round[]} rounds */
const idsIn = (rounds) => rounds.map(({ id }) => id);

/** @type {(app: App, game: Game) => View} */
export function settleScreen(app, game) {
  const { speak } = app;
  const { saved } = inQuestion(game);
  const ticked = app.state.settle.ticked ?? idsIn(saved);
  const preview = withRevisions(game, revisionsFor(game, ticked));
  const lead = saved.length
    ? say("Two phones scored this game differently. Tick the rounds that were played.")
    : say("Another phone scored these rounds after the game had ended here. Tick any that count.");
  const scope = {
    class: `page settle sides-${game.sides}`,
    sides: game.sides,
    game: titleOf(app, game),
    lead: speak(lead),
    notice: undefined, // the lead says it
    totals: totalsOf(app, preview),
    lines: inQuestion(game).all.map((round) => lineOf(app, preview, round, ticked)),
    outcome: winnersOf(preview).length ? winLine(app, briefly(preview)) : "",
    options: shortcuts(app, game),
    save: () => settle(app, game, ticked),
    later() {
      app.putOffDeciding(true);
      app.showGame(game);
    },
  };
  const title = speak(say("Which is right?"));
  return { name: "settle", title, tab: "play", spoken: scope.lead, scope };
}

/**
 * The rounds that are set aside, the saved ones that they differ from, and all those in order.
 * @param {Game} game
 */
function inQuestion(game) {
  const aside = game.rounds.filter(isAside);
  const rivalIds = aside.flatMap((round) => round.differs_from ?? []);
  const saved = game.rounds.filter((one) => standing(one) && rivalIds.some((id) => hasId(one, id)));
  const all = game.rounds.filter((round) => aside.includes(round) || saved.includes(round));
  return { aside, saved, all };
}

/**
 * The revisions by which just these, of the rounds in question, count.
 * @type {(game: Game, ticked: string[]) => Record<string, Revision>}
 */
function revisionsFor(game, ticked) {
  const revisions = inQuestion(game).all.map((round) => {
    const numbers = ticked.includes(round.id) && lastNumbers(round);
    return [round.id, numbers || "removed"];
  });
  return Object.fromEntries(revisions);
}

/** @type {(app: App, game: Game, ticked: string[]) => void} */
function settle(app, game, ticked) {
  const { all } = inQuestion(game);
  const before = Object.fromEntries(all.map(({ id, revisions }) => [id, revisions.slice(-1)[0]]));
  acknowledge(app.shelf, game, idsIn(all));
  reviseRounds(app.book, game.id, revisionsFor(game, ticked));
  app.showGame(game);
  const undo = () => reviseRounds(app.book, game.id, before);
  app.notify(game.id, { text: app.speak(say("Settled.")), undo });
}

/** @type {(app: App, game: Game) => Scope[]} */
function shortcuts(app, game) {
  const { aside, saved, all } = inQuestion(game);
  /** @type {(label: Message, rounds: Round[]) => Scope} */
  const counting = (label, rounds) => ({
    label: app.speak(label),
    detail: outcomeOf(app, briefly(withRevisions(game, revisionsFor(game, idsIn(rounds))))),
    do: () => settle(app, game, idsIn(rounds)),
  });
  const options = [
    counting(say("Keep the scorebook's"), saved),
    counting(say("Use the other phone's"), aside),
  ];
  const twoCorrectionsOfOneRound = aside.every(({ id }) => id.startsWith(SECOND_OPINION));
  if (twoCorrectionsOfOneRound) return options;
  if (saved.length) options.push(counting(say("Both were played"), all));
  const split = () => {
    splitOff(app.book, game);
    app.replace({ screen: "evening", evening: game.evening });
  };
  return [...options, { label: app.speak(say("They were two games")), detail: "", do: split }];
}

/** @type {(app: App, game: Game) => string} */
const outcomeOf = (app, game) =>
  winnersOf(game).length ? `${scoreLine(app, game)}. ${winLine(app, game)}` : scoreLine(app, game);

/**
 * A round in question, numbered as it would be with these ticks.
 * @type {(app: App, preview: Game, round: Round, ticked: string[]) => Scope}
 */
function lineOf(app, preview, round, ticked) {
  const { entry } = /** @type {Entered} */ (lastNumbers(round));
  const { rounds } = resultOf(preview);
  const place = rounds.findIndex((played) => played.round.id === round.id);
  const on = place >= 0;
  const others = ticked.filter((id) => id !== round.id);
  const source = isAside(round) ? say("the other phone's") : say("the scorebook's");
  return {
    on,
    heading: app.speak(on ? say("Round %(number)s", { number: place + 1 }) : say("Left out")),
    note: app.speak(on && !rounds[place].counted ? say("not counted") : source),
    gains: score(preview, entry).points.map((points) => `+${points}`),
    numbers: numbersLine(app, preview, entry),
    do: () => app.setState("settle", { ticked: on ? others : [...others, round.id] }),
  };
}
