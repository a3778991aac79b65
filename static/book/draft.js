// The half-entered round: what each answer does to it, and what if another phone saves first.
import { sameNumbers } from "../scoring/comparison.js";
import { GROUPS } from "../scoring/deck.js";
import { asFields, fieldsOf, movedFields } from "../scoring/entry.js";
import { resultOf, score } from "../scoring/game.js";
import { equal, without } from "../scoring/lists.js";
import { samePlayer } from "../scoring/names.js";
import { Contest } from "../scoring/point.js";
import { hasId, roundIn, standing } from "../scoring/round.js";
import { pointsOf, readRound, rowsOf, typedFor } from "../scoring/rules.js";
import { sidesFrom, teamsOf } from "../scoring/setup.js";

/** @import { Point } from "../scoring/point.js" */
/** @import { Shelf } from "./shelf.js" */

/** @param {{ game: string, correcting?: string }} draft */
export const draftName = ({ game, correcting }) => `draft/${game}/${correcting ?? "next"}`;

/**
 * All that can be typed for a point.
 * @param {Game} game
 * @param {Point} point
 */
export const fieldsFor = (game, point) =>
  point.rows().flatMap((row) => [...fieldsOf(row, game.sides), row.verdict ?? row.name]);

/**
 * @param {Game} game
 * @param {string} field
 */
export const rowOf = (game, field) =>
  rowsOf(game.rules).find((r) => r.verdict === field || fieldsOf(r, game.sides).includes(field));

/**
 * The draft of a game's next round, or of a correction.
 * @param {Shelf} shelf
 * @param {Game} game
 * @param {string} [correcting]
 * @returns {Draft}
 */
export function draftOf(shelf, game, correcting) {
  const seating = { players: game.players, sides: game.sides };
  /** @type {Draft | undefined} */
  const kept = shelf.get(draftName({ game: game.id, correcting }));
  if (kept)
    return equal(teamsOf(kept), teamsOf(game))
      ? kept
      : { ...followPlayers(kept, game), ...seating };
  const last = correcting ? roundIn(game, correcting) : resultOf(game).rounds.at(-1)?.round;
  const [version, verdicts] = [standing(last), !correcting && !!shelf.get("verdicts")];
  return {
    ...seating,
    game: game.id,
    correcting,
    typed: correcting && version ? typedFor(game, version) : {},
    after: last && version ? { id: last.id, entry: version.entry } : null,
    counted: [],
    answers: [],
    verdicts,
    remembered: verdicts,
  };
}

/**
 * After a change of seats. If the sides are other ones, only the scopas can be kept.
 * @type {(draft: Draft, game: Game) => Draft}
 */
function followPlayers(draft, game) {
  if (draft.sides === game.sides) {
    return { ...draft, answers: [], typed: movedFields(draft.typed, sidesFrom(game, draft)) };
  }
  /** @type {Fields} */ const typed = {};
  for (const [was, team] of teamsOf(draft).entries()) {
    const seat = game.players.findIndex((player) => team.some((one) => samePlayer(one, player)));
    const field = `scopas-${(seat < 0 ? was : seat) % game.sides}`;
    const count = +(typed[field] ?? 0) + +(draft.typed[`scopas-${was}`] ?? 0);
    if (count) typed[field] = `${count}`;
  }
  return { ...draft, answers: [], typed };
}

/**
 * @param {Shelf} shelf
 * @param {Draft} draft
 */
export function keepDraft(shelf, draft) {
  const blank = !Object.keys(draft.typed).length && !draft.counted.length && !draft.answers.length;
  if (blank && draft.verdicts === draft.remembered) shelf.drop(draftName(draft));
  else shelf.put(draftName(draft), draft);
}

/**
 * The table names this point's winner and does not count.
 * @type {(game: Game, draft: Draft, point: Point) => boolean}
 */
export function byVerdict(game, { typed, verdicts, counted }, point) {
  if (!(point instanceof Contest)) return false;
  const untouched = !fieldsFor(game, point).some((field) => field in typed);
  return point.verdict in typed || (verdicts && untouched && !counted.includes(point.name));
}

