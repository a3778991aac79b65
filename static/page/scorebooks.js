// The scorebooks on this phone: listing them, going to one, and forgetting one.
import { Book } from "../book/book.js";
import { callServer } from "../book/call.js";
import { Leftovers } from "../book/older.js";
import { JsonStorage } from "../book/storage.js";
import { Store } from "../book/store.js";
import { unique } from "../scoring/lists.js";
import { databaseCalled, databaseInMemory } from "./database.js";
import { doorOf, dropDoor, scorebookIds, startOf } from "./door.js";
import { dropKeptPage, keptPages } from "./kept.js";
import { watchWish } from "./taps.js";

const PATIENCE = 1500; // milliseconds, for somebody who has tapped

/** @type {(id: string, isDemo?: boolean) => Book} what the demo stores goes with its tab */
export function bookCalled(id, isDemo) {
  const openStorage = () => (isDemo ? sessionStorage : localStorage);
  const storage = new JsonStorage(openStorage, `score:${id}:`);
  const database = isDemo ? databaseInMemory() : databaseCalled(`score:${id}`);
  return new Book(new Store(storage, database), new Leftovers(openStorage, id));
}

/** @type {(id: string, book?: Book) => Listed} from localStorage alone, unless it is loaded */
export const listed = (id, { players, hasOnlyCopy } = bookCalled(id)) => ({
  id,
  link: doorOf(id)?.links[0],
  started: startOf(id),
  players: players.filter(({ hidden }) => !hidden).map(({ name }) => name),
  hasOnlyCopy,
});

/** @param {string} [except] an id */
export const listScorebooks = (except) =>
  scorebookIds().flatMap((id) => (id === except ? [] : listed(id)));

/**
 * Nothing, if the computer says that it no longer works. If it is away, the kept page will open.
 * @type {(link: string, patience?: number) => Promise<string | undefined>} it may be replaced
 */
export async function workingLink(link, patience = PATIENCE) {
  const reply = await callServer(`${link}sync`, { patience });
  return reply?.scorekeeper === 404 ? reply.link : link;
}

/** @type {Device["openScorebook"]} */
export async function openScorebook(link) {
  const isStillWanted = watchWish();
  const working = await workingLink(link);
  if (working && isStillWanted()) {
    const anchor = document.createElement("a");
    anchor.href = `${working}table`;
    anchor.rel = "noreferrer"; // or the request would name the scorebook that is being left
    anchor.click();
  }
  return !!working;
}

/**
 * What is left to do once a book has forgotten itself. It is off the list at once.
 * @param {string} id
 * @param {string[]} [links] any that its door may lack
 */
export async function dropTraces(id, links = []) {
  const known = [...links, ...(doorOf(id)?.links ?? [])];
  dropDoor(id);
  for (const page of await keptPages()) if (page.id === id) known.push(page.link);
  await Promise.all(unique(known).map(dropKeptPage));
}
