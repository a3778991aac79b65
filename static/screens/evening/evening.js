// An evening's result.
import { reopenEvening } from "../../book/evenings.js";
import { isOn } from "../../scoring/calendar.js";
import { gamesWon } from "../../scoring/evening.js";
import { isOpen, winnersOf } from "../../scoring/game.js";
import { range } from "../../scoring/lists.js";
import { say, sayN } from "../../scoring/message.js";
import { openTonight, ownGame, playAgain, playRoute } from "../following.js";
import { longDate } from "../parts/dates.js";
import { gameLine } from "../parts/games.js";
import { recapOf } from "../parts/recap.js";
import { iconOf } from "../parts/rounds.js";
import { doubtsAbout } from "./doubts.js";

const MOST_COINS = 5;

/** @type {(app: App) => View} */
export function eveningScreen(app) {
  const { book, route } = app;
  const evening = book.evenings.get(route.evening ?? "") ?? book.latest;
  const everyGame = book.everyGameIn(evening?.id);
  if (!evening || !everyGame.length) {
    return { name: "noEvening", title: app.speak(say("Evening")), tab: "evening", scope: {} };
  }
  const games = book.gamesIn(evening);
  const recap = recapOf(app, evening);
  const ranks = ranksOf(app, games);
  const over = book.isOver(evening);
  const current = !everyGame.some(({ id }) => book.isUnsent(id));
  const feats = (current && evening.highlights) || [];
  const scope = {
    ...recap,
    triumph: over && ranks.length > 0,
    doubts: doubtsAbout(app, games),
    ranking: ranks.length > 0 && { ranks },
    highlights: feats.length > 0 && {
      feats: feats.map((feat) => ({ ...feat, icon: iconOf(app, feat.kind) })),
    },
    games: everyGame.map((game) => lineOf(app, game)),
    changeDate: () => app.go({ screen: "date", evening: evening.id }),
    reopen: canReopen(app, evening) && (() => reopenEvening(book, evening)),
    end: !over && games.length > 0 && (() => end(app, evening)),
    share: current && ranks.length > 0 && (() => share(app, evening, ranks)),
    copied: app.state.evening.copied,
    onward: onwardFrom(app, evening),
  };
  const spoken = `${recap.headline}. ${recap.score}`;
  return { name: "evening", title: longDate(app, evening.date), tab: "evening", spoken, scope };
}

/**
 * @param {App} app
 * @param {Game[]} games
 */
function ranksOf({ speak }, games) {
  const ranking = gamesWon(games);
  return ranking.map(({ name, won, played, points }) => ({
    rank: ranking.findIndex((other) => other.won === won) + 1,
    first: won === ranking[0].won,
    name,
    record: speak(sayN("%(won)s of %(num)s game", "%(won)s of %(num)s games", played, { won })),
    points: speak(sayN("%(num)s point", "%(num)s points", points)),
    coins: range(Math.min(won, MOST_COINS)),
  }));
}

/** @type {(app: App, game: Game) => Scope} */
function lineOf(app, game) {
  const putAside = game.removed || game.abandoned || game.carried_on;
  return {
    ...gameLine(app, game),
    idle: game.removed,
    do: () => app.go({ screen: putAside ? "game" : "sheet", game: game.id }),
  };
}

/** @type {(app: App, evening: Evening) => boolean} */
function canReopen({ book }, evening) {
  const now = book.clock.now();
  const reopened = { ...evening, ended: false, played: now };
  return book.isOver(evening) && evening === book.latest && isOn(reopened, now);
}

/** @type {(app: App, evening: Evening) => void} */
function end(app, evening) {
  const { book, speak } = app;
  const endNow = () => book.editEvening(evening.id, { ended: true });
  const running = () => book.gamesIn(evening).filter(isOpen).length;
  if (!running()) return endNow();
  const warning = sayN(
    "%(num)s game is still being played. If it stays unfinished, it counts for nobody.",
    "%(num)s games are still being played. If they stay unfinished, they count for nobody.",
    running(),
  );
  app.ask({
    text: speak(warning),
    answers: [{ label: speak(say("End the evening")), act: endNow }],
    stillHolds: running,
  });
}

/** @type {(app: App, evening: Evening, ranks: PictureContent["ranks"]) => void} */
function share(app, evening, ranks) {
  const { device, speak } = app;
  const content = { ...recapOf(app, evening), date: longDate(app, evening.date), ranks };
  const asPicture = async () => device.shareFile(await device.picture(content));
  const asText = async () =>
    app.setState("evening", { copied: await device.shareText(evening.text ?? "") });
  app.ask({
    text: speak(say("Share the evening")),
    answers: [
      { label: speak(say("As a picture")), act: asPicture, main: true },
      { label: speak(say("As text")), act: asText },
    ],
  });
}

/** @type {(app: App, evening: Evening) => Scope} */
function onwardFrom(app, evening) {
  const { book, speak } = app;
  const route = playRoute(book);
  const current = book.games.get(route.game ?? "");
  if (current && isOpen(current)) {
    return { text: speak(say("Go to the game")), do: () => app.go(route) };
  }
  const othersArePlaying = openTonight(book).length > 0;
  const last = ownGame(book) ?? (othersArePlaying ? undefined : book.gamesIn(evening).at(-1));
  if (last && winnersOf(last).length && !book.isOver(evening)) {
    return { text: speak(say("Play again")), do: () => playAgain(app, last) };
  }
  const text = othersArePlaying ? say("Choose a game") : say("New game");
  return { text: speak(text), do: () => app.go({ screen: "seating" }) };
}
