// The first screen: who plays the next game, and by which rules.
import { startGame } from "../../book/games.js";
import { dateAt, isDate } from "../../scoring/calendar.js";
import { hasPlay, isOpen, rematch, winnersOf } from "../../scoring/game.js";
import { say } from "../../scoring/message.js";
import { unplayedGame } from "../../scoring/parts.js";
import { choicesOf } from "../../scoring/presets.js";
import { inBoth, samePeople, sameTeams } from "../../scoring/setup.js";
import { onceSureOf } from "../evening/date.js";
import { askWhen, inSomeEvening, join, openTonight, showNewGame } from "../following.js";
import { resume } from "../game/result.js";
import { longDate } from "../shared/dates.js";
import { gameLine, scoreLine, winLine } from "../shared/games.js";
import { briefly } from "../shared/heads.js";
import { recapOf } from "../shared/recap.js";
import { backupTip } from "../tips.js";
import { goOnFrom } from "./change.js";
import { SeatingForm, withNewcomersIds } from "./form.js";
import {
  datingOf,
  optionsOf,
  otherDate,
  rulesChoices,
  startLine,
  startsLeftBehind,
} from "./options.js";
import { dayBeingCopied, noteCopying } from "./paper.js";
import { playersOf } from "./players.js";

/** @type {(app: App) => View} */
export function newGameScreen(app) {
  const { book, speak } = app;
  const form = new SeatingForm(app, () => app.stateOf("seating").firstPlan ?? firstPlan(app));
  const setup = form.setup();
  const today = dateAt(book.clock.now());
  const onPaper = unplayedGame("", setup, "", 0);
  const wonOnPaper = setup.players.length > 1 && winnersOf(onPaper).length > 0;
  const date = otherDate(form, today);
  const showHelp = () => app.go({ screen: "help", preset: setup.rules.preset });
  const scope = {
    fresh: { ...welcome(app), help: !book.latest && showHelp, backupTip: backupTip(app) },
    changing: undefined,
    ...playersOf(form),
    ...optionsOf(form, setup),
    choosing: rulesChoices(form),
    rulesUnfolded: undefined,
    startsUnfolded: undefined,
    dating: datingOf(form, say("Copy from paper"), today),
    unfinished: unfinishedGames(app),
    offer: offerToJoin(app),
    notes: [
      ...dateNote(app, date),
      ...(wonOnPaper ? [winLine(app, onPaper)] : startsLeftBehind(form, setup)),
    ],
    carry: undefined,
    action: speak(wonOnPaper ? say("Save") : say("Start the game")),
    submit: () => submit(form, setup, date, wonOnPaper),
  };
  return { name: "seating", title: speak(say("New game")), tab: "play", scope };
}

/** @type {(app: App, date?: string) => string[]} */
function dateNote(app, date) {
  if (!date || !isDate(date)) return [];
  return [app.speak(say("Played on: %(date)s", { date: longDate(app, date) }))];
}

/**
 * Once this phone has caught up, no other table's game changes what the form shows.
 * @param {App} app
 */
export function holdFirstPlan(app) {
  const state = app.stateOf("seating");
  if (!app.sync.hasTried || state.firstPlan) return;
  app.setState("seating", { ...state, firstPlan: firstPlan(app) });
}

/**
 * The players and rules of the game that this phone's players had last, or else the scorebook's.
 * @type {(app: App) => Plan}
 */
function firstPlan({ book, about }) {
  const games = book.gamesIn(book.latest).sort((one, other) => one.played - other.played);
  const own = book.game(book.storage.get("table"));
  const last = games.filter((game) => own && inBoth(game, own)).at(-1) ?? games.at(-1);
  const players = last?.players.filter(({ id }) => !book.player(id)?.hidden) ?? [];
  /** @type {Seat[]} */
  const seats = players.map((player) => ({ player }));
  const known = book.players.filter(({ hidden }) => !hidden).length;
  while (seats.length < 2 && known < 2) seats.push({ text: "" });
  return {
    seats,
    choices: choicesOf(about.rulebook, last && rematch(last).rules),
    chosen: {},
    lastGame: last && { players: last.players.length, sides: last.sides },
  };
}

