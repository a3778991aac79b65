// What the table's screens share: the book, where this tab is, and what it has to say.
import { Book } from "../book/book.js";
import { Shelf } from "../book/shelf.js";
import { Sync } from "../book/sync.js";
import { isOpen, resultOf } from "../scoring/game.js";
import { equal } from "../scoring/lists.js";
import { voiceOf } from "./voice.js";

/** @typedef {{ label: string, act: () => unknown, main?: boolean }} Option */

/** @type {About} */
export const about = JSON.parse(document.getElementById("about")?.textContent ?? "");
export const speak = voiceOf(about);
export const shelf = new Shelf(() => localStorage, `book:${about.book}:`);
export const book = new Book(shelf);
export const sync = new Sync(book, new URL("sync", location.href).href);

export const ui = {
  /** @type {Route} */
  route: history.state ?? { screen: "home" },
  /** @type {Record<string, any>} what the screen holds until it is left */
  local: {},
  /** @type {{ game: string, gist: unknown, text: (sent: boolean) => string, undo?: () => void } | undefined} */
  notice: undefined,
  /** @type {{ text: string, options: Option[], holds: () => unknown } | undefined} */
  question: undefined,
  needed: false, // a link was tapped that needs the computer
  later: false, // conflicts are put off
  /** @type {Message | undefined} what the last sync did to an edit on this phone */
  heard: undefined,
};

export const redraw = () => dispatchEvent(new Event("redraw"));

/**
 * @param {Route} route
 * @param {boolean} [replace] Back does not return to where this is
 */
export function go(route, replace = false) {
  const stay = replace || equal(route, ui.route);
  history[stay ? "replaceState" : "pushState"](route, "", location.pathname);
  arrive(route);
}

/** @param {Route} route */
export function arrive(route) {
  Object.assign(ui, { route, local: {}, notice: undefined, question: undefined });
  const id = route.game ?? route.evening;
  if (id) book.visit(id);
  if (id && !book.games.has(id)) sync.run();
}

/** @param {Game} [game] */
const gistOf = (game) =>
  game && [
    resultOf(game).rounds.map((r) => r.entry),
    resultOf(game).winner,
    isOpen(game),
    game.rules,
  ];

/**
 * Say what has just happened to a game, for as long as the game stays as it is now.
 * @param {string} id
 * @param {(sent: boolean) => string} text
 * @param {() => void} [undo]
 */
export function notify(id, text, undo) {
  ui.notice = { game: id, gist: gistOf(book.games.get(id)), text, undo };
}

export function notice() {
  if (!equal(ui.notice?.gist, gistOf(book.games.get(ui.notice?.game ?? "")))) ui.notice = undefined;
  return (
    ui.notice && {
      text: ui.notice.text(!book.isUnsent(ui.notice.game)),
      undo: ui.notice.undo,
    }
  );
}

/**
 * @param {string} text
 * @param {() => unknown} holds whether it is still worth asking
 * @param {Option[]} options
 */
export function inquire(text, holds, options) {
  ui.question = { text, holds, options };
}
