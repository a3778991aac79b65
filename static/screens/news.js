// What this phone does, and says, about the scorebook's answer.
import { draftOf, dropDraft, hasAnswers, overtakersOf } from "../book/draft.js";
import { sameNumbers } from "../scoring/comparison.js";
import { reseated } from "../scoring/copy.js";
import { isOpen, resultOf } from "../scoring/game.js";
import { equal } from "../scoring/lists.js";
import { say, sayN } from "../scoring/message.js";
import { idsOf, isAside, numberIn, standing } from "../scoring/round.js";
import { sameSetup } from "../scoring/setup.js";
import { goOnTo, laterGames } from "./following.js";
import { outcomeNews, whichGame, winLine } from "./parts/games.js";
import { dropIfSame } from "./round/overtaken.js";

/** @import { Arrival } from "../book/snapshot.js" */

/** @type {(app: App, arrival: Arrival) => void} */
export function hear(app, arrival) {
  followNewIds(app, arrival.became);
  tellOfOwnEdits(app, arrival);
  noteLastArrival(app, arrival);
  const { game } = app;
  const before = arrival.before.get(game?.id ?? "");
  if (game && before) tellOfChanges(app, before, game);
  dropAgreeingDrafts(app);
  if (game && before && app.route.screen === "game") goAlong(app, game, arrival);
}

/** @param {App} app */
function dropAgreeingDrafts(app) {
  for (const { game, draft } of app.book.drafts) dropIfSame(app, game, draft);
}

/**
 * This tab stays with its game or evening under the id that the scorebook has for it.
 * @type {(app: App, became: Fields) => void}
 */
function followNewIds(app, became) {
  const { route } = app;
  if (route.game && became[route.game]) app.replace({ ...route, game: became[route.game] });
  if (route.evening && became[route.evening]) {
    app.replace({ ...route, evening: became[route.evening] });
  }
}

/** @type {(app: App, arrival: Arrival) => void} */
function tellOfOwnEdits(app, { became, overruled, joined }) {
  if (joined.length) {
    app.syncNews = say("There was already an evening on that date. The two are now one.");
  }
  for (const id of overruled) {
    const what = whichGame(app, became[id] ?? id);
    app.syncNews = say("%(what)s: another phone's change stands in place of this one's.", { what });
  }
}

/**
 * So that Save can ask, if it is given the same numbers.
 * @type {(app: App, arrival: Arrival) => void}
 */
function noteLastArrival({ book }, arrival) {
  const before = arrival.before.get(book.ownId);
  const game = book.games.get(book.ownId);
  const last = before && game && changedRounds(before, game).added.at(-1);
  if (last) book.noteArrival(last);
}

/** @type {(app: App, before: Game, game: Game) => void} */
function tellOfChanges(app, before, game) {
  const reseatedBefore = reseated(before, game);
  const { added, corrected, removed } = changedRounds(reseatedBefore, game);
  /** @type {(rounds: Round[], within?: Game) => { numbers: number[] }} */
  const numbered = (rounds, within = game) => ({
    numbers: rounds.map(({ id }) => numberIn(within, id)),
  });
  const news = [];
  if (added.length) {
    const saved = sayN(
      "Another phone saved round %(numbers)s.",
      "Another phone saved rounds %(numbers)s.",
      added.length,
      numbered(added),
    );
    news.push(saved);
  }
  for (const number of numbered(corrected).numbers) {
    news.push(say("Another phone corrected round %(number)s.", { number }));
  }
  for (const number of numbered(removed, before).numbers) {
    news.push(say("Another phone removed round %(number)s.", { number }));
  }
  if (!equal(reseatedBefore.start, game.start)) news.push(say("The starting score has changed."));
  else if (!sameSetup(before, game)) news.push(say("Another phone changed this game."));
  if (!news.length) return;
  const sentences = news.map((message) => app.speak(message));
  if (!added.length) sentences.push(outcomeNews(app, reseatedBefore, game));
  app.notify(game.id, { text: sentences.join(" ") });
}

/** @type {(before: Game, after: Game) => Record<"added" | "corrected" | "removed", Round[]>} */
function changedRounds(before, after) {
  /** @type {(game: Game, round: Round) => Round | undefined} */
  const sameIn = (game, round) =>
    game.rounds.find((other) => idsOf(other).some((id) => idsOf(round).includes(id)));
  const added = [];
  const corrected = [];
  for (const { round, entry } of resultOf(after).rounds) {
    const was = standing(sameIn(before, round));
    if (!was) added.push(round);
    else if (!sameNumbers(after.rules, was.entry, entry)) corrected.push(round);
  }
  const removed = before.rounds.filter(standing).filter((round) => {
    const now = sameIn(after, round);
    return !now || !(standing(now) || isAside(now));
  });
  return { added, corrected, removed };
}

/**
 * The one case in which news moves a phone: its game is over, and these very players have just
 * begun their next, or have carried this one on.
 * @type {(app: App, game: Game, arrival: Arrival) => void}
 */
function goAlong(app, game, arrival) {
  const { book, shelf } = app;
  const later = laterGames(book, game);
  const next = later.at(-1);
  if (isOpen(game) || !next || later.some(({ id }) => arrival.before.has(id))) return;
  const isReadingAnOldGame = game.id !== book.ownId && game.evening !== next.evening;
  const draft = draftOf(shelf, game);
  const draftCanFollow = game.carried_on && !overtakersOf(game, draft).length;
  if (isReadingAnOldGame || (hasAnswers(draft) && !draftCanFollow)) return;

  if (!hasAnswers(draft)) dropDraft(shelf, draft);
  goOnTo(app, game, next);
  const moved = game.carried_on
    ? say("Another phone has carried this game on.")
    : say("The next game has begun.");
  const won = resultOf(game).winner === null ? "" : `${winLine(app, game)}. `;
  app.notify(next.id, { text: won + app.speak(moved) });
  dropAgreeingDrafts(app);
  goAlong(app, next, arrival);
}
