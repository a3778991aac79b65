// The half-entered rounds and the half-filled seating that release 2 left on this phone.
import { playerCalled, tidy } from "../../scoring/names.js";
import { hasId } from "../../scoring/round.js";
import { isKept, keepDraft, sidesIn } from "../draft.js";

/** @import { Book } from "../book.js" */

/**
 * `after` is the last round when the draft was begun, or the round that it corrects.
 * @typedef {Omit<Draft, "sides" | "seen" | "steps"> & Seating & OldParts} OldDraft
 * @typedef {{ after: { id: string, entry: Entry } | null, answers: Draft["steps"] }} OldParts
 */

/** @type {(book: Book, old: OldDraft) => void} */
export function takeOverDraft(book, { players, sides, after, answers, ...rest }) {
  const rounds = book.games.get(rest.game)?.rounds ?? [];
  const place = rounds.findIndex((round) => after && hasId(round, after.id));
  const earlier = rounds.slice(0, place + 1).map(({ id }) => id);
  const side_ids = players.slice(0, sides).map(({ id }) => id);
  const draft = {
    ...rest,
    steps: answers,
    sides: sidesIn({ players, sides, side_ids }),
    seen: after ? [...earlier, after.id] : [],
    was: rest.correcting ? after?.entry : undefined,
  };
  if (!isKept(book.shelf, draft)) keepDraft(book.shelf, draft);
}

/**
 * @typedef {object} OldPlan
 * @property {{ name: string, box: boolean }[]} seats
 * @property {Plan["sides"] | ""} sides
 * @property {string} dealer a name
 * @property {Record<number, string>} start by side
 * @property {Choices} choices
 */

/** @type {(book: Book, old: OldPlan) => void} */
export function takeOverSeating(book, { seats, sides, dealer, start, choices }) {
  const named = seats.filter(({ name }) => tidy(name));
  /** @type {Plan} */
  const plan = {
    seats: named.map(({ name, box }, place) => {
      const player = box ? undefined : playerCalled(book.players, name);
      const occupant = player ? { player } : { text: name };
      return { ...occupant, start: start[place], deals: name === dealer };
    }),
    sides: sides || undefined,
    choices,
    chosen: {},
  };
  book.shelf.put("plan/new", plan);
}
