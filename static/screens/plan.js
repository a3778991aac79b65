// What the seating form says: where it starts from, the game that it means, and acting on it.

import { draftName, draftOf, keepDraft } from "../book/draft.js";
import { carryOn, moveGame, startGame } from "../book/games.js";
import { reseated } from "../scoring/copy.js";
import { countedRounds, dealerOf, rematch, resultOf, retargeted } from "../scoring/game.js";
import { newId } from "../scoring/ids.js";
import { range } from "../scoring/lists.js";
import { say, sayN } from "../scoring/message.js";
import { fold, playerCalled, samePlayer, tidy } from "../scoring/names.js";
import { wholeNumber } from "../scoring/numbers.js";
import { choicesOf, ruleSet } from "../scoring/presets.js";
import { inBoth, samePeople, setupOf, sidesFrom, teamsOf } from "../scoring/setup.js";
import { about, book, inquire, notify, shelf, speak, ui } from "./app.js";
import { goTo, goToNew, inSomeEvening, openTonight } from "./following.js";
import { reopen } from "./over.js";
import { scoreLine } from "./parts.js";
import { isolated } from "./voice.js";

/** @import { Choices } from "../scoring/presets.js" */
/**
 * The form. A seat with a `box` is typed rather than tapped; `start` is by side.
 * @typedef {{ name: string, box: boolean }} Seat
 * @typedef {{ seats: Seat[], sides: number | "alone" | "", dealer: string,
 *   start: Record<number, string>, choices: Choices, from?: Setup, date?: string }} Plan
 */

const IN_TEAMS = [4, 6]; // so many players are offered two teams

/** The game that this phone played last, or else the scorebook's. */
export function lastTable() {
  const games = book.gamesIn(book.latest).sort((a, b) => a.played - b.played);
  const own = book.games.get(shelf.get("own"));
  return games.filter((game) => own && inBoth(game, own)).at(-1) ?? games.at(-1);
}

/** @type {(game?: Game, changing?: boolean) => Plan} */
export function planFrom(game, changing = false) {
  const setup = game && (changing ? game : rematch(game));
  const shown = (setup?.players ?? []).filter(
    (p) => changing || !book.players.some((k) => k.hidden && samePlayer(k, p)),
  );
  const seats = shown.map(({ name }) => ({ name, box: changing }));
  const offered = book.players.filter((player) => !player.hidden).length;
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

/**
 * @param {Plan["sides"]} chosen
 * @param {number} players
 */
function sidesOf(chosen, players) {
  if (chosen === "alone") return players;
  if (chosen && chosen < players) return chosen;
  return IN_TEAMS.includes(players) ? 2 : players;
}

/**
 * What the form now says, as a game.
 * @param {Plan} plan
 * @param {Game} [game] the one being changed
 */
export function setupFrom(plan, game) {
  const names = plan.seats.map(({ name }) => tidy(name)).filter(Boolean);
  const known = [...(plan.from?.players ?? []), ...book.players];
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
  const sources = range(sides).map((side) =>
    game && !(side in plan.start) ? sourceOf(game, seating, side) : -1,
  );
  const earlier = game && (carries || sides !== game.sides ? resultOf(game).totals : game.start);
  const start = sources.map((source, side) =>
    side in plan.start ? (wholeNumber(plan.start[side] || "0") ?? NaN) : (earlier?.[source] ?? 0),
  );
  return { setup: { ...seating, dealer, rules, start, usual_target: 0 }, carries, sources };
}

/**
 * The side whose points a side of the new seating takes: of its players', the one with most.
 * @type {(game: Game, seating: Seating, side: number) => number} -1 for newcomers
 */
function sourceOf(game, seating, side) {
  if (seating.sides === game.sides) return sidesFrom(seating, game)[side];
  const { totals } = resultOf(game);
  const team = { players: teamsOf(seating)[side], sides: 1 };
  const theirs = range(game.sides).filter((old) =>
    inBoth({ players: teamsOf(game)[old], sides: 1 }, team),
  );
  return theirs.sort((one, other) => totals[other] - totals[one])[0] ?? -1;
}

/**
 * @param {Setup} setup
 * @param {string} [date] if it was played earlier
 */
export function begin(setup, date) {
  const add = () => {
    shelf.drop("seating");
    goToNew(startGame(book, setup, date));
  };
  if (date) return add();
  const start = () => inSomeEvening(add);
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

/**
 * @param {Game} game
 * @param {Setup} setup
 * @param {number[]} sources
 */
export function continueWith(game, setup, sources) {
  const draft = draftOf(shelf, game);
  const id = carryOn(
    book,
    game,
    setup,
    sources.map((side) => game.side_ids[side] ?? ""),
  );
  goToNew(id);
  shelf.drop(draftName(draft));
  keepDraft(shelf, { ...draft, game: id, after: null });
  notify(
    id,
    () => speak(say("The game carries on.")),
    () => reopen(game),
  );
}

/**
 * @param {Game} game
 * @param {Setup} setup whose dealer deals the next round
 * @param {string} [date]
 */
export function alter(game, setup, date) {
  const { problem, ...aim } = retargeted(
    { ...reseated(game, setup), start: setup.start },
    setup.rules.target,
  );
  if (problem) return problem;
  const seats = setup.players.length;
  const dealer = (((setup.dealer - countedRounds(game).length) % seats) + seats) % seats;
  const wanted = { ...setup, ...aim, dealer };
  book.editGame(game.id, (now) => {
    const seated = reseated(now, wanted);
    // A start that is typed over no longer follows the earlier part.
    const carried = seated.carried.map((id, side) =>
      seated.start[side] === wanted.start[side] ? id : "",
    );
    return { ...seated, ...wanted, carried };
  });
  if (date) moveGame(book, game, date);
  goTo(game, true);
}

/**
 * Whose points each newcomer takes over.
 * @param {Game} game
 * @param {Setup} setup
 */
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
