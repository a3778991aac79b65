// "Change this game". Once rounds are played, other sides make a later part that carries it on.
import { editGame, respell } from "../../book/editing.js";
import { carryOn, changeGame, moveGame, undoCarrying } from "../../book/games.js";
import { takePencil } from "../../book/table.js";
import {
  countedBackFrom,
  countedRounds,
  dealerOf,
  isOpen,
  resultOf,
  retargeted,
} from "../../scoring/game.js";
import { range, sum } from "../../scoring/lists.js";
import { problemAt, say } from "../../scoring/message.js";
import { reseated, sourceOf, withPlayer, withSetup } from "../../scoring/parts.js";
import { choicesOf } from "../../scoring/presets.js";
import { sameSetup, setupOf, teamsOf } from "../../scoring/setup.js";
import { onceSureOf } from "../evening/date.js";
import { askIfTotalsIncludeScopas } from "../round/both_counts.js";
import { outcomeNews } from "../shared/games.js";
import { IN_TEAMS, SeatingForm, withNewcomersIds } from "./form.js";
import {
  datingOf,
  optionsOf,
  otherDate,
  rulesChoices,
  startLine,
  startsLeftBehind,
} from "./options.js";
import { playersOf } from "./players.js";
import { takeoverNotes, takeoversIn } from "./takeovers.js";

/**
 * What the form would do. `sources` has, for each side, the old one whose points it takes, or -1.
 * @typedef {object} Change
 * @property {SeatingForm} form
 * @property {Game} game
 * @property {Setup} setup its dealer is the one who deals next
 * @property {number[]} sources
 * @property {boolean} carries
 */

/** @type {(app: App, game: Game) => View} */
export function changeScreen(app, game) {
  const { book, speak } = app;
  const form = new SeatingForm(app, () => firstPlan(app, game), game);
  const change = changeOf(form, game);
  const { setup, carries } = change;
  const date = book.evening(game.evening)?.date ?? "";
  const hasBegun = form.hasRounds || game.earlier.length > 0;
  const canCarry =
    isOpen(game) && hasBegun && !form.plan.carry && takeoversIn(form, game).length > 0;
  const scope = {
    fresh: undefined,
    changing: toolsOf(form, game),
    ...playersOf(form),
    ...optionsOf(form, setup),
    choosing: !form.hasRounds && !game.earlier.length && rulesChoices(form),
    rulesUnfolded: "",
    startsUnfolded: carries ? "" : undefined,
    dating: datingOf(form, say("Starting score and date"), date),
    unfinished: undefined,
    offer: undefined,
    notes: [...startsLeftBehind(form, setup), ...notesOf(change)],
    carry: canCarry && (() => form.edit({ carry: true })),
    action: speak(carries ? say("Carry on") : say("Save")),
    submit: () => submit(change, otherDate(form, date)),
  };
  return { name: "seating", title: speak(say("Change this game")), tab: "more", scope };
}

/**
 * This phone goes on with the game from these totals. If they cannot be, the form stays and says why.
 * @type {(app: App, game: Game, paper: Setup) => void}
 */
export function goOnFrom(app, game, paper) {
  const starts = teamsOf(paper).map((team, side) => ({
    players: team.map(({ id }) => id),
    text: `${paper.start[side]}`,
    isTotal: true,
  }));
  takePencil(app.book, game);
  app.replace({ screen: "change", game: game.id });
  const form = new SeatingForm(app, () => ({ ...firstPlan(app, game), starts }), game);
  form.edit({ starts });
  submit(changeOf(form, game));
}

/** @type {(app: App, game: Game) => Plan} */
function firstPlan({ about }, game) {
  const { players, sides, rules } = game;
  /** @type {Plan} */
  const plan = {
    seats: players.map((player) => ({ player })),
    choices: { ...choicesOf(about.rulebook, rules), target: `${rules.target}` },
    chosen: {},
    from: setupOf(game),
  };
  if (sides < players.length) plan.sides = sides;
  else if (IN_TEAMS.includes(sides)) plan.sides = "alone";
  return plan;
}

/** @type {(form: SeatingForm, game: Game) => Scope} */
function toolsOf(form, game) {
  const { app } = form;
  const cancel = () => {
    form.discard();
    app.showGame(game);
  };
  const remove = () => {
    changeGame(app.book, game.id, { removed: true });
    cancel();
  };
  return { cancel, remove: !game.removed && remove };
}

/** @type {(form: SeatingForm, game: Game) => Change} */
function changeOf(form, game) {
  const otherSides = form.sides !== game.sides;
  const { carries } = form;
  const inTheirSeats = takeoversIn(form, game).reduce(withPlayer, game);
  const sources = range(form.sides).map((side) => sourceOf(inTheirSeats, form, side));
  const points = carries || otherSides ? resultOf(game).totals : game.start;
  const usualStart = sources.map((source) => points[source] ?? 0);
  const setup = form.setup(usualStart, game.players[dealerOf(game)].id);
  const { preset, fourth, extras = {} } = form.plan.chosen;
  const choseRules = preset || fourth || Object.keys(extras).length > 0;
  if (form.hasRounds || !choseRules) setup.rules = { ...game.rules, target: setup.rules.target };
  return { form, game, setup, sources, carries };
}

/**
 * The setup as the game stores it, and a problem if its target would undo play that has counted.
 * @type {(game: Game, setup: Setup) => { stored: Setup, problem?: Problem }}
 */
