// The server's last snapshot, this phone's log, and the scorebook that the two make together.
// Each operation has a key of its own, so that two tabs never write over each other's.
import { fromScratch, merge } from "./merge.js";
import { agree } from "./scoring/entry.js";
import { isMending, resultOf } from "./scoring/game.js";
import { unique } from "./scoring/lists.js";
import { samePlayer } from "./scoring/names.js";
import { applied, dateAt, isPlay, newId, timedAs } from "./steps.js";

/** @import { Shelf } from "./shelf.js" */
/** @typedef {Snapshot & { link: string, version: string, id: string, wanted: string[] }} Kept */
/** @typedef {Dispute & { mine: Game, saved?: Game, refused?: string }} Conflict */

export const QUIET = 6 * 3600_000; // an evening ends this long after its last new round or game
const BATCH = 50;
const VISITS = 4; // games and evenings that were looked at last, and stay in the snapshot

export class Store {
  /** @type {Map<string, Game>} */ games = new Map();
  /** @type {Map<string, Evening>} */ evenings = new Map();
  /** @type {Player[]} */ players = [];
  /** @type {Operation[]} */ log = [];
  /** @type {Conflict[]} */ conflicts = [];
  /** @type {Kept | undefined} */ snapshot;

  /** @param {Shelf} shelf @param {string} link a snapshot is shown only at the link it came by */
  constructor(shelf, link, now = () => Date.now()) {
    this.shelf = shelf;
    this.link = link;
    this.now = now;
    this.refresh();
  }

