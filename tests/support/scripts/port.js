// What the scripts make of the cases that tests/scoring/test_port.py gives them.

import { Aliases } from "../../../static/book/aliases.js";
import { movedEntry, movedFields } from "../../../static/scoring/entry.js";
import { gamesWon } from "../../../static/scoring/evening.js";
import { dealerOf, resultOf, score } from "../../../static/scoring/game.js";
import { derivedId } from "../../../static/scoring/ids.js";
import { fold, tidy, toldApart } from "../../../static/scoring/names.js";
import { choicesOf, ruleSet } from "../../../static/scoring/presets.js";
import { beforeCorrection } from "../../../static/scoring/round.js";
import { pointsIn, readRound, rowsOf, typedFor } from "../../../static/scoring/rules.js";
import { sidesFrom } from "../../../static/scoring/setup.js";
import { mayBeOneGame, yieldsTo } from "../../../static/scoring/sheets.js";
import { merge } from "../../../static/scoring/versions.js";
import { speak } from "../../../static/screens/voice.js";
import { answerOrders } from "./harness.js";

/** @type {About} */
let about;

/** @type {(game: Seating & { rules: Rules }) => (value: Value) => string} */
const voiceOf = (game) => (value) => speak(about, about.rulebook.usualDeck, value, game);

/** @type {Record<string, (given: any) => unknown>} */
const JOBS = {
  round({ game, typed }) {
    const { entry, problems } = readRound(game, typed);
    const voice = voiceOf(game);
    const reasons = pointsIn(game.rules, entry).map((point) => point.reason(entry));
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
  game({ game, seating }) {
    const { totals, winner, called, rounds } = resultOf(game);
    const order = sidesFrom(seating, game);
    const [first] = game.rounds[0].revisions;
    return {
      result: [totals, winner, called, rounds.map((round) => round.counted), dealerOf(game)],
      wins: Object.fromEntries(gamesWon([game]).map(({ name, won }) => [name, won])),
      moved: [movedEntry(first.entry, order), movedFields(first.typed, order)],
      follows: typedFor(game, { ...first, typed: null }),
      rematch: derivedId(game.id, "again"),
    };
  },
  rules(choices) {
    const rules = ruleSet(about.rulebook, choices);
    const voice = voiceOf({ players: [], sides: 0, rules });
    const rows = rowsOf(rules).map((row) => [
      row.name,
      row.control,
      voice(row.title),
      voice(row.hint),
    ]);
    return { rules, again: ruleSet(about.rulebook, choicesOf(about.rulebook, rules)), rows };
  },
  strangers(versions) {
    const [one, other] = versions.map(new Aliases().read);
    return [yieldsTo(one, other), mayBeOneGame(one, other)];
  },
  merge: (copies) => merge(...copies),
  uncorrected: (round) => beforeCorrection(round)?.entry ?? null,
  name: (text) => [tidy(text), fold(tidy(text))],
  apart: ({ names, room }) =>
    names.map((/** @type {string} */ name) => toldApart(name, names, room)),
};

answerOrders((given, job, cases) => {
  about = given;
  return cases.map(JOBS[job]);
});
