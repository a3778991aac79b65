// The one question that two phones can raise: their sheets side by side or, if those differ
// only in rounds with the same points, whether those were the same deals.

import { arrivalsSince, draftOf, keepDraft, lastRoundId } from "../../book/draft.js";
import { hasPencil } from "../../book/notes.js";
import { pairWithRemoved, settle } from "../../book/questions.js";
import { followNotes } from "../../book/scopas.js";
import { followSheet, takePencil } from "../../book/table.js";
import { resultOf } from "../../scoring/game.js";
import { lastEditBy } from "../../scoring/ids.js";
import { equal } from "../../scoring/lists.js";
import { Side, say, sayN } from "../../scoring/message.js";
import { partsOf, partWith, reseated } from "../../scoring/parts.js";
import { currentNumbers, numberIn, roundIn } from "../../scoring/round.js";
import {
  asTheSameDeals,
  fullerFirst,
  mayBeTheSameDeals,
  picksFrom,
} from "../../scoring/same_deals.js";
import { areFromFiles, asTwoGames, keeping } from "../../scoring/sheets.js";
import { canWeave, firstPicks, typedStart, withRoundsOfBoth, woven } from "../../scoring/weave.js";
import { longDate, timeOf } from "../shared/dates.js";
import { nameOf, outcomeLine, scoreLine } from "../shared/games.js";
import { briefly, headLines } from "../shared/heads.js";
import { rulesTitle } from "../shared/rules.js";

/** @param {number[]} points */
const figures = (points) => points.join("\xa0– ");

/** @param {Game} sheet */
export const playedIn = (sheet) => partsOf(sheet).flatMap((part) => resultOf(part).rounds);

/** @param {Game} sheet it is as an export has left it, and no player has changed it since */
const isImported = (sheet) => !!sheet.edits.at(-1)?.startsWith("imported");

/** @type {(app: App, game: Game) => Pair} each as it would stand alone */
export function pairAt({ book }, game) {
  const [one, other] = /** @type {Pair} */ (book.pairOf(game) ?? pairWithRemoved(book, game));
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
  const deals = !app.stateOf("sheets").sideBySide && mayBeTheSameDeals(pair) && dealsOf(app, pair);
  const canBeTwo = !one.removed && !other.removed && !(deals && one.id === other.id);
  const scope = {
    game: nameOf(app, one),
    deals,
    sideBySide: !deals,
    lead: speak(
      areFromFiles(pair) || pair.some(isImported)
        ? say("An import has brought this game in two ways. What was played?")
        : say("Two phones kept the score while they could not reach each other. What was played?"),
    ),
    sheets: [columnOf(app, one, other), columnOf(app, other, one)],
    both: canWeave(pair) && {
      score: figures(resultOf(woven(pair, firstPicks(pair))).totals),
      do: () => app.go({ screen: "both", game: game.id }),
    },
    two: canBeTwo && (() => answerWith(app, pair, asTwoGames(pair))),
  };
  return { name: "sheets", title: speak(say("Two sheets")), tab: "play", inner: true, scope };
}

/** @type {(app: App, pair: Pair) => Scope} */
function dealsOf(app, pair) {
  const [kept, other] = fullerFirst(pair);
  const own = playedIn(kept).filter(({ round }) => !currentNumbers(roundIn(other, round.id)));
  const text = sayN(
    "Both phones have a round %(numbers)s with these points.",
    "Both phones have rounds %(numbers)s with these points.",
    own.length,
    { numbers: own.map(({ round }) => numberIn(kept, round.id)) },
  );
  const allTicked = picksFrom(pair, pair);
  return {
    text: app.speak(text),
    lines: own.map(({ round, points }) => ({
      gains: points.map((gain, side) => ({
        gain,
        name: app.speak(Side(side), briefly(partWith(kept, round.id))),
      })),
    })),
    same: {
      score: scoreLine(app, briefly(kept)),
      do: () => answerTheSameDeals(app, pair),
    },
    twoDeals: {
      score: scoreLine(app, briefly(reseated(woven(pair, allTicked), kept))),
      do: () => answerWith(app, pair, withRoundsOfBoth(pair, allTicked)),
    },
    seeBoth: () => app.setState("sheets", { sideBySide: true }),
  };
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
    const counterpart = byPlace
      ? others[number - 1]
      : others.find((one) => one.round.id === round.id);
    return {
      label: (!byPlace && timeOf(app, round.at)) || speak(say("Round %(number)s", { number })),
      points: figures(points),
      own: !equal(counterpart?.points, points),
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
    keep: () => answerWith(app, [sheet, other], keeping(sheet, other)),
  };
}

/** @type {(app: App, sheet: Game, other: Game) => Message} */
function whoseIs(app, sheet, other) {
  const own = lastEditBy(app.book.phoneId, sheet) - lastEditBy(app.book.phoneId, other);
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
  const { rules, removed } = sheet;
  const start = typedStart(sheet);
  const date = book.evening(sheet.evening)?.date;
  return [
    removed ? speak(say("This game was removed")) : outcomeLine(app, sheet),
    !equal(rules, other.rules) &&
      `${rulesTitle(app, rules)}, ${speak(say("to %(target)s", { target: rules.target }))}`,
    !equal(start, typedStart(other)) &&
      start.some(Boolean) &&
      `${speak(say("Start"))} ${figures(start)}`,
    sheet.evening !== other.evening && !!date && longDate(app, date),
  ];
}

/** @type {(app: App, pair: Pair, versions: Game[]) => void} */
export function answerWith(app, pair, versions) {
  const { book } = app;
  const shown = /** @type {Game} */ (app.game);
  const table = book.game(app.storage.get("table"));
  // An answer is an edit, which brings the pencil. The scopas in play must come with it.
  if (!hasPencil(book, shown)) takePencil(book, shown);
  settle(book, pair, versions);
  if (table) followSheet(book, table);
  const { id } = followSheet(book, shown) ?? shown;
  app.showGame({ id });
  app.notify(id, { text: app.speak(say("Settled.")) });
}

/**
 * Whichever copy of the last deal is kept, a round in play that followed it is still the next.
 * @type {(app: App, pair: Pair) => void}
 */
function answerTheSameDeals(app, pair) {
  const { book, storage } = app;
  const shown = /** @type {Game} */ (app.game);
  const wasNext = !arrivalsSince(shown, draftOf(storage, shown)).length;
  answerWith(app, pair, asTheSameDeals(pair));
  if (!wasNext || !app.game) return;
  keepDraft(storage, { ...draftOf(storage, app.game), after: lastRoundId(app.game) });
  followNotes(book);
}
