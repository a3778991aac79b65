// A half-entered round: storing it, following its sides, and what has come in since.
// input.js has what each key of the pad does to it.
import { movedEntry, movedFields } from "../scoring/entry.js";
import { equal, range, without } from "../scoring/lists.js";
import { wholeNumber } from "../scoring/numbers.js";
import { partWith } from "../scoring/parts.js";
import { currentNumbers, everyRound, roundIn } from "../scoring/round.js";
import { fieldsIn, isScopas, typedFor } from "../scoring/rules.js";
import { teamsOf } from "../scoring/setup.js";

/** @import { JsonStorage } from "./storage.js" */

/** @param {{ game: string, correcting?: string }} draft */
export const draftName = ({ game, correcting }) => `draft/${game}/${correcting ?? "next"}`;

/** @type {(game: Seating & { side_ids: string[] }) => Draft["sides"]} */
const sidesIn = (game) =>
  teamsOf(game).map((team, side) => ({
    id: game.side_ids[side],
    players: team.map(({ id }) => id),
  }));

/** @param {Game} game */
export const lastRoundId = (game) => everyRound(game).at(-1)?.id ?? "";

/**
 * The draft of a game's next round, or of a correction to the round with that id. It is fitted to
 * the seats and rules of today, but stays stored as it was typed until a player touches it.
 * @type {(storage: JsonStorage, game: Game, correcting?: string) => Draft}
 */
export function draftOf(storage, game, correcting) {
  const kept = storage.get(draftName({ game: game.id, correcting }));
  const part = partWith(game, correcting);
  return kept ? fitted(part, kept) : newDraft(storage, part, correcting);
}

/** @type {(storage: JsonStorage, game: Game, correcting?: string) => Draft} */
export function newDraft(storage, game, correcting) {
  const saved = correcting ? currentNumbers(roundIn(game, correcting)) : undefined;
  const verdicts = !correcting && !!storage.get("verdicts");
  return {
    game: game.id,
    sides: sidesIn(game),
    after: lastRoundId(game),
    correcting,
    was: saved?.entry,
    typed: saved ? typedFor(game, saved) : {},
    written: saved ? "points" in saved.entry : !!storage.get("written"),
    counted: verdicts && storage.get("counts-primiera") ? ["primiera"] : [],
    steps: [],
    verdicts,
    remembered: verdicts,
  };
}

/**
 * A round with every row counted turns picking off. One with only the primiera counted is how the
 * next will go too.
 * @type {(storage: JsonStorage, fields: string[]) => void} those of a round that is not just the points
 */
export function rememberTheWay(storage, fields) {
  const picksTheRest = fields.includes("cards-winner") && fields.includes("diamonds-winner");
  const countsPrimiera =
    picksTheRest &&
    !fields.includes("primiera-winner") &&
    fields.some((field) => field.startsWith("primiera-"));
  storage.put("counts-primiera", countsPrimiera);
  if (countsPrimiera) storage.put("verdicts", true);
  if (!fields.some((field) => field.endsWith("-winner"))) storage.drop("verdicts");
}

/**
 * The next rounds start as this one was scored: counted, picked or just the points. So does a draft
 * that has only scopas.
 * @type {(storage: JsonStorage, game: Game, entry: Entry) => void}
 */
export function goOnAs(storage, game, entry) {
  storage.put("written", "points" in entry);
  if (!("points" in entry)) {
    storage.put("verdicts", true);
    rememberTheWay(storage, Object.keys(entry));
  }
  const draft = draftOf(storage, game);
  if (!Object.keys(draft.typed).every(isScopas)) return;
  const { written, counted, verdicts, remembered } = newDraft(storage, game);
  keepDraft(storage, { ...draft, written, counted, verdicts, remembered });
}

/** @param {Draft} draft */
export const hasInput = (draft) => Object.keys(draft.typed).length > 0;

/** @type {(draft: Draft) => number[]} by side */
export const scopasOf = ({ sides, typed }) =>
  sides.map((_, side) => wholeNumber(typed[`scopas-${side}`] ?? "") ?? 0);

