// Which game is this phone's, which one its players have moved on to, and starting the next.

import { justEnded, reopenEvening } from "../book/evenings.js";
import { startRematch } from "../book/games.js";
import { QUIET } from "../scoring/calendar.js";
import { isOpen, rematch } from "../scoring/game.js";
import { say } from "../scoring/message.js";
import { inBoth, samePeople } from "../scoring/setup.js";
import { book, go, inquire, shelf, speak, ui } from "./app.js";

export const openTonight = () => book.gamesIn(book.tonight).filter(isOpen);

/**
 * "Game 2", counted within its evening.
 * @param {Game} game
 */
export function titleOf(game) {
  const games = book.everyGameIn(game.evening).filter((g) => !g.removed || g.id === game.id);
  return speak(say("Game %(number)s", { number: games.findIndex((g) => g.id === game.id) + 1 }));
}

/**
 * The game that this one's table has moved on to, if it is still being played.
 * @param {Game} game
 */
export function successorOf(game) {
  const games = book.everyGameIn(book.tonight?.id);
  const later = games.slice(games.findIndex(({ id }) => id === game.id) + 1).filter(isOpen);
  const anotherTable = (/** @type {Game} */ one) => games.some((g) => g !== one && inBoth(g, one));
  const dropped = game.abandoned || game.removed;
  return later.filter((one) => inBoth(one, game) || (dropped && !anotherTable(one))).at(-1);
}

/**
 * Where a game's table is now: in the next one, or at its last result.
 * @param {Game} game
 */
export function latestAfter(game) {
  const played = book.gamesIn(book.tonight).filter((other) => inBoth(other, game));
  return successorOf(game) ?? (isOpen(game) ? undefined : played.at(-1));
}

/** This phone's game tonight: the one it last scored, or what followed that. */
export function ownGame() {
  const game = book.games.get(shelf.get("own"));
  const evening = book.evenings.get(game?.evening ?? "");
  if (!game || !evening) return undefined;
  return isOpen(game) && Math.abs(book.clock.now() - evening.played) < QUIET
    ? game
    : latestAfter(game);
}

/** @returns {Route} */
export function homeRoute() {
  const open = openTonight();
  const game = ownGame() ?? (open.length === 1 ? open[0] : undefined);
  return game ? { screen: "game", game: game.id } : { screen: "seating" };
}

/** @param {Game} game */
export const goTo = (game, replace = false) => go({ screen: "game", game: game.id }, replace);

/**
 * Play on. Soon after "End the evening", first ask whether it is the same one.
 * @param {() => void} act
 */
export function inSomeEvening(act) {
  const ended = () => justEnded(book);
  const evening = ended();
  if (!evening) return act();
  const reopen = () => reopenEvening(book, evening);
  inquire(speak(say("The evening was ended. Is this still the same one?")), ended, [
    { label: speak(say("The same evening")), main: true, act: () => [reopen(), act()] },
    { label: speak(say("A new evening")), act },
  ]);
}

/** @param {string} id of a game that this phone has just begun */
export const goToNew = (id) => go({ screen: "game", game: id }, ui.route.screen !== "evening");

/**
 * One more way to pair up: all but the first player move a seat.
 * @type {<T>(players: T[]) => T[]}
 */
export const nextPartners = ([first, ...rest]) =>
  rest.length < 2 ? [...rest, first] : [first, ...rest.slice(1), rest[0]];

/**
 * @param {Game} game
 * @param {number} swaps how often partners were changed
 */
export function rematchOf(game, swaps) {
  const setup = rematch(game);
  let { players } = setup;
  for (let turn = 0; turn < swaps; turn++) players = nextPartners(players);
  return { ...setup, players, dealer: players.indexOf(setup.players[setup.dealer]) };
}

/**
 * Start a game's rematch, or join the one that these players have begun.
 * @param {Game} game
 */
export function playAgain(game, swaps = 0) {
  const begun = successorOf(game);
  if (begun && samePeople(begun, game)) return goTo(begun, true);
  inSomeEvening(() => goToNew(startRematch(book, game, rematchOf(game, swaps), swaps)));
}
