// Who plays and by which rules: for a new game, and to change one.

import { dateAt, isDate } from "../scoring/calendar.js";
import { unplayedGame } from "../scoring/copy.js";
import { isOpen, resultOf, winnersOf } from "../scoring/game.js";
import { unique } from "../scoring/lists.js";
import { problemAt, Side, say, Word } from "../scoring/message.js";
import { fold, tidy } from "../scoring/names.js";
import { offeredIn } from "../scoring/presets.js";
import { checkSetup, SEATS, sameSetup, teamsOf } from "../scoring/setup.js";
import { about, book, inquire, shelf, speak, ui } from "./app.js";
import { gameLine, onceSureOf } from "./evening.js";
import { goTo, nextPartners, openTonight } from "./following.js";
import { briefly } from "./heads.js";
import { removeGame, resume } from "./over.js";
import {
  longDate,
  recapOf,
  rulesDetail,
  rulesTitle,
  scoreLine,
  voiceFor,
  winLine,
} from "./parts.js";
import { alter, begin, continueWith, lastTable, planFrom, setupFrom, takeovers } from "./plan.js";
import { capital, isolated } from "./voice.js";

/** @import { Choices } from "../scoring/presets.js" */
/** @import { Plan, Seat } from "./plan.js" */

/**
 * @param {Plan} plan
 * @param {(changes: Partial<Plan>) => void} edit
 */
function playersPart({ seats, from }, edit) {
  const taken = seats.filter(({ name }) => tidy(name));
  /** @type {(seat: Seat | undefined, by: Seat) => number} */
  const put = (seat, by) => {
    const at = seat ? seats.indexOf(seat) : seats.length;
    if (at < SEATS) edit({ seats: Object.assign([...seats], { [at]: by }), start: {} });
    return at;
  };
  const leave = (/** @type {Seat} */ seat) => () => put(seat, { name: "", box: false });
  // A newcomer takes the first empty seat, so that one player replaces another.
  const gap = seats.find(({ name }) => !tidy(name));
  // Names keep their places for as long as the screen is up.
  const known = book.players.filter((p) => !p.hidden && !from?.players.some((o) => o.id === p.id));
  ui.local.names = unique([...(ui.local.names ?? []), ...known.map(({ name }) => name)]);
  return {
    chips: ui.local.names.map((/** @type {string} */ name) => {
      const seat = seats.find((one) => fold(tidy(one.name)) === fold(name));
      const number = seat ? taken.indexOf(seat) + 1 : "";
      return {
        name,
        on: !!seat,
        number,
        do: seat ? leave(seat) : () => put(gap, { name, box: false }),
      };
    }),
    boxes: seats.flatMap((seat, index) => {
      const number = seats.slice(0, index).filter(({ name, box }) => box || tidy(name)).length + 1;
      const box = {
        id: `player-${index}`,
        name: seat.name,
        number,
        label: speak(say("Player %(number)s", { number })),
        typed: (/** @type {string} */ name) => put(seat, { name, box: true }),
        leave: from && leave(seat),
        leaving: speak(say("%(name)s leaves", { name: seat.name })),
      };
      return seat.box ? [box] : [];
    }),
    full: taken.length === SEATS,
    add() {
      const free = seats.find(({ name, box }) => !name && !box);
      ui.local.focus = `player-${put(free, { name: "", box: true })}`;
    },
    swap: () => edit({ seats: nextPartners(taken), start: {} }),
  };
}

/**
 * @param {Plan} plan
 * @param {Rules} rules
 * @param {(changes: Partial<Plan>) => void} edit
 */
function rulesPart({ choices }, rules, edit) {
  const { presets, fourth, fourthTitles, extras } = about.menu;
  const choose = (/** @type {Partial<Choices>} */ changes) =>
    edit({ choices: { ...choices, ...changes } });
  const on = offeredIn(extras, rules);
  return {
    presets: Object.entries(presets).map(([preset, { title }]) => ({
      text: title,
      on: preset === choices.preset,
      do: () => choose({ preset }),
    })),
    summary: presets[choices.preset].summary,
    fourths: Object.keys(fourth).map((name) => ({
      text: capital(fourthTitles[name]),
      on: offeredIn(fourth, rules).includes(name),
      do: () => choose({ fourth: name }),
    })),
    extras: Object.values(extras).map(({ name, kind }) => {
      // Napola and piccola score the same run of diamonds.
      const rivals = Object.values(extras).filter(
        (p) => kind === "run" && p.kind === kind && choices.extras[p.name],
      );
      const changes = Object.fromEntries([
        ...rivals.map((p) => [p.name, false]),
        [name, !on.includes(name)],
      ]);
      return {
        text: capital(speak(Word(name))),
        on: on.includes(name),
        do: () => choose({ extras: { ...choices.extras, ...changes } }),
      };
    }),
  };
}

/** Tonight's open game or, where there are several, a choice of them. */
function offerToJoin() {
  const options = openTonight().map((game) => ({
    label: scoreLine(briefly(game)),
    act: () => goTo(game, true),
  }));
  if (options.length < 2) return options.map(({ label, act }) => ({ text: label, do: act }));
  const text = speak(say("%(num)s games are being played", { num: options.length }));
  return {
    text,
    do: () =>
      inquire(speak(say("Choose a game")), () => openTonight().length === options.length, options),
  };
}

function welcome() {
  const evening = book.latest;
  const told = evening && recapOf(evening);
  if (!evening || !told?.score)
    return {
      when: "",
      welcome: speak(say("Tap in what each side captured. The points count themselves.")),
    };
  return {
    when: told.over ? longDate(evening.date) : "",
    welcome: `${told.over ? told.past : told.headline}, ${told.score}.`,
  };
}

