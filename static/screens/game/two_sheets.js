// The one question that two phones can raise: their sheets side by side, and the rounds of both.
import { followSheet } from "../../book/table.js";
import { isOpen, resultOf, score, winnersOf } from "../../scoring/game.js";
import { equal } from "../../scoring/lists.js";
import { say } from "../../scoring/message.js";
import { partsOf, partWith } from "../../scoring/parts.js";
import { numberIn } from "../../scoring/round.js";
import {
  areFromFiles,
  asTwoGames,
  canWeave,
  choicesIn,
  keeping,
  withRoundsOfBoth,
  woven,
} from "../../scoring/sheets.js";
import { longDate, timeOf } from "../parts/dates.js";
import { stateOf, titleOf, totalsOf, winLine } from "../parts/games.js";
import { briefly, headLines } from "../parts/heads.js";
import { numbersLine } from "../parts/rounds.js";
import { rulesTitle } from "../parts/rules.js";
import { capital } from "../voice.js";

/** @param {number[]} points */
const figures = (points) => points.join("\xa0– ");

/** @param {Game} sheet */
const playedIn = (sheet) => partsOf(sheet).flatMap((part) => resultOf(part).rounds);

/** @param {Game} sheet it is as an export has left it, and no player has changed it since */
const isImported = (sheet) => !!sheet.edits.at(-1)?.startsWith("imported");

/** @type {(app: App, game: Game) => Pair} each as it would stand alone */
function pairAt({ book }, game) {
  const [one, other] = /** @type {Pair} */ (book.pairOf(game));
  return [
    { ...one, disputed: false },
    { ...other, disputed: false },
  ];
}

/** @type {(app: App, game: Game) => View} */
export function twoSheetsScreen(app, game) {
  const { speak } = app;
  const pair = pairAt(app, game);
  const [one, other] = pair;
  const scope = {
    game: titleOf(app, one.removed ? other : one),
    lead: speak(
      areFromFiles(pair) || pair.some(isImported)
        ? say("An import has brought this game in two ways. What was played?")
        : say("Two phones kept the score while they could not reach each other. What was played?"),
    ),
    sheets: [columnOf(app, one, other), columnOf(app, other, one)],
    both: canWeave(pair) && {
      score: figures(resultOf(woven(pair, {})).totals),
      do: () => app.go({ screen: "both", game: game.id }),
    },
    two: !one.removed && !other.removed && (() => answer(app, asTwoGames(pair))),
  };
  return { name: "sheets", title: speak(say("Two sheets")), tab: "play", inner: true, scope };
}

/** @type {(app: App, sheet: Game, other: Game) => Scope} */
function columnOf(app, sheet, other) {
  const { speak } = app;
  const [rounds, others] = [sheet, other].map(playedIn);
  const byPlace = areFromFiles([sheet, other]); // and not by id or time, which an export lacks
  const differsAt = rounds.findIndex(({ round, entry }, place) => {
    const isTheSame = byPlace || sheet.id !== other.id || round.id === others[place]?.round.id;
    return !isTheSame || !equal(entry, others[place]?.entry);
  });
  const shared = differsAt < 0 ? rounds.length : differsAt;
  const sharedRounds =
    shared > 1
      ? say("Rounds 1–%(number)s", { number: shared })
      : say("Round %(number)s", { number: 1 });
  const lines = rounds.slice(shared).map(({ round, points }, place) => {
    const number = shared + place + 1;
    const twin = byPlace ? others[number - 1] : others.find((one) => one.round.id === round.id);
    return {
      label: (!byPlace && timeOf(app, round.at)) || speak(say("Round %(number)s", { number })),
      points: figures(points),
      own: !equal(twin?.points, points),
    };
  });
  if (shared) {
    lines.unshift({
      label: speak(sharedRounds),
      points: figures(rounds[shared - 1].totals),
      own: false,
    });
  }
  return {
    heading: speak(whoseIs(app, sheet, other)),
    names: headLines(app, sheet).join(" – "),
    lines,
    total: figures(resultOf(sheet).totals),
    notes: notesOn(app, sheet, other).filter(Boolean),
    keep: () => answer(app, keeping(sheet, other)),
  };
}

/** @type {(app: App, sheet: Game, other: Game) => Message} */
function whoseIs(app, sheet, other) {
  const own = app.book.lastOwnEdit(sheet) - app.book.lastOwnEdit(other);
  if (own) return own > 0 ? say("This phone's") : say("The other phone's");
  if (isImported(sheet) !== isImported(other)) {
    return isImported(sheet) ? say("From an export") : say("From a phone");
  }
  return say("Played until %(time)s", { time: timeOf(app, sheet.played) });
}

/**
 * How it stands, and what else the other has differently.
 * @type {(app: App, sheet: Game, other: Game) => (string | false)[]}
 */
function notesOn(app, sheet, other) {
  const { speak, book } = app;
  const { rules, start, removed } = sheet;
  const date = book.evening(sheet.evening)?.date;
  return [
    removed ? speak(say("This game was removed")) : outcomeOf(app, sheet),
    !equal(rules, other.rules) &&
      `${rulesTitle(app, rules)}, ${speak(say("to %(target)s", { target: rules.target }))}`,
    !equal(start, other.start) && start.some(Boolean) && `${speak(say("Start"))} ${figures(start)}`,
    sheet.evening !== other.evening && !!date && longDate(app, date),
  ];
}

/** @type {(app: App, game: Game) => string} */
function outcomeOf(app, game) {
  if (winnersOf(game).length) return winLine(app, briefly(game));
  return isOpen(game) ? "" : capital(app.speak(stateOf(game)));
}

/** @type {(app: App, game: Game) => View} */
export function bothScreen(app, game) {
  const pair = pairAt(app, game);
  const { picks = {} } = app.state.both;
  const preview = woven(pair, picks);
  const scope = {
    class: `page both sides-${preview.sides}`,
    sides: preview.sides,
    totals: totalsOf(app, preview),
    outcome: outcomeOf(app, preview),
    lines: choicesIn(pair, picks).flatMap((choice) =>
      choice.options.map((_, place) => tickOf(app, preview, choice, place)),
    ),
    save: () => answer(app, withRoundsOfBoth(pair, picks)),
  };
  const title = app.speak(say("The rounds of both"));
  return { name: "both", title, tab: "play", inner: true, scope };
}

/**
 * A round in question, numbered as it would be with these ticks.
 * @type {(app: App, preview: Game, choice: Choice, place: number) => Scope}
 */
function tickOf(app, preview, { id, at, options, chosen }, place) {
  const on = place === chosen;
  const part = partWith(preview, id);
  const isIdle = on && !playedIn(preview).some(({ round, counted }) => round.id === id && counted);
  const { entry } = options[place];
  const number = numberIn(preview, id);
  return {
    on,
    heading: app.speak(on ? say("Round %(number)s", { number }) : say("Left out")),
    note: isIdle ? app.speak(say("not counted")) : timeOf(app, at),
    gains: score(part, entry).points.map((points) => `+${points}`),
    numbers: numbersLine(app, part, entry),
    do: () => app.setState("both", { picks: { ...app.state.both.picks, [id]: on ? -1 : place } }),
  };
}

/** @type {(app: App, versions: Game[]) => void} */
function answer(app, versions) {
  const { book } = app;
  const shown = /** @type {Game} */ (app.game);
  const table = book.game(app.shelf.get("table"));
  book.addVersions(versions);
  if (table) followSheet(book, table);
  const { id } = followSheet(book, shown) ?? shown;
  app.showGame({ id });
  app.notify(id, { text: app.speak(say("Settled.")) });
}
