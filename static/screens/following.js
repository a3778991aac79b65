// Which game is this phone's, which games come after it, and starting the next.
import { moveDraft } from "../book/draft.js";
import { justEnded, reopenEvening } from "../book/evenings.js";
import { startGameIn, startRematch } from "../book/games.js";
import { QUIET } from "../scoring/calendar.js";
import { isOpen, rematch } from "../scoring/game.js";
import { say } from "../scoring/message.js";
import { inBoth, nextPartners, samePeople } from "../scoring/setup.js";
import { longDate } from "./parts/dates.js";

/** @import { Book } from "../book/book.js" */

/** @param {Book} book */
export const openTonight = (book) => book.gamesIn(book.tonight).filter(isOpen);

/**
 * The game that this phone last scored, if that was tonight.
 * @param {Book} book
 */
export function ownGame(book) {
  const game = book.games.get(book.ownId);
  const evening = book.evenings.get(game?.evening ?? "");
  if (!game || !evening || game.removed) return undefined;
  if (evening === book.tonight) return game;
  // Somebody may have ended the evening in the middle of it.
  return isOpen(game) && Math.abs(book.clock.now() - evening.played) < QUIET ? game : undefined;
}

/**
 * Where the link leads.
 * @type {(book: Book) => Route}
 */
export function homeRoute(book) {
  const own = ownGame(book);
  if (own && isOpen(own)) return { screen: "game", game: own.id };
  const open = openTonight(book);
  return open.length === 1 ? { screen: "game", game: open[0].id } : { screen: "seating" };
}

/**
 * Where the Play tab leads. It never takes a phone that has played to other people's game.
 * @type {(book: Book) => Route}
 */
export function playRoute(book) {
  const own = ownGame(book);
  if (!own) return homeRoute(book);
  const next = isOpen(own) ? undefined : nextGame(book, own);
  return { screen: "game", game: (next ?? own).id };
}

/**
 * Tonight's games that were begun after this one.
 * @type {(book: Book, game: Game) => Game[]}
 */
function begunSince(book, game) {
  const games = book.everyGameIn(book.tonight?.id);
  const place = games.findIndex(({ id }) => id === game.id);
  return games.slice(place + 1).filter(({ removed }) => !removed);
}

/**
 * The part that carries this game on, or else the games that the same players have begun since.
 * One that was split off from it was played beside it, not after it.
 * @type {(book: Book, game: Game) => Game[]}
 */
export function laterGames(book, game) {
  const laterPart = book.laterPart(game);
  if (laterPart) return [laterPart];
  return begunSince(book, game).filter((other) => samePeople(other, game) && !other.distinct);
}

/** @type {(book: Book, game: Game) => Game | undefined} */
export const nextGame = (book, game) =>
  book.laterPart(game) ?? laterGames(book, game).filter(isOpen).at(-1);

/**
 * A newer game that some of this one's players are in.
 * @type {(book: Book, game: Game) => Game | undefined}
 */
export function gameToOffer(book, game) {
  if (game.id !== book.ownId && game.evening !== book.tonight?.id) return undefined;
  const open = begunSince(book, game).filter(isOpen);
  return open.filter((other) => inBoth(other, game) > 0).at(-1);
}

/**
 * A half-entered round goes along into its game's later part.
 * @type {(app: App, game: Game, next: Game) => void}
 */
export function goOnTo(app, game, next) {
  if (next.continues === game.id) moveDraft(app.shelf, game, next);
  app.book.setOwnGame(next.id);
  app.showGame(next);
}

/**
 * Play on. Soon after "End the evening", first ask whether it is the same one.
 * @type {(app: App, play: () => void) => void}
 */
export function inSomeEvening(app, play) {
  const { book, speak } = app;
  const evening = justEnded(book);
  if (!evening) return play();
  const playInTheSame = () => {
    reopenEvening(book, evening);
    play();
  };
  app.ask({
    text: speak(say("The evening was ended. Is this still the same one?")),
    answers: [
      { label: speak(say("The same evening")), act: playInTheSame, main: true },
      { label: speak(say("A new evening")), act: play },
    ],
    stillHolds: () => !!justEnded(book),
  });
}

/**
 * Back returns to the evening, but not to the form or the result that the game was begun from.
 * @type {(app: App, id: string) => void}
 */
export function showNewGame(app, id) {
  if (app.route.screen === "evening") app.go({ screen: "game", game: id });
  else app.showGame({ id });
}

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
 * Start a game's rematch, or join the one that these players have begun. After a game of an earlier
 * evening, only the players know whether they are copying it or playing now.
 * @type {(app: App, game: Game, swaps?: number) => void}
 */
export function playAgain(app, game, swaps = 0) {
  const { book, speak } = app;
  const setup = rematchOf(game, swaps);
  const playTonight = () =>
    inSomeEvening(app, () => {
      const variant = swaps ? `${swaps}` : "";
      showNewGame(app, nextGame(book, game)?.id ?? startRematch(book, game, setup, variant));
    });
  const evening = book.evenings.get(game.evening);
  if (!evening || !book.isOver(evening) || evening === justEnded(book)) return playTonight();
  const addToThatEvening = () => showNewGame(app, startGameIn(book, evening, setup));
  app.ask({
    text: speak(say("When is the next game?")),
    answers: [
      { label: speak(say("Tonight")), act: playTonight },
      { label: longDate(app, evening.date), act: addToThatEvening },
    ],
  });
}
