// Who plays, in which teams and by which rules; and the checks on the form that says so.
import { equal, range } from "./lists.js";
import { problemAt, say } from "./message.js";
import { fold, LONGEST_NAME } from "./names.js";

/** @type {(one: Player, other: Player) => boolean} */
const samePlayer = (one, other) => one.id === other.id;

export const SEATS = 6;
const HIGHEST_TARGET = 201;
const HIGHEST_START = 999; // above the target, for a game that was finished on paper

/**
 * Partners sit apart: seat p plays for side p % sides.
 * @param {Seating} seating
 */
export const teamsOf = ({ players, sides }) =>
  range(sides).map((side) => players.filter((_, seat) => seat % sides === side));

/** @type {(game: Setup) => Setup} */
export function setupOf({ players, sides, dealer, rules, start, usual_target }) {
  return { players, sides, dealer, rules, start, usual_target };
}

/** @type {(one: Seating, other: Seating) => number} How many players sit in both. */
export const inBoth = (one, other) =>
  one.players.filter((player) => other.players.some((p) => samePlayer(p, player))).length;

/** @type {(one: Seating, other: Seating) => boolean} */
export const samePeople = (one, other) =>
  one.players.length === other.players.length && inBoth(one, other) === one.players.length;

/** @type {(one: Seating, other: Seating) => boolean} */
export const sameTeams = (one, other) =>
  equal(teamsOf(one).map(teamKey).sort(), teamsOf(other).map(teamKey).sort());

/** @type {(one: Setup, other: Setup) => boolean} */
export const sameSetup = (one, other) =>
  one.players.length === other.players.length &&
  one.players.every((player, seat) => samePlayer(player, other.players[seat])) &&
  equal({ ...setupOf(one), players: [] }, { ...setupOf(other), players: [] });

/**
 * One more way to pair up: all but the first player move a seat.
 * @type {<T>(seats: T[]) => T[]}
 */
export const nextPartners = ([first, ...rest]) =>
  rest.length < 2 ? [...rest, first] : [first, ...rest.slice(1), rest[0]];

/** @type {(items: number[]) => number[][]} */
function permutations(items) {
  if (items.length < 2) return [items];
  return items.flatMap((first) => {
    const others = items.filter((item) => item !== first);
    return permutations(others).map((rest) => [first, ...rest]);
  });
}

/**
 * For each side, the old one whose points it keeps: as many as can keep their own.
 * Ties go to columns that stay put, and then by name, so that changing back gives all back.
 * @type {(now: Seating, old: Seating) => number[]}
 */
export function sidesFrom(now, old) {
  const was = teamsOf(old);
  const shared = teamsOf(now).map((team) =>
    was.map((before) => team.filter((one) => before.some((p) => samePlayer(p, one)))),
  );
  const fits = permutations(range(now.sides)).map((order) => {
    const kept = order.flatMap((at, side) => shared[side][at].map(({ name }) => fold(name)));
    const still = order.filter((at, side) => at === side);
    // As text, since the two counts are single digits and the names break a tie.
    return { order, fit: `${kept.length}${still.length}${kept.sort().join("\t")}` };
  });
  return fits.reduce((best, one) => (one.fit > best.fit ? one : best)).order;
}

/** @type {(setup: Setup) => Problem | undefined} A number that could not be read is NaN. */
export function checkSetup({ players, rules: { target }, start }) {
  for (const [seat, { name }] of players.entries()) {
    const letters = [...name];
    const field = `player-${seat}`;
    const namesake = players.slice(0, seat).find((other) => fold(other.name) === fold(name));
    if (letters.length > LONGEST_NAME) {
      const message = say("“%(start)s…” has %(length)s characters. Shorten it to %(most)s.", {
        start: letters.slice(0, 12).join(""),
        length: letters.length,
        most: LONGEST_NAME,
      });
      return problemAt(message, field);
    }
    if (namesake) {
      const values = { name: namesake.name };
      const message = say(
        "%(name)s is in the game twice. Tell them apart with an initial.",
        values,
      );
      return problemAt(message, field);
    }
  }
  if (players.length < 2) return problemAt(say("Enter at least two names."), "player-1");
  if (!(target >= 1 && target <= HIGHEST_TARGET)) {
    const most = HIGHEST_TARGET;
    return problemAt(
      say("The target must be a whole number from 1 to %(most)s.", { most }),
      "target",
    );
  }
  const most = HIGHEST_START;
  const side = start.findIndex((points) => !(points <= most));
  const message = say("A starting score must be a whole number from 0 to %(most)s.", { most });
  return side < 0 ? undefined : problemAt(message, `start-${side}`);
}

/** @type {(team: Player[]) => string} the same for the same partners, wherever they sit */
export const teamKey = (team) => `+${team.map(({ id }) => id).sort()}`;

/** @type {(teams: Player[][]) => Player[][]} */
export const eachTeamOnce = (teams) => [
  ...new Map(teams.map((team) => [teamKey(team), team])).values(),
];
