// The race to the target, in the units of its drawing in templates/table/shared.html.
import { countedRounds, resultOf } from "../../scoring/game.js";
import { range } from "../../scoring/lists.js";
import { say } from "../../scoring/message.js";
import { numberIn } from "../../scoring/round.js";
import { teamsOf } from "../../scoring/setup.js";
import { scoreLine } from "../shared/games.js";
import { cutToFit } from "../shared/heads.js";
import { andBefore, isolated } from "../voice.js";

const HEIGHT = 190;
const PLOT = { left: 26, right: 206, top: 14, bottom: 166 }; // the names go to its right
const LABEL = { left: 220, height: 15, width: 74, size: 13 };
const MOST_TICKS = 8;

/** @type {(app: App, game: Game) => Scope | undefined} */
export function chartOf(app, game) {
  const totalsAfter = [game.start, ...countedRounds(game).map(({ totals }) => totals)];
  const rounds = totalsAfter.length - 1;
  if (!rounds) return undefined;
  const { target } = game.rules;
  const top = Math.max(target, ...totalsAfter[rounds]);
  /** @param {number} round */
  const x = (round) => PLOT.left + ((PLOT.right - PLOT.left) * round) / rounds;
  /** @param {number} total */
  const y = (total) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * total) / top;

  const before = numberIn(game) - 1 - resultOf(game).rounds.length;
  const step = Math.ceil(rounds / MOST_TICKS);
  const ticks = range(rounds, 1).filter((round) => round % step === 0);
  const lines = range(game.sides).map((side) => ({
    side,
    total: totalsAfter[rounds][side],
    points: totalsAfter.map((totals, round) => `${x(round)},${y(totals[side])}`).join(" "),
    endY: y(totalsAfter[rounds][side]),
  }));
  const score = scoreLine(app, game);
  return {
    label: app.speak(say("The race to %(target)s: %(score)s", { target, score })),
    axis: `M${PLOT.left} ${PLOT.bottom}H${PLOT.right}`,
    goal: `M${PLOT.left} ${y(target)}H${PLOT.right}`,
    scale: [
      { x: PLOT.left / 2, y: y(target) + 4, text: target },
      ...ticks.map((round) => ({ x: x(round), y: PLOT.bottom + 17, text: before + round })),
    ],
    runners: labelled(app, game, lines).reverse(), // the leader is drawn last, on top
  };
}

/**
 * The leader first, each with its names as near to its end as the others leave room for.
 * @param {App} app
 * @param {Game} game
 * @param {{ side: number, total: number, points: string, endY: number }[]} lines
 */
function labelled(app, game, lines) {
  const players = cutToFit(app.device.room, game.players, {
    width: LABEL.width / LABEL.size,
    size: 1,
  });
  const teams = teamsOf({ players, sides: game.sides });
  const height = LABEL.height * teams[0].length + 2;
  let firstFree = 0;
  const leaderFirst = [...lines].sort((one, other) => other.total - one.total);
  return leaderFirst.map(({ side, total, points, endY }, place) => {
    const lowest = HEIGHT + 6 - height * (lines.length - place);
    const y = Math.min(Math.max(endY, firstFree), lowest);
    firstFree = y + height;
    const labels = teams[side].map(({ name }, line) => ({
      x: LABEL.left,
      y: y + 4 + line * LABEL.height,
      text: `${isolated(name)} ${andBefore(teams[side][line + 1]).trim() || total}`,
    }));
    const leader = `M${PLOT.right} ${endY}L${LABEL.left - 2} ${y}`;
    return { class: `side-${side}`, points, endX: PLOT.right, endY, leader, labels };
  });
}
