// Pieces that several screens show.

import { countsIn, pickIn, TIE } from "../scoring/entry.js";
import { gamesWon } from "../scoring/evening.js";
import { countedRounds, isOpen, resultOf, winnersOf } from "../scoring/game.js";
import { cached, range } from "../scoring/lists.js";
import { Side, say, sayN, sayOf, Word } from "../scoring/message.js";
import { samePlayer } from "../scoring/names.js";
import { leader } from "../scoring/point.js";
import { offeredIn } from "../scoring/presets.js";
import { pointsOf, rowsOf } from "../scoring/rules.js";
import { teamsOf } from "../scoring/setup.js";
import { about, book } from "./app.js";
import { headsOf } from "./heads.js";
import { capital, isolated, voiceOf } from "./voice.js";

/** @import { Point } from "../scoring/point.js" */

/** @type {(game: Seating & { rules: Rules }) => (value: Value) => string} */
export const voiceFor = cached((game) => voiceOf(about, game));

/** @param {string} name a point's or a row's */
export const iconOf = (name) => (document.getElementById(`i-${name}`) ? `#i-${name}` : "#i-star");

/**
 * @param {Game} game
 * @param {number[]} totals
 * @param {number[]} gains
 */
export const totalsOf = (game, totals = resultOf(game).totals, gains = []) =>
  headsOf(game).map((names, side) => ({
    names,
    full: voiceFor(game)(Side(side)),
    total: totals[side],
    gain: gains[side] ? `+${gains[side]}` : "",
    share: Math.min(1, totals[side] / game.rules.target),
    winner: resultOf(game).winner === side,
  }));

/**
 * "Anna 12, Beppe 9".
 * @param {Game} game
 */
export const scoreLine = (game) =>
  resultOf(game)
    .totals.map((total, side) => `${voiceFor(game)(Side(side))}\xa0${total}`)
    .join(", ");

/**
 * @param {Game} game
 * @param {Entry} entry
 */
export const reasonsOf = (game, entry) =>
  pointsOf(game.rules).flatMap((point) => {
    const [reason, awards] = [point.reason(entry), point.awards(entry)];
    const worth = awards.length === 1 ? awards[0].points || "" : "";
    return reason
      ? [{ sign: awards.length ? `+${worth}` : "–", text: voiceFor(game)(reason) }]
      : [];
  });

/**
 * The side whose cell won the point: in the sixes only where they decided.
 * @type {(point: Point, row: Row, entry: Entry) => Award | undefined}
 */
export function awardIn(point, row, entry) {
  const counts = countsIn(entry, row.after ?? row.name);
  const decides = row.control !== "count" || (!!counts && leader(counts) === TIE) === !!row.after;
  return decides && !["tally", "number"].includes(row.control) ? point.awards(entry)[0] : undefined;
}

/**
 * A row's cells: numbers, a tick for a holder or a verdict's winner, "=" for a tie.
 * @type {(game: Game, row: Row, entry: Entry | null) => string[]}
 */
export function cellsOf({ sides }, row, entry) {
  const counts = countsIn(entry ?? {}, row.name);
  const pick =
    row.name === "sixes" ? undefined : pickIn(entry ?? {}, row.verdict ?? row.after ?? row.name);
  const mark = row.control === "length" ? `${entry?.[row.name]}` : "✓";
  const blank = pick === TIE ? "=" : "–";
  return range(sides).map((side) => `${counts?.[side] ?? (pick === side ? mark : blank)}`);
}

/**
 * A round on one line, as in "cards 23/17 · settebello ✓/–".
 * @type {(game: Game, entry: Entry) => string}
 */
export function numbersLine(game, entry) {
  const rows = rowsOf(game.rules).map((row) => ({ row, cells: cellsOf(game, row, entry) }));
  return rows
    .filter(({ cells }) => cells.some((cell) => cell !== "–" && cell !== "0"))
    .map(({ row, cells }) => `${voiceFor(game)(Word(row.name))}\xa0${cells.join("/")}`)
    .join(" · ");
}

/** @param {Rules} rules */
export function rulesTitle({ preset, target }) {
  const title = about.menu.presets[preset]?.title ?? say("House rules");
  return voiceOf(about)(say("%(title)s, to %(target)s", { title, target }));
}

/**
 * The choices that a table can change, as in "Primiera, napola".
 * @param {Rules} rules
 */
