// Rounds that release 1 left on this phone, as `round:<kind>:<game>:<slot>` in its storage.
import { draftOf, keepDraft } from "./draft.js";
import { readRound } from "./scoring/rules.js";
import { newId } from "./steps.js";

/** @import { Store } from "./store.js" */

/** @param {string} book */
function leftBehind(book) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith("round:"));
    const drafts = keys.map((key) => ({ ...JSON.parse(localStorage[key]), key }));
    return drafts.filter((old) => old.book === book).sort((a, b) => a.basis.slot - b.basis.slot);
  } catch {
    return [];
  }
}

/** Move each into the log or the drafts, once its game is in the snapshot. @param {Store} store @param {string} book */
export function adoptOldRounds(store, book) {
  for (const { key, basis, typed, values, waiting } of leftBehind(book)) {
    const game = store.games.get(basis.game);
    if (!game && store.snapshot?.wanted.includes(basis.game)) continue; // it went with a restore
    if (!game) return store.visit(basis.game);
    if (store.unsent.includes(game.id)) continue;
    // The game as that form knew it. The rounds of release 1 have their slots for ids.
    const correcting = key.startsWith("round:edit:") ? `slot-${basis.slot}` : undefined;
    const rounds = correcting
      ? game.rounds.map((r) =>
          r.id === correcting ? { ...r, versions: r.versions.slice(0, basis.seen) } : r,
        )
      : game.rounds.filter(({ id }) => id.startsWith("slot-") && +id.slice(5) < basis.slot);
    const base = { ...game, rounds, stamp: "old", abandoned: false, called: null, removed: false };
    const sound = [typed, values].find((fields) => !readRound(game, fields).problems.length);
    if (waiting && sound && +basis.sides === game.sides) {
      const version = { entry: readRound(game, sound).entry, typed: sound };
      const step = { round: correcting ?? newId(), version, at: waiting };
      store.adopt(correcting ? { ...game, rounds, stamp: "old" } : base, step);
    } else keepDraft(store.shelf, { ...draftOf(store.shelf, base, correcting), typed });
    if (!store.shelf.unsafe) localStorage.removeItem(key);
  }
}
