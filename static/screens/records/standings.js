// The standings: players, regular pairs, the main rivalry and the bests.
import { say, sayN } from "../../scoring/message.js";
import { ORDERS, ranked } from "../../scoring/records.js";
import { offerToShare } from "../evening/share.js";
import { shortDate } from "../shared/dates.js";
import { ofGames } from "../shared/recap.js";
import { iconOf } from "../shared/rounds.js";
import { COLON, teamName, teamsLine } from "../voice.js";
import { isCountIncomplete } from "./count.js";
import { periodName } from "./period.js";
import { average, formOf, percent, recordsView, rivalryOf } from "./shared.js";

/** @import { Records, Standing } from "../../scoring/records.js" */
/** @typedef {keyof typeof ORDERS} Order */

const SEVERAL = 3; // games, which make a pair regular or a rivalry worth the name

/** @type {(app: App) => View} */
export function standingsScreen(app) {
  const { speak } = app;
  const title = speak(say("Records"));
  const records = app.counted?.records;
  if (!records) return recordsView(app, title, {});
  const players = [...records.players.values()];
  // Until an evening is over, games are all there is to count.
  const usual = players.some(({ evenings }) => evenings.won) ? "evenings" : "games";
  const order = app.storage.get("by-share") ? "share" : usual;
  const ranks = ranksOf(app, players, order);
  const pairs = [...records.sides.values()].filter(
    ({ team, games }) => team.length > 1 && games.length >= SEVERAL,
  );
  const idle = app.book.players.filter(({ id }) => !records.players.get(id)?.games.length);
  const rivalries = mainRivalries(app, players);
  const bests = bestsOf(app, records);
  const standings = {
    ranking: ranks.length > 0 && {
      orders: /** @type {Order[]} */ ([usual, "share"]).map((one) => ({
        text: speak(orderName(one)),
        on: one === order,
        do: () => app.storage.put("by-share", one === "share"),
      })),
      ranks,
      explanation: speak(explanationOf(order)),
      pairs: pairs.length > 0 && {
        ranks: ranksOf(app, pairs, order === "share" ? order : "games"),
      },
      rivalry: rivalries.length > 0 && { rivalries },
      bests,
      hasBests: bests.length > 0,
      shareThem: () => share(app, ranks, order),
    },
    idle: idle.length > 0 && {
      names: idle.map(({ id, name }) => ({
        name,
        do: () => app.go({ screen: "player", who: id }),
      })),
    },
  };
  const none =
    app.period.from || app.period.to
      ? say("No game was finished in this period.")
      : say("After the first finished game, wins, streaks and rivalries will appear here.");
  return recordsView(app, title, { standings, nothing: !ranks.length && speak(none) });
}

/** @param {Order} order */
const orderName = (order) =>
  ({ evenings: say("Evenings won"), games: say("Games won"), share: say("Share of games won") })[
    order
  ];

/** @param {Order} order */
const explanationOf = (order) =>
  ({
    evenings: say("In order of evenings won or tied, then of games won."),
    games: say("In order of games won. An evening counts once it is over."),
    share: say("In order of the share of games won."),
  })[order];

/**
 * The figure that sorts comes first, and the bar shows it.
 * @param {App} app
 * @param {Standing[]} standings
 * @param {Order} order
 */
function ranksOf(app, standings, order) {
  const all = ranked(standings, order);
  return all.map(({ standing, rank }) => {
    const { won, games, rate, evenings, key, team } = standing;
    const record = app.speak(ofGames(won, games.length));
    const { shared } = evenings;
    const [figure, ...details] = {
      evenings: [
        app.speak(sayN("%(num)s evening won", "%(num)s evenings won", evenings.won)),
        ...(shared ? [app.speak(say("%(num)s of them tied", { num: shared }))] : []),
        record,
      ],
      games: [
        app.speak(sayN("%(num)s game won", "%(num)s games won", won)),
        app.speak(
          sayN("%(share)s of %(num)s played", "%(share)s of %(num)s played", games.length, {
            share: percent(app, rate),
          }),
        ),
      ],
      share: [app.speak(say("%(share)s won", { share: percent(app, rate) })), record],
    }[order];
    const whole = order === "share" ? 1 : ORDERS[order](all[0].standing)[0];
    return {
      rank,
      first: rank === 1,
      name: teamName(team),
      figure,
      details,
      share: ORDERS[order](standing)[0] / (whole || 1),
      ...formOf(app, standing),
      do: () => app.go({ screen: "player", who: key }),
    };
  });
}

