// A game as one document. A latecomer begins another part of it, which starts from the totals so far.
import { movedEntry, movedFields } from "./entry.js";
import { resultOf } from "./game.js";
import { cached, equal, range } from "./lists.js";
import { revised } from "./round.js";
import { setupOf, sidesFrom, teamsOf } from "./setup.js";

/** @type {(id: string, setup: Setup, played: number) => Part} */
export const unplayedPart = (id, setup, played) => ({
  ...setupOf(setup),
  part: id,
  side_ids: firstPlayers(setup),
  carried: [],
  rounds: [],
  abandoned: false,
  called: null,
  played,
});

/** @type {(id: string, setup: Setup, evening: string, played: number) => Game} */
export const unplayedGame = (id, setup, evening, played) => ({
  ...unplayedPart(id, setup, played),
  id,
  edits: [],
  scorer: "",
  seated_by: "",
  distinct: [],
  begun: played,
  evening,
  removed: false,
  earlier: [],
});

/** @param {Seating} seating */
const firstPlayers = ({ players, sides }) => players.slice(0, sides).map(({ id }) => id);

/**
 * The game as it stood at the end of each part.
 * @type {(game: Game) => Game[]}
 */
export const partsOf = cached((game) => [
  ...game.earlier.map((part, place) => ({
    ...game,
    ...part,
    earlier: game.earlier.slice(0, place),
    carried_on: true,
  })),
  game,
]);

/**
 * The game with these parts. Each starts from the totals that the one before now has.
 * @type {(game: Game, parts: Part[]) => Game}
 */
export function withParts(game, parts) {
  /** @type {Part[]} */
  const linked = [];
  for (const one of parts) {
    const { part, side_ids, carried, rounds, abandoned, called, played } = one;
    const start = startAfter(linked.at(-1), one);
    linked.push({
      ...setupOf(one),
      start,
      part,
      side_ids,
      carried,
      rounds,
      abandoned,
      called,
      played,
    });
  }
  return { ...game, ...linked.pop(), earlier: linked };
}

/** @type {(earlier: Part | undefined, part: Part) => number[]} */
function startAfter(earlier, { start, carried }) {
  if (!earlier) return start;
  const { totals } = resultOf(earlier);
  return start.map((points, side) => totals[earlier.side_ids.indexOf(carried[side])] ?? points);
}

/**
 * Of the old sides that a side's players were on, the one with most points.
 * @type {(game: Game, seating: Seating, side: number) => number} -1 for newcomers
 */
export function sourceOf(game, seating, side) {
  if (seating.sides === game.sides) return sidesFrom(seating, game)[side];
  const { totals } = resultOf(game);
  const ids = teamsOf(seating)[side].map(({ id }) => id);
  const theirs = range(game.sides).filter((old) =>
    teamsOf(game)[old].some(({ id }) => ids.includes(id)),
  );
  return theirs.sort((one, other) => totals[other] - totals[one])[0] ?? -1;
}

/**
 * The part that has a round, or else the last.
 * @type {(game: Game, round?: string) => Game}
 */
export const partWith = (game, round) =>
  partsOf(game).find(({ rounds }) => rounds.some(({ id }) => id === round)) ?? game;

/**
 * As `revised`, in whichever part the round is.
 * @type {(game: Game, round: string, revision: Revision) => Game}
 */
export function withRevision(game, round, revision) {
  const own = partWith(game, round);
  const parts = partsOf(game).map((part) => (part === own ? revised(part, round, revision) : part));
  return withParts(game, parts);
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
 * The game with one player in place of another in every part, as when a name is respelled. Two who
 * sat in a part together are two people, and stay as they are.
 * @type {(game: Game, replaced: { was: Player, now: Player }) => Game}
 */
export function withPlayer(game, { was, now }) {
  /** @type {(part: Part, player: Player) => boolean} */
  const seats = (part, { id }) => part.players.some((one) => one.id === id);
  if (partsOf(game).some((part) => seats(part, was) && seats(part, now))) return game;
  const parts = partsOf(game).map((part) => ({
    ...part,
    players: part.players.map((one) => (one.id === was.id ? now : one)),
  }));
  return withParts(game, parts);
}

/**
 * A round's dealer follows their player. A newcomer takes over those of their seat.
 * @type {(game: Game, players: Player[], seat: number) => number}
 */
function seatNow(game, players, seat) {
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
  rounds: game.rounds.map((round) => ({ ...round, revisions: ["removed"], dealer: 0 })),
});
