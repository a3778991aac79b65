// "Who is playing?": a chip for each known player, a box for each typed name, and the teams.
import { newId } from "../../scoring/ids.js";
import { unique } from "../../scoring/lists.js";
import { say } from "../../scoring/message.js";
import { loosely, tidy } from "../../scoring/names.js";
import { nextPartners, SEATS, teamsOf } from "../../scoring/setup.js";
import { namesOf } from "../voice.js";

/** @import { SeatingForm } from "./form.js" */

const MOST_SUGGESTIONS = 3;

/**
 * Regulars come first, and nobody's chip moves for as long as the screen is up.
 * @param {App} app
 */
export function keepPlayersInPlace(app) {
  const { book } = app;
  const seats = book.recent.flatMap((one) => book.gamesIn(one)).flatMap(({ players }) => players);
  /** @param {Player} player */
  const games = (player) => seats.filter(({ id }) => id === player.id).length;
  const regularsFirst = book.players.sort((one, other) => games(other) - games(one));
  const ids = regularsFirst.map(({ id }) => id);
  const state = app.stateOf("seating");
  app.setState("seating", { ...state, order: unique([...(state.order ?? []), ...ids]) });
}

/** @param {SeatingForm} form */
export function playersOf(form) {
  const { seats } = form.plan;
  const add = () => {
    const free = seats.find(({ player, text }) => !player && text === undefined);
    const place = sit(form, free, { text: "" });
    form.app.device.focus(`player-${place}`);
  };
  return {
    chips: chipPlayers(form).map((player) => chipOf(form, player)),
    boxes: seats.filter((seat) => isBox(form, seat)).map((seat) => boxOf(form, seat)),
    full: form.taken.length === SEATS,
    add,
    teams: teamsPart(form),
    ways: form.players.length > 2 && waysPart(form),
  };
}

/**
 * A game's own players have boxes, so that a name can be corrected.
 * @type {(form: SeatingForm, seat: Seat) => boolean}
 */
const isBox = ({ game }, { player, text }) =>
  text !== undefined || !!game?.players.some(({ id }) => id === player?.id);

/**
 * Put someone, or nobody, in a seat or else in a new one. Returns its place.
 * @type {(form: SeatingForm, seat: Seat | undefined, occupant: Seat) => number}
 */
function sit(form, seat, occupant) {
  const seats = [...form.plan.seats];
  const place = seat ? seats.indexOf(seat) : seats.length;
  seats[place] = occupant;
  if (place < SEATS) form.edit({ seats });
  return place;
}

/**
 * Everyone who can be chosen, and everyone who has been, even if they have since been hidden.
 * @param {SeatingForm} form
 */
function chipPlayers(form) {
  const { book } = form.app;
  const { order = [] } = form.app.stateOf("seating");
  const tapped = form.taken.filter(({ seat }) => !isBox(form, seat)).map(({ player }) => player);
  const inOwnBox = form.taken.filter(({ seat }) => isBox(form, seat) && seat.player);
  const offered = book.players.filter(
    ({ id, hidden }) => !hidden && !inOwnBox.some(({ player }) => player.id === id),
  );
  const byId = new Map([...offered, ...tapped].map((player) => [player.id, player]));
  const ids = unique([...order, ...byId.keys()]);
  return ids.flatMap((id) => byId.get(id) ?? []);
}

/** @type {(form: SeatingForm, player: Player) => Scope} */
function chipOf(form, { id, name }) {
  const { plan, taken, app } = form;
  const place = taken.findIndex(({ player }) => player.id === id);
  // A newcomer takes the first empty seat, so that one player replaces another.
  const gap = plan.seats.find((seat) => !taken.some((one) => one.seat === seat));
  /** @param {Seat} seat */
  const isTheirs = (seat) =>
    seat === taken[place].seat || (!!seat.player && app.book.player(seat.player.id)?.id === id);
  const leave = () => form.editSeats((seat) => (isTheirs(seat) ? {} : seat));
  return {
    name,
    on: place >= 0,
    number: place >= 0 ? place + 1 : "",
    do: place >= 0 ? leave : () => sit(form, gap, { player: { id, name } }),
  };
}

/** @type {(form: SeatingForm, seat: Seat) => Scope} */
function boxOf(form, seat) {
  const { plan, taken, app } = form;
  const place = plan.seats.indexOf(seat);
  const playing = taken.findIndex((one) => one.seat === seat);
  const before = plan.seats.slice(0, place).filter((one) => one.player || one.text !== undefined);
  const number = (playing >= 0 ? playing : before.length) + 1;
  const name = seat.text ?? taken[playing]?.player.name ?? "";
  return {
    id: `player-${place}`,
    name,
    number,
    label: app.speak(say("Player %(number)s", { number })),
    typed: (/** @type {string} */ text) => sit(form, seat, { box: newId(), ...seat, text }),
    leave: form.game && (() => sit(form, seat, {})),
    leaving: app.speak(say("%(name)s leaves", { name })),
    suggestions: suggestionsFor(form, seat),
  };
}

/**
 * Known players, hidden ones too, with a word in their name or a merged one's that begins like this.
 * @type {(form: SeatingForm, seat: Seat) => Scope[]}
 */
function suggestionsFor(form, seat) {
  const start = loosely(tidy(seat.text ?? ""));
  if (!start) return [];
  /** @param {Player} player */
  const fits = ({ name }) => ` ${loosely(name)}`.includes(` ${start}`);
  return form.app.book.players
    .filter(({ id }) => !form.players.some((player) => player.id === id))
    .filter((player) => fits(player) || player.merged?.some(fits))
    .slice(0, MOST_SUGGESTIONS)
    .map(({ id, name }) => ({
      text: form.app.speak(say("%(what)s?", { what: name })),
      do: () =>
        sit(form, seat, { player: { id, name }, replaces: seat.replaces ?? seat.player?.id }),
    }));
}

/** @param {SeatingForm} form */
function teamsPart(form) {
  const { players, sides, taken, game, app } = form;
  if (players.length < (game ? 2 : 3)) return undefined;
  return {
    teams: teamsOf(form).map((team) => ({ names: namesOf(team) })),
    two: sides === 2,
    swapping: app.speak(players.length > sides ? say("Change partners") : say("Change seats")),
    swap: () => form.edit({ seats: nextPartners(taken.map(({ seat }) => seat)) }),
  };
}

/** @param {SeatingForm} form */
function waysPart(form) {
  const count = form.players.length;
  /** @param {number} sides */
  function titleFor(sides) {
    if (sides === count) return form.app.speak(say("Each plays alone"));
    return form.app.speak(sides === 2 ? say("Two teams") : say("Three teams"));
  }
  const ways = [count, ...[2, 3].filter((teams) => teams < count)].map((sides) => ({
    text: titleFor(sides),
    on: sides === form.sides,
    do: () => form.edit({ sides: sides === count ? "alone" : sides }),
  }));
  return { text: titleFor(form.sides), ways };
}
