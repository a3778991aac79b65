// A half-entered round on the shelf: keeping it, moving it with its sides, and what overtakes it.
// answers.js has what each answer does to it.
import { sameNumbers } from "../scoring/comparison.js";
import { movedEntry, movedFields } from "../scoring/entry.js";
import { equal, range, unique } from "../scoring/lists.js";
import { wholeNumber } from "../scoring/numbers.js";
import { idsOf, roundIn, standing } from "../scoring/round.js";
import { fieldsIn, typedFor } from "../scoring/rules.js";
import { teamsOf } from "../scoring/setup.js";

/** @import { Shelf } from "./shelf.js" */

/** @param {{ game: string, correcting?: string }} draft */
const nameOf = ({ game, correcting }) => `draft/${game}/${correcting ?? "next"}`;

/** @type {(game: Seating & { side_ids: string[] }) => Draft["sides"]} */
export const sidesIn = (game) =>
  teamsOf(game).map((team, side) => ({
    id: game.side_ids[side],
    players: team.map(({ id }) => id),
  }));

/** @param {Game} game */
const countingIds = (game) => game.rounds.filter(standing).map(({ id }) => id);

/**
 * The draft of a game's next round, or of a correction to the round with that id.
 * @type {(shelf: Shelf, game: Game, correcting?: string) => Draft}
 */
export const draftOf = (shelf, game, correcting) =>
  shelf.get(nameOf({ game: game.id, correcting })) ?? newDraft(shelf, game, correcting);

/** @type {(shelf: Shelf, game: Game, correcting?: string) => Draft} */
export function newDraft(shelf, game, correcting) {
  const saved = correcting ? standing(roundIn(game, correcting)) : undefined;
  const verdicts = !correcting && !!shelf.get("verdicts");
  return {
    game: game.id,
    sides: sidesIn(game),
    seen: countingIds(game),
    correcting,
    was: saved?.entry,
    typed: saved ? typedFor(game, saved) : {},
    counted: [],
    steps: [],
    verdicts,
    remembered: verdicts,
  };
}

/** @param {Draft} draft */
export const hasAnswers = (draft) => Object.keys(draft.typed).length > 0;

/** @type {(shelf: Shelf, draft: { game: string, correcting?: string }) => boolean} */
export const isKept = (shelf, draft) => !!shelf.get(nameOf(draft));

/** @type {(shelf: Shelf, draft: Draft) => void} */
export const dropDraft = (shelf, draft) => shelf.drop(nameOf(draft));

/** @type {(shelf: Shelf, draft: Draft) => void} */
export function keepDraft(shelf, draft) {
  const changedCounting = draft.counted.length > 0 || draft.verdicts !== draft.remembered;
  const worthKeeping =
    hasAnswers(draft) || draft.steps.length || draft.reopens || draft.trimmed || changedCounting;
  if (worthKeeping) shelf.put(nameOf(draft), draft);
  else dropDraft(shelf, draft);
}

/**
 * The rounds that another phone has saved, or changed, in the draft's place since it was begun.
 * @type {(game: Game, draft: Draft) => Round[]}
 */
export function overtakersOf(game, draft) {
  if (!hasAnswers(draft)) return [];
  if (!draft.correcting) {
    return game.rounds
      .filter(standing)
      .filter((round) => !idsOf(round).some((id) => draft.seen.includes(id)));
  }
  const round = roundIn(game, draft.correcting);
  const saved = standing(round);
  const unchanged = saved && draft.was && sameNumbers(game.rules, saved.entry, draft.was);
  return !round || unchanged ? [] : [round];
}

/**
 * This phone's player knows these rounds as they now stand, so they overtake no draft.
 * @type {(shelf: Shelf, game: Game, ids: string[]) => void}
 */
export function acknowledge(shelf, game, ids) {
  for (const draft of shelf.all("draft").filter((one) => one.game === game.id)) {
    if (!draft.correcting) keepDraft(shelf, { ...draft, seen: unique([...draft.seen, ...ids]) });
    else if (ids.includes(draft.correcting)) dropDraft(shelf, draft);
  }
}

