// The phone's durable storage: IndexedDB, with a JSON text under each name.

const CHUNK = 40; // values that are read between two chances for a tap
const PATIENCE = 4000; // milliseconds; iOS can lose the connection without a word

/** @typedef {(mode: IDBTransactionMode, work: (store: IDBObjectStore) => void) => Promise<unknown>} Transaction */

/** @type {(name: string) => Database} */
export function databaseCalled(name) {
  /** @type {Promise<IDBDatabase> | undefined} */
  let connection;

  /** @returns {Promise<IDBDatabase>} */
  const connect = () =>
    new Promise((resolve, reject) => {
      const request = indexedDB.open(name);
      request.onupgradeneeded = () => request.result.createObjectStore("all", { keyPath: "name" });
      request.onsuccess = () => {
        request.result.onversionchange = disconnect; // or it would block another tab
        resolve(request.result);
      };
      request.onerror = reject;
    });

  function disconnect() {
    connection?.then((database) => database.close()).catch(() => {}); // it may never have opened
    connection = undefined;
  }

  /** @type {Transaction} */
  const attempt = (mode, work) =>
    new Promise((resolve, reject) => {
      setTimeout(reject, PATIENCE);
      connection ??= connect();
      const own = connection;
      own
        .then((database) => {
          if (own !== connection) return reject(); // it has been given up
          const begun = database.transaction("all", mode, { durability: "strict" });
          Object.assign(begun, { oncomplete: resolve, onabort: reject });
          work(begun.objectStore("all"));
        })
        .catch(reject);
    }).catch((error) => {
      disconnect();
      throw error;
    });

  /** @type {Transaction} a connection that was open may have been lost since, so a new one is tried */
  const transaction = (mode, work) =>
    connection ? attempt(mode, work).catch(() => attempt(mode, work)) : attempt(mode, work);

  return {
    async read() {
      const found = new Map();
      /** @type {{ name: string, text: string }[]} */
      let rows = [];
      do {
        const range = IDBKeyRange.lowerBound(rows.at(-1)?.name ?? "", true);
        await transaction("readonly", (store) => {
          const request = store.getAll(range, CHUNK);
          request.onsuccess = () => {
            rows = request.result;
          };
        });
        for (const row of rows) found.set(row.name, parsed(row.text));
      } while (rows.length === CHUNK);
      return found;
    },
    write: (values, merge) =>
      transaction("readwrite", (store) => {
        for (const [key, value] of values) {
          const request = store.get(key);
          request.onsuccess = () => {
            const old = request.result?.text;
            const text = JSON.stringify(merge(key, value, old && parsed(old)));
            if (text !== old) store.put({ name: key, text });
          };
        }
      }),
    async clear() {
      await transaction("readwrite", (store) => store.clear());
      indexedDB.deleteDatabase(name); // it is empty now, so that need not be waited for
    },
  };
}

/** @returns {Database} */
export function databaseInMemory() {
  const held = new Map();
  return {
    read: async () => new Map(held),
    async write(values, merge) {
      for (const [name, value] of values) held.set(name, merge(name, value, held.get(name)));
    },
    clear: async () => held.clear(),
  };
}

/**
 * Undefined if it is absent or damaged, so that it can be written over.
 * @param {string} text
 */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
