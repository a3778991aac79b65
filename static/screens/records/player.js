// A player's or a pair's record, and the games behind it or behind a rivalry.
import { say, sayN, Word } from "../../scoring/message.js";
import { ofGames } from "../shared/recap.js";
import { iconOf } from "../shared/rounds.js";
import { capital, teamName } from "../voice.js";
import { average, datedLine, formOf, paged, percent, recordsView, rivalryOf } from "./shared.js";

/** @import { Standing } from "../../scoring/records.js" */

const LATEST = 5; // games
const NOT_ONE_SIDES = ["scopas", "extra", "sweep"]; // points that have no share of the rounds

/** @type {(app: App, key?: string) => Standing | undefined} */
function standingOf({ counted, book }, key = "") {
  return (
    counted?.records.sides.get(key) ?? counted?.records.players.get(book.player(key)?.id ?? key)
  );
}

/** @type {(app: App) => View} */
export function playerScreen(app) {
  const { who = "" } = app.route;
  const standing = standingOf(app, who);
  const player = app.book.player(who);
  const title = teamName(standing?.team ?? (player ? [player] : []));
  const hasFinished = !!standing?.games.length;
  const record = {
    figures: hasFinished && figuresOf(app, standing),
    edit: player?.number && `players/${player.number}/edit`,
  };
  const nothing = !hasFinished && app.speak(say("No game was finished in this period."));
  return recordsView(
    app,
    title || app.speak(say("Records")),
    app.counted ? { record, nothing } : {},
  );
}

/** @type {(app: App, standing: Standing) => Scope} */
function figuresOf(app, standing) {
  const { speak, counted } = app;
  const { key, evenings, games, rivals } = standing;
  /** @type {[Message, Value][]} */
  const facts = [
    [say("Evenings won"), say("%(won)s of %(played)s", evenings)],
    [say("Of those, tied"), evenings.shared],
    [say("Games won"), say("%(won)s of %(played)s", { won: standing.won, played: games.length })],
    [say("Share of games won"), percent(app, standing.rate)],
    [say("Wins in a row now"), standing.streak],
    [say("Most wins in a row"), standing.bestStreak],
    [say("Average scopas a round"), average(app, standing.scopasARound)],
  ];
  if (!standing.rounds) facts.pop(); // every round was just the points
  const pairs = [...(counted?.records.sides.values() ?? [])]
    .filter((side) => side.team.length > 1 && side.team.some(({ id }) => id === key))
    .sort((one, other) => other.won - one.won || other.rate - one.rate);
  const points = Object.entries(standing.points).filter(
    ([name, { rounds }]) => rounds && !NOT_ONE_SIDES.includes(name),
  );
  return {
    ...formOf(app, standing),
    facts: facts
      .slice(evenings.played ? 0 : 2)
      .map(([name, value]) => ({ name: speak(name), value: speak(value) })),
    games: games
      .slice(-LATEST)
      .reverse()
      .map((game) => datedLine(app, game)),
    all: games.length > LATEST && {
      text: speak(say("All %(num)s games", { num: games.length })),
      do: () => app.go({ screen: "games", who: key }),
    },
    rivalries: [...rivals]
      .sort(([, one], [, other]) => other.games.length - one.games.length)
      .map(([rival]) => rivalryOf(app, standing, rival)),
    partners: pairs.length > 0 && {
      pairs: pairs.map((side) => ({
        name: teamName(side.team.filter(({ id }) => id !== key)),
        record: speak(ofGames(side.won, side.games.length)),
        do: () => app.go({ screen: "player", who: side.key }),
      })),
    },
    taking: points.length > 0,
    points: points.map(([name, { taken, rounds }]) => ({
      icon: iconOf(app, name),
      name: capital(speak(Word(name))),
      share: taken / rounds,
      percent: percent(app, taken / rounds),
      rounds: speak(
        sayN("%(taken)s of %(num)s round", "%(taken)s of %(num)s rounds", rounds, { taken }),
      ),
    })),
  };
}

/** @type {(app: App) => View} */
export function gamesScreen(app) {
  const { route, speak } = app;
  const [one, other] = [route.who, route.rival].map((key) => standingOf(app, key));
  const games = (route.rival ? other && one?.rivals.get(other)?.games : one?.games) ?? [];
  const { page, more } = paged(app, [...games].reverse());
  const list = {
    rivalries: one && other ? [rivalryOf(app, one, other)] : [],
    games: page.map((game) => datedLine(app, game)),
    evenings: [],
    more,
    removed: undefined,
  };
  const title = route.rival
    ? speak(say("Head to head: games won"))
    : teamName(one?.team ?? []) || speak(say("Games"));
  const nothing = speak(say("No game was finished in this period."));
  return recordsView(app, title, games.length ? { list } : { nothing: app.counted && nothing });
}
