// Which screen a tab's route stands for just now, and following the table to its next game.

import { isUnsettled } from "../book/book.js";
import { draftName } from "../book/draft.js";
import { QUIET } from "../scoring/calendar.js";
import { isOpen } from "../scoring/game.js";
import { roundIn, standing } from "../scoring/round.js";
import { book, go, shelf, sync, ui } from "./app.js";
import { boardScreen, eveningScreen } from "./evening.js";
import { goTo, homeRoute, latestAfter, openTonight, ownGame } from "./following.js";
import { endScreen, overScreen } from "./over.js";
import { roundScreen } from "./round.js";
import { sheetScreen } from "./scoresheet.js";
import { seatingScreen } from "./seating.js";
import { settleScreen } from "./settle.js";
import { menuScreen } from "./status.js";

/** @typedef {Scope & { title: string, spoken?: string, keyboard?: (key: string) => void }} Screen */

const WAITING = { title: "", waiting: true };

/**
 * A route that has lost its meaning gives way to the nearest that has one.
 * @returns {Screen}
 */
export function screenNow() {
  const { screen: name, game: id, round, evening } = ui.route;
  const [game, wanted] = [book.games.get(id ?? ""), id ?? evening];
  if (name === "menu") return menuScreen(game ?? ownGame());
  if (!book.snapshot && sync.server === "unknown" && !book.hasUnsent) return WAITING;
  if (name === "seating") return seatingScreen();
  if (name === "board") return boardScreen();
  if (name === "evening" && (!evening || book.evenings.has(evening))) {
    return eveningScreen(book.evenings.get(evening ?? "") ?? book.latest);
  }
  const mayCome = ["unknown", "here"].includes(sync.server);
  if (!game && wanted && mayCome && !book.snapshot?.wanted.includes(wanted)) return WAITING;
  if (!game) go(homeRoute(), true);
  else if (name === "sheet") return sheetScreen(game);
  else if (name === "settle" && isUnsettled(game)) return settleScreen(game);
  else if (name === "change") return seatingScreen(game);
  else if (name === "end" && isOpen(game)) return endScreen(game);
  else if (name === "round" && standing(roundIn(game, `${round}`))) return roundScreen(game, round);
  else if (name !== "game") go({ screen: name === "round" ? "sheet" : "game", game: id }, true);
  else {
    const tonights = isOpen(game) && game.evening === book.tonight?.id;
    if (tonights || game === ownGame()) shelf.put("own", id);
    const entering = shelf.get(draftName({ game: game.id }));
    if (isUnsettled(game) && !ui.later && !entering) return settleScreen(game);
    return isOpen(game) ? roundScreen(game) : overScreen(game);
  }
  return screenNow();
}

let [wereOpen, wereKnown] = [openTonight().map(({ id }) => id), book.games];

/**
 * Go along to a game that another phone has just begun, or has played while this one slept,
 * unless something is being entered here.
 * @param {Screen} shown
 * @param {boolean} unasked the news does not come from a tap on this phone
 */
export function follow(shown, unasked) {
  const [before, known, open] = [wereOpen, wereKnown, openTonight()];
  const game = book.games.get(ui.route.game ?? "");
  [wereOpen, wereKnown] = [open.map(({ id }) => id), book.games];
  const begun = open.filter(({ id }) => !before.includes(id));
  // Someone who is reading an earlier game stays with it.
  const own =
    game && book.clock.now() - game.played < QUIET && (shelf.get("own") ?? game.id) === game.id;
  const playing = own && ui.route.screen === "game" && (shown.round || shown.over);
  const seating = ui.route.screen === "seating" && shown.seating;
  let next;
  if (playing && !shelf.get(draftName({ game: game.id }))) next = latestAfter(game);
  if (seating && !shelf.get("seating") && !before.includes(shelf.get("own"))) next = begun[0];
  if (unasked && next && (begun.includes(next) || !known.has(next.id))) goTo(next, true);
}