/**
 * Bring a draft up to date with its game's seats and rules.
 * @type {(shelf: Shelf, game: Game, draft: Draft) => void}
 */
export function fitDraft(shelf, game, draft) {
  const places = draft.sides.map((side, place) => {
    const byId = game.side_ids.indexOf(side.id);
    if (draft.sides.length !== game.sides) return sideWith(game, side.players);
    return byId < 0 ? place : byId;
  });
  const { typed, was } = draft;
  const { moved, left } = whatCanMove(typed, places, game);
  const fitted = { ...draft, sides: sidesIn(game), typed: moved };
  if (!equal(moved, typed)) fitted.steps = [];
  fitted.was = isReordering(places, game) ? was && movedEntry(was, orderOf(places)) : undefined;
  if (!hasAnswers(draft)) fitted.seen = countingIds(game);
  if (Object.keys(left).length) fitted.trimmed = true;
  keepDraft(shelf, fitted);
}

/**
 * Take a draft to another game: its own later or earlier part, or the next. What has no place
 * there stays behind, and is there again if the players go back.
 * @type {(shelf: Shelf, from: Game, to: Game) => void}
 */
export function moveDraft(shelf, from, to) {
  const draft = draftOf(shelf, from);
  const places = draft.sides.map((side, place) => {
    let linked = -1;
    if (to.continues === from.id) linked = to.carried.indexOf(side.id);
    if (from.continues === to.id) linked = to.side_ids.indexOf(from.carried[place]);
    return linked < 0 ? sideWith(to, side.players) : linked;
  });
  const { moved, left } = whatCanMove(draft.typed, places, to);
  const there = draftOf(shelf, to);
  // Its player has seen the rounds of an earlier part, but not those of a game that they come to.
  const seen = from.continues === to.id || hasAnswers(there) ? there.seen : [];
  const typed = { ...there.typed };
  for (const [field, text] of Object.entries(moved)) addTo(typed, field, text);
  keepDraft(shelf, { ...there, typed, seen, trimmed: Object.keys(left).length > 0 });
  keepDraft(shelf, { ...draft, typed: left, steps: [], reopens: undefined, was: undefined });
}

/** @type {(game: Game, players: string[]) => number} -1 if none of them is in the game */
const sideWith = (game, players) =>
  teamsOf(game).findIndex((team) => team.some(({ id }) => players.includes(id)));

/** @type {(places: number[], game: Game) => boolean} */
const isReordering = (places, game) =>
  places.length === game.sides && range(game.sides).every((side) => places.includes(side));

/**
 * `places` says where each old side goes. An order says which old side each new one was.
 * @param {number[]} places
 */
const orderOf = (places) => places.map((_, side) => places.indexOf(side));

/**
 * Every answer can follow sides that only change places. Into other sides, only scopas can.
 * @param {Fields} typed
 * @param {number[]} places for each side of the draft, its place in the game, or -1
 * @param {Game} game
 */
function whatCanMove(typed, places, game) {
  const reordering = isReordering(places, game);
  const known = fieldsIn(game);
  /** @type {Fields} */
  const moved = {};
  /** @type {Fields} */
  const left = {};
  for (const [field, text] of Object.entries(typed)) {
    const scopasPlace = isScopas(field) ? places[Number(field.at(-1))] : -1;
    if (reordering && known.includes(field)) {
      Object.assign(moved, movedFields({ [field]: text }, orderOf(places)));
    } else if (scopasPlace >= 0) {
      addTo(moved, `scopas-${scopasPlace}`, text);
    } else {
      left[field] = text;
    }
  }
  return { moved, left };
}

/** @param {string} field */
export const isScopas = (field) => field.startsWith("scopas-");

/**
 * Scopas add up. Any other answer replaces the one that was there.
 * @type {(typed: Fields, field: string, text: string) => void}
 */
function addTo(typed, field, text) {
  const before = isScopas(field) && wholeNumber(typed[field] ?? "");
  typed[field] = before ? `${before + (wholeNumber(text) ?? 0)}` : text;
}
