// Which game is this phone's, which one its players have moved on to, and starting the next.
import { change, go, inquire, shelf, speak, store, ui } from "./app.js";
import { isOpen, rematch, rematchId } from "./scoring/game.js";
import { say } from "./scoring/message.js";
import { inBoth, samePeople } from "./scoring/setup.js";
import { QUIET } from "./store.js";

/** @param {string} [evening] */
export const gamesIn = (evening) => store.gamesOf(evening).filter((game) => !game.removed);

export const openTonight = () => gamesIn(store.tonight?.id).filter(isOpen);

/** "Game 2", counted within its evening. @param {Game} game */
export function titleOf(game) {
  const games = store.gamesOf(game.evening).filter((g) => !g.removed || g.id === game.id);
  return speak(say("Game %(number)s", { number: games.findIndex((g) => g.id === game.id) + 1 }));
}

/** The game that carries this one's totals on with other players. @param {Game} game */
export const sequelOf = (game) =>
  [...store.games.values()].find((other) => other.continues === game.id && !other.removed);

/** The game that this one's table has moved on to, if it is still being played. @param {Game} game */
export function successorOf(game) {
  const games = store.gamesOf(store.tonight?.id);
  const later = games.slice(games.findIndex(({ id }) => id === game.id) + 1).filter(isOpen);
  const anotherTable = (/** @type {Game} */ one) => games.some((g) => g !== one && inBoth(g, one));
  const dropped = game.abandoned || game.removed;
  return later.filter((one) => inBoth(one, game) || (dropped && !anotherTable(one))).at(-1);
}

/** Where a game's table is now: in the next one, or at its last result. @param {Game} game */
export function latestAfter(game) {
  const played = gamesIn(store.tonight?.id).filter((other) => inBoth(other, game));
  return successorOf(game) ?? (isOpen(game) ? undefined : played.at(-1));
}

/** This phone's game tonight: the one it last scored, or what followed that. */
export function ownGame() {
  const game = store.games.get(shelf.get("own"));
  const evening = store.evenings.get(game?.evening ?? "");
  if (!game || !evening) return undefined;
  return isOpen(game) && Math.abs(store.now() - evening.at) < QUIET ? game : latestAfter(game);
}

/** @returns {Route} */
export function homeRoute() {
  const open = openTonight();
  const game = ownGame() ?? (open.length === 1 ? open[0] : undefined);
  return game ? { screen: "game", game: game.id } : { screen: "seating" };
}

/** @param {Game} game */
export const goTo = (game, replace = false) => go({ screen: "game", game: game.id }, replace);

/** Play on. Soon after "End the evening", first ask whether it is the same one. @param {() => void} act */
export function inSomeEvening(act) {
  const ended = () =>
    !store.tonight && store.latest?.ended && store.now() - store.latest.at < QUIET;
  if (!ended()) return act();
  const reopen = () => change(gamesIn(store.latest.id)[0].id, { ended: false });
  inquire(speak(say("The evening was ended. Is this still the same one?")), ended, [
    { label: speak(say("The same evening")), main: true, act: () => [reopen(), act()] },
    { label: speak(say("A new evening")), act },
  ]);
}

/** @param {string} id @param {Setup & { continues?: string }} setup */
export function startGame(id, setup) {
  change(id, { set: setup });
  go({ screen: "game", game: id }, ui.route.screen !== "evening");
}

/** One more way to pair up: all but the first player move a seat. @type {<T>(players: T[]) => T[]} */
export const nextPartners = ([first, ...rest]) =>
  rest.length < 2 ? [...rest, first] : [first, ...rest.slice(1), rest[0]];

/** @param {Game} game @param {number} swaps how often partners were changed */
export function rematchOf(game, swaps) {
  const setup = rematch(game);
  let { players } = setup;
  for (let turn = 0; turn < swaps; turn++) players = nextPartners(players);
  return { ...setup, players, dealer: players.indexOf(setup.players[setup.dealer]) };
}

/** Start a game's rematch, or join the one that these players have begun. @param {Game} game */
export function playAgain(game, swaps = 0) {
  const begun = successorOf(game);
  if (begun && samePeople(begun, game)) return goTo(begun, true);
  let id = rematchId(game.id) + (swaps ? `-${swaps}` : "");
  while (store.games.has(id)) id = rematchId(id);
  inSomeEvening(() => startGame(id, rematchOf(game, swaps)));
}
