// What the seating form says: where it starts from, the game that it means, and acting on it.
import { about, change, inquire, notify, shelf, speak, store, ui } from "../app.js";
import { draftName, draftOf, keepDraft } from "../draft.js";
import { gamesIn, goTo, inSomeEvening, openTonight, startGame } from "../following.js";
import { countedRounds, dealerOf, rematch, resultOf, retargeted } from "../scoring/game.js";
import { range } from "../scoring/lists.js";
import { say, sayN } from "../scoring/message.js";
import { fold, playerCalled, samePlayer, tidy } from "../scoring/names.js";
import { wholeNumber } from "../scoring/numbers.js";
import { choicesOf, ruleSet } from "../scoring/presets.js";
import {
  inBoth,
  reseated,
  samePeople,
  sameSetup,
  setupOf,
  sidesFrom,
  teamsOf,
} from "../scoring/setup.js";
import { newId } from "../steps.js";
import { isolated } from "../voice.js";
import { resumeGame } from "./over.js";
import { scoreLine } from "./parts.js";

/** @import { Choices } from "../scoring/presets.js" */
/**
 * The form. A seat with a `box` is typed rather than tapped; `start` is by side.
 * @typedef {{ name: string, box: boolean }} Seat
 * @typedef {{ seats: Seat[], sides: number | "alone" | "", dealer: string,
 *   start: Record<number, string>, choices: Choices, from?: Setup }} Plan
 */

const IN_TEAMS = [4, 6]; // so many players are offered two teams

/** The game that this phone played last, or else the scorebook's. */
export function lastTable() {
  const games = gamesIn(store.latest?.id).sort((a, b) => a.at - b.at);
  const own = store.games.get(shelf.get("own"));
  return games.filter((game) => own && inBoth(game, own)).at(-1) ?? games.at(-1);
}

/** @type {(game?: Game, changing?: boolean) => Plan} */
export function planFrom(game, changing = false) {
  const setup = game && (changing ? game : rematch(game));
  const shown = (setup?.players ?? []).filter(
    (p) => changing || !store.players.some((k) => k.hidden && samePlayer(k, p)),
  );
  const seats = shown.map(({ name }) => ({ name, box: changing }));
  const offered = store.players.filter((player) => !player.hidden).length;
  while (seats.length < 2 && offered < 2) seats.push({ name: "", box: true });
  const choices = choicesOf(about.menu, setup?.rules);
  const alone = setup?.sides === setup?.players.length;
  const sides = alone ? "alone" : (setup?.sides ?? "");
  return {
    seats,
    sides: alone && !IN_TEAMS.includes(setup?.sides ?? 0) ? "" : sides,
    dealer: game && changing ? game.players[dealerOf(game)].name : "",
    start: {},
    choices: changing ? { ...choices, target: `${setup?.rules.target}` } : choices,
    from: changing && game ? setupOf(game) : undefined,
  };
}

/** @param {Plan["sides"]} chosen @param {number} players */
function sidesOf(chosen, players) {
  if (chosen === "alone") return players;
  if (chosen && chosen < players) return chosen;
  return IN_TEAMS.includes(players) ? 2 : players;
}

/** What the form now says, as a game. @param {Plan} plan @param {Game} [game] the one being changed */
export function setupFrom(plan, game) {
  const names = plan.seats.map(({ name }) => tidy(name)).filter(Boolean);
  const known = [...(plan.from?.players ?? []), ...store.players];
  const players = names.map((name) => {
    const player = playerCalled(known, name) ?? { id: newId(), name };
    known.push(player);
    return { id: player.id, name: player.name };
  });
  const sides = sidesOf(plan.sides, names.length);
  const rules = game
    ? { ...game.rules, target: wholeNumber(plan.choices.target) ?? NaN }
    : ruleSet(about.menu, plan.choices);
  const dealer = Math.max(
    0,
    names.findIndex((name) => fold(name) === fold(plan.dealer)),
  );
  const seating = { players, sides };
  // With rounds played, other players or sides make a new game that starts from the totals.
  const played = game ? resultOf(game).rounds.length : 0;
  const carries =
    !!game &&
    played > 0 &&
    (sides !== game.sides || players.length !== game.players.length || !!ui.local.carry);
  const start = range(sides).map((side) => {
    if (side in plan.start) return wholeNumber(plan.start[side] || "0") ?? NaN;
    if (!game) return 0;
    if (sides === game.sides)
      return (carries ? resultOf(game).totals : game.start)[sidesFrom(seating, game)[side]];
    const was = teamsOf(game).map((team, old) =>
      inBoth({ players: team, sides }, { players: teamsOf(seating)[side], sides })
        ? resultOf(game).totals[old]
        : 0,
    );
    return Math.max(...was);
  });
  return { setup: { ...seating, dealer, rules, start, usual_target: 0 }, carries };
}

/** @param {Setup} setup */
export function begin(setup) {
  const start = () =>
    inSomeEvening(() => {
      shelf.drop("seating");
      startGame(newId(), setup);
    });
  const same = () =>
    openTonight()
      .filter((game) => samePeople(game, setup))
      .at(-1);
  const open = same();
  if (!open) return start();
  const join = () => [shelf.drop("seating"), goTo(open, true)];
  inquire(
    speak(say("These players are in a game already: %(score)s.", { score: scoreLine(open) })),
    same,
    [
      { label: speak(say("Join that game")), main: true, act: join },
      { label: speak(say("Start another")), act: start },
    ],
  );
}

/** @param {Game} game @param {Setup} setup */
export function carryOn(game, setup) {
  inSomeEvening(() => {
    const [id, draft] = [newId(), draftOf(shelf, game)];
    change(game.id, { set: { abandoned: true, called: null } });
    startGame(id, { ...setup, usual_target: game.usual_target, continues: game.id });
    shelf.drop(draftName(draft));
    keepDraft(shelf, { ...draft, game: id, after: null });
    notify(
      id,
      () => speak(say("The game carries on.")),
      () => resumeGame(game),
    );
  });
}

/** @param {Game} game @param {Setup} setup whose dealer deals the next round */
export function alter(game, setup) {
  const { problem, ...aim } = retargeted(
    { ...reseated(game, setup), start: setup.start },
    setup.rules.target,
  );
  if (problem) return problem;
  const seats = setup.players.length;
  const dealer = (((setup.dealer - countedRounds(game).length) % seats) + seats) % seats;
  const wanted = { ...setup, ...aim, dealer };
  if (!sameSetup(game, wanted)) change(game.id, { set: wanted });
  goTo(game, true);
}

/** Whose points each newcomer takes over. @param {Game} game @param {Setup} setup */
export function takeovers(game, setup) {
  const [order, was, { totals }] = [sidesFrom(setup, game), teamsOf(game), resultOf(game)];
  return teamsOf(setup).flatMap((team, side) => {
    const old = was[order[side]];
    const [come, gone] = [
      [team, old],
      [old, team],
    ].map(([one, other]) =>
      one.filter((p) => !other.some((o) => samePlayer(o, p))).map(({ name }) => isolated(name)),
    );
    const values = { come, gone, points: totals[order[side]] };
    const line = sayN(
      "%(come)s takes over from %(gone)s, on %(points)s.",
      "%(come)s take over from %(gone)s, on %(points)s.",
      come.length,
      values,
    );
    return come.length && gone.length ? [speak(line)] : [];
  });
}
