// An evening's result, and the scoreboard that follows tonight's games.

import { isUnsettled } from "../book/book.js";
import { eveningsOn, redate, reopenEvening } from "../book/evenings.js";
import { changeGame } from "../book/games.js";
import { picture } from "../page/picture.js";
import { shareFile, shareText } from "../page/share.js";
import { isDate, isLikely, isOn } from "../scoring/calendar.js";
import { mayBeOneGame } from "../scoring/comparison.js";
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
import { book, go, inquire, notify, redraw, speak, ui } from "./app.js";
import { goTo, homeRoute, openTonight, ownGame, playAgain, titleOf } from "./following.js";
import { fullDate, iconOf, longDate, recapOf, stateOf, totalsOf, winLine } from "./parts.js";
import { capital, isolated } from "./voice.js";

const MOST_COINS = 5;

/**
 * One line of a list of games.
 * @param {Game} game
 */
export const gameLine = (game) => ({
  totals: totalsOf(game),
  heading: titleOf(game),
  state: speak(stateOf(game)),
});

/** @param {Evening} evening */
function endEvening(evening) {
  const end = () => book.editEvening(evening.id, { ended: true });
  const running = () => book.gamesIn(evening).filter(isOpen).length;
  if (!running()) return end();
  const warning = sayN(
    "%(num)s game is still being played. If it stays unfinished, it counts for nobody.",
    "%(num)s games are still being played. If they stay unfinished, they count for nobody.",
    running(),
  );
  inquire(speak(warning), running, [{ label: speak(say("End the evening")), act: end }]);
}

/**
 * A date in the future, or in the year 26, is more likely a slip.
 * @type {(date: string, act: () => void) => void}
 */
export function onceSureOf(date, act) {
  if (isLikely(date, book.clock.now())) return act();
  const doubt = say("%(date)s: is that the right date?", { date: fullDate(date) });
  inquire(speak(doubt), () => true, [{ label: speak(say("Use that date")), act }]);
}

/** @type {(evening: Evening, date: string) => void} */
function changeDate(evening, date) {
  const change = () => go({ screen: "evening", evening: redate(book, evening, date) }, true);
  if (!eveningsOn(book, date).length) return onceSureOf(date, change);
  const warning = say("There is already an evening on %(date)s.", { date: longDate(date) });
  inquire(speak(warning), () => true, [
    { label: speak(say("Make the two one evening")), act: change },
  ]);
}

/**
 * What may be making the evening's result wrong.
 * @param {Game[]} games
 */
function doubtsAbout(games) {
  const unsettled = games.filter(isUnsettled).map((game) => ({
    text: speak(say("Two phones scored %(game)s differently.", { game: titleOf(game) })),
    answers: [
      { label: speak(say("Which is right?")), do: () => go({ screen: "settle", game: game.id }) },
    ],
  }));
  const twins = games.flatMap((later, place) => {
    const earlier = games.slice(0, place).find((one) => mayBeOneGame(one, later));
    if (!earlier) return [];
    const names = { one: titleOf(earlier), other: titleOf(later) };
    const remove = () => {
      changeGame(book, later.id, { removed: true });
      notify(
        later.id,
        () => speak(say("Game removed.")),
        () => changeGame(book, later.id, { removed: false }),
      );
    };
    const text = say(
      "%(one)s and %(other)s have the same players and rounds. Was it one game?",
      names,
    );
    const answers = [
      { label: speak(say("Remove one")), do: remove },
      { label: speak(say("Keep both")), do: () => changeGame(book, later.id, { distinct: true }) },
    ];
    return [{ text: speak(text), answers }];
  });
  return [...unsettled, ...twins];
}

/** @param {Evening} [evening] */
export function eveningScreen(evening) {
  const games = book.everyGameIn(evening?.id);
  if (!evening || !games.length)
    return { title: speak(say("Evening")), tab: "evening", noEvening: true };
  const [told, title] = [recapOf(evening), longDate(evening.date)];
  const ranks = told.ranking.map(({ name, won, played, points }) => ({
    rank: told.ranking.findIndex((other) => other.won === won) + 1,
    first: won === told.ranking[0].won,
    name,
    record: speak([sayN("%(won)s of %(num)s game", "%(won)s of %(num)s games", played, { won })]),
    points: speak(sayN("%(num)s point", "%(num)s points", points)),
    coins: range(Math.min(won, MOST_COINS), 1),
  }));
  const [own, route, kept] = [ownGame(), homeRoute(), book.gamesIn(evening)];
  const table = own ?? (openTonight().length ? undefined : kept.at(-1));
  let onward = { text: say("New game"), do: () => go({ screen: "seating" }) };
  if (table && !told.over && winnersOf(table).length)
    onward = { text: say("Play again"), do: () => playAgain(table) };
  else if (route.game && isOpen(/** @type {Game} */ (book.games.get(route.game)))) {
    onward = { text: say("Go to the game"), do: () => go(route) };
  } else if (openTonight().length) onward.text = say("Choose a game");
  const shareRecap = async () => {
    ui.local.copied = await shareText(evening.text ?? "");
    redraw();
  };
  const sharePicture = async () => {
    await shareFile(await picture(title, told, ranks));
  };
  // The server works out the highlights, so they are out of date while any game is unsent.
  const current = !games.some(({ id }) => book.isUnsent(id));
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
      doubts: doubtsAbout(kept),
      ranks: ranks.length > 0 && { ranks },
      feats: current &&
        evening.highlights?.length && {
          feats: evening.highlights.map((feat) => ({ ...feat, icon: iconOf(feat.kind) })),
        },
      games: games.map((game) => ({
        ...gameLine(game),
        idle: game.removed,
        do: () =>
          game.removed || game.abandoned || game.carried_on
            ? goTo(game)
            : go({ screen: "sheet", game: game.id }),
      })),
      redate(/** @type {string} */ date) {
        ui.local.date = date;
        if (isDate(date)) book.visit(date); // to learn whether it has an evening
      },
      typedDate: ui.local.date ?? evening.date,
      saveDate:
        isDate(ui.local.date ?? "") &&
        ui.local.date !== evening.date &&
        (() => changeDate(evening, ui.local.date)),
      end: !told.over && kept.length && (() => endEvening(evening)),
      reopen:
        told.over &&
        evening === book.latest &&
        isOn({ ...evening, ended: false, played: book.clock.now() }, book.clock.now()) &&
        (() => reopenEvening(book, evening)),
      share:
        current &&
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
  const [evening, open] = [book.latest, openTonight()];
  const last = book
    .gamesIn(evening)
    .sort((a, b) => a.played - b.played)
    .slice(-1);
  // The game just won stays up until something else is played.
  const games = book.gamesIn(evening).filter((game) => open.includes(game) || last.includes(game));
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