function storedSetup(game, setup) {
  const restarted = { ...reseated(game, setup), start: setup.start };
  const { usual_target, problem } = retargeted(restarted, setup.rules.target);
  const dealer = countedBackFrom(restarted, setup.dealer);
  return { stored: { ...setup, usual_target, dealer }, problem };
}

/** @param {Change} change */
function notesOf(change) {
  const { form, game, setup, carries } = change;
  if (form.problemWith(setup) || problemWithGame(change)) return [];
  const takeovers = form.plan.carry ? [] : takeoverNotes(form.app, game, takeoversIn(form, game));
  if (carries) {
    const note = say(
      "The table carries on from %(totals)s. The rounds so far stay with those who played them.",
      { totals: startLine(setup) },
    );
    return [...takeovers, form.app.speak(note)];
  }
  const outcome = outcomeNews(form.app, reseated(game, setup), withSetup(game, setup));
  return [...takeovers, outcome].filter(Boolean);
}

/**
 * The game with each newcomer in all the rounds of the player whom they replace.
 * @type {(form: SeatingForm, game: Game, players?: Player[]) => Game}
 */
const takenOver = (form, game, players) =>
  form.plan.carry ? game : takeoversIn(form, game, players).reduce(withPlayer, game);

/** @type {(change: Change, date?: string) => void} */
function submit(change, date) {
  const { form, game, carries } = change;
  const problem =
    problemWithTotals(change) ?? form.problemWith(change.setup, date) ?? problemWithGame(change);
  if (form.plan.from && !sameSetup(form.plan.from, game)) {
    form.edit({ from: setupOf(game) });
    const message = say(
      "This game has changed since the form was opened. Check it, and save again.",
    );
    return form.refuse(problemAt(message, ""));
  }
  if (problem) return form.refuse(problem);
  onceSureOf(form.app, date, () => {
    const setup = withNewcomersIds(change.setup);
    form.discard();
    if (carries) carry({ ...change, setup }, date);
    else alter({ ...change, setup }, date);
    respell(form.app.book, form.respelled);
    const changed = form.app.book.game(game.id);
    if (changed && makesUpForRounds(change, changed)) askIfTotalsIncludeScopas(form.app, changed);
  });
}

/**
 * The totals have risen on a phone that has just taken over, or that was given the score now.
 * @type {(change: Change, changed: Game) => boolean}
 */
function makesUpForRounds({ form, game }, changed) {
  const hasMissedSome = game.scorer !== changed.scorer || form.starts.some((one) => one.isTotal);
  return hasMissedSome && sum(resultOf(changed).totals) > sum(resultOf(game).totals);
}

/**
 * Missed points go before this phone's own rounds, which must all still count.
 * @type {(change: Change) => Problem | undefined}
 */
function problemWithTotals({ form, game, setup, carries }) {
  const sides = range(setup.sides).filter((side) => form.typedFor(side)?.isTotal);
  const low = sides.find((side) => Number(form.typedStart(side)) < 0);
  if (low !== undefined) {
    const message = say(
      "The rounds on this phone give %(points)s already. Correct one to go lower.",
      {
        points: form.gained(low),
      },
    );
    return problemAt(message, `total-${low}`);
  }
  if (!sides.length || carries || form.problemWith(setup)) return undefined;
  const counted = [game, withSetup(game, setup)].map((one) => countedRounds(one).length);
  const message = say(
    "With these totals the game ends before this phone's last round. Use End the game now.",
  );
  return counted[1] < counted[0] ? problemAt(message, `total-${sides[0]}`) : undefined;
}

/** @type {(change: Change) => Problem | undefined} */
function problemWithGame({ game, setup, carries }) {
  if (!carries) return storedSetup(game, setup).problem;
  if (isOpen(game)) return undefined;
  return problemAt(say("This game is over. Start a new one for other players."), "");
}

/**
 * A side whose start is typed no longer follows the earlier part.
 * @type {(change: Change, date?: string) => void}
 */
function carry({ form, game, setup, sources }, date) {
  const { app } = form;
  const carried = sources.map((source, side) =>
    form.typedStart(side) === undefined ? (game.side_ids[source] ?? "") : "",
  );
  const side_ids = sources.map((source) => game.side_ids[source]);
  editGame(app.book, game.id, (now) => takenOver(form, now, setup.players));
  if (date) moveGame(app.book, game, date);
  carryOn(
    app.book,
    game.id,
    setup,
    setup.sides === game.sides ? { carried, side_ids } : { carried },
  );
  app.showGame(game);
  app.notify(game.id, {
    text: app.speak(say("The game carries on.")),
    undo() {
      undoCarrying(app.book, game.id);
      changeGame(app.book, game.id, { players: game.players, earlier: game.earlier });
    },
  });
}

/** @type {(change: Change, date?: string) => void} */
function alter({ form, game, setup }, date) {
  const { app } = form;
  const { book } = app;
  const { stored } = storedSetup(game, setup);
  editGame(book, game.id, (now) => withSetup(takenOver(form, now, setup.players), stored));
  if (date) moveGame(book, game, date);
  app.showGame(game);
  if (sameSetup(game, stored) && !date) return;
  const outcome = outcomeNews(app, reseated(game, stored), withSetup(game, stored));
  const { carried, earlier, evening } = game;
  app.notify(game.id, {
    text: `${app.speak(say("The game is changed."))} ${outcome}`,
    undo: () =>
      editGame(book, game.id, (now) => ({ ...withSetup(now, game), carried, earlier, evening })),
  });
}
