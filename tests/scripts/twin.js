// What the scripts make of the cases that tests/test_twins.py gives them.
import { movedEntry, movedFields } from "../../static/scoring/entry.js";
import { gamesWon } from "../../static/scoring/evening.js";
import { dealerOf, rematchId, resultOf, retargeted, score } from "../../static/scoring/game.js";
import { fold, tidy, toldApart } from "../../static/scoring/names.js";
import { choicesOf, ruleSet } from "../../static/scoring/presets.js";
import { pointsOf, readRound, rowsOf, typedFor } from "../../static/scoring/rules.js";
import { sidesFrom } from "../../static/scoring/setup.js";
import { voiceOf } from "../../static/voice.js";

const { about, job, cases } = Reflect.get(globalThis, "input");

/** @type {Record<string, (given: any) => unknown>} */
const JOBS = {
  round({ game, typed }) {
    const [{ entry, problems }, voice] = [readRound(game, typed), voiceOf(about, game)];
    const reasons = pointsOf(game.rules).map((point) => point.reason(entry));
    return {
      entry,
      problems: problems.map(({ message, field, unfinished }) => [
        voice(message),
        field,
        unfinished,
      ]),
      points: score(game, entry).points,
      outright: score(game, entry).awards.flatMap((award) => (award.outright ? [award.side] : [])),
      reasons: reasons.map((reason) => (reason ? voice(reason) : null)),
    };
  },
  game({ game, seating, target }) {
    const { totals, winner, called, rounds } = resultOf(game);
    const [order, aim] = [sidesFrom(seating, game), retargeted(game, target)];
    const [first] = game.rounds[0].versions;
    return {
      result: [totals, winner, called, rounds.map((round) => round.counted), dealerOf(game)],
      wins: Object.fromEntries(gamesWon([game]).map(({ name, won }) => [name, won])),
      retargeted: aim.problem ? voiceOf(about)(aim.problem.message) : aim.usual_target,
      moved: [movedEntry(first.entry, order), movedFields(first.typed, order)],
      follows: typedFor(game, { ...first, typed: null }),
      rematch: rematchId(game.id),
    };
  },
  rules(choices) {
    const rules = ruleSet(about.menu, choices);
    const voice = voiceOf(about, { players: [], sides: 0, rules });
    const rows = rowsOf(rules).map((row) => [
      row.name,
      row.control,
      voice(row.title),
      voice(row.hint),
    ]);
    return { rules, again: ruleSet(about.menu, choicesOf(about.menu, rules)), rows };
  },
  name: (text) => [tidy(text), fold(tidy(text))],
  apart: ({ names, room }) =>
    names.map((/** @type {string} */ name) => toldApart(name, names, room)),
};

console.log(JSON.stringify(cases.map(JOBS[job])));
