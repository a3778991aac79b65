// A game's versions, as scorekeeper/scoring/versions.py has them. docs/versions.md explains them.
import { equal, unique } from "./lists.js";

/**
 * Keep each version that no other has grown from. It takes the place of those that it has.
 * @type {(...copies: Game[][]) => Game[]}
 */
export function merge(...copies) {
  /** @type {Game[]} */
  let kept = [];
  for (const version of copies.flat()) {
    if (kept.some((old) => covers(old, version))) continue;
    const place = kept.findIndex((old) => covers(version, old));
    kept = kept.filter((old) => !covers(version, old));
    kept.splice(place < 0 ? kept.length : place, 0, version);
  }
  return kept;
}

/**
 * Two phones that answer a question alike make the same edit. One of them gets the pencil.
 * @type {(one: Game, other: Game) => boolean}
 */
export function covers(one, other) {
  if (one === other) return true;
  const ours = new Set(one.edits);
  if (!other.edits.every((edit) => ours.has(edit))) return false;
  return ours.size > new Set(other.edits).size || one.scorer >= other.scorer;
}

/** @param {Game} version */
const contentOf = (version) => ({ ...version, edits: [], scorer: "", played: 0 });

/**
 * Versions that say the same are one sheet. It has the edits of them all, so the next edit takes
 * them all in.
 * @type {(versions: Game[]) => Game[]}
 */
export function sheetsOf([first, ...rest]) {
  if (!first) return [];
  const same = rest.filter((other) => equal(contentOf(first), contentOf(other)));
  const edits = unique([first, ...same].flatMap((version) => version.edits));
  const others = rest.filter((other) => !same.includes(other));
  return [same.length ? { ...first, edits } : first, ...sheetsOf(others)];
}
