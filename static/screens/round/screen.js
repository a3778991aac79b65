// The round screen, for the next round or a correction: a header, a grid and a dock.
import { hasInput } from "../../book/draft.js";
import { scopasInPlay } from "../../book/notes.js";
import { say } from "../../scoring/message.js";
import { sheetOf } from "../game/score_sheet.js";
import { scoreLine } from "../shared/games.js";
import { layoutFor } from "../shared/heads.js";
import { scopasWord } from "../shared/rounds.js";
import { COLON } from "../voice.js";
import { arrivalsQuestion } from "./arrivals.js";
import { bothCounts } from "./both_counts.js";
import { dockOf } from "./dock.js";
import { RoundForm } from "./form.js";
import { gridOf } from "./grid.js";
import { headerOf, resumeOffer } from "./header.js";
import { pressKey } from "./keyboard.js";

/** @type {(app: App, whole: Game, draft: Draft) => View} */
export function roundScreen(app, whole, draft) {
  const form = new RoundForm(app, whole, draft);
  const { game } = form;
  const question = arrivalsQuestion(form) ?? scopasQuestion(app, whole, draft);
  const title = app.speak(say("Round %(number)s", { number: form.number }));
  const isSpread = layoutFor(app.device.room, game.sides) === "spread";
  const header = headerOf(form);
  const grid = gridOf(form);
  const dock = dockOf(form);
  const [scopas] = /** @type {{ cells: Scope[] }[]} */ (grid.scopas);
  return {
    name: "round",
    staysAwake: true,
    title,
    spoken: spokenTotals(form) + dock.spoken,
    inView: `${title} ${form.asked?.field} ${form.isAtRest}`,
    keyboard: question ? undefined : (key) => pressKey(form, key),
    question,
    scope: {
      class: `scoring sides-${game.sides}`,
      sides: game.sides,
      resume: resumeOffer(form),
      sheetBeside: isSpread && sheetOf(app, game),
      ...header,
      totals: header.totals.map((total, side) => ({
        ...total,
        sweep: sweepOf(form, scopas?.cells[side]),
      })),
      ...grid,
      hasGrid: !form.isAtRest,
      ...dock,
    },
  };
}

/**
 * A side's cell for scopas, as the scoreboard's button: "Scopa!", and then "2 scopas".
 * @type {(form: RoundForm, cell?: Scope) => Scope | undefined}
 */
function sweepOf({ app, game, speak }, cell) {
  if (!cell) return undefined;
  const cry = app.about.rulebook.presets[game.rules.preset]?.cry ?? "Scopa!";
  const word = speak(scopasWord(Number(cell.text)));
  return { ...cell, caption: cell.none ? cry : word };
}

/**
 * A new round opens with the totals after the one before.
 * @param {RoundForm} form
 */
function spokenTotals({ app, game, draft, number }) {
  if (hasInput(draft) || number === 1) return "";
  const round = app.speak(say("Round %(number)s", { number: number - 1 }));
  return `${round}${COLON} ${scoreLine(app, game)}. `;
}

/** @type {(app: App, game: Game, draft: Draft) => Question | undefined} */
function scopasQuestion(app, game, draft) {
  const isInPlay = !draft.correcting && scopasInPlay(app.book, game).some(Boolean);
  return isInPlay ? bothCounts(app, game) : undefined;
}
