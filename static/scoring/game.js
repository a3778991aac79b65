// A game: its rounds, replayed into points, totals and a winner.
import { TIE } from "./entry.js";
import { cached } from "./lists.js";
import { problemAt, say } from "./message.js";
import { leader } from "./point.js";
import { currentNumbers } from "./round.js";
import { pointsIn } from "./rules.js";
import { setupOf, teamsOf } from "./setup.js";

export const MOST_ROUNDS = 500;

/**
 * A round's awards, and the points that they make for each side.
 * @param {Setup} game
 * @param {Entry} entry
 */
export function score(game, entry) {
  const awards = pointsIn(game.rules, entry).flatMap((point) => point.awards(entry));
  const points = game.start.map(() => 0);
  for (const award of awards) points[award.side] += award.points;
  return { awards, points };
}

const scored = new WeakMap(); // an entry belongs to one game, whose points never change

/** @type {(game: Part & Partial<Game>) => Result} */
export const resultOf = cached((game) => {
  const rounds = [];
  /** @param {number[]} points */
  const winnerOn = (points) => (Math.max(...points) >= game.rules.target ? leader(points) : TIE);
  let totals = game.start;
  let winner = winnerOn(totals);
  let outright = false;
  for (const round of game.rounds) {
    const entry = currentNumbers(round)?.entry;
    if (!entry) continue;
    if (!scored.has(entry)) scored.set(entry, score(game, entry));
    const { awards, points } = scored.get(entry);
    const counted = winner === TIE;
    if (counted) {
      totals = totals.map((total, side) => total + points[side]);
      winner = winnerOn(totals);
      for (const award of awards) {
        if (!award.outright) continue;
        winner = award.side;
        outright = true;
      }
    }
    rounds.push({ round, entry, awards, points, totals, counted });
  }
  const named = winner === TIE ? game.called : winner;
  const won = game.abandoned || game.carried_on || game.disputed ? null : named;
  return { rounds, totals, winner: won, outright, called: won !== null && winner === TIE };
});

/** @param {Game} game */
export const countedRounds = (game) => resultOf(game).rounds.filter((played) => played.counted);

/** @type {(game: Game) => Player[]} the standings ask this some twenty times for each game */
export const winnersOf = cached((game) => teamsOf(game)[resultOf(game).winner ?? -1] ?? []);

/** @param {Game} game */
export const isOpen = (game) =>
  resultOf(game).winner === null && !game.abandoned && !game.disputed && !game.removed;

/**
 * It is more than a seating.
 * @param {Game} game
 */
export const hasPlay = (game) =>
  game.earlier.length + resultOf(game).rounds.length > 0 ||
  game.start.some(Boolean) ||
  game.called !== null;

/** @param {Game} game */
const topTotal = (game) => Math.max(...resultOf(game).totals);

/**
 * The leaders have reached the target together, so another round decides.
 * @param {Game} game
 */
export const isLevel = (game) => isOpen(game) && topTotal(game) >= game.rules.target;

/**
 * The seat that deals next. The deal is counted on from `game.dealer`, a seat for each round.
 * @param {Game} game
 */
export const dealerOf = (game) => (game.dealer + countedRounds(game).length) % game.players.length;

/**
 * The `dealer` that makes this seat deal next.
 * @type {(game: Game, seat: number) => number}
 */
export function countedBackFrom(game, seat) {
  const seats = game.players.length;
  return (seat + seats - (countedRounds(game).length % seats)) % seats;
}

/**
 * The seat that dealt a round, counted from 0. For the round after the last, the one that deals it.
 * @type {(game: Game, place: number) => number}
 */
export const dealerAt = (game, place) =>
  resultOf(game).rounds[place]?.round.dealer ?? (game.dealer + place) % game.players.length;

/** @type {(game: Game) => Setup} */
export const rematch = (game) => ({
  ...setupOf(game),
  dealer: dealerOf(game),
  rules: { ...game.rules, target: game.usual_target || game.rules.target },
  start: game.start.map(() => 0),
  usual_target: 0,
});

/**
 * The rules with a new target, and a problem if that would undo play that has counted.
 * @param {Game} game
 * @param {number} target
 */
export function retargeted(game, target) {
  const rules = { ...game.rules, target };
  const top = topTotal(game);
  if (target === game.rules.target) return { rules, usual_target: game.usual_target };
  const usual = game.usual_target || (winnersOf(game).length ? game.rules.target : 0);
  const cutShort = countedRounds({ ...game, rules }).length < countedRounds(game).length;
  const message = say("The leader already has %(top)s. Choose a target of %(least)s or more.", {
    top,
    least: Math.max(top, target + 1),
  });
  const isFromPaper = !countedRounds(game).length;
  const underTheLeader = target < top && target !== game.usual_target && !isFromPaper;
  const problem = underTheLeader || cutShort ? problemAt(message, "target") : undefined;
  return { rules, usual_target: usual < target ? usual : 0, problem };
}