/**
 * The draft with one answer changed, less what must give way to it. Blank clears it.
 * @type {(game: Game, draft: Draft, field: string, value: string) => Draft}
 */
export function answered(game, draft, field, value) {
  const row = /** @type {Row} */ (rowOf(game, field));
  const [other] = fieldsOf(row, game.sides).filter((name) => name !== field);
  const gone = [field];
  if (row.control === "side") gone.push(`${field}-length`);
  if (game.sides === 2 && field !== row.verdict && value) {
    const bothOrNeither =
      row.control === "best" && (value === "7") === (draft.typed[other] === "7");
    if (row.control === "count" || bothOrNeither) gone.push(other);
  }
  let typed = { ...without(draft.typed, gone), ...(value && { [field]: value }) };
  // In a correction, a saved holder gives way to a new count that leaves no room for its cards.
  for (const { name, cards, control } of draft.correcting && !row.cards ? rowsOf(game.rules) : []) {
    if (control !== "side") continue;
    const { cells } = readRound(game, typed);
    const room = Object.keys(GROUPS).filter((group) =>
      cards?.every((card) => GROUPS[group].includes(card)),
    );
    const short = room.some(
      (counted) => (cells[counted]?.[+typed[name]] ?? 99) < (cards?.length ?? 0),
    );
    if (short) typed = without(typed, [name, `${name}-length`]);
  }
  if (row.control === "tally") return { ...draft, typed };
  return {
    ...draft,
    typed,
    answers: [...draft.answers, { typed: draft.typed, counted: draft.counted }],
  };
}

/**
 * The draft before its last answer, if it has one. Scopas stay: they have their own minus.
 * @type {(game: Game, draft: Draft) => Draft | undefined}
 */
export function takenBack(game, draft) {
  const scopas = Object.keys(draft.typed).filter((field) => field.startsWith("scopas-"));
  const given = Object.keys(without(draft.typed, scopas));
  // A reopened round has no history, so it is taken back from the end.
  const reopened = given.length &&
    !draft.correcting && { typed: without(draft.typed, given.slice(-1)), counted: draft.counted };
  const before = draft.answers.at(-1) ?? reopened;
  if (!before) return undefined;
  const tally = rowsOf(game.rules).flatMap((r) =>
    r.control === "tally" ? fieldsOf(r, game.sides) : [],
  );
  const typed = { ...without(before.typed, tally), ...without(draft.typed, given) };
  return { ...draft, typed, counted: before.counted, answers: draft.answers.slice(0, -1) };
}

/**
 * What has been saved in the draft's place since it was begun.
 * @type {(game: Game, draft: Draft) => Round[]}
 */
export function rivalsOf(game, { after, correcting }) {
  const place = game.rounds.findIndex((round) => !!after && hasId(round, after.id));
  if (after && place < 0) return [];
  if (!correcting) return game.rounds.slice(place + 1).filter(standing);
  const saved = standing(game.rounds[place]);
  return saved && after && sameNumbers(game.rules, saved.entry, after.entry)
    ? []
    : [game.rounds[place]];
}

/**
 * A draft is compared only on what it says.
 * @type {(game: Game, draft: Draft, saved: Entry) => boolean}
 */
export function agreesWith(game, { typed }, saved) {
  const { entry, problems } = readRound(game, { ...asFields(saved), ...typed });
  return !problems.length && equal(score(game, entry).awards, score(game, saved).awards);
}

/**
 * The saved round, with whatever an unfinished draft says instead.
 * @type {(game: Game, draft: Draft, saved?: Entered) => Fields}
 */
export function laidOver(game, { typed }, saved) {
  if (!saved || !readRound(game, typed).problems.length) return typed;
  const touched = pointsOf(game.rules)
    .map((point) => (point.name === "scopas" ? [] : fieldsFor(game, point)))
    .filter((fields) => fields.some((field) => field in typed));
  return { ...without(typedFor(game, saved), touched.flat()), ...typed };
}
