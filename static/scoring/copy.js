// A game as one document, of which this phone holds a copy. Only Python joins two copies.
import { movedEntry, movedFields } from "./entry.js";
import { resultOf } from "./game.js";
import { equal } from "./lists.js";
import { setupOf, sidesFrom } from "./setup.js";

/** @type {(id: string, setup: Setup, evening: string, played: number) => Game} */
export const unplayedGame = (id, setup, evening, played) => ({
  ...setup,
  id,
  evening,
  played,
  begun: played,
  side_ids: firstPlayers(setup),
  rounds: [],
  abandoned: false,
  called: null,
  removed: false,
  continues: "",
  carried: [],
  edits: {},
});

/** @param {Seating} seating */
const firstPlayers = ({ players, sides }) => players.slice(0, sides).map(({ id }) => id);

/**
 * What a player can change about a game besides its rounds. Each part has its own count of edits.
 * Sides go by their ids here, so that changing seats changes no other part.
 * @param {Game} game
 * @returns {Record<string, unknown>}
 */
function partsOf(game) {
  const starts = game.side_ids.map((id, side) => [id, [game.start[side], game.carried[side]]]);
  return {
    seating: [game.players.map(({ id }) => id), game.sides, game.dealer],
    rules: [game.rules.preset, game.rules.points],
    start: Object.fromEntries(starts),
    target: [game.rules.target, game.usual_target],
    ending: [game.abandoned, game.side_ids[game.called ?? -1]],
    removal: game.removed,
    evening: game.evening,
  };
}

/**
 * The game with one more edit counted for each part that differs from `before`, and the names of
 * those parts together with the ids of the rounds that differ.
 * @type {(before: Game, after: Game) => HeldGame}
 */
export function editedFrom(before, after) {
  const was = partsOf(before);
  const now = partsOf(after);
  const parts = Object.keys(now).filter((part) => !equal(was[part], now[part]));
  const edits = { ...before.edits };
  for (const part of parts) edits[part] = (edits[part] ?? 0) + 1;
  const lengths = new Map(before.rounds.map(({ id, revisions }) => [id, revisions.length]));
  const rounds = after.rounds.filter(({ id, revisions }) => lengths.get(id) !== revisions.length);
  return { game: { ...after, edits }, edited: [...parts, ...rounds.map(({ id }) => id)] };
}

/**
 * The game in other seats. Points follow their players into the new columns.
 * @type {(game: Game, seating: Seating) => Game}
 */
export function reseated(game, { players, sides }) {
  const seated = { ...game, players, sides };
  if (sides !== game.sides) {
    const start = Array(sides).fill(0);
    const side_ids = firstPlayers(seated);
    return withoutNumbers({ ...seated, side_ids, start, called: null, carried: [] });
  }
  const order = sidesFrom(seated, game);
  /** @type {<T>(bySide: T[]) => T[]} */
  const moved = (bySide) => (bySide.length ? order.map((was) => bySide[was]) : []);
  return {
    ...seated,
    side_ids: moved(game.side_ids),
    start: moved(game.start),
    carried: moved(game.carried),
    called: game.called === null ? null : order.indexOf(game.called),
    rounds: game.rounds.map((round) => ({
      ...movedRound(round, order),
      dealer: seatNow(game, players, round.dealer),
    })),
  };
}

/**
 * The game with other seats, rules or start. A start that is changed no longer follows the
 * earlier part.
 * @type {(game: Game, setup: Setup) => Game}
 */
export function withSetup(game, setup) {
  const seated = reseated(game, setup);
  const sameRules = equal(game.rules.points, setup.rules.points);
  const carried = seated.carried.map((id, side) =>
    seated.start[side] === setup.start[side] ? id : "",
  );
  return { ...(sameRules ? seated : withoutNumbers(seated)), ...setupOf(setup), carried };
}

/**
 * A round's dealer follows their player. A newcomer takes over those of their seat.
 * @type {(game: Game, players: Player[], seat: Round["dealer"]) => Round["dealer"]}
 */
function seatNow(game, players, seat) {
  if (typeof seat !== "number") return seat;
  const now = players.findIndex(({ id }) => id === game.players[seat].id);
  return now < 0 ? seat % players.length : now;
}

/** @type {(round: Round, order: number[]) => Round} */
function movedRound(round, order) {
  const revisions = round.revisions.map((revision) => {
    if (typeof revision === "string") return revision;
    const { entry, typed } = revision;
    return { entry: movedEntry(entry, order), typed: typed && movedFields(typed, order) };
  });
  return { ...round, revisions };
}

/**
 * Removed rounds do not fit other sides or rules. Their ids stay, to say that they went.
 * @type {(game: Game) => Game}
 */
const withoutNumbers = (game) => ({
  ...game,
  rounds: game.rounds.map((round) => ({ ...round, revisions: ["removed"], dealer: null })),
});

/**
 * With the start that the game which it carries on now gives it.
 * @type {(game: Game, earlier: Game) => Game}
 */
export function following(game, earlier) {
  const { totals } = resultOf(earlier);
  const places = game.carried.map((id) => earlier.side_ids.indexOf(id));
  return { ...game, start: game.start.map((points, side) => totals[places[side]] ?? points) };
}
