// What release 2 left on this phone, under `table:<scorebook>:`. It kept a snapshot, a log of
// unsent operations, and for each game in that log the base that it started from.
import { reseated, unplayedGame } from "../../scoring/copy.js";
import { unique } from "../../scoring/lists.js";
import { revised, roundIn } from "../../scoring/round.js";
import { setupOf } from "../../scoring/setup.js";
import { eveningsOn, newEvening } from "../evenings.js";
import { takeOverDraft, takeOverSeating } from "./release2_forms.js";

/** @import { Book } from "../book.js" */
/** @import { Shelf } from "../shelf.js" */

/**
 * @typedef {Omit<Game, "rounds"> & { at: number, rounds: OldRound[] }} OldGame
 * @typedef {{ id: string, at?: number, versions: (Entered | null)[] }} OldRound
 * @typedef {{ id: string, date: string, ended: boolean, at: number }} OldEvening
 * @typedef {object} Operation
 * @property {string} game
 * @property {number} order
 * @property {number} at
 * @property {string} date
 * @property {string} [evening] the one that the game began in, or moved to
 * @property {Partial<Game>} [set] the setup, the ending or the removal
 * @property {string} [round] given `version`; a new one goes before the round `before`
 * @property {Entered | null} [version]
 * @property {string} [before]
 * @property {boolean} [stays] it mends a past evening
 * @property {boolean} [ended] of the game's evening, like `dated`
 * @property {string} [dated]
 */

const AS_THEY_WERE = ["own", "verdicts", "visits"];

/**
 * The old keys go only once all is safely stored. Taking them over twice does no harm.
 * @param {Book} book
 * @param {Shelf} old
 */
export function takeOverRelease2(book, old) {
  /** @type {Operation[]} */
  const log = [...old.all("op")].sort((one, other) => one.order - other.order);
  const unsent = unique(log.map((operation) => operation.game));
  if (unsent.some((id) => book.isUnsent(id))) return; // an old tab's; it waits for these to go

  const snapshot = old.get("snapshot");
  if (snapshot && !book.snapshot) takeSnapshot(book, snapshot);
  for (const id of unsent) {
    const { game, evening } = old.get(`base/${id}`) ?? {};
    if (evening) holdEvening(book, evening);
    if (game) holdGame(book, game);
    else if (game === null) book.shelf.drop(`game/${id}`); // its log begins it
  }
  for (const operation of log) replay(book, operation);
  for (const name of AS_THEY_WERE) {
    if (old.get(name) && !book.shelf.get(name)) book.shelf.put(name, old.get(name));
  }
  for (const draft of old.all("draft")) takeOverDraft(book, draft);
  if (old.get("seating")) takeOverSeating(book, old.get("seating"));
  if (!book.shelf.unsafe) for (const name of old.names) old.drop(name);
}

/** @type {(book: Book, old: { players: Player[], evenings: OldEvening[], games: OldGame[] }) => void} */
function takeSnapshot(book, { players, evenings, games }) {
  for (const evening of evenings) holdEvening(book, evening);
  for (const game of games) holdGame(book, game);
  book.shelf.put("snapshot", { players, wanted: [] });
}

/** @type {(book: Book, old: OldEvening) => void} */
function holdEvening(book, { id, date, ended, at }) {
  const evening = { ...newEvening(date, Math.round(at)), id, ended, knew: undefined };
  if (!book.evenings.has(id)) book.shelf.put(`evening/${id}`, { evening, edited: [] });
}

/** @type {(book: Book, old: OldGame) => void} */
function holdGame(book, old) {
  const { id, number, abandoned, called, removed, continues } = old;
  const rounds = old.rounds.map((round) => ({
    id: round.id,
    at: round.at ?? 0,
    revisions: round.versions.map((version) => version ?? "removed"),
  }));
  const unplayed = unplayedGame(id, setupOf(old), old.evening, Math.round(old.at));
  const game = { ...unplayed, number, abandoned, called, removed, continues, rounds };
  book.shelf.put(`game/${id}`, { game, edited: [] });
}

/** @type {(book: Book, operation: Operation) => void} */
function replay(book, operation) {
  const { game: id, set, ended, dated } = operation;
  const at = Math.round(operation.at);
  const before = book.games.get(id);
  const evening = operation.evening ?? before?.evening;
  if (!evening) return;
  if (!book.evenings.has(evening)) {
    const knew = eveningsOn(book, operation.date).map((one) => one.id);
    book.addEvening({ ...newEvening(operation.date, at), id: evening, knew });
  }
  if (ended !== undefined) return book.editEvening(evening, { ended });
  if (dated) return book.editEvening(evening, { date: dated });

  const isPlay =
    !before || operation.evening || (isNewRound(before, operation) && !operation.stays);
  const latest = Math.max(at, book.evenings.get(evening)?.played ?? 0);
  if (isPlay) book.editEvening(evening, { played: latest });
  if (set?.players && !before) {
    const unplayed = unplayedGame(id, setupOf(/** @type {Setup} */ (set)), evening, at);
    return book.addGame({ ...unplayed, continues: set.continues ?? "" });
  }
  book.editGame(id, (game) => ({
    ...applied(game, operation),
    evening,
    played: isPlay ? Math.max(at, game.played) : game.played,
  }));
}

/** @type {(game: Game, operation: Operation) => boolean} */
const isNewRound = (game, { round }) => !!round && !roundIn(game, round);

/** @type {(game: Game, operation: Operation) => Game} */
function applied(game, { set, round = "", version, before, at }) {
  if (set) return { ...reseated(game, { ...game, ...set }), ...set };
  const after = revised(game, round, version ?? "removed", Math.round(at));
  const place = game.rounds.findIndex(({ id }) => id === before);
  if (place < 0 || roundIn(game, round)) return after;
  const added = after.rounds.slice(-1);
  return {
    ...game,
    rounds: [...game.rounds.slice(0, place), ...added, ...game.rounds.slice(place)],
  };
}
