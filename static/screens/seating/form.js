// The seating form, for a new game or to change one. Its plan is stored as it is filled
// in, and this works out the game that the plan means.
import { isDate } from "../../scoring/calendar.js";
import { resultOf } from "../../scoring/game.js";
import { newId } from "../../scoring/ids.js";
import { equal, range } from "../../scoring/lists.js";
import { problemAt, say } from "../../scoring/message.js";
import { playerCalled, tidy } from "../../scoring/names.js";
import { wholeNumber } from "../../scoring/numbers.js";
import { sourceOf } from "../../scoring/parts.js";
import { ruleSet } from "../../scoring/presets.js";
import { currentNumbers } from "../../scoring/round.js";
import { checkSetup, teamsOf } from "../../scoring/setup.js";

/** @typedef {{ seat: Seat, player: Player }} Taken */

export const IN_TEAMS = [4, 6]; // so many players usually make two teams
const NEWCOMER = "newcomer:"; // begins a typed player's id until the form is sent

export class SeatingForm {
  /**
   * @param {App} app
   * @param {() => Plan} firstPlan what the form opens with
   * @param {Game} [game] the one that is being changed
   */
  constructor(app, firstPlan, game) {
    this.app = app;
    this.game = game;
    this.storageKey = `plan/${game?.id ?? "new"}`;
    /** @type {Plan} */
    this.plan = app.storage.get(this.storageKey) ?? firstPlan();
    const taken = this.#takenSeats();
    this.sides = sidesFor(this.plan, taken.length);
    /** In playing order. */
    this.taken = this.#keepsTeams ? inTheirTeams(taken, this.plan.seats, this.sides) : taken;
    this.players = this.taken.map(({ player }) => player);
    this.rules = ruleSet(app.about.rulebook, this.plan.choices);
  }

