// Joining this phone's copy of a game with the scorebook's, when both have moved on from one base.
import { agree } from "./scoring/entry.js";
import { countedRounds, newest, resultOf } from "./scoring/game.js";
import { equal, unique } from "./scoring/lists.js";
import { typedFor } from "./scoring/rules.js";
import { inBoth, reseated, sameSetup, setupOf } from "./scoring/setup.js";
import { applied } from "./steps.js";

/** @param {Game} game */
const endingOf = ({ abandoned, called, removed }) => ({ abandoned, called, removed });

/** Ended by the table or put aside, whatever its rounds say. @param {Game} game */
const isShut = (game) => game.abandoned || game.called !== null || game.removed;

/** @type {(one: Version | null, other: Version | null) => boolean} */
const sameHand = (one, other) => (one && other ? agree(one.entry, other.entry) : one === other);

/** @type {(game: Game, id: string) => Round | undefined} */
export const roundIn = (game, id) => game.rounds.find((round) => round.id === id);

/** A round's number, or the one that it would have. @type {(game: Game, id: string) => number} */
export function numberIn(game, id) {
  const place = game.rounds.findIndex((round) => round.id === id);
  return game.rounds.slice(0, place < 0 ? undefined : place).filter(newest).length + 1;
}

/** The round has had this version. @type {(round: Round, version: Version | null) => boolean} */
const hasHad = (round, version) => !!version && round.versions.some((v) => sameHand(v, version));

/** The step that gives a round this phone's version. @type {(game: Game, round: Round, id?: string) => Step} */
function saving(game, round, id = round.id) {
  const version = newest(round);
  const typed = version && { entry: version.entry, typed: typedFor(game, version) };
  return { round: id, version: typed, at: round.at };
}

/**
 * A new round goes with its earlier versions: by them, other phones know it for a hand they hold.
 * @type {(game: Game, round: Round, before?: string) => Step[]}
 */
const adding = (game, round, before) =>
  round.versions.flatMap((one) =>
    one ? [{ ...saving(game, { ...round, versions: [one] }), before }] : [],
  );

/** The steps that put a whole game in a scorebook that lacks it. @type {(game: Game) => Step[]} */
export function fromScratch(game) {
  const rounds = game.rounds.filter(newest).flatMap((round) => adding(game, round));
  const start = { set: { ...setupOf(game), continues: game.continues } };
  return [start, ...rounds, ...(isShut(game) ? [{ set: endingOf(game) }] : [])];
}

/** One hand, even if either copy has been corrected. @type {(one: Round, other: Round) => boolean} */
const akin = (one, other) => one.versions.some((version) => hasHad(other, version));

/**
 * The places of the hands that two runs share: as many as can be, with the runs as level as can be.
 * @type {(mine: Round[], saved: Round[]) => number[][]}
 */
function aligned(mine, saved) {
  const best = [...mine, 0].map(() => Array(saved.length + 1).fill(0));
  /** @type {(m: number, s: number) => number} */
  const paired = (m, s) => best[m + 1][s + 1] + (akin(mine[m], saved[s]) ? 1000 : 1);
  for (let m = mine.length - 1; m >= 0; m--) {
    for (let s = saved.length - 1; s >= 0; s--) {
      best[m][s] = Math.max(paired(m, s), best[m + 1][s], best[m][s + 1]);
    }
  }
  const found = [];
  for (let [m, s] = [0, 0]; m < mine.length && s < saved.length; ) {
    if (best[m][s] === paired(m, s)) found.push([m++, s++]);
    else if (best[m][s] === best[m + 1][s]) m++;
    else s++;
  }
  const twins = found.filter(([m, s]) => akin(mine[m], saved[s]));
  const [ours, theirs] = [mine, saved].map((run, which) =>
    run.filter((_, place) => !twins.some((pair) => pair[which] === place)),
  );
  // The same hands in another order would be doubled, so such runs are compared place by place.
  const crossed = ours.some((one) => theirs.some((other) => akin(one, other)));
  return crossed
    ? mine.flatMap((one, n) => (saved[n] && akin(one, saved[n]) ? [[n, n]] : []))
    : twins;
}

/**
 * The stretches between the hands that two runs share, each with the round that follows it.
 * @param {Round[]} mine @param {Round[]} saved @param {string} last the id after both runs
 */
function stretches(mine, saved, last) {
  const ends = [...aligned(mine, saved), [mine.length, saved.length]];
  return ends.map(([m, s], index) => {
    const [afterM, afterS] = ends[index - 1] ?? [-1, -1];
    return {
      mine: mine.slice(afterM + 1, m),
      saved: saved.slice(afterS + 1, s),
      next: saved[s]?.id ?? last,
      twins: [mine[m], saved[s]],
    };
  });
}

