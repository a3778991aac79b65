// Scopas that were tapped on this phone and never reached the one that went on with the round.
// Neither count is dropped until a player has chosen.
import { arrivalsSince, draftOf, keepDraft, scopasOf, withScopas } from "../../book/draft.js";
import { hasPencil, scopasInPlay } from "../../book/notes.js";
import { adoptScopas, dropScopas, shareScopas } from "../../book/scopas.js";
import { takePencil } from "../../book/table.js";
import { scopasIn } from "../../scoring/entry.js";
import { eachSide } from "../../scoring/form.js";
import { equal } from "../../scoring/lists.js";
import { say, Word } from "../../scoring/message.js";
import { numberIn, standing } from "../../scoring/round.js";
import { briefly } from "../parts/heads.js";

/** @type {(app: App, game: Game) => Question | undefined} */
export function bothCounts(app, game) {
  const { book, shelf } = app;
  const draft = draftOf(shelf, game);
  const [round] = arrivalsSince(game, draft);
  const mine = scopasOf(draft);
  const entry = standing(round)?.entry;
  const theirs = entry ? mine.map((_, side) => scopasIn(entry, side)) : scopasInPlay(book, game);
  const hadOtherSides = round && !game.rounds.includes(round);
  if (!mine.some(Boolean) || equal(mine, theirs) || hadOtherSides) return undefined;

  const takeTheirs = () => (hasPencil(book, game) ? adoptScopas : dropScopas)(book, game);
  const scoreWithMine = () => {
    takePencil(book, game);
    shareScopas(book, game);
  };
  const correctWithMine = () => {
    dropScopas(book, game);
    takePencil(book, game);
    keepDraft(shelf, withScopas(draftOf(shelf, game, round.id), mine));
    app.go({ screen: "round", game: game.id, round: round.id });
  };
  const text = say("The phones have different %(row)s for round %(number)s. Which is right?", {
    row: Word("scopas"),
    number: numberIn(game, round?.id),
  });
  const here = say("This phone: %(counts)s", { counts: eachSide(mine) });
  const there = say("The other phone: %(counts)s", { counts: eachSide(theirs) });
  return {
    text: app.speak(text, game),
    answers: [
      { label: app.speak(here, briefly(game)), act: round ? correctWithMine : scoreWithMine },
      { label: app.speak(there, briefly(game)), act: takeTheirs },
    ],
  };
}