/** @param {App} app */
function welcome(app) {
  const { book, speak } = app;
  const evening = book.latest;
  const recap = evening && recapOf(app, evening);
  if (!evening || !recap?.score) {
    const text = say("Tap in what each side captured. The points count themselves.");
    return { when: "", welcome: speak(text) };
  }
  if (!book.isOver(evening)) return { when: "", welcome: `${recap.headline}, ${recap.score}.` };
  return { when: longDate(app, evening.date), welcome: `${recap.inThePast}, ${recap.score}.` };
}

/** @param {App} app */
function unfinishedGames(app) {
  const { book } = app;
  const resumable = book.recent
    .filter((evening) => evening !== book.tonight)
    .flatMap((evening) => book.gamesIn(evening))
    .filter((game) => isOpen(game) && hasPlay(game))
    .map((game) => ({ ...gameLine(app, game), do: () => resume(app, game) }));
  return resumable.length > 0 && { resumable };
}

/**
 * Tonight's open game or, where there are several, a choice of them.
 * @param {App} app
 */
function offerToJoin(app) {
  const { book, speak } = app;
  const answers = openTonight(book).map((game) => ({
    label: scoreLine(app, briefly(game)),
    act: () => join(app, game),
  }));
  if (!answers.length) return undefined;
  if (answers.length === 1) return { text: answers[0].label, do: answers[0].act };
  const stillHolds = () => openTonight(book).length === answers.length;
  return {
    text: speak(say("%(num)s games are being played", { num: answers.length })),
    do: () => app.ask({ text: speak(say("Choose a game")), answers, stillHolds }),
  };
}

/**
 * Unless the date was typed just now, or came with "Play again" for this very score, only the
 * players know whether they are still copying that day's games.
 * @type {(form: SeatingForm, setup: Setup, date: string | undefined, isOver: boolean) => void}
 */
function submit(form, setup, date, isOver) {
  const { app } = form;
  const problem = form.problemWith(setup, date);
  if (problem) return form.refuse(problem);
  /** @param {string} [day] */
  function start(day) {
    showNewGame(app, startGame(app.book, withNewcomersIds(setup), day));
    form.discard();
    noteCopying(app, isOver ? day : undefined);
  }
  const { isDatedHere, isCopying } = app.stateOf("seating");
  const day = isOver && !isDatedHere ? (date ?? dayBeingCopied(app)) : date;
  const tonight = () => unlessAlreadyPlaying(form, setup, () => inSomeEvening(app, start));
  const thatDay = () => onceSureOf(app, day, () => start(day));
  if (!day) tonight();
  else if (isDatedHere || (isCopying && isOver && date)) thatDay();
  else askWhen(app, day, { tonight, thatDay });
}

/** @type {(form: SeatingForm, setup: Setup, start: () => void) => void} */
function unlessAlreadyPlaying(form, setup, start) {
  const { app } = form;
  const theirGame = () => openTonight(app.book).findLast((game) => samePeople(game, form));
  const game = theirGame();
  if (!game) return start();
  const hasTotals = setup.start.some(Boolean) && sameTeams(setup, game);
  const joinIt = () => {
    form.discard();
    if (hasTotals) goOnFrom(app, theirGame() ?? game, setup);
    else join(app, game);
  };
  const joining = hasTotals
    ? say("Join that game, at %(totals)s", { totals: startLine(setup) })
    : say("Join that game");
  const score = scoreLine(app, game);
  app.ask({
    text: app.speak(say("These players are in a game already: %(score)s.", { score })),
    answers: [
      { label: app.speak(joining), act: joinIt, main: true },
      { label: app.speak(say("Start another")), act: start },
    ],
    stillHolds: () => theirGame()?.id === game.id,
  });
}
