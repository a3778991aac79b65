// The score sheet: a line for each round, as on paper.
import { draftOf, isKept } from "../../book/draft.js";
import { canUndoCarrying, undoCarrying } from "../../book/games.js";
import { hasPencil } from "../../book/notes.js";
import { pairWithRemoved } from "../../book/questions.js";
import { sitAt } from "../../book/table.js";
import { scopasIn } from "../../scoring/entry.js";
import { dealerAt, isOpen, resultOf } from "../../scoring/game.js";
import { range } from "../../scoring/lists.js";
import { Side, say, Word } from "../../scoring/message.js";
import { partsOf, partWith } from "../../scoring/parts.js";
import { everyRound, lastNumbers, numberIn } from "../../scoring/round.js";
import { longDate } from "../shared/dates.js";
import { titleOf, totalsOf } from "../shared/games.js";
import { headsOf } from "../shared/heads.js";
import { iconOf, reasonsOf } from "../shared/rounds.js";
import { rulesDetail, rulesTitle } from "../shared/rules.js";
import { isolated } from "../voice.js";
import { chartOf } from "./chart.js";
import { revise } from "./revise.js";

const MOST_BROOMS = 3;

/** @type {(app: App, game: Game) => View} */
export function sheetScreen(app, game) {
  const { book, speak } = app;
  const mayWrite = hasPencil(book, game);
  const evening = book.evening(game.evening);
  const date = evening ? longDate(app, evening.date) : "";
  const rules = rulesTitle(app, game.rules);
  const play = mayWrite
    ? say("Score round %(number)s", { number: numberIn(game) })
    : say("Go to the game");
  const scope = {
    subtitle: evening === book.tonight ? rules : date,
    parts: partsOf(game).map((part) => sheetOf(app, part)),
    removed: mayWrite ? removedRounds(app, game) : [],
    removedSheet: removedSheetOf(app, game),
    chart: chartOf(app, game),
    undoCarrying: mayWrite && canUndoCarrying(game) && (() => undoCarrying(book, game.id)),
    date,
    toEvening: () => app.go({ screen: "evening", evening: game.evening }),
    rules: `${rules} · ${rulesDetail(app, game.rules)}`,
    help: () => app.go({ screen: "help", game: game.id }),
    onward: speak(isOpen(game) ? play : say("See the result")),
    play() {
      if (isOpen(game)) sitAt(book, game.id);
      app.showGame(game);
    },
  };
  return { name: "sheet", title: titleOf(app, game), tab: "play", inner: true, scope };
}

/**
 * The way to the rounds of a game that was removed while it was in question with another.
 * @type {(app: App, game: Game) => (() => void) | undefined} `game` is either
 */
export function removedSheetOf(app, game) {
  const [kept] = pairWithRemoved(app.book, game) ?? [];
  return kept && !app.book.pairOf(kept)
    ? () => app.go({ screen: "both", game: kept.id })
    : undefined;
}

/** @type {(app: App, game: Game) => Scope} */
export function sheetOf(app, game) {
  const { rounds } = resultOf(game);
  return {
    sized: `sides-${game.sides}`,
    sides: game.sides,
    totals: totalsOf(app, game),
    start: game.start.some(Boolean) && startLine(app, game),
    lines: rounds.map((played, place) => roundLine(app, game, played, place)),
    empty: !rounds.length && !game.carried_on && !game.earlier.length,
  };
}

/** @type {(app: App, game: Game) => Scope} */
const startLine = ({ speak }, game) => ({
  note: speak(game.earlier.length ? say("carried on") : say("from paper")),
  cells: game.start.map((total, side) => ({ total, who: speak(Side(side), game) })),
});

/** @type {(app: App, game: Game, played: Played, place: number) => Scope} */
function roundLine(app, game, { round, entry, awards, points, totals, counted }, place) {
  const dealer = isolated(headsOf(app, game)[dealerAt(game, place)].name);
  const usualNote = counted ? say("%(name)s dealt", { name: dealer }) : say("not counted");
  const isBeingCorrected = isKept(app.storage, { game: game.id, correcting: round.id });
  const cells = totals.map((total, side) => {
    const own = awards.filter((award) => award.side === side);
    const words = own.map((award) => Word(award.point));
    return {
      total,
      gain: points[side] ? `+${points[side]} →` : "",
      icons: iconsFor(app, own, scopasIn(entry, side)),
      who: app.speak(Side(side), game),
      took: app.speak(words, game),
    };
  });
  return {
    heading: app.speak(say("Round %(number)s", { number: numberIn(game, round.id) })),
    note: app.speak(isBeingCorrected ? say("change not saved") : usualNote),
    idle: !counted,
    cells,
    do: () => app.go({ screen: "round", game: game.id, round: round.id }),
  };
}

/** @type {(app: App, awards: Award[], scopas: number) => string[]} */
function iconsFor(app, awards, scopas) {
  const names = awards
    .map(({ point }) => point)
    .filter((name) => !["points", "scopas"].includes(name));
  const brooms = range(Math.min(scopas, MOST_BROOMS)).map(() => "scopas");
  return [...names, ...brooms].map((name) => iconOf(app, name));
}

/**
 * A round that Undo has reopened is in the form, and so is not among them.
 * @type {(app: App, game: Game) => Scope[]}
 */
function removedRounds(app, game) {
  const { reopens = "" } = draftOf(app.storage, game);
  return everyRound(game).flatMap((round) => {
    const entered = lastNumbers(round);
    if (!entered || round.revisions.at(-1) !== "removed" || round.id === reopens) return [];
    const number = numberIn(game, round.id);
    return {
      heading: app.speak(say("Removed: it was round %(number)s", { number })),
      reasons: reasonsOf(app, partWith(game, round.id), entered.entry),
      do: () => revise(app, game, round.id, entered, "undone"),
    };
  });
}
