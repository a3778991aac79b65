// "Which is right?": the score sheet, with a tick on each round that two phones disagree about.

import { reviseRounds, splitOff, withRevisions } from "../book/games.js";
import { resultOf, score, winnersOf } from "../scoring/game.js";
import { say } from "../scoring/message.js";
import { hasId, isAside, lastNumbers, standing } from "../scoring/round.js";
import { book, go, notify, speak, ui } from "./app.js";
import { goTo, titleOf } from "./following.js";
import { briefly } from "./heads.js";
import { numbersLine, scoreLine, totalsOf, winLine } from "./parts.js";

/** @param {Game} game */
function inQuestion(game) {
  const aside = game.rounds.filter(isAside);
  const rivalIds = aside.flatMap((round) => round.differs_from ?? []);
  const saved = game.rounds.filter((one) => standing(one) && rivalIds.some((id) => hasId(one, id)));
  return { aside, saved, all: [...saved, ...aside] };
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

/** @type {(game: Game, ticked: string[]) => void} */
function settle(game, ticked) {
  const before = inQuestion(game).all.map(({ id, revisions }) => [id, revisions.at(-1)]);
  reviseRounds(book, game.id, revisionsFor(game, ticked));
  goTo(game, true);
  const undo = () => reviseRounds(book, game.id, Object.fromEntries(before));
  notify(game.id, () => speak(say("Settled.")), undo);
}

/** @param {Game} game */
function outcomeOf(game) {
  const short = briefly(game);
  return winnersOf(game).length ? `${scoreLine(short)}. ${winLine(short)}` : scoreLine(short);
}

/** @param {Game} game */
function shortcuts(game) {
  const { aside, saved, all } = inQuestion(game);
  const rivalCorrections = aside.every(({ id }) => id.startsWith("versus-"));
  const choices = [
    { label: say("Keep the scorebook's"), rounds: saved },
    { label: say("Use the other phone's"), rounds: aside },
  ];
  if (saved.length && !rivalCorrections)
    choices.push({ label: say("Both were played"), rounds: all });
  const options = choices.map(({ label, rounds }) => {
    const ticked = rounds.map(({ id }) => id);
    const detail = outcomeOf(withRevisions(game, revisionsFor(game, ticked)));
    return { label: speak(label), detail, do: () => settle(game, ticked) };
  });
  if (rivalCorrections) return options;
  const split = () => {
    splitOff(book, game);
    go({ screen: "evening", evening: game.evening }, true);
  };
  return [...options, { label: speak(say("They were two games")), detail: "", do: split }];
}

/**
 * A line for each round in question, with the totals that the ticks give it.
 * @type {(game: Game, ticked: string[], preview: Game) => Scope[]}
 */
function lines(game, ticked, preview) {
  const { all } = inQuestion(game);
  const shown = game.rounds.filter((round) => all.includes(round));
  return shown.map((round) => {
    const { entry } = /** @type {Entered} */ (lastNumbers(round));
    const number = resultOf(preview).rounds.findIndex((one) => one.round.id === round.id) + 1;
    const played = resultOf(preview).rounds[number - 1];
    const others = ticked.filter((id) => id !== round.id);
    const source = isAside(round) ? say("the other phone's") : say("the scorebook's");
    return {
      on: !!played,
      heading: speak(played ? say("Round %(number)s", { number }) : say("Left out")),
      note: speak(played && !played.counted ? say("not counted") : source),
      cells: score(game, entry).points.map((points) => ({ gain: `+${points}` })),
      numbers: numbersLine(game, entry),
      do() {
        ui.local.ticked = played ? others : [...others, round.id];
      },
    };
  });
}

/** @param {Game} game */
function leadOf(game) {
  if (inQuestion(game).saved.length) {
    return say("Two phones scored this game differently. Tick the rounds that were played.");
  }
  return say(
    "Another phone scored these rounds after the game had ended here. Tick any that count.",
  );
}

/** @param {Game} game */
export function settleScreen(game) {
  const asSaved = inQuestion(game).saved.map(({ id }) => id);
  /** @type {string[]} */
  const ticked = ui.local.ticked ?? asSaved;
  const preview = withRevisions(game, revisionsFor(game, ticked));
  return {
    title: speak(say("Which is right?")),
    spoken: speak(leadOf(game)),
    tab: "play",
    settle: {
      class: `page settle sides-${game.sides}`,
      sides: game.sides,
      game: titleOf(game),
      lead: speak(leadOf(game)),
      totals: totalsOf(preview),
      lines: lines(game, ticked, preview),
      outcome: winnersOf(preview).length ? winLine(briefly(preview)) : "",
      options: shortcuts(game),
      save: () => settle(game, ticked),
      later() {
        ui.later = true;
        goTo(game, true);
      },
    },
  };
}
