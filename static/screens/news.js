// What this phone does, and says, about the scorebook's reply.
import { followSheet, laterGames, sitAt, tableOf } from "../book/table.js";
import { hasPlay, isOpen, resultOf } from "../scoring/game.js";
import { equal } from "../scoring/lists.js";
import { say, sayN } from "../scoring/message.js";
import { partsOf, reseated, withParts } from "../scoring/parts.js";
import { currentNumbers, everyRound, numberIn, roundIn } from "../scoring/round.js";
import { sameSetup } from "../scoring/setup.js";
import { isAnswer } from "../scoring/sheets.js";
import { homeGame } from "./following.js";
import { outcomeNews, winLine } from "./shared/games.js";

const SETTLED = say("Another phone has settled the two sheets.");

/** @type {(app: App, take: () => void) => void} */
export function hear(app, take) {
  const { book, route, game: before } = app;
  const wasAtItsTable = !!before && before.id === tableOf(book)?.id;
  const table = book.game(app.storage.get("table"));
  take();
  if (table) followSheet(book, table);
  const { game } = app;
  // The link has led to the seating, before this phone knew that a game is being played.
  const isUntouched = !app.sync.hasTried && !app.question && !app.storage.get("plan/new");
  if (route.opened && isUntouched && homeGame(book)) app.replace({ screen: "home" });
  if (!game || !before) return;
  tellOfChanges(app, before, game);
  const heir = followSheet(book, before);
  if (heir) goInstead(app, before, heir);
  else if (wasAtItsTable && route.screen === "game") goAlong(app, game);
}

/** @type {(app: App, old: Game, game: Game) => void} */
function tellOfChanges(app, old, game) {
  if (equal(old.edits, game.edits)) return;
  // Its rounds may then be the other sheet's, with nothing saved or removed.
  if (game.edits.some((edit) => isAnswer(edit) && !old.edits.includes(edit))) {
    return app.notify(game.id, { text: app.speak(SETTLED) });
  }
  const parts = partsOf(old).map((part, place) => reseated(part, partsOf(game)[place] ?? part));
  const before = withParts(old, parts);
  const now = everyRound(game).filter(currentNumbers);
  /** @type {(sheet: Game, round: Round) => Entry | undefined} */
  const entryIn = (sheet, { id }) => currentNumbers(roundIn(sheet, id))?.entry;
  const added = now.filter((round) => !entryIn(before, round));
  const numbers = added.map(({ id }) => numberIn(game, id));
  const saved = sayN(
    "Another phone saved round %(numbers)s.",
    "Another phone saved rounds %(numbers)s.",
    added.length,
    { numbers },
  );
  const news = added.length ? [saved] : [];
  for (const round of everyRound(before).filter(currentNumbers)) {
    const number = numberIn(before, round.id);
    const entry = entryIn(game, round);
    if (!entry) news.push(say("Another phone removed round %(number)s.", { number }));
    else if (!equal(entry, entryIn(before, round))) {
      news.push(say("Another phone corrected round %(number)s.", { number }));
    }
  }
  const isChanged = !sameSetup({ ...old, start: [], dealer: 0 }, { ...game, start: [], dealer: 0 });
  if (isChanged || (!news.length && !equal(before.start, game.start))) {
    news.push(say("Another phone changed this game."));
  }
  if (!news.length) return;
  const sentences = news.map((message) => app.speak(message));
  if (!added.length && old.part === game.part) sentences.push(outcomeNews(app, before, game));
  app.notify(game.id, { text: sentences.join(" ") });
}

/** @type {(app: App, sheet: Game, heir: Game) => void} */
function goInstead(app, sheet, heir) {
  const why = hasPlay(sheet) ? SETTLED : say("Another phone had begun this game too.");
  app.showGame(heir);
  app.notify(heir.id, { text: app.speak(why) });
}

/**
 * This phone's game is over, and these very players have just begun their next.
 * @type {(app: App, game: Game) => void}
 */
function goAlong(app, game) {
  const next = laterGames(app.book, game).at(-1);
  if (isOpen(game) || !next) return;
  sitAt(app.book, next.id);
  app.showGame(next);
  const won = resultOf(game).winner === null ? "" : `${winLine(app, game)}. `;
  app.notify(next.id, { text: won + app.speak(say("The next game has begun.")) });
}