export function rulesDetail(rules) {
  const { fourth, fourthTitles, extras } = about.menu;
  const voice = voiceFor({ players: [], sides: 0, rules });
  const fourths = offeredIn(fourth, rules).map((name) =>
    name === "primiera" ? Word(name) : fourthTitles[name],
  );
  return capital([...fourths, ...offeredIn(extras, rules).map(Word)].map(voice).join(" · "));
}

/** @param {Game} game */
export function winLine(game) {
  const side = Side(resultOf(game).winner ?? 0);
  return voiceFor(game)(sayOf("%(side)s wins the game", "%(side)s win the game", { side }));
}

/**
 * What a change does to a game's result.
 * @type {(before: Game, after: Game) => string}
 */
export function outcomeNews(before, after) {
  const [was, now] = [before, after].map((game) => resultOf(game).winner);
  const [idle, idleNow] = [before, after].map(
    (g) => resultOf(g).rounds.length - countedRounds(g).length,
  );
  const news = [];
  if (was !== null && now === null) news.push(say("The game is open again."));
  if (now !== null && was !== now) {
    news.push(
      was === null
        ? sayOf("%(side)s now wins the game.", "%(side)s now win the game.", { side: Side(now) })
        : say("The winner changes from %(was)s to %(now)s.", { was: Side(was), now: Side(now) }),
    );
  }
  if (idleNow > idle) {
    news.push(
      sayN(
        "%(num)s later round stops counting.",
        "%(num)s later rounds stop counting.",
        idleNow - idle,
      ),
    );
  }
  return news.map(voiceFor(after)).join(" ");
}

/**
 * A word for a game that was not won in the ordinary way.
 * @param {Game} game
 */
export function stateOf(game) {
  if (game.removed) return say("removed");
  if (game.carried_on) return say("carried on");
  if (game.abandoned) return say("abandoned");
  if (isOpen(game)) return say("unfinished");
  if (resultOf(game).called) return say("called");
  return resultOf(game).outright ? Word("sweep") : "";
}

/**
 * Each side's games won in this game's evening, as "1–0".
 * @param {Game} game
 */
export function winsTonight(game) {
  const found = gamesWon(book.gamesIn(book.evenings.get(game.evening)));
  const wins = teamsOf(game).map((team) =>
    Math.max(...team.map((player) => found.find((one) => samePlayer(one, player))?.won ?? 0)),
  );
  return wins.some(Boolean) ? wins.join("–\u200b") : "";
}

/**
 * Who leads or won an evening, as scorekeeper/web/recap.py tells it.
 * @param {Evening} evening
 */
export function recapOf(evening) {
  const [games, over, voice] = [book.gamesIn(evening), book.isOver(evening), voiceOf(about)];
  const ranking = gamesWon(games);
  const best = ranking.filter(({ won }) => won === ranking[0].won);
  const names = voice(best.map(({ name }) => isolated(name)));
  if (!best.length) {
    const none = over ? say("No game was finished") : say("No game finished yet");
    return { ranking, names, over, verb: voice(none), headline: voice(none), past: "", score: "" };
  }
  const together = games.some((g) =>
    best.every((one) => winnersOf(g).some((p) => samePlayer(p, one))),
  );
  const [level, top] = [best.length === ranking.length || !together, best[0].won];
  const [won, leads] = level
    ? [say("share the evening"), say("are level")]
    : [
        sayN("wins the evening", "win the evening", best.length),
        sayN("leads the evening", "lead the evening", best.length),
      ];
  const score = level
    ? sayN("%(num)s game each", "%(num)s games each", top)
    : sayN("%(num)s game to %(behind)s", "%(num)s games to %(behind)s", top, {
        behind: ranking[best.length].won,
      });
  const verb = voice(over ? won : leads);
  const past = level
    ? say("%(names)s shared the evening", { names })
    : sayN("%(names)s won the evening", "%(names)s won the evening", best.length, { names });
  return {
    ranking,
    names,
    over,
    verb,
    headline: `${names} ${verb}`,
    past: voice(past),
    score: voice(score),
  };
}

/**
 * With the year only if it is not this one.
 * @param {string} date
 */
export const longDate = (date) =>
  fullDate(date, date.startsWith(`${new Date(book.clock.now()).getFullYear()}`));

/** @param {string} date */
export function fullDate(date, thisYear = false) {
  const year = thisYear ? undefined : "numeric";
  const day = new Date(`${date}T12:00`);
  return capital(
    day.toLocaleDateString(about.locale, { weekday: "long", day: "numeric", month: "long", year }),
  );
}
