// The record of each player and each side over many evenings. Only finished games count.
import { gamesWon, isShared, leadersOf } from "./evening.js";
import { winnersOf } from "./game.js";
import { showingsIn } from "./highlights.js";
import { sum } from "./lists.js";
import { teamKey, teamsOf } from "./setup.js";

/** @typedef {{ amount: number, holders: Map<string, { team: Player[], game: Game }> }} Best */

const LEAST_BESTS = { round: 1, comeback: 3, scopas: 2, streak: 2 }; // worth a line

/** A player's or a side's. A side's result counts for each of its players. */
export class Standing {
  evenings = { won: 0, shared: 0, played: 0 }; // one that is shared is also won
  /** @type {Game[]} oldest first */
  games = [];
  won = 0;
  streak = 0; // games won in a row, up to the latest
  bestStreak = 0;
  rounds = 0; // not those of just the points
  scopas = 0; // in those rounds
  /** @type {Record<string, { taken: number, rounds: number }>} by point */
  points = {};
  /** @type {Map<Standing, { won: number, games: Game[] }>} the games that one of the two won */
  rivals = new Map();

  /** @type {string} */
  key;
  /** @type {Player[]} */
  team;

  /**
   * @param {string} key
   * @param {Player[]} team
   */
  constructor(key, team) {
    this.key = key;
    this.team = team;
  }

  get rate() {
    return this.won / (this.games.length || 1);
  }

  get scopasARound() {
    return this.scopas / (this.rounds || 1);
  }

  /** @param {Game} game */
  hasWon(game) {
    return winnersOf(game).some(({ id }) => id === this.team[0].id);
  }
}

export class Records {
  /** @type {Map<string, Standing>} by id */
  players = new Map();
  /** @type {Map<string, Standing>} by `teamKey`; a player who played alone is one too */
  sides = new Map();
  /** @type {Record<string, Best>} each with the sides that reached it, and their latest such game */
  bests = Object.fromEntries(
    Object.entries(LEAST_BESTS).map(([kind, amount]) => [kind, { amount, holders: new Map() }]),
  );

  /**
   * Evenings are added oldest first.
   * @param {Game[]} games in the order that they are listed
   * @param {boolean} decided it is over, and no question could change its winner
   */
  addEvening(games, decided) {
    const finished = games.filter((game) => winnersOf(game).length);
    for (const game of finished) {
      this.#addRounds(game);
      this.#addResult(game);
    }
    const ranking = decided ? gamesWon(finished) : [];
    const shared = decided && isShared(finished);
    for (const player of ranking) {
      const { evenings } = this.#player(player);
      const leads = leadersOf(ranking).includes(player);
      evenings.played += 1;
      evenings.won += Number(leads);
      evenings.shared += Number(leads && shared);
    }
  }

  /** @param {Player} player */
  #player(player) {
    return standingIn(this.players, player.id, [player]);
  }

  /** @param {Player[]} team */
  #side(team) {
    return standingIn(this.sides, teamKey(team), team);
  }

  /** @param {Game} game */
  #addRounds(game) {
    for (const { team, part, rated, round, comeback } of showingsIn(game)) {
      const { rounds, scopas, taken } = rated;
      for (const standing of [this.#side(team), ...team.map((one) => this.#player(one))]) {
        standing.rounds += rounds;
        standing.scopas += scopas;
        for (const { name } of part.rules.points) {
          standing.points[name] ??= { taken: 0, rounds: 0 };
          standing.points[name].rounds += rounds;
        }
        for (const name of taken) standing.points[name].taken += 1;
      }
      this.#offer("round", round, team, game);
      this.#offer("comeback", comeback, team, game);
    }
    for (const { team } of showingsIn(game)) {
      // Only the parts in which all of them were on one side.
      const own = showingsIn(game).filter((one) =>
        team.every(({ id }) => one.team.some((player) => player.id === id)),
      );
      this.#offer("scopas", sum(own.map(({ scopas }) => scopas)), team, game);
    }
  }

  /** @param {Game} game */
  #addResult(game) {
    const players = game.players.map((player) => this.#player(player));
    for (const all of [players, teamsOf(game).map((team) => this.#side(team))]) {
      const winners = all.filter((standing) => standing.hasWon(game));
      for (const standing of all) {
        const won = winners.includes(standing);
        standing.games.push(game);
        standing.won += Number(won);
        standing.streak = won ? standing.streak + 1 : 0;
        standing.bestStreak = Math.max(standing.bestStreak, standing.streak);
        for (const rival of all.filter((other) => winners.includes(other) !== won)) {
          const tally = standing.rivals.get(rival) ?? { won: 0, games: [] };
          tally.won += Number(won);
          tally.games.push(game);
          standing.rivals.set(rival, tally);
        }
      }
    }
    for (const { streak, team } of players) this.#offer("streak", streak, team, game);
  }

  /** @type {(kind: string, amount: number, team: Player[], game: Game) => void} */
  #offer(kind, amount, team, game) {
    if (amount > this.bests[kind].amount) this.bests[kind] = { amount, holders: new Map() };
    if (amount === this.bests[kind].amount)
      this.bests[kind].holders.set(teamKey(team), { team, game });
  }
}

/** @type {(all: Map<string, Standing>, key: string, team: Player[]) => Standing} */
function standingIn(all, key, team) {
  const standing = all.get(key) ?? new Standing(key, team);
  all.set(key, standing);
  return standing;
}

/** What each order sorts by: its own figure, and then what breaks a tie. */
export const ORDERS = {
  evenings: (/** @type {Standing} */ one) => [one.evenings.won, one.won],
  games: (/** @type {Standing} */ one) => [one.won, one.rate],
  share: (/** @type {Standing} */ one) => [one.rate, one.won],
};

/**
 * Those who have finished a game, the best first. Level ones share a rank.
 * @param {Standing[]} standings
 * @param {keyof typeof ORDERS} order
 */
export function ranked(standings, order) {
  /** @type {(one: Standing, other: Standing) => number} */
  function behind(one, other) {
    const [ours, theirs] = [one, other].map(ORDERS[order]);
    return theirs[0] - ours[0] || theirs[1] - ours[1];
  }
  const sorted = standings
    .filter(({ games }) => games.length)
    .sort(
      (a, b) => behind(a, b) || b.rate - a.rate || a.team[0].name.localeCompare(b.team[0].name),
    );
  return sorted.map((standing) => ({
    standing,
    rank: sorted.findIndex((other) => !behind(standing, other)) + 1,
  }));
}
