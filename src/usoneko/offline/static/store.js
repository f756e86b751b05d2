/**
 * What the browser keeps, in format 1: the SQLite file of docs/architecture.md in numbered chunks, and a
 * revision. A write names the revision that it follows, so one tab can never write over another's.
 */

const FORMAT = 1;
const CHUNKS = "chunks";
const REVISION = "revision";

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export class Store {
  /** @type {IDBDatabase | null} */
  #database = null;
  #revision = 0;

  /** @param {string} name */
  constructor(name) {
    this.name = name;
  }

  /** @param {IDBTransactionMode} mode */
  async #begin(mode) {
    if (!this.#database) {
      const request = indexedDB.open(this.name, FORMAT);
      request.onupgradeneeded = () =>
        [CHUNKS, REVISION].map((name) => request.result.createObjectStore(name));
      this.#database = await result(request);
      // Safari closes it behind a page that has been asleep.
      this.#database.onclose = () => {
        this.#database = null;
      };
    }
    const transaction = this.#database.transaction([CHUNKS, REVISION], mode, { durability: "strict" });
    const revisions = transaction.objectStore(REVISION);
    return {
      transaction,
      revisions,
      chunks: transaction.objectStore(CHUNKS),
      revision: (await result(revisions.get(0))) ?? 0,
    };
  }

  /** Throws if this browser forbids storage. */
  async read() {
    const { chunks, revision } = await this.#begin("readonly");
    const parts = await result(chunks.getAll());
    this.#revision = revision;
    return new Uint8Array(await new Blob(parts).arrayBuffer());
  }

  /** Whether another tab has written since this one last read or wrote. */
  async isStale() {
    return (await this.#begin("readonly")).revision > this.#revision;
  }

  /**
   * @param {[number, Uint8Array][]} changed
   * @param {number} count of chunks in all
   * @returns {Promise<boolean>} whether it is on disk
   */
  async write(changed, count) {
    try {
      const { transaction, revisions, chunks, revision } = await this.#begin("readwrite");
      if (revision !== this.#revision) return false;
      const ended = new Promise((resolve) => {
        transaction.oncomplete = () => resolve(true);
        transaction.onabort = () => resolve(false);
      });
      try {
        for (const [number, chunk] of changed) chunks.put(chunk, number);
        chunks.delete(IDBKeyRange.lowerBound(count));
        revisions.put(revision + 1, 0);
      } catch {
        transaction.abort();
      }
      const written = await ended;
      this.#revision += Number(written);
      return written;
    } catch {
      return false;
    }
  }
}
