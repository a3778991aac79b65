// The latest evenings, with a tally of who leads: a holiday with the computer away.
import { isDate } from "../../scoring/calendar.js";
import { gamesWon, isShared, leadersOf } from "../../scoring/evening.js";
import { hasPlay } from "../../scoring/game.js";
import { say, sayN } from "../../scoring/message.js";
import { longDate } from "../parts/dates.js";
import { recapOf } from "../parts/recap.js";

const MOST = 30;

/** @type {(app: App) => View} */
export function eveningsScreen(app) {
  const { book } = app;
  const evenings = book.evenings.slice(0, MOST).filter((one) => book.gamesIn(one).some(hasPlay));
  const from = app.state.evenings.from ?? usualFirstDate(app, evenings);
  const counted = evenings.filter(({ date }) => !isDate(from) || date >= from);
  const scope = {
    held: evenings.length > 0 && {
      ranks: tallyOf(app, counted),
      from,
      typed: (/** @type {string} */ date) => app.setState("evenings", { from: date }),
      evenings: evenings.map((evening) => ({
        ...recapOf(app, evening),
        date: longDate(app, evening.date),
        do: () => app.go({ screen: "evening", evening: evening.id }),
      })),
    },
    empty: !evenings.length,
  };
  const title = app.speak(say("Evenings"));
  return { name: "evenings", title, tab: "evening", inner: true, scope };
}

/**
 * The first evening that the computer has not had, or else the first of all.
 * @type {(app: App, evenings: Evening[]) => string} the latest first
 */
function usualFirstDate({ book }, evenings) {
  const unsent = evenings.filter((one) => book.gamesIn(one).some(({ id }) => book.isUnsent(id)));
  return (unsent.length > 1 ? unsent : evenings).at(-1)?.date ?? "";
}

/**
 * Ranked as the standings are: by evenings won or shared, and then by games.
 * @type {(app: App, evenings: Evening[]) => Scope[]}
 */
function tallyOf({ book, speak }, evenings) {
  const over = evenings.filter((one) => book.isOver(one)).map((one) => book.gamesIn(one));
  const players = gamesWon(evenings.flatMap((one) => book.gamesIn(one))).map((tally) => {
    const led = over.filter((games) =>
      leadersOf(gamesWon(games)).some(({ id }) => id === tally.id),
    );
    return { ...tally, led: led.length, shared: led.filter(isShared).length };
  });
  players.sort((one, other) => other.led - one.led || other.won - one.won);
  return players.map(({ name, led, shared, won, played }) => {
    const rank = players.findIndex((other) => other.led === led && other.won === won) + 1;
    const games = sayN("%(won)s of %(num)s game", "%(won)s of %(num)s games", played, { won });
    return {
      rank,
      first: rank === 1,
      name,
      won: speak(sayN("%(num)s evening", "%(num)s evenings", led - shared)),
      shared: shared > 0 && speak(sayN("and %(num)s shared", "and %(num)s shared", shared)),
      games: speak(games),
    };
  });
}
