// Correcting, removing and putting back a saved round, each with its undo.
import { change, go, notify, speak, store } from "../app.js";
import { sequelOf } from "../following.js";
import { numberIn, roundIn } from "../merge.js";
import { newest, resultOf } from "../scoring/game.js";
import { equal } from "../scoring/lists.js";
import { say } from "../scoring/message.js";
import { typedFor } from "../scoring/rules.js";
import { inBoth, setupOf, teamsOf } from "../scoring/setup.js";
import { outcomeNews } from "./parts.js";

/** What undoing a round's correction leads to, stepping over undone ones. @param {Round} round */
export function earlierVersion({ versions }) {
  /** @type {(Version | null)[]} */ const standing = [];
  for (const version of versions) {
    if (standing.length > 1 && equal(standing.at(-2)?.entry, version?.entry)) standing.pop();
    else standing.push(version);
  }
  return standing.at(-2);
}

/** A game that was carried on passes a change of its totals to the next. @type {(was: Game, now: Game) => void} */
function carryOver(was, now) {
  const sequel = sequelOf(now);
  if (!sequel) return;
  const start = teamsOf(sequel).map((players, side) => {
    const from = teamsOf(now).findIndex((team) =>
      inBoth({ players, sides: 1 }, { players: team, sides: 1 }),
    );
    const gain = from < 0 ? 0 : resultOf(now).totals[from] - resultOf(was).totals[from];
    return Math.max(0, Math.min(sequel.start[side] + gain, sequel.rules.target - 1));
  });
  change(sequel.id, { set: { ...setupOf(sequel), start } });
  carryOver(sequel, /** @type {Game} */ (store.games.get(sequel.id)));
}

/**
 * @param {Game} game @param {string} id the round's
 * @param {Version | null} version @param {"corrected" | "removed" | "undone"} how
 */
export function revise(game, id, version, how) {
  const [before, number] = [newest(roundIn(game, id)), numberIn(game, id)];
  go({ screen: "sheet", game: game.id }, true);
  if (equal(before?.entry, version?.entry)) return;
  change(game.id, {
    round: id,
    version: version && { ...version, typed: typedFor(game, version) },
  });
  const now = () => /** @type {Game} */ (store.games.get(game.id));
  carryOver(game, now());
  const told = {
    corrected: say("Round %(number)s corrected.", { number }),
    removed: say("Round %(number)s removed.", { number }),
    undone: say("Undone: round %(number)s is as it was.", { number }),
  };
  const text = `${speak(told[how])} ${outcomeNews(game, now())}`;
  notify(
    game.id,
    () => text,
    how === "undone" ? undefined : () => revise(now(), id, before, "undone"),
  );
}
