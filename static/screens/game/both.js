// The rounds of both: a tick for each round that two sheets differ in, and the game that it makes.
import { score } from "../../scoring/game.js";
import { say } from "../../scoring/message.js";
import { partWith } from "../../scoring/parts.js";
import { numberIn } from "../../scoring/round.js";
import {
  choicesIn,
  firstPicks,
  REST,
  restOf,
  startsInQuestion,
  withOtherTotals,
  withRoundsOfBoth,
  woven,
} from "../../scoring/weave.js";
import { timeOf } from "../shared/dates.js";
import { outcomeLine, scoreLine, totalsOf } from "../shared/games.js";
import { numbersLine } from "../shared/rounds.js";
import { answerWith, pairAt, playedIn } from "./two_sheets.js";

/** @type {(app: App, game: Game) => View} */
export function bothScreen(app, game) {
  const pair = pairAt(app, game);
  const { picks = firstPicks(pair) } = app.stateOf("both");
  /** @type {(id: string, chosen: number) => () => void} */
  const pick = (id, chosen) => () => app.setState("both", { picks: { ...picks, [id]: chosen } });
  const preview = woven(pair, picks);
  const last = withOtherTotals(pair, preview);
  const starts = startsInQuestion(pair).map(({ id, points }) => ({
    on: picks[id] !== -1,
    heading: app.speak(say("Start")),
    note: "",
    gains: points.map((gain) => `+${gain}`),
    numbers: app.speak(say("Untick it if it was typed for rounds that are listed here.")),
    do: pick(id, picks[id] === -1 ? 0 : -1),
  }));
  const rounds = choicesIn(pair, picks).flatMap((choice) =>
    choice.options.map((_, place) => ({
      ...tickOf(app, preview, choice, place),
      do: pick(choice.id, place === choice.chosen ? -1 : place),
    })),
  );
  const rest = [restOf(pair, picks) ?? []]
    .filter(({ length }) => length)
    .map((points) => ({
      on: picks[REST] === 0,
      heading: app.speak(say("In no round")),
      note: "",
      gains: points.map((gain) => `+${gain}`),
      numbers: app.speak(say("Tick it for a head start, or for deals that neither phone has.")),
      do: pick(REST, picks[REST] === 0 ? -1 : 0),
    }));
  const scope = {
    class: `page both sides-${preview.sides}`,
    sides: preview.sides,
    totals: totalsOf(app, preview),
    outcome: outcomeLine(app, preview),
    otherTotals:
      last &&
      app.speak(
        say("The sheet that was played last has other totals: %(score)s.", {
          score: scoreLine(app, last),
        }),
      ),
    lines: [...starts, ...rounds, ...rest],
    save: () => answerWith(app, pair, withRoundsOfBoth(pair, picks)),
  };
  const title = app.speak(say("The rounds of both"));
  return { name: "both", title, tab: "play", inner: true, scope };
}

/**
 * A round in question, numbered as it would be with these ticks.
 * @type {(app: App, preview: Game, choice: Choice, place: number) => Scope}
 */
function tickOf(app, preview, { id, at, options, chosen }, place) {
  const on = place === chosen;
  const part = partWith(preview, id);
  const isIdle = on && !playedIn(preview).some(({ round, counted }) => round.id === id && counted);
  const { entry } = options[place];
  const number = numberIn(preview, id);
  return {
    on,
    heading: app.speak(on ? say("Round %(number)s", { number }) : say("Left out")),
    note: isIdle ? app.speak(say("not counted")) : timeOf(app, at),
    gains: score(part, entry).points.map((points) => `+${points}`),
    numbers: numbersLine(app, part, entry),
  };
}