/** @param {Game} [game] the one to change */
export function seatingScreen(game) {
  /** @type {Plan} */
  const plan =
    (game ? ui.local.plan : shelf.get("seating")) ?? planFrom(game ?? lastTable(), !!game);
  const edit = (/** @type {Partial<Plan>} */ changes) => {
    ui.local.problem = undefined;
    if (game) ui.local.plan = { ...plan, ...changes };
    else shelf.put("seating", { ...plan, ...changes });
  };
  const { setup, carries, sources } = setupFrom(plan, game);
  const { players, sides, rules } = setup;
  const [voice, seated] = [voiceFor(setup), players.length > 1];
  const start = () => {
    if (!game) begin(setup, date);
    else if (carries) continueWith(game, setup, sources);
    else return alter(game, setup, date);
  };
  const usualDate = book.evenings.get(game?.evening ?? "")?.date ?? dateAt(book.clock.now());
  const date = plan.date && plan.date !== usualDate ? plan.date : undefined;
  const paperWinner = !game && seated && winnersOf(unplayedGame("", setup, "", 0)).length > 0;
  const submit = () => {
    /** @type {Problem | undefined} */ let problem = checkSetup(setup);
    if (game && plan.from && !sameSetup(plan.from, game)) {
      ui.local = {
        problem: {
          message: say(
            "Another phone has changed this game. Check it, and make your change again.",
          ),
        },
      };
      return;
    }
    if (game && carries && !isOpen(game))
      problem = problemAt(say("This game is over. Start a new one for other players."), "");
    if (date && !isDate(date)) problem = problemAt(say("Choose a date."), "date");
    if (!problem && date)
      return onceSureOf(date, () => Object.assign(ui.local, { problem: start() }));
    problem ??= start();
    if (problem) Object.assign(ui.local, { problem, focus: problem.field });
  };
  const teamsTitle = (/** @type {number} */ n) => {
    if (n === players.length) return speak(say("Each plays alone"));
    return speak(n === 2 ? say("Two teams") : say("Three teams"));
  };
  const won = paperWinner ? [winLine(unplayedGame("", setup, "", 0))] : [];
  const action = game || paperWinner ? say("Save") : say("Start the game");
  const notes =
    game && seated && !carries && sides === game.sides && resultOf(game).totals.some(Boolean)
      ? takeovers(game, setup)
      : [];
  const totals = setup.start.map((points) => points || 0).join("–");
  const carrying = say(
    "The table carries on from %(totals)s. The rounds so far stay with those who played them.",
    { totals },
  );
  const { tonight } = book;
  const unfinished = [...book.games.values()].filter(
    (one) => isOpen(one) && one.evening !== tonight?.id,
  );
  return {
    title: speak(game ? say("Change this game") : say("New game")),
    tab: game ? "more" : "play",
    seating: {
      fresh: !game && { ...welcome(), ...rulesPart(plan, rules, edit) },
      changing: game && { remove: !game.removed && (() => removeGame(game)) },
      ...playersPart(plan, edit),
      teams: seated &&
        (game || players.length > 2) && {
          teams: teamsOf(setup).map((team) => ({ names: team.map(({ name }) => ({ name })) })),
          two: sides === 2,
          swapping: speak(players.length > sides ? say("Change partners") : say("Change seats")),
        },
      ways: players.length > 2 && {
        text: teamsTitle(sides),
        ways: [players.length, 2, 3]
          .filter((n, index) => !index || n < players.length)
          .map((n) => ({
            text: teamsTitle(n),
            on: n === sides,
            do: () => edit({ sides: n === players.length ? "alone" : n, start: {} }),
          })),
      },
      rules: rulesTitle({
        ...rules,
        target: rules.target || about.menu.presets[plan.choices.preset].target,
      }),
      detail: [
        rulesDetail(rules),
        ...(seated
          ? [speak(say("%(name)s deals", { name: isolated(players[setup.dealer].name) }))]
          : []),
      ].join(" · "),
      unfolded: game && "",
      target: plan.choices.target,
      usual: `${about.menu.presets[plan.choices.preset].target}`,
      aim: (/** @type {string} */ target) => edit({ choices: { ...plan.choices, target } }),
      dealers: players.map(({ name }, seat) => ({
        text: name,
        on: seat === setup.dealer,
        do: () => edit({ dealer: name }),
      })),
      starts: seated && {
        from: setup.start.some(Boolean) ? totals : "",
        open: carries ? "" : undefined,
        starts: setup.start.map((points, side) => ({
          id: `start-${side}`,
          label: voice(Side(side)),
          text: plan.start[side] ?? `${points || ""}`,
          typed: (/** @type {string} */ text) => edit({ start: { ...plan.start, [side]: text } }),
        })),
      },
      dating: {
        heading: speak(game ? say("Move it to another date") : say("Played on an earlier day")),
        chosen: date && isDate(date) ? longDate(date) : "",
        date: plan.date ?? usualDate,
        typed: (/** @type {string} */ text) => edit({ date: text }),
      },
      notes: carries ? [speak(carrying)] : [...notes, ...won],
      carry:
        notes.length &&
        game &&
        isOpen(game) &&
        resultOf(game).rounds.length &&
        (() => Object.assign(ui.local, { carry: true })),
      problem: ui.local.problem && speak(ui.local.problem.message),
      offer: !game && offerToJoin(),
      unfinished: game
        ? []
        : unfinished.map((one) => ({ ...gameLine(one), do: () => resume(one) })),
      submit,
      action: speak(carries ? say("Carry on") : action),
    },
  };
}
