// A game that is won or put aside, and the screen that ends one early.

import { callGame, changeGame, reopenGame, resumeGame } from "../book/games.js";
import { countedRounds, isOpen, resultOf, retargeted, winnersOf } from "../scoring/game.js";
import { range } from "../scoring/lists.js";
import { Side, say, sayN, sayOf } from "../scoring/message.js";
import { setupOf } from "../scoring/setup.js";
import { book, go, notify, speak, ui } from "./app.js";
import { goTo, inSomeEvening, playAgain, rematchOf, successorOf, titleOf } from "./following.js";
import { longDate, reasonsOf, recapOf, scoreLine, totalsOf, voiceFor } from "./parts.js";
import { chartOf } from "./scoresheet.js";

const TARGETS = [11, 16, ...range(19, 2).map((tens) => 10 * tens + 1)];

/**
 * The next customary target at which a won game goes on.
 * @param {Game} game
 */
function higherTarget(game) {
  const setups = TARGETS.filter((target) => target > game.rules.target).map((target) => {
    const { rules, usual_target } = retargeted(game, target);
    return { ...setupOf(game), rules, usual_target };
  });
  return setups.find(
    (setup) =>
      resultOf({ ...game, ...setup }).totals.every((n) => n < setup.rules.target) &&
      isOpen({ ...game, ...setup }),
  );
}

/** @param {Game} game */
export function resume(game) {
  inSomeEvening(() => {
    resumeGame(book, game);
    goTo(game, true);
  });
}

/** @param {Game} game */
export function reopen(game) {
  reopenGame(book, game);
  goTo(game, true);
}

/** @param {Game} game */
export function overScreen(game) {
  const [voice, result, counted] = [voiceFor(game), resultOf(game), countedRounds(game)];
  const won = winnersOf(game).length > 0 && !game.removed;
  const [evening, sequel] = [book.evenings.get(game.evening), book.laterPart(game)];
  const next = successorOf(game) ?? sequel;
  let headline = sayOf("%(side)s wins", "%(side)s win", { side: Side(result.winner ?? 0) });
  let how = sayN("in %(num)s round", "in %(num)s rounds", counted.length);
  if (!counted.length) how = game.continues ? say("carried on") : say("from paper");
  if (result.outright) how = say("at once, with all ten diamonds");
  if (result.called) how = say("called by the table");
  if (!won) {
    headline = game.carried_on ? say("This game was carried on") : say("This game was abandoned");
    if (game.removed) headline = say("This game was removed");
    how = game.carried_on
      ? say("Its totals went on to the next game.")
      : say("It counts for nobody.");
  }
  const [higher, swaps = 0] = [won && higherTarget(game), ui.local.swaps];
  const partners = voiceFor(rematchOf(game, swaps));
  const playOn = () => {
    if (higher) changeGame(book, game.id, higher);
    notify(
      game.id,
      () => voice(say("The game is open again.")),
      () => changeGame(book, game.id, setupOf(game)),
    );
  };
  const resuming = () => {
    if (result.called) return say("Take back the call");
    if (sequel) return say("Undo carrying on");
    return evening === book.tonight ? say("Resume") : say("Resume, and move it to tonight");
  };
  const resumable =
    !game.removed &&
    (game.carried_on ? sequel && !resultOf(sequel).rounds.length : game.abandoned || result.called);
  const rival = game.removed && book.games.get(game.continues)?.carried_on;
  return {
    title: titleOf(game),
    spoken: `${voice(headline)}. ${scoreLine(game)}`,
    tab: "play",
    over: {
      class: `page over sides-${game.sides}`,
      sides: game.sides,
      won,
      headline: voice(headline),
      how: voice(how),
      totals: totalsOf(game, undefined, won && !result.called ? counted.at(-1)?.points : []),
      past: true,
      standing: evening && {
        ...recapOf(evening),
        date: longDate(evening.date),
        do: () => go({ screen: "evening", evening: evening.id }),
      },
      last: counted.slice(-1).map(({ entry }) => ({ reasons: reasonsOf(game, entry) })),
      chart: chartOf(game),
      sheet: () => go({ screen: "sheet", game: game.id }),
      higher: higher && {
        text: voice(say("Play on to %(target)s", { target: higher.rules.target })),
        do: playOn,
      },
      resume: resumable && {
        text: voice(resuming()),
        do: () => (sequel || result.called ? reopen(game) : resume(game)),
      },
      restore: game.removed && !rival && (() => changeGame(book, game.id, { removed: false })),
      settings: () => go({ screen: "change", game: game.id }),
      seat: () => go({ screen: "seating" }),
      next: next && (() => goTo(next, true)),
      again: !next && won && (() => playAgain(game, swaps)),
      fresh: !next && !won,
      swap: !next &&
        won &&
        game.players.length > game.sides && {
          teams:
            swaps &&
            range(game.sides)
              .map((side) => partners(Side(side)))
              .join(" | ".replace("|", voice(say("against")))),
          do: () => Object.assign(ui.local, { swaps: (swaps + 1) % (game.players.length - 1) }),
        },
    },
  };
}

/** @param {Game} game */
export function removeGame(game) {
  changeGame(book, game.id, { removed: true });
  goTo(game, true);
}

/** @param {Game} game */
export function endScreen(game) {
  /**
   * @param {() => void} act
   * @param {Message} text
   */
  const end = (act, text) => () => {
    act();
    goTo(game, true);
    notify(
      game.id,
      () => speak(text),
      () => reopen(game),
    );
  };
  const call = (/** @type {number} */ called) =>
    end(() => callGame(book, game.id, called), say("The game is over."));
  return {
    title: speak(say("End the game now")),
    tab: "more",
    end: {
      sides: totalsOf(game).map(({ full, total }, side) => ({ full, total, do: call(side) })),
      abandon: end(
        () => changeGame(book, game.id, { abandoned: true }),
        say("The game is abandoned."),
      ),
    },
  };
}
