// What the store holds for a game or an evening, and making one item of two.
//
// A phone has to tell which of its versions the computer has lost, as by a restore. So it numbers
// the times that the computer has listed its games from the start, and each is a generation. A copy
// of a version says the last generation in which it was listed. If that is 2 and the list of
// generation 3 is complete, the computer has lost it.
import { covers, merge } from "../scoring/versions.js";

const NEVER = 0; // in place of a generation, since those begin at 1

/** @type {(version: Game, generation?: number) => Copy} with no generation, it is unsent */
export const copyOf = (version, generation = NEVER) => ({ version, era: generation });

/** @param {Copy} copy */
const generationOf = (copy) => copy.era;

/** @param {Copy} copy */
const wasNeverSent = (copy) => generationOf(copy) === NEVER;

/** @type {(copy: Copy, generation: number) => boolean} it was listed before that one, and not since */
export const isLostIn = (copy, generation) =>
  !wasNeverSent(copy) && generationOf(copy) < generation;

/** @param {Item} item it has something that the computer has never had */
export const isUnsent = (item) => ("game" in item ? item.copies.some(wasNeverSent) : item.unsent);

/** @type {(old: any, now: any) => boolean} of two copies of an evening, or of a player */
export const hasMoreEdits = (old, now) =>
  Object.keys(old).some((key) => key.endsWith("_edits") && now && old[key] > (now[key] ?? 0));

/**
 * A version keeps the latest generation in which it was listed.
 * @param {GameItem[]} items
 * @param {number} leftOut the generation whose lost versions a player has chosen to leave out, or 0
 * @returns {GameItem}
 */
export function mergedGames(items, leftOut) {
  if (items.length === 1 && !leftOut) return items[0];
  const all = items.flatMap(({ copies }) => copies).filter((copy) => !isLostIn(copy, leftOut));
  const copies = merge(all.map(({ version }) => version)).map((version) => {
    const same = all.filter((other) => covers(other.version, version));
    return copyOf(version, Math.max(...same.map(generationOf)));
  });
  return { game: items[0].game, copies };
}

/**
 * A copy that the scorebook has had, and that is ahead of the one that stands, is kept as lost.
 * @type {(items: EveningItem[]) => EveningItem}
 */
export function mergedEvenings(items) {
  const [first] = items.sort(
    (one, other) => other.stamp - one.stamp || +one.unsent - +other.unsent,
  );
  const { evening } = first;
  const lost = items
    .filter(({ stamp, unsent }) => stamp === first.stamp && !unsent)
    .flatMap((one) => [one.lost ?? [], one.evening].flat())
    .find((old) => hasMoreEdits(old, evening) || old.played > evening.played);
  return lost === first.lost ? first : { ...first, lost };
}
