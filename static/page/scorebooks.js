// The scorebooks on this phone: listing them, going to one, and forgetting one.
import { Book } from "../book/book.js";
import { callServer } from "../book/call.js";
import { Leftovers } from "../book/older.js";
import { JsonStorage } from "../book/storage.js";
import { Store } from "../book/store.js";
import { unique } from "../scoring/lists.js";
import { databaseCalled, databaseInMemory } from "./database.js";
import { noteFate, scorebookIds, startOf, storageName } from "./door.js";
import { dropKeptPage, keptPages } from "./kept.js";

const PATIENCE = 1500; // milliseconds

/** @type {(id: string, isDemo?: boolean) => Book} what the demo stores goes with its tab */
export function bookCalled(id, isDemo) {
  const openStorage = () => (isDemo ? sessionStorage : localStorage);
  const storage = new JsonStorage(openStorage, `${storageName(id)}:`);
  const database = isDemo ? databaseInMemory() : databaseCalled(storageName(id));
  return new Book(new Store(storage, database), new Leftovers(openStorage, id));
}

/** @type {(except?: string) => Listed[]} from localStorage alone */
export const listScorebooks = (except) =>
  scorebookIds()
    .filter((id) => id !== except)
    .map((id) => {
      const { storage, players, hasUnsent, leftovers } = bookCalled(id);
      return {
        id,
        link: storage.get("link"),
        started: startOf(id),
        players: players.filter(({ hidden }) => !hidden).map(({ name }) => name),
        hasUnsent: hasUnsent || leftovers.isWaiting,
      };
    });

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
 * @type {(id: string, links: (string | undefined)[]) => Promise<unknown>}
 */
export async function dropTraces(id, links) {
  noteFate("forgotten", id);
  const kept = (await keptPages()).filter((page) => page.id === id).map(({ link }) => link);
  return Promise.all(unique([...links, ...kept]).map((link) => link && dropKeptPage(link)));
}
