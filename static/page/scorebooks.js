// The scorebooks on this phone: listing them, going to one, and forgetting one.
import { Book } from "../book/book.js";
import { callServer } from "../book/call.js";
import { Leftovers } from "../book/older.js";
import { JsonStorage } from "../book/storage.js";
import { Store } from "../book/store.js";
import { unique } from "../scoring/lists.js";
import { databaseCalled, databaseInMemory } from "./database.js";
import { doorOf, endStay, scorebookIds, startOf } from "./door.js";
import { dropKeptPage, keptPages } from "./kept.js";

const PATIENCE = 1500; // milliseconds

/** @type {(id: string, isDemo?: boolean) => Book} what the demo stores goes with its tab */
export function bookCalled(id, isDemo) {
  const openStorage = () => (isDemo ? sessionStorage : localStorage);
  const storage = new JsonStorage(openStorage, `score:${id}:`);
  const database = isDemo ? databaseInMemory() : databaseCalled(`score:${id}`);
  return new Book(new Store(storage, database), new Leftovers(openStorage, id));
}

/** @type {(id: string, book?: Book) => Listed} from localStorage alone, unless it is loaded */
export const listed = (id, { players, hasUnsent, leftovers } = bookCalled(id)) => ({
  id,
  link: doorOf(id)?.link,
  started: startOf(id),
  players: players.filter(({ hidden }) => !hidden).map(({ name }) => name),
  hasUnsent: hasUnsent || leftovers.isWaiting,
});

/** @param {string} [except] an id */
export const listScorebooks = (except) =>
  scorebookIds().flatMap((id) => (id === except ? [] : listed(id)));

/**
 * Nothing, if the computer says that it no longer works. If it is away, the kept page will open.
 * @type {(link: string) => Promise<string | undefined>} this phone may have replaced the link
 */
export async function workingLink(link) {
  const reply = await callServer(`${link}sync`, { patience: PATIENCE });
  return reply?.scorekeeper === 404 ? reply.link : link;
}

/**
 * Tells a scorebook's other tabs that it is forgotten, or they would store it all again.
 * @param {string} id
 */
export const forgettingOf = (id) => new BroadcastChannel(`forget:${id}`);

/**
 * What is left to do once a book has forgotten itself.
 * @type {(id: string, how: { link?: string, tellOthers: boolean }) => Promise<unknown>}
 */
export async function dropTraces(id, { link, tellOthers }) {
  const links = [link, doorOf(id)?.link];
  const stay = endStay(id);
  if (tellOthers) forgettingOf(id).postMessage(stay);
  for (const page of await keptPages()) if (page.id === id) links.push(page.link);
  return Promise.all(unique(links).map((one) => one && dropKeptPage(one)));
}