/** @type {(draft: Draft, scopas: number[]) => Draft} in place of those that it has */
export function withScopas(draft, scopas) {
  const typed = without(draft.typed, Object.keys(draft.typed).filter(isScopas));
  for (const [side, count] of scopas.entries()) if (count) typed[`scopas-${side}`] = `${count}`;
  return { ...draft, typed };
}

/** @type {(storage: JsonStorage, draft: { game: string, correcting?: string }) => boolean} */
export const isKept = (storage, draft) => !!storage.get(draftName(draft));

/** @type {(storage: JsonStorage, draft: { game: string, correcting?: string }) => void} */
export const dropDraft = (storage, draft) => storage.drop(draftName(draft));

/** @type {(storage: JsonStorage, draft: Draft) => void} */
export function keepDraft(storage, draft) {
  const changedCounting = draft.counted.length > 0 || draft.verdicts !== draft.remembered;
  const isOtherWay = draft.correcting && !!draft.written !== "points" in (draft.was ?? {});
  const worthKeeping =
    isOtherWay || hasInput(draft) || draft.steps.length || draft.reopens || changedCounting;
  if (worthKeeping) storage.put(draftName(draft), draft);
  else dropDraft(storage, draft);
}

/**
 * The game that was being scored turns out to have another id.
 * @type {(storage: JsonStorage, from: string, to: string) => void}
 */
export function moveDraft(storage, from, to) {
  const draft = storage.get(draftName({ game: from }));
  if (!draft || isKept(storage, { game: to })) return;
  keepDraft(storage, { ...draft, game: to });
  dropDraft(storage, draft);
}

/**
 * The scorebook may know a draft's players by other ids than this phone made up for them.
 * @param {import("./book.js").Book} book
 */
export function followPlayers(book) {
  for (const name of book.storage.names.filter((one) => one.startsWith("draft/"))) {
    /** @type {Draft} */
    const draft = book.storage.get(name);
    const sides = draft.sides.map((side) => ({
      ...side,
      players: side.players.map((id) => book.player(id)?.id ?? id),
    }));
    if (!equal(sides, draft.sides)) book.storage.put(name, { ...draft, sides });
  }
}

/**
 * The rounds that have come in since the draft was begun, or the one that it corrects if that has
 * changed. If it follows a round that is no longer on the sheet, the last is shown.
 * @type {(game: Game, draft: Draft) => Round[]}
 */
export function arrivalsSince(game, draft) {
  const rounds = everyRound(game);
  if (draft.correcting) {
    const round = roundIn(game, draft.correcting);
    return !round || equal(currentNumbers(round)?.entry, draft.was) ? [] : [round];
  }
  if (!hasInput(draft)) return [];
  const place = rounds.findIndex(({ id }) => id === draft.after);
  const later = rounds
    .slice(draft.reopens === draft.after ? place : place + 1)
    .filter(currentNumbers);
  return draft.after && place < 0 ? later.slice(-1) : later;
}

/** @type {(game: Game, draft: Draft) => Draft} */
function fitted(game, draft) {
  const places = draft.sides.map((side, place) => {
    const byPlayers = sideWith(game, side.players);
    if (draft.sides.length !== game.sides) return byPlayers;
    return [game.side_ids.indexOf(side.id), byPlayers].find((found) => found >= 0) ?? place;
  });
  const { typed, was } = draft;
  const { moved, left } = whatCanMove(typed, places, game);
  return {
    ...draft,
    sides: sidesIn(game),
    typed: moved,
    steps: equal(moved, typed) ? draft.steps : [],
    was: isReordering(places, game) ? was && movedEntry(was, orderOf(places)) : undefined,
    after: Object.keys(moved).length ? draft.after : lastRoundId(game),
    trimmed: Object.keys(left).length > 0,
  };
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
 * All input can follow sides that only change places. Into other sides, only scopas can.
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

/**
 * Scopas add up. Any other input replaces what was there.
 * @type {(typed: Fields, field: string, text: string) => void}
 */
function addTo(typed, field, text) {
  const before = isScopas(field) && wholeNumber(typed[field] ?? "");
  typed[field] = before ? `${before + (wholeNumber(text) ?? 0)}` : text;
}
