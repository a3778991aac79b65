// Between a version as it is stored and a game as it is shown. The scorebook may know its players
// and its evening by other ids, and may have renamed the players. No version is rewritten for that.
import { cached, unique } from "../scoring/lists.js";
import { partsOf, withParts } from "../scoring/parts.js";

export class Aliases {
  /** @type {Map<string, Player>} by each of their ids */
  #players = new Map();
  /** @type {Map<string, string[]>} */
  #meaning = new Map();

  /**
   * @param {Player[]} [roster]
   * @param {Fields} [matches] evenings' ids that mean another
   * @param {Fields} [joined] more of those, which the scorebook has yet to agree to
   * @param {Fields} [respelled] names that were corrected here, and are not sent yet
   */
  constructor(roster, matches, joined, respelled) {
    this.sources = [roster, matches, joined, respelled];
    this.matches = new Map(Object.entries({ ...joined, ...matches }));
    for (const id of this.matches.keys()) {
      this.#meaning.set(this.eveningId(id), [...(this.#meaning.get(this.eveningId(id)) ?? []), id]);
    }
    this.respelled = new Map(Object.entries(respelled ?? {}));
    this.roster = (roster ?? []).map((one) => this.#spelled(one));
    for (const one of this.roster) {
      for (const id of [...(one.also ?? []), one.id]) this.#players.set(id, one);
    }
  }

  /** @param {Player} player */
  #spelled(player) {
    return { ...player, name: this.respelled.get(player.id) ?? player.name };
  }

  /** @param {string} id any of theirs */
  player(id) {
    return this.#players.get(id);
  }

  /** @param {string} id */
  eveningId(id) {
    let meant = id;
    for (let steps = this.matches.size; steps && this.matches.has(meant); steps--) {
      meant = this.matches.get(meant) ?? meant;
    }
    return meant;
  }

  /** @param {string} evening with the other ids that mean it */
  idsFor(evening) {
    return [evening, ...(this.#meaning.get(evening) ?? [])];
  }

  /** @type {(version: Game) => Game} */
  read = cached((version) => {
    const parts = partsOf(version).map((part) => {
      const players = part.players.map((seat) => {
        const { id, name } = this.player(seat.id) ?? this.#spelled(seat);
        return { id, name };
      });
      // Two of them may have been merged since. The scorebook then says so.
      return unique(players.map(({ id }) => id)).length < players.length
        ? part
        : { ...part, players };
    });
    return withParts({ ...version, evening: this.eveningId(version.evening) }, parts);
  });

  /**
   * Players keep the ids that they had in it, so that a merge of two can still be undone.
   * @type {(game: Game, before: Game[]) => Game}
   */
  stored({ disputed, ...game }, before) {
    const parts = partsOf(game).map((part) => {
      const were = before.flatMap(partsOf).filter((old) => old.part === part.part);
      const ids = were.flatMap((old) => old.players.map(({ id }) => id));
      const players = part.players.map(({ id, name }) => ({
        id: ids.includes(id) ? id : (ids.find((old) => this.player(old)?.id === id) ?? id),
        name,
      }));
      return { ...part, players };
    });
    return withParts(game, parts);
  }
}
