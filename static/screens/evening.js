// An evening's result, and the scoreboard that follows tonight's games.
import { about, change, go, inquire, redraw, speak, store, ui } from "../app.js";
import {
  gamesIn,
  goTo,
  homeRoute,
  openTonight,
  ownGame,
  playAgain,
  titleOf,
} from "../following.js";
import {
  countedRounds,
  dealerOf,
  isLevel,
  isOpen,
  resultOf,
  topTotal,
  winnersOf,
} from "../scoring/game.js";
import { range } from "../scoring/lists.js";
import { say, sayN } from "../scoring/message.js";
import { shareFile, shareText } from "../share.js";
import { capital, isolated } from "../voice.js";
import { iconOf, longDate, recapOf, stateOf, totalsOf, winLine } from "./parts.js";

const MOST_COINS = 5;

/** One line of a list of games. @param {Game} game */
export const gameLine = (game) => ({
  totals: totalsOf(game),
  heading: titleOf(game),
  state: speak(stateOf(game)),
});

/** @param {Evening} evening */
function endEvening(evening) {
  const end = () => change(gamesIn(evening.id)[0].id, { ended: true });
  const running = () => gamesIn(evening.id).filter(isOpen).length;
  if (!running()) return end();
  const warning = sayN(
    "%(num)s game is still being played. If it stays unfinished, it counts for nobody.",
    "%(num)s games are still being played. If they stay unfinished, they count for nobody.",
    running(),
  );
  inquire(speak(warning), running, [{ label: speak(say("End the evening")), act: end }]);
}

/** @param {Evening} [evening] */
export function eveningScreen(evening) {
  const games = store.gamesOf(evening?.id);
  if (!evening || !games.length)
    return { title: speak(say("Evening")), tab: "evening", noEvening: true };
  const [told, title, [{ id }]] = [recapOf(evening), longDate(evening.date), games];
  const ranks = told.ranking.map(({ name, won, played, points }) => ({
    rank: told.ranking.findIndex((other) => other.won === won) + 1,
    first: won === told.ranking[0].won,
    name,
    record: speak([sayN("%(won)s of %(num)s game", "%(won)s of %(num)s games", played, { won })]),
    points: speak(sayN("%(num)s point", "%(num)s points", points)),
    coins: range(Math.min(won, MOST_COINS), 1),
  }));
  const [own, route, kept] = [ownGame(), homeRoute(), gamesIn(evening.id)];
  const table = own ?? (openTonight().length ? undefined : kept.at(-1));
  let onward = { text: say("New game"), do: () => go({ screen: "seating" }) };
  if (table && !told.over && winnersOf(table).length)
    onward = { text: say("Play again"), do: () => playAgain(table) };
  else if (route.game && isOpen(/** @type {Game} */ (store.games.get(route.game)))) {
    onward = { text: say("Go to the game"), do: () => go(route) };
  } else if (openTonight().length) onward.text = say("Choose a game");
  const shareRecap = async () => {
    ui.local.copied = await shareText(evening.text ?? "");
    redraw();
  };
  const sharePicture = async () => {
    await import(about.picture);
    await shareFile(await Reflect.get(globalThis, "picture")(title, told, ranks));
  };
  const sharing = [
    { label: speak(say("As a picture")), main: true, act: sharePicture },
    { label: speak(say("As text")), act: shareRecap },
  ];
  return {
    title,
    spoken: `${told.headline}. ${told.score}`,
    tab: "evening",
    evening: {
      ...told,
      triumph: told.over && ranks.length > 0,
      ranks: ranks.length > 0 && { ranks },
      feats: evening.highlights?.length && {
        feats: evening.highlights.map((feat) => ({ ...feat, icon: iconOf(feat.kind) })),
      },
      games: games.map((game) => ({
        ...gameLine(game),
        idle: game.removed,
        do: () =>
          game.removed || game.abandoned ? goTo(game) : go({ screen: "sheet", game: game.id }),
      })),
      redate: (/** @type {string} */ date) => Object.assign(ui.local, { date }),
      typedDate: ui.local.date ?? evening.date,
      saveDate:
        /^\d{4}-\d\d-\d\d$/.test(ui.local.date) &&
        ui.local.date !== evening.date &&
        (() => change(id, { dated: ui.local.date })),
      end: !told.over && kept.length && (() => endEvening(evening)),
      reopen: told.over && evening === store.latest && (() => change(id, { ended: false })),
      share:
        evening.text &&
        ranks.length &&
        (() => inquire(speak(say("Share the evening")), () => true, sharing)),
      copied: ui.local.copied,
      onward: { text: speak(onward.text), do: onward.do },
    },
  };
}

/** @param {Game} game */
function boardLine(game) {
  if (winnersOf(game).length) return winLine(game);
  if (!isOpen(game)) return capital(speak(stateOf(game)));
  const parts = [
    say("Round %(number)s", { number: resultOf(game).rounds.length + 1 }),
    isLevel(game)
      ? say("Level at %(total)s: play another round", { total: topTotal(game) })
      : say("to %(target)s", { target: game.rules.target }),
    say("%(name)s deals", { name: isolated(game.players[dealerOf(game)].name) }),
  ];
  return parts.map(speak).join(" · ");
}

export function boardScreen() {
  const [evening, open] = [store.latest, openTonight()];
  const last = gamesIn(evening?.id)
    .sort((a, b) => a.at - b.at)
    .slice(-1);
  // The game just won stays up until something else is played.
  const games = gamesIn(evening?.id).filter((game) => open.includes(game) || last.includes(game));
  const told = evening && recapOf(evening);
  return {
    title: speak(say("Scoreboard")),
    tab: "more",
    board: {
      class: `board tables-${Math.min(games.length, 5)}`,
      games: games.map((game) => ({
        class: `sides-${game.sides}`,
        sides: game.sides,
        line: boardLine(game),
        totals: totalsOf(game, undefined, countedRounds(game).at(-1)?.points),
      })),
      past: true,
      empty: !games.length,
      standing: told?.score && `${told.headline}, ${told.score}`,
    },
  };
}