  get #keepsTeams() {
    return !!this.game && this.game.sides === this.sides && this.sides < this.game.players.length;
  }

  get hasRounds() {
    return !!this.game?.rounds.some(currentNumbers);
  }

  /** Once rounds are played, other sides make a later part that carries the game on. */
  get carries() {
    const { game, sides, players, plan } = this;
    const areOthers = sides !== game?.sides || players.length !== game.players.length;
    return this.hasRounds && (areOthers || !!plan.carry);
  }

  /** @param {Partial<Plan>} changes */
  edit(changes) {
    this.app.storage.put(this.storageKey, { ...this.plan, starts: this.starts, ...changes });
    this.app.setState("seating", { ...this.app.stateOf("seating"), problem: undefined });
  }

  /** @param {(seat: Seat) => Seat} change */
  editSeats(change) {
    this.edit({ seats: this.plan.seats.map(change) });
  }

  discard() {
    this.app.storage.drop(this.storageKey);
  }

  /** @param {Problem} problem */
  refuse(problem) {
    this.app.setState("seating", { ...this.app.stateOf("seating"), problem });
    this.app.device.focus(problem.field);
  }

  /** Two players who were tapped may have been merged since. They then take one seat. */
  #takenSeats() {
    /** @type {Taken[]} */
    const taken = [];
    for (const [place, seat] of this.plan.seats.entries()) {
      const player = this.#playerIn(seat, place);
      const isSeated = taken.some((other) => other.player.id === player?.id);
      if (player && !(isSeated && seat.text === undefined)) taken.push({ seat, player });
    }
    return taken;
  }

  /**
   * A tapped player is known by id, under whatever name they now have. Only typing goes by name.
   * @type {(seat: Seat, place: number) => Player | undefined}
   */
  #playerIn({ player, text, box }, place) {
    const { book } = this.app;
    if (text === undefined) {
      const current = player && (book.player(player.id) ?? player);
      return current && { id: current.id, name: current.name };
    }
    const name = tidy(text);
    if (!name) return undefined;
    const own = playerCalled(this.game?.players ?? [], name);
    if (own) return { id: own.id, name };
    const known = playerCalled(book.players, name);
    return known ? { id: known.id, name: known.name } : { id: `${NEWCOMER}${box ?? place}`, name };
  }

  /** The game's own players whose names are typed otherwise now, by id. */
  get respelled() {
    const typed = this.taken.filter(({ seat }) => seat.text).map(({ player }) => player);
    const were = this.game?.players ?? [];
    const changed = typed.filter(({ id, name }) =>
      were.some((one) => one.id === id && one.name !== name),
    );
    return Object.fromEntries(changed.map(({ id, name }) => [id, name]));
  }

  /** @param {number} side */
  #idsOf(side) {
    return teamsOf(this)[side].map(({ id }) => id);
  }

  /** The starting scores that were typed, and the side that has just their players now, or -1. */
  get starts() {
    /** @type {Plan["starts"]} */
    const bySeat = this.taken.flatMap(({ seat }, place) =>
      seat.start ? [{ players: this.#idsOf(place % this.sides), text: seat.start }] : [],
    );
    return (this.plan.starts ?? bySeat).map((typed) => {
      const ids = typed.players.map((id) => this.app.book.player(id)?.id ?? id).sort();
      const side = range(this.sides).findIndex((one) => equal(this.#idsOf(one).sort(), ids));
      return { ...typed, side };
    });
  }

  /** @param {number} side what its rounds add to its start */
  gained(side) {
    if (!this.game || !this.hasRounds || this.carries) return 0;
    const source = sourceOf(this.game, this, side);
    return resultOf(this.game).totals[source] - this.game.start[source];
  }

  /** @param {number} side */
  typedFor(side) {
    return this.starts.find((start) => start.side === side);
  }

  /** @param {number} side */
  typedStart(side) {
    const typed = this.typedFor(side);
    const total = typed?.isTotal && wholeNumber(typed.text || "0");
    return typeof total === "number" ? `${total - this.gained(side)}` : typed?.text;
  }

  /** @type {(side: number, text: string, isTotal?: boolean) => void} */
  typeStart(side, text, isTotal) {
    const others = this.starts.filter((start) => start.side !== side);
    this.edit({ starts: [...others, { players: this.#idsOf(side), text, isTotal }] });
  }

  /**
   * @param {number[]} usualStart for the sides whose start is not typed
   * @param {string} [usualDealer] the id of whoever deals unless another is chosen
   * @returns {Setup}
   */
  setup(usualStart = [], usualDealer = "") {
    const { players, sides, rules, taken } = this;
    const start = range(sides).map((side) => {
      const text = this.typedStart(side);
      return text === undefined ? (usualStart[side] ?? 0) : (wholeNumber(text || "0") ?? NaN);
    });
    const chosen = taken.findIndex(({ seat }) => seat.deals);
    const usual = taken.findIndex(({ seat }) => seat.player?.id === usualDealer);
    const dealer = chosen >= 0 ? chosen : Math.max(0, usual);
    return { players, sides, rules, start, dealer, usual_target: 0 };
  }

  /** @type {(setup: Setup, date?: string) => Problem | undefined} */
  problemWith(setup, date) {
    if (date && !isDate(date)) return problemAt(say("Choose a date."), "date");
    return checkSetup(setup);
  }
}

/** @type {(setup: Setup) => Setup} */
export function withNewcomersIds(setup) {
  const players = setup.players.map((player) =>
    player.id.startsWith(NEWCOMER) ? { ...player, id: newId() } : player,
  );
  return { ...setup, players };
}

/** @type {(plan: Plan, players: number) => number} */
function sidesFor({ sides: chosen, lastGame }, players) {
  if (chosen === "alone") return players;
  if (chosen && chosen < players) return chosen;
  if (lastGame?.players === players) return lastGame.sides;
  return IN_TEAMS.includes(players) ? 2 : players;
}

/**
 * When someone leaves, closing the gap would change everyone's partners. So the seats are dealt
 * out again team by team, the larger teams first, since seat p plays for side p % sides.
 * @type {(taken: Taken[], seats: Seat[], sides: number) => Taken[]}
 */
function inTheirTeams(taken, seats, sides) {
  const teams = range(sides).map((side) =>
    taken.filter(({ seat }) => seats.indexOf(seat) % sides === side),
  );
  teams.sort((one, other) => other.length - one.length);
  const tooUneven = teams[0].length - teams[sides - 1].length > 1;
  if (tooUneven) return taken;
  return taken.map((_, place) => teams[place % sides][Math.floor(place / sides)]);
}