  /** Work everything out again from what is on the shelf. */
  refresh() {
    const kept = this.shelf.get("snapshot");
    this.snapshot = kept?.link === this.link ? kept : undefined;
    this.log = this.shelf.all("op/").sort((a, b) => a.order - b.order || (a.id < b.id ? -1 : 1));
    this.games = new Map(this.snapshot?.games.map((game) => [game.id, game]));
    this.evenings = new Map(this.snapshot?.evenings.map((evening) => [evening.id, evening]));
    for (const id of this.unsent) {
      const { game, evening } = this.#base(id);
      if (game) this.games.set(id, game);
      else this.games.delete(id);
      if (evening && !this.evenings.has(evening.id)) this.evenings.set(evening.id, evening);
    }
    for (const operation of this.log) this.#replay(operation);
    const seated = this.unsent.flatMap((id) => this.games.get(id)?.players ?? []);
    this.players = [...(this.snapshot?.players ?? [])];
    for (const one of seated)
      if (!this.players.some((p) => samePlayer(p, one))) this.players.push(one);
    this.conflicts = this.unsent.flatMap((id) => this.#conflict(id) ?? []);
  }

  /** The ids of the games that have operations waiting. */
  get unsent() {
    return unique(this.log.map((operation) => operation.game));
  }

  /** An evening's games in the order they were begun, removed ones too. @param {string} [id] */
  gamesOf(id) {
    const games = [...this.games.values()].filter((game) => game.evening === id);
    return games.sort((a, b) => (a.number ?? 1e9) - (b.number ?? 1e9));
  }

  /** The evening under way, or else the last one. */
  get latest() {
    const played = [...this.evenings.values()].filter((e) =>
      this.gamesOf(e.id).some((g) => !g.removed),
    );
    return played.sort((a, b) => +this.isOver(a) - +this.isOver(b) || b.at - a.at)[0];
  }

  /** @returns {Evening | undefined} */
  get tonight() {
    return [...this.evenings.values()].sort((a, b) => b.at - a.at).find((e) => !this.isOver(e));
  }

  /** @param {Evening} evening */
  isOver(evening) {
    return evening.ended || Math.abs(this.now() - evening.at) > QUIET;
  }

  /** Putting a past evening's game right does not move it. @param {Game} game @param {Step} step */
  stays(game, { round, set }) {
    const evening = this.evenings.get(game.evening);
    const mends = round ? isMending(game) : (set?.called ?? game.called) !== null;
    return mends && !!evening && this.isOver(evening);
  }

  /** Write a change to the log. @param {string} id the game's @param {Step} step */
  record(id, step) {
    const game = this.games.get(id);
    if (game && this.stays(game, step)) step = { ...step, stays: true };
    const evening = isPlay(game, step) ? (this.tonight?.id ?? newId()) : game?.evening;
    if (!this.unsent.includes(id)) this.#setBase(id, game);
    const order = Math.floor(this.log.at(-1)?.order ?? 0) + 1;
    this.#write(id, { ...step, ...(evening !== game?.evening && { evening }) }, order);
    this.refresh();
    if (!this.#base(id).refused) return;
    // This may be what puts it right, so all of it is tried again.
    this.shelf.put(`base/${id}`, { ...this.#base(id), refused: "", mended: true });
    this.refresh();
    if (!this.conflicts.some(({ mine }) => mine.id === id)) this.settle(id);
  }

  /** Log a change that was made to an earlier copy of a game. @param {Game} base @param {Step} step */
  adopt(base, step) {
    this.#setBase(base.id, base);
    this.#write(base.id, step, (this.log[0]?.order ?? 0) - 1);
    this.refresh();
    this.#rebase();
  }

  /** Keep a game or an evening in the snapshots to come. @param {string} id */
  visit(id) {
    const visits = unique([id, ...(this.shelf.get("visits") ?? [])]);
    this.shelf.put("visits", visits.slice(0, VISITS));
  }

  /** What to send next, and to ask for. */
  request() {
    const held = this.conflicts.map(({ mine }) => mine.id);
    const log = this.log.filter((operation) => !held.includes(operation.game)).slice(0, BATCH);
    const [sent, now] = [unique(log.map((operation) => operation.game)), this.now()];
    /** @type {string[]} */
    const wanted = unique([...(this.shelf.get("visits") ?? []), ...sent, ...held]).slice(
      0,
      2 * BATCH,
    );
    return {
      log: log.map(({ at, order: _, version, ...rest }) => ({
        ...rest,
        version: version && { typed: version.typed },
        age: Math.round(now - at),
      })),
      seen: Object.fromEntries(sent.map((id) => [id, this.#base(id).game?.stamp ?? null])),
      wanted,
    };
  }

  /**
   * Take in the server's answer, and lay whatever is still unsent over the new snapshot.
   * @param {{ snapshot: Snapshot, version: string, done: string[], refused: Fields }} reply
   * @param {string[]} wanted
   */
  receive({ snapshot, version, done, refused }, wanted) {
    for (const one of [...snapshot.games, ...snapshot.evenings]) {
      one.at = this.now() - 1000 * Reflect.get(one, "age");
    }
    // An age that does not fit the evening's date comes from a computer whose clock has been wrong.
    for (const one of snapshot.evenings) {
      if (Math.abs(one.at - Date.parse(one.date)) < 8 * QUIET) continue;
      const known = this.snapshot?.evenings.find((e) => e.id === one.id && e.played === one.played);
      one.at = known?.at ?? (one.restarted ? Date.parse(`${one.played}`) : one.at);
    }
    const bases = this.unsent.map((id) => ({ id, ...this.#base(id) }));
    this.shelf.put("snapshot", { ...snapshot, version, wanted, link: this.link, id: newId() });
    for (const { id, game, evening, ...base } of bases) {
      const own = this.#logOf(id);
      const taken = own.filter((operation) => done.includes(operation.id));
      const now = taken.length
        ? { ...taken.reduce(applied, /** @type {Game} */ (game)), stamp: "sent" }
        : game;
      const itsEvening = this.evenings.get(now?.evening ?? "") ?? evening;
      this.shelf.put(`base/${id}`, {
        ...base,
        game: now,
        evening: itsEvening,
        refused: refused[id] ?? base.refused,
      });
      for (const operation of taken) this.shelf.drop(`op/${operation.id}`);
      if (taken.length === own.length) this.shelf.drop(`base/${id}`);
    }
    this.refresh();
    this.#rebase();
  }

  /** The link no longer works, so what came by it goes. Unsent play stays. */
  forget() {
    if (this.snapshot) this.shelf.drop("snapshot");
    this.refresh();
  }

  /** A game as a choice would leave it. @param {string} id @param {Choice} choice */
  outcome(id, choice) {
    const [mine, saved] = [this.games.get(id), this.#saved(id)];
    return choice === "own" || !saved
      ? mine
      : this.#merged(id, choice).steps.reduce(applied, saved);
  }

  /**
   * Replace a game's operations with ones that start from the scorebook's copy.
   * @param {string} id @param {Choice} [choice] where they differ
   * @returns {string} the id under which this phone's play goes on
   */
  settle(id, choice) {
    const [base, old] = [this.#base(id), this.#logOf(id)];
    const apart = choice === "own" || this.#isAnother(id);
    const [target, saved] = apart ? [newId()] : [id, this.#saved(id)];
    const mine = /** @type {Game} */ (this.games.get(id));
    let steps = saved ? this.#merged(id, choice).steps : fromScratch(mine);
    // A version that was refused, and has been corrected, must not be sent again.
    if (base.mended) steps = steps.filter((s, n, all) => !s.round || s.round !== all[n + 1]?.round);
    steps = steps.map((step) => timedAs(old, step, base, !saved));
    steps.push(...old.filter((step) => !step.set && !step.round)); // about its evening
    if (base.refused && choice === "saved") steps = [];
    for (const [index, step] of steps.entries())
      this.#write(target, step, old[0].order + index / 1000);
    this.#setBase(target, saved);
    for (const operation of old) this.shelf.drop(`op/${operation.id}`);
    this.refresh();
    for (const one of [id, target]) if (!this.unsent.includes(one)) this.shelf.drop(`base/${one}`);
    return target;
  }

  /** @param {string} id */
  #logOf(id) {
    return this.log.filter((operation) => operation.game === id);
  }

  /** A rematch of the same id, played on another evening and with no hand in common. @param {string} id */
  #isAnother(id) {
    const [mine, saved] = [this.games.get(id), this.#saved(id)];
    if (!mine || !saved || this.#base(id).game || !id.includes("_again")) return false;
    const hands = [mine, saved].map((game) => resultOf(game).rounds.map(({ entry }) => entry));
    const shared = hands[0].some((one) => hands[1].some((other) => agree(one, other)));
    return !shared && Math.abs(saved.at - mine.at) > 2 * QUIET;
  }

  #rebase() {
    for (const id of this.unsent) {
      if (this.#isOvertaken(id) && !this.conflicts.some(({ mine }) => mine.id === id))
        this.settle(id);
    }
  }

  /** @param {string} id @returns {Base} */
  #base(id) {
    return this.shelf.get(`base/${id}`) ?? { game: this.#saved(id) ?? null };
  }

  /** @param {string} id @param {Game | undefined} game */
  #setBase(id, game) {
    this.shelf.put(`base/${id}`, {
      game: game ?? null,
      evening: this.evenings.get(game?.evening ?? ""),
    });
  }

  /** @param {string} id */
  #saved(id) {
    return this.snapshot?.games.find((game) => game.id === id);
  }

  /** @param {string} game @param {Step} step @param {number} order */
  #write(game, step, order) {
    const [id, at] = [newId(), step.at ?? this.now()];
    this.shelf.put(`op/${id}`, { ...step, at, date: step.date ?? dateAt(at), id, game, order });
  }

  /** @param {Operation} operation */
  #replay(operation) {
    const { game: id, at, date, ended, dated } = operation;
    const before = this.games.get(id);
    if (!before && !operation.set?.players) return;
    const game = applied(before, operation);
    const old = this.evenings.get(game.evening) ?? { id: game.evening, date, ended: false, at };
    const later = isPlay(before, operation) || (ended === false && at - old.at > QUIET);
    this.games.set(id, game);
    // The recap is the server's work, and is out of date until it has this too.
    this.evenings.set(old.id, {
      id: old.id,
      date: dated ?? old.date,
      ended: ended ?? old.ended,
      at: later ? Math.max(at, old.at) : old.at,
    });
  }

  /** The scorebook's copy is known, and is not the one that the log started from. */
  #isOvertaken(/** @type {string} */ id) {
    const known = this.#saved(id) || this.snapshot?.wanted.includes(id);
    const stamps = [this.#base(id).game, this.#saved(id)].map((game) => game?.stamp ?? null);
    return !!known && this.games.has(id) && stamps[0] !== stamps[1];
  }

  /** @param {string} id @param {Choice} [choice] */
  #merged(id, choice) {
    const base = this.#base(id).game ?? applied(null, this.#logOf(id)[0]);
    const [mine, saved] = /** @type {Game[]} */ ([this.games.get(id), this.#saved(id)]);
    return merge(base, mine, saved, choice);
  }

  /** @param {string} id @returns {Conflict | undefined} */
  #conflict(id) {
    const [mine, saved, { refused }] = [this.games.get(id), this.#saved(id), this.#base(id)];
    if (mine && refused) return { mine, saved, refused, pairs: [], about: [], choices: ["saved"] };
    if (!mine || !saved || !this.#isOvertaken(id)) return undefined;
    if (this.#isAnother(id)) return undefined;
    const { dispute } = this.#merged(id);
    return dispute && { ...dispute, mine, saved };
  }
}
