// A half-entered round, against one that another phone has saved in its place.

import { agreesWith, draftName, draftOf, keepDraft, laidOver, rivalsOf } from "../book/draft.js";
import { isOpen, resultOf } from "../scoring/game.js";
import { equal } from "../scoring/lists.js";
import { say, Word } from "../scoring/message.js";
import { numberIn, standing } from "../scoring/round.js";
import { readRound, rowsOf } from "../scoring/rules.js";
import { book, go, notify, shelf, speak, ui } from "./app.js";
import { goTo, titleOf } from "./following.js";
import { briefly } from "./heads.js";
import { cellsOf, scoreLine, totalsOf, voiceFor } from "./parts.js";
import { revise } from "./revise.js";
import { capital } from "./voice.js";

const CHOICES = {
  saved: say("Keep the scorebook's"),
  mine: say("Use mine"),
  both: say("Both were played"),
};

/**
 * @param {Game} game
 * @param {Pair} pair
 */
function compared(game, { number, saved, mine }) {
  const voice = voiceFor(game);
  const lines = rowsOf(game.rules).flatMap((row) => {
    const [theirs, ours] = [saved, mine].map((entry) => cellsOf(game, row, entry));
    const title = capital(voice(row.suit || row.after ? Word(row.name) : row.title));
    const both = [
      { title, tag: voice(say("scorebook")), cells: theirs, own: false },
      { title, tag: voice(say("this phone")), cells: ours, own: true },
    ];
    return equal(theirs, ours) ? [] : both.slice(saved ? 0 : 1, mine ? 2 : 1);
  });
  const missing = saved ? "" : say("The scorebook does not have it.");
  const note = mine ? missing : say("This phone removed it.");
  return { heading: voice(say("Round %(number)s", { number })), note: voice(note), lines };
}

/**
 * @param {Game} game
 * @param {Value[]} lead
 * @param {Pair[]} pairs
 * @param {Scope[]} options
 */
const screenOf = (game, lead, pairs, options) => ({
  title: speak(say("Which is right?")),
  spoken: lead.map(speak).join(" "),
  tab: "play",
  conflict: {
    class: `page sides-${game.sides}`,
    game: titleOf(game),
    lead: lead.map(speak).join(" "),
    totals: totalsOf(game),
    pairs: pairs.map((pair) => compared(game, pair)),
    differing: pairs.length > 0,
    options,
    later: () => Object.assign(ui, { later: true }),
  },
});

/**
 * @param {Game} game
 * @param {Draft} draft
 * @param {Round} rival
 */
function draftConflict(game, draft, rival) {
  const [number, saved] = [numberIn(game, rival.id), standing(rival)];
  const typed = laidOver(game, draft, saved);
  const { entry, problems } = readRound(game, typed);
  const drop = () => shelf.drop(draftName(draft));
  const useMine = () => {
    drop();
    if (!problems.length) return revise(game, rival.id, { entry, typed }, "corrected");
    keepDraft(shelf, { ...draftOf(shelf, game, rival.id), typed });
    go({ screen: "round", game: game.id, round: rival.id });
  };
  const asNext = () => {
    drop();
    keepDraft(shelf, { ...draft, after: draftOf(shelf, game).after });
    goTo(game, true);
  };
  const next = say("Mine is round %(number)s", { number: resultOf(game).rounds.length + 1 });
  const options = [
    { label: speak(CHOICES.saved), detail: scoreLine(briefly(game)), do: drop },
    ...(saved || !problems.length
      ? [
          {
            label: speak(CHOICES.mine),
            detail: speak(say("Correct round %(number)s", { number })),
            do: useMine,
          },
        ]
      : []),
    ...(isOpen(game) && !draft.correcting
      ? [{ label: speak(CHOICES.both), detail: speak(next), do: asNext }]
      : []),
  ];
  const lead = say("Another phone has saved round %(number)s while you were entering it.", {
    number,
  });
  return screenOf(game, [lead], [{ number, saved: saved?.entry ?? null, mine: entry }], options);
}

/** Each draft that another phone has overtaken. One that agrees is put away. */
export function disputes() {
  return shelf.all("draft").flatMap((/** @type {Draft} */ kept) => {
    const game = book.games.get(kept.game);
    if (!game) return [];
    const draft = draftOf(shelf, game, kept.correcting);
    const rivals = rivalsOf(game, draft);
    const twin = rivals.find(
      (round) => standing(round) && agreesWith(game, draft, standing(round)?.entry ?? {}),
    );
    if (!twin) return rivals.slice(0, 1).map((rival) => () => draftConflict(game, draft, rival));
    shelf.drop(draftName(draft));
    const number = numberIn(game, twin.id);
    notify(game.id, () =>
      speak(say("Round %(number)s came in, and agrees with yours.", { number })),
    );
    return [];
  });
}
