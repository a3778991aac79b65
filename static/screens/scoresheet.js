// The score sheet: a line for each round, as on paper.

import { dealerOf, isOpen, resultOf } from "../scoring/game.js";
import { range } from "../scoring/lists.js";
import { Side, say, Word } from "../scoring/message.js";
import { isAside, lastNumbers, standing } from "../scoring/round.js";
import { book, go } from "./app.js";
import { goTo, titleOf } from "./following.js";
import { headAt } from "./heads.js";
import {
  iconOf,
  longDate,
  reasonsOf,
  rulesDetail,
  rulesTitle,
  totalsOf,
  voiceFor,
} from "./parts.js";
import { revise } from "./revise.js";
import { isolated } from "./voice.js";

const MOST_BROOMS = 3;

/**
 * The server draws it, so it is absent while the game has play to send.
 * @param {Game} game
 */
export const chartOf = (game) => (book.isUnsent(game.id) ? "" : book.snapshot?.charts[game.id]);

/** @param {Game} game */
export function sheetScreen(game) {
  const [voice, { rounds }] = [voiceFor(game), resultOf(game)];
  const lines = rounds.map(({ round, awards, points, totals, counted }, index) => {
    const dealer = headAt(game, dealerOf(game, index));
    const cells = totals.map((total, side) => {
      const own = awards.filter((award) => award.side === side);
      const each = (/** @type {Award} */ a) =>
        a.point === "scopas" ? Math.min(a.points, MOST_BROOMS) : 1;
      return {
        total,
        gain: points[side] ? `+${points[side]}` : "",
        icons: own.flatMap((award) => range(each(award)).map(() => iconOf(award.point))),
        who: voice(Side(side)),
        took: voice(own.map((award) => Word(award.point))),
      };
    });
    return {
      heading: voice(say("Round %(number)s", { number: index + 1 })),
      note: voice(counted ? say("%(name)s dealt", { name: isolated(dealer) }) : say("not counted")),
      idle: !counted,
      cells,
      do: () => go({ screen: "round", game: game.id, round: round.id }),
    };
  });
  const date = longDate(book.evenings.get(game.evening)?.date ?? "");
  const removed = game.rounds.flatMap((round) => {
    const version = !standing(round) && !isAside(round) && lastNumbers(round);
    return version
      ? [
          {
            reasons: reasonsOf(game, version.entry),
            do: () => revise(game, round.id, version, "undone"),
          },
        ]
      : [];
  });
  return {
    title: titleOf(game),
    tab: "play",
    sheet: {
      class: `page sheet sides-${game.sides}`,
      sides: game.sides,
      rules: book.tonight?.id === game.evening ? rulesTitle(game.rules) : date,
      detail: `${rulesTitle(game.rules)} · ${rulesDetail(game.rules)}`,
      date,
      toEvening: () => go({ screen: "evening", evening: game.evening }),
      help: game.number ? `games/${game.number}/help` : "help",
      totals: totalsOf(game),
      start: game.start.some(Boolean) && {
        note: voice(game.continues ? say("carried on") : say("from paper")),
        cells: game.start.map((total, side) => ({ total, who: voice(Side(side)) })),
      },
      lines,
      empty: !lines.length,
      removed,
      chart: chartOf(game),
      onward: voice(
        isOpen(game)
          ? say("Score round %(number)s", { number: lines.length + 1 })
          : say("See the result"),
      ),
      play: () => goTo(game, true),
    },
  };
}
