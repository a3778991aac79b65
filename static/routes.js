// Which screen a tab's route stands for just now, and following the table to its next game.
import { go, shelf, store, sync, ui } from "./app.js";
import { draftName } from "./draft.js";
import { goTo, homeRoute, latestAfter, openTonight, ownGame } from "./following.js";
import { roundIn } from "./merge.js";
import { isOpen, newest } from "./scoring/game.js";
import { boardScreen, eveningScreen } from "./screens/evening.js";
import { endScreen, overScreen } from "./screens/over.js";
import { roundScreen } from "./screens/round.js";
import { sheetScreen } from "./screens/scoresheet.js";
import { seatingScreen } from "./screens/seating.js";
import { menuScreen } from "./screens/status.js";
import { QUIET } from "./store.js";

/** @typedef {Scope & { title: string, spoken?: string, keyboard?: (key: string) => void }} Screen */

const WAITING = { title: "", waiting: true };

/** A route that has lost its meaning gives way to the nearest that has one. @returns {Screen} */
export function screenNow() {
  const { screen: name, game: id, round, evening } = ui.route;
  const [game, wanted] = [store.games.get(id ?? ""), id ?? evening];
  if (name === "menu") return menuScreen(game ?? ownGame());
  if (!store.snapshot && sync.server === "unknown" && !store.log.length) return WAITING;
  if (name === "seating") return seatingScreen();
  if (name === "board") return boardScreen();
  if (name === "evening" && (!evening || store.evenings.has(evening))) {
    return eveningScreen(store.evenings.get(evening ?? "") ?? store.latest);
  }
  const mayCome = ["unknown", "here"].includes(sync.server);
  if (!game && wanted && mayCome && !store.snapshot?.wanted.includes(wanted)) return WAITING;
  if (!game) go(homeRoute(), true);
  else if (name === "sheet") return sheetScreen(game);
  else if (name === "change") return seatingScreen(game);
  else if (name === "end" && isOpen(game)) return endScreen(game);
  else if (name === "round" && newest(roundIn(game, `${round}`))) return roundScreen(game, round);
  else if (name !== "game") go({ screen: name === "round" ? "sheet" : "game", game: id }, true);
  else {
    if (shelf.get("own") !== id && (isOpen(game) || game === ownGame())) shelf.put("own", id);
    return isOpen(game) ? roundScreen(game) : overScreen(game);
  }
  return screenNow();
}

let [wereOpen, wereKnown] = [openTonight().map(({ id }) => id), store.games];

/**
 * Go along to a game that another phone has just begun, or has played while this one slept,
 * unless something is being entered here.
 * @param {Screen} shown @param {boolean} unasked the news does not come from a tap on this phone
 */
export function follow(shown, unasked) {
  const [before, known, open] = [wereOpen, wereKnown, openTonight()];
  const game = store.games.get(ui.route.game ?? "");
  [wereOpen, wereKnown] = [open.map(({ id }) => id), store.games];
  const begun = open.filter(({ id }) => !before.includes(id));
  // Someone who is reading an earlier game stays with it.
  const own = game && store.now() - game.at < QUIET && (shelf.get("own") ?? game.id) === game.id;
  const playing = own && ui.route.screen === "game" && (shown.round || shown.over);
  const seating = ui.route.screen === "seating" && shown.seating;
  let next;
  if (playing && !shelf.get(draftName({ game: game.id }))) next = latestAfter(game);
  if (seating && !shelf.get("seating") && !before.includes(shelf.get("own"))) next = begun[0];
  if (unasked && next && (begun.includes(next) || !known.has(next.id))) goTo(next, true);
}