/**
 * Those who have met most often, each pair with its leader first.
 * @type {(app: App, players: Standing[]) => Scope[]}
 */
function mainRivalries(app, players) {
  const pairs = players.flatMap((one) =>
    [...one.rivals].flatMap(([other, { won, games }]) => {
      const lead = 2 * won - games.length || players.indexOf(other) - players.indexOf(one);
      return lead > 0 ? { one, other, met: games.length } : [];
    }),
  );
  const most = Math.max(SEVERAL, ...pairs.map(({ met }) => met));
  return pairs
    .filter(({ met }) => met === most)
    .map(({ one, other }) => rivalryOf(app, one, other));
}

/** @type {(app: App, records: Records) => Scope[]} */
function bestsOf(app, { bests, players }) {
  const { round, comeback, scopas, streak } = bests;
  const headings = {
    round: sayN("Best round: %(num)s point", "Best round: %(num)s points", round.amount),
    comeback: say("Comeback: from %(n)s points behind", { n: comeback.amount }),
    scopas: say("Most scopas in a game: %(n)s", { n: scopas.amount }),
    streak: say("Most wins in a row: %(n)s games", { n: streak.amount }),
  };
  const lines = Object.entries(headings).flatMap(([kind, heading]) => {
    const holders = [...bests[kind].holders.values()].sort((a, b) => b.game.played - a.game.played);
    if (!holders.length) return [];
    const { game } = holders[0];
    const date = holders.length === 1 && app.book.evening(game.evening)?.date;
    return {
      icon: iconOf(app, kind === "streak" ? "cup" : kind),
      heading: app.speak(heading),
      detail:
        teamsLine(holders.map(({ team }) => team)) + (date ? `, ${shortDate(app, date)}` : ""),
      do: () => app.go({ screen: "sheet", game: game.id }),
    };
  });
  // Over all of a player's games, whoever their partners were, as on their own page.
  const regulars = [...players.values()].filter(
    ({ games, rounds }) => Math.min(games.length, rounds) >= SEVERAL,
  );
  const top = Math.max(0, ...regulars.map((player) => player.scopasARound));
  const sweepers = regulars.filter((player) => player.scopasARound === top);
  if (!top) return lines;
  return lines.concat({
    icon: iconOf(app, "scopas"),
    heading: app.speak(say("Best average: %(n)s scopas a round", { n: average(app, top) })),
    detail: teamsLine(sweepers.map(({ team }) => team)),
    do: () => app.go({ screen: "player", who: sweepers[0].key }),
  });
}

/** @type {(app: App, ranks: ReturnType<typeof ranksOf>, order: Order) => void} */
function share(app, ranks, order) {
  const { speak } = app;
  const leaders = ranks.filter(({ first }) => first).map(({ name }) => name);
  const lines = ranks.map(
    ({ rank, name, figure, details }) =>
      `${rank}. ${name}${COLON} ${[figure, ...details].join(", ")}`,
  );
  const period = isCountIncomplete(app)
    ? speak(say("%(period)s, incomplete", { period: periodName(app) }))
    : periodName(app);
  offerToShare(app, say("Share the standings"), {
    paragraphs: [[`Scopa · ${period}`, speak(explanationOf(order))], lines],
    picture: {
      date: period,
      names: speak(leaders),
      verb: speak(sayN("leads the standings", "lead the standings", leaders.length)),
      score: speak(orderName(order)),
      ranks: ranks.map(({ rank, name, figure, details }) => ({
        rank,
        name,
        record: figure,
        detail: details.join(", "),
      })),
      games: [],
    },
  });
}
