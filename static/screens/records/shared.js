// What the screens of the records share: their head with its period, figures, and lists of games.
import { say, sayN } from "../../scoring/message.js";
import { shortDate } from "../shared/dates.js";
import { gameLine } from "../shared/games.js";
import { teamName } from "../voice.js";
import { periodChoices, periodName } from "./period.js";

/** @import { Standing } from "../../scoring/records.js" */

const PAGE = 20;
const COINS = 5;

/**
 * @param {App} app
 * @param {string} title
 * @param {Scope} content under the name of its section of the template
 * @returns {View}
 */
export function recordsView(app, title, content) {
  const { route, counting, speak } = app;
  const inner = !["standings", "evenings"].includes(route.screen);
  const sections = { standings: say("Standings"), evenings: say("Evenings") };
  const scope = {
    sections: Object.entries(inner ? {} : sections).map(([screen, text]) => ({
      text: speak(text),
      current: screen === route.screen ? "page" : undefined,
      do: () => app.replace({ screen }),
    })),
    period: periodName(app),
    ...periodChoices(app),
    progress: !app.counted && {
      share: counting ? 1 - counting.left.length / (counting.whole || 1) : 0,
    },
    ...Object.fromEntries(
      ["standings", "record", "list", "nothing"].map((name) => [name, content[name]]),
    ),
  };
  return { name: "records", title, tab: "records", inner, scope };
}

/** @type {(app: App, share: number) => string} */
export const percent = ({ about }, share) =>
  share.toLocaleString(about.locale, { style: "percent" });

/** @type {(app: App, number: number) => string} */
export const average = ({ about }, number) =>
  number.toLocaleString(about.locale, { minimumFractionDigits: 2, maximumFractionDigits: 2 });

/**
 * A coin for each of the last games.
 * @type {(app: App, standing: Standing) => Scope}
 */
export function formOf(app, standing) {
  const coins = standing.games.slice(-COINS).map((game) => ({ won: standing.hasWon(game) }));
  const won = coins.filter((coin) => coin.won).length;
  const label = sayN(
    "Won %(won)s of the last %(num)s game",
    "Won %(won)s of the last %(num)s games",
    coins.length,
    { won },
  );
  return { coins, form: app.speak(label) };
}

/** @type {(app: App, one: Standing, other: Standing) => Scope} */
export function rivalryOf(app, one, other) {
  const { won, games } = one.rivals.get(other) ?? { won: 0, games: [] };
  return {
    ours: `${teamName(one.team)}\xa0${won}`,
    theirs: `${games.length - won}\xa0${teamName(other.team)}`,
    share: won / (games.length || 1),
    do: () => app.go({ screen: "games", who: one.key, rival: other.key }),
  };
}

/** @type {(app: App, game: Game) => Scope} */
export const datedLine = (app, game) => ({
  ...gameLine(app, game),
  heading: shortDate(app, app.book.evening(game.evening)?.date ?? ""),
  do: () => app.go({ screen: game.removed ? "game" : "sheet", game: game.id }),
});

/**
 * The first of a long list, and a way to show more.
 * @template T
 * @param {App} app
 * @param {T[]} items
 */
export function paged(app, items) {
  const { shown = PAGE } = app.stateOf("records");
  const showMore = () => app.setState("records", { ...app.stateOf("records"), shown: 2 * shown });
  return { page: items.slice(0, shown), more: items.length > shown && showMore };
}
