// Where the link leads, and starting the next game.
import { justEnded, reopenEvening } from "../book/evenings.js";
import { startGame, startGameIn } from "../book/games.js";
import { nextGame, scoreAsTheyDid, sitAt, tableOf } from "../book/table.js";
import { isOpen, rematch } from "../scoring/game.js";
import { say } from "../scoring/message.js";
import { inBoth, nextPartners } from "../scoring/setup.js";
import { copyNext, isFromPaper } from "./seating/paper.js";
import { longDate } from "./shared/dates.js";

/** @import { Book } from "../book/book.js" */

/** @param {Book} book */
export const openTonight = (book) => book.gamesIn(book.tonight).filter(isOpen);

/**
 * Where the link and the Play tab lead: to this phone's table, or else to tonight's only open game.
 * @param {Book} book
 */
export function homeGame(book) {
  const open = openTonight(book);
  const hasSat = book.game(book.storage.get("table"))?.evening === book.tonight?.id;
  return tableOf(book) ?? (open.length === 1 && !hasSat ? open[0] : undefined);
}

/**
 * A newer game that some of this one's players are in.
 * @type {(book: Book, game: Game) => Game | undefined}
 */
export function gameToOffer(book, game) {
  if (game.id !== book.storage.get("table") && game.evening !== book.tonight?.id) return undefined;
  const declined = book.storage.get("declined") ?? [];
  const newer = openTonight(book).filter(
    ({ id, begun }) => begun > game.begun && !declined.includes(id),
  );
  return newer.findLast((other) => inBoth(other, game) > 0 && other !== book.pairOf(game)?.[1]);
}

/** @type {(book: Book, game: Game) => void} it is not offered again */
export function decline(book, game) {
  const open = openTonight(book).map(({ id }) => id);
  const declined = open.filter(
    (id) => id === game.id || book.storage.get("declined")?.includes(id),
  );
  book.storage.put("declined", declined);
}

/** @type {(app: App, game: { id: string }) => void} */
export function join(app, { id }) {
  sitAt(app.book, id);
  showNewGame(app, id);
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
  const { book } = app;
  const setup = rematchOf(game, swaps);
  if (isFromPaper(game)) return copyNext(app, game, setup);
  if (!["", book.phoneId].includes(game.scorer)) scoreAsTheyDid(book, game);
  const playTonight = () =>
    inSomeEvening(app, () => join(app, nextGame(book, game) ?? { id: startGame(book, setup) }));
  const evening = book.evening(game.evening);
  if (!evening || !book.isOver(evening) || evening === justEnded(book)) return playTonight();
  const place = { evening: evening.id, played: evening.played };
  const addToThatEvening = () => showNewGame(app, startGameIn(book, place, setup));
  askWhen(app, evening.date, { tonight: playTonight, thatDay: addToThatEvening });
}

/** @type {(app: App, date: string, acts: { tonight: () => void, thatDay: () => void }) => void} */
export function askWhen(app, date, { tonight, thatDay }) {
  app.ask({
    text: app.speak(say("Which evening is this game for?")),
    answers: [
      { label: app.speak(say("Tonight")), act: tonight },
      { label: longDate(app, date), act: thatDay },
    ],
  });
}
