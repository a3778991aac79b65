// The phone's durable storage: IndexedDB, with a JSON text under each name.

const CHUNK = 40; // values that are read between two chances for a tap
const PATIENCE = 4000; // milliseconds; iOS can lose the connection without a word

/** @type {(name: string) => Disk} */
export function diskCalled(name) {
  /** @type {Promise<IDBDatabase> | undefined} */
  let connection;

  /** @returns {Promise<IDBDatabase>} */
  const connect = () =>
    new Promise((resolve, reject) => {
      const request = indexedDB.open(name);
      request.onupgradeneeded = () => request.result.createObjectStore("all", { keyPath: "name" });
      request.onsuccess = () => resolve(request.result);
      request.onerror = reject;
    });

  /**
   * Resolves to whether it went through. After a failure, the next one connects again.
   * @type {(mode: IDBTransactionMode, work: (store: IDBObjectStore) => void) => Promise<boolean>}
   */
  async function transaction(mode, work) {
    const done = new Promise((resolve, reject) => {
      setTimeout(reject, PATIENCE);
      connection ??= connect();
      connection
        .then((database) => {
          const begun = database.transaction("all", mode, { durability: "strict" });
          Object.assign(begun, { oncomplete: resolve, onabort: reject });
          work(begun.objectStore("all"));
        })
        .catch(reject);
    });
    try {
      return !!(await done);
    } catch {
      connection = undefined;
      return false;
    }
  }

  return {
    async read() {
      const found = new Map();
      /** @type {{ name: string, text: string }[]} */
      let rows = [];
      do {
        const range = IDBKeyRange.lowerBound(rows.at(-1)?.name ?? "", true);
        const wasRead = await transaction("readonly", (store) => {
          const request = store.getAll(range, CHUNK);
          request.onsuccess = () => {
            rows = request.result;
          };
        });
        // Without all the games, the place in the scorebook's news means nothing.
        if (!wasRead) return new Map([...found].filter(([key]) => key !== "cursor"));
        for (const row of rows) found.set(row.name, JSON.parse(row.text));
      } while (rows.length === CHUNK);
      return found;
    },
    write: (values, merge) =>
      transaction("readwrite", (store) => {
        for (const [key, value] of values) {
          const request = store.get(key);
          request.onsuccess = () => {
            const old = request.result?.text;
            const text = JSON.stringify(merge(key, value, old && JSON.parse(old)));
            if (text !== old) store.put({ name: key, text });
          };
        }
      }),
    clear: () => transaction("readwrite", (store) => store.clear()),
  };
}
