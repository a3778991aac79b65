// What an operation does to a game, as scorekeeper/exchange/operations.py does it for good.
import { newest } from "./scoring/game.js";
import { equal } from "./scoring/lists.js";
import { reseated } from "./scoring/setup.js";

const UNPLAYED = { stamp: null, abandoned: false, called: null, removed: false, continues: "" };

/** 96 random bits. Plain HTTP has no `crypto.randomUUID`. */
export const newId = () =>
  [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("");

/** The date at the table. @param {number} at */
export const dateAt = (at) =>
  new Date(at - new Date(at).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

/**
 * Starting, a new round, a call or a resumption: these bring a game to the evening under way.
 * @type {(game: Game | null | undefined, step: Step) => boolean}
 */
export const isPlay = (game, { set, round, stays }) =>
  !game ||
  (!stays &&
    (set?.abandoned === false || (!!round && !game.rounds.some(({ id }) => id === round))));

/** @type {(game: Game | null | undefined, step: Step & { game?: string }) => Game} */
export function applied(game, step) {
  const { set, round: id, version = null } = step;
  const at = step.at ?? 0;
  const evening = step.evening ?? game?.evening;
  if (!game)
    return /** @type {Game} */ ({ ...UNPLAYED, ...set, id: step.game, evening, at, rounds: [] });
  const now = isPlay(game, step) && at >= game.at ? { ...game, at, evening: `${evening}` } : game;
  if (set) return { ...(set.players ? reseated(now, { ...now, ...set }) : now), ...set };
  const known = game.rounds.find((round) => round.id === id);
  if (!id || equal(newest(known)?.entry, version?.entry)) return game;
  const rounds = game.rounds.map((r) =>
    r === known ? { ...r, versions: [...r.versions, version] } : r,
  );
  const place = rounds.findIndex((round) => round.id === step.before);
  if (!known) rounds.splice(place < 0 ? rounds.length : place, 0, { id, versions: [version], at });
  return { ...now, rounds };
}

/**
 * A step that replaces part of a game's log, with the time, date and evening that its play had.
 * @param {Operation[]} log @param {Step} step @param {Base} base
 * @param {boolean} anew the scorebook lacks the game, and so does not know its evening
 * @returns {Step}
 */
export function timedAs(log, step, base, anew) {
  const [began, ended] = [base.game?.at ?? log[0].at, log.slice(-1)[0].at];
  const at = step.at ?? (step.round || step.set?.players ? began : ended);
  const past = log.filter((operation) => operation.at <= at);
  const moved = past.filter((operation) => operation.evening).at(-1)?.evening;
  const { date = base.evening?.date, stays } = past.at(-1) ?? {};
  return { ...step, at, date, stays, evening: moved ?? (anew ? base.game?.evening : undefined) };
}
