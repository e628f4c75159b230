// Named bytes in IndexedDB, and locks between tabs. The other side is src/platform/browser/storage.rs.

/** @typedef {{key: string, size: number, modified: number}} Stamp `modified` is in microseconds. */

/** @type {Promise<IDBDatabase> | undefined} */
let opened;
let lastModified = 0;

/** Stamps are apart from the bytes, so that a listing reads no contents. */
function database() {
  opened ??= new Promise((resolve, reject) => {
    const request = indexedDB.open("sand-bingo", 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("bytes");
      request.result.createObjectStore("stamps", { keyPath: "key" });
    };
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      // The user has cleared the site's data, or a later version of the game wants the database.
      request.result.onclose = request.result.onversionchange = () => {
        request.result.close();
        opened = undefined;
      };
      resolve(request.result);
    };
  });
  return opened;
}

/**
 * Runs `work` whole or not at all, and resolves to the result of the request that it returns.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(bytes: IDBObjectStore, stamps: IDBObjectStore) => IDBRequest<T>} work
 * @returns {Promise<T>}
 */
async function transact(mode, work) {
  try {
    const transaction = (await database()).transaction(["bytes", "stamps"], mode, { durability: "strict" });
    return await new Promise((resolve, reject) => {
      transaction.onabort = () => reject(transaction.error ?? new Error("it does not exist"));
      transaction.oncomplete = () => resolve(request.result);
      const request = work(transaction.objectStore("bytes"), transaction.objectStore("stamps"));
    });
  } catch (cause) {
    // Browsers close a long-hidden tab's connection without a word, so the next try opens another.
    opened?.then((connection) => connection.close(), () => {});
    opened = undefined;
    const isFull = cause instanceof DOMException && cause.name === "QuotaExceededError";
    throw isFull ? new Error("the browser's storage for this site is full") : cause;
  }
}

/** @param {string} prefix */
function keysUnder(prefix) {
  return IDBKeyRange.bound(prefix, `${prefix}\uffff`);
}

/**
 * @param {string} key
 * @returns {Promise<Uint8Array | undefined>}
 */
export function read(key) {
  return transact("readonly", (bytes) => bytes.get(key));
}

/**
 * @param {string} key
 * @param {Uint8Array} view Into the game's memory, and valid only during this call.
 */
export function write(key, view) {
  const contents = view.slice();
  lastModified = Math.max(lastModified + 1, Date.now() * 1000);
  const stamp = { key, size: contents.length, modified: lastModified };
  return transact("readwrite", (bytes, stamps) => {
    bytes.put(contents, key);
    return stamps.put(stamp);
  });
}

/** @param {string | IDBKeyRange} key */
export function remove(key) {
  return transact("readwrite", (bytes, stamps) => {
    bytes.delete(key);
    return stamps.delete(key);
  });
}

/** Forgets what the game can make again, such as its note that a kernel's timing never finished. */
export function clearCache() {
  return remove(keysUnder("browser/cache/"));
}

/**
 * @param {string} from
 * @param {string} to
 */
export function rename(from, to) {
  return transact("readwrite", (bytes, stamps) => {
    const contents = bytes.get(from);
    const stamp = stamps.get(from);
    stamp.onsuccess = () => {
      if (!stamp.result) return bytes.transaction.abort();
      bytes.delete(from);
      stamps.delete(from);
      bytes.put(contents.result, to);
      stamps.put({ ...stamp.result, key: to });
    };
    return stamp;
  });
}

/**
 * @param {string} prefix
 * @returns {Promise<Stamp[]>}
 */
export function list(prefix) {
  return transact("readonly", (_, stamps) => stamps.getAll(keysUnder(prefix)));
}

/** @type {Map<string, () => Promise<unknown>>} Each releases its lock, and resolves once that is free. */
const held = new Map();
/** @type {Promise<unknown>} */
let released = Promise.resolve();

/**
 * Resolves to whether the lock was free. It lasts until `unlock`, or until the tab ends in any way.
 * @param {string} key
 * @returns {Promise<boolean>}
 */
export async function tryLock(key) {
  await released;
  return new Promise((resolve, reject) => {
    /** @type {Promise<unknown>} */
    const ended = navigator.locks.request(`sand-bingo/${key}`, { ifAvailable: true }, (lock) => {
      resolve(lock !== null);
      if (lock === null) return undefined;
      return new Promise((release) => {
        held.set(key, () => {
          release(undefined);
          return ended;
        });
      });
    });
    ended.catch(reject);
  });
}

/** @param {string} key */
export function unlock(key) {
  released = Promise.all([released, held.get(key)?.()]).then(() => {});
  held.delete(key);
}
