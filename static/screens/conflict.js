// The one screen for play that differs: unsent rounds or a draft, against the scorebook's.
import { change, go, notify, shelf, speak, store, sync, ui } from "../app.js";
import { agreesWith, draftName, draftOf, keepDraft, laidOver, rivalsOf } from "../draft.js";
import { goTo, sequelOf, titleOf } from "../following.js";
import { numberIn } from "../merge.js";
import { countsIn, pickIn, TIE } from "../scoring/entry.js";
import { isOpen, newest, resultOf } from "../scoring/game.js";
import { equal, range } from "../scoring/lists.js";
import { say, Word } from "../scoring/message.js";
import { readRound, rowsOf } from "../scoring/rules.js";
import { capital } from "../voice.js";
import { briefly } from "./heads.js";
import { outcomeNews, scoreLine, totalsOf, voiceFor } from "./parts.js";
import { revise } from "./revise.js";

/** @import { Conflict } from "../store.js" */

/** @type {Record<string, Message>} */
const ABOUT = {
  setup: say("The players or the target were changed both here and in the scorebook."),
  sides: say("The scorebook's game has other sides or rules, so these rounds do not fit it."),
  won: say("In the scorebook the game was won before these rounds."),
  shut: say("In the scorebook the game was ended or put aside before these rounds."),
  ending: say("This phone ended the game or put it aside, but it has changed in the scorebook."),
};
const CHOICES = {
  saved: say("Keep the scorebook's"),
  mine: say("Use mine"),
  both: say("Both were played"),
  own: say("Keep mine as a game of its own"),
};

/** A row's cells: numbers, a tick for a holder or a verdict's winner, "=" for a tie. @type {(game: Game, row: Row, entry: Entry | null) => string[]} */
function cellsOf({ sides }, row, entry) {
  const counts = countsIn(entry ?? {}, row.name);
  const pick =
    row.name === "sixes" ? undefined : pickIn(entry ?? {}, row.verdict ?? row.after ?? row.name);
  const mark = row.control === "length" ? `${entry?.[row.name]}` : "✓";
  const blank = pick === TIE ? "=" : "–";
  return range(sides).map((side) => `${counts?.[side] ?? (pick === side ? mark : blank)}`);
}

/** @param {Game} game @param {Pair} pair */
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

/** @param {Game} game @param {Value[]} lead @param {Pair[]} pairs @param {Scope[]} options */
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

/** @param {Conflict} conflict */
function logConflict({ mine, saved, refused, pairs, about, choices }) {
  const options = choices.map((choice) => {
    const game = refused ? saved : store.outcome(mine.id, choice);
    const detail = game
      ? [scoreLine(briefly(game)), outcomeNews(saved ?? game, game)].filter(Boolean)
      : [];
    const choose = () => {
      const id = store.settle(mine.id, choice);
      const [sequel, now] = [sequelOf(mine), store.games.get(id)];
      if (sequel && now && !now.abandoned) change(sequel.id, { set: { removed: true } }); // one win only
      sync.run();
      if (id !== mine.id && shelf.get("own") === mine.id) go({ screen: "game", game: id }, true);
    };
    const label = refused ? say("Drop what this phone has not sent") : CHOICES[choice];
    return { label: speak(label), detail: detail.join(". "), do: choose };
  });
  if (refused) {
    const mend = () => [Object.assign(ui, { later: true }), go({ screen: "sheet", game: mine.id })];
    const lead = say("The scorebook refused this game's play: %(reason)s", { reason: refused });
    return screenOf(
      mine,
      [lead],
      [],
      [{ label: speak(say("Correct it")), detail: "", do: mend }, ...options],
    );
  }
  const differs = pairs.some((pair) => pair.saved) || !about.length;
  const lead = [
    ...(differs ? [say("This phone and the scorebook have different rounds.")] : []),
    ...about.map((key) => ABOUT[key]),
  ];
  return screenOf(saved ?? mine, lead, pairs, options);
}

/** @param {Game} game @param {Draft} draft @param {Round} rival */
function draftConflict(game, draft, rival) {
  const [number, saved] = [numberIn(game, rival.id), newest(rival)];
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
function overtakenDrafts() {
  return shelf.all("draft/").flatMap((/** @type {Draft} */ kept) => {
    const game = store.games.get(kept.game);
    if (!game) return [];
    const draft = draftOf(shelf, game, kept.correcting);
    const rivals = rivalsOf(game, draft);
    const twin = rivals.find(
      (round) => newest(round) && agreesWith(game, draft, newest(round)?.entry ?? {}),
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

/** Whatever has to be settled, each as a function that gives its screen. */
export const disputes = () => [
  ...store.conflicts.map((one) => () => logConflict(one)),
  ...overtakenDrafts(),
];