/** @param {Game} base @param {Game} mine @param {Game} saved @param {Choice} [choice] */
function mergeRounds(base, mine, saved, choice) {
  /** @type {Step[]} */ const steps = [];
  /** @type {Pair[]} */ const pairs = [];
  let [separate, unseen] = [false, false];
  /** @type {(own: Round, other: Round) => void} */
  const differ = (own, other) => {
    const [ours, theirs] = [own, other].map((round) => newest(round)?.entry ?? null);
    pairs.push({ number: numberIn(saved, other.id), saved: theirs, mine: ours });
    if (choice === "mine") steps.push(saving(mine, own, other.id));
  };

  // Rounds that both know by id: whichever of the two changed one has its way.
  const known = mine.rounds.flatMap((own) => {
    const [was, other] = [newest(roundIn(base, own.id)), roundIn(saved, own.id)];
    if (!other || !(was || (newest(own) && newest(other)))) return [];
    if (!sameHand(newest(own), was) && !sameHand(newest(own), newest(other))) {
      if (sameHand(newest(other), was)) steps.push(saving(mine, own));
      else differ(own, other);
    }
    return [own.id];
  });

  // The rest are new to one of the two, and are compared as runs between the known ones.
  /** @type {(game: Game, next: string) => Round[]} */
  const run = ({ rounds }, next) => {
    const before = rounds.slice(0, next ? rounds.findIndex(({ id }) => id === next) : undefined);
    const from = before.map(({ id }) => known.includes(id)).lastIndexOf(true) + 1;
    return before.slice(from).filter(newest);
  };
  for (const last of [...known, ""]) {
    for (const part of stretches(run(mine, last), run(saved, last), last)) {
      const [ours, theirs] = part.twins;
      if (ours && !hasHad(theirs, newest(ours))) {
        if (hasHad(ours, newest(theirs))) steps.push(saving(mine, ours, theirs.id));
        else differ(ours, theirs);
      }
      unseen ||= part.saved.length > 0;
      for (const [index, own] of part.mine.entries()) {
        const other = part.saved[index];
        if (other) differ(own, other);
        separate ||= !!other;
        if (!other || choice === "both") steps.push(...adding(mine, own, part.next));
      }
    }
  }
  return { steps, pairs, separate, unseen };
}

/**
 * The steps that bring this phone's play into the scorebook's game. Where play really differs
 * there is a dispute too, and the steps are those of `choice`.
 * @param {Game} base @param {Game} mine @param {Game} saved @param {Choice} [choice]
 * @returns {{ steps: Step[], dispute?: Dispute }}
 */
export function merge(base, mine, saved, choice = "saved") {
  const about = [];
  const own = !sameSetup(base, mine) && !sameSetup(mine, saved);
  if (own && !sameSetup(base, saved)) about.push("setup");
  const setup = own && (choice !== "saved" || !about.length) ? mine : saved;
  const misfit = [mine, saved].some((g) => g.sides !== setup.sides && resultOf(g).rounds.length);
  const strangers = !inBoth(mine, setup) && !equal(base.rounds, mine.rounds);
  if (misfit || strangers || !equal(mine.rules.points, saved.rules.points)) {
    return { steps: [], dispute: { pairs: [], about: ["sides"], choices: ["saved", "own"] } };
  }
  const [was, ours, theirs] = [base, mine, saved].map((game) => reseated(game, setup));
  const rounds = mergeRounds(was, ours, theirs, choice);
  /** @type {Step[]} */
  let steps = setup === mine ? [{ set: setupOf(mine) }, ...rounds.steps] : rounds.steps;

  const [before, wanted, now] = [was, ours, theirs].map(endingOf);
  const [endingChanged, changedThere] = [wanted, now].map((ending) => !equal(ending, before));
  const endsOtherwise = !equal(wanted, now);
  const shutThere = changedThere && endsOtherwise && isShut(theirs);

  // New rounds that counted here, but come after the game was won or put aside there.
  const joined = steps.reduce(applied, saved);
  const counting = shutThere ? [] : countedRounds(joined).map(({ round }) => round.id);
  const tooLate = countedRounds(ours).filter(
    ({ round: { id } }) =>
      !newest(roundIn(theirs, id)) && !counting.includes(id) && steps.some((s) => s.round === id),
  );
  const pairs = rounds.pairs.concat(
    tooLate.map(({ round, entry }) => ({
      number: numberIn(joined, round.id),
      saved: null,
      mine: entry,
    })),
  );
  if (tooLate.length) about.push(shutThere ? "shut" : "won");
  if (choice === "saved") steps = steps.filter((s) => !tooLate.some((p) => p.round.id === s.round));

  // Ending the game here, or putting it aside, without having seen what has happened there.
  const ownEnding = endingChanged && endsOtherwise;
  const blind = ownEnding && isShut(ours) && (rounds.unseen || changedThere);
  if (blind) about.push("ending");
  const reopens = shutThere && tooLate.length > 0;
  if (choice === "saved" ? ownEnding && !blind : ownEnding || reopens) steps.push({ set: wanted });

  if (!pairs.length && !about.length) return { steps };
  /** @type {Choice[]} */
  const choices = unique(["saved", "mine", rounds.separate ? "both" : "mine", "own"]);
  return { steps, dispute: { pairs, about, choices } };
}
