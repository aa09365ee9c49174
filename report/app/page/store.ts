// Keeps the work in the browser, and says so when it cannot.

import { inMemory, type Work } from "./work.ts";

export type Keeping = "off" | "saving" | "saved" | "full" | "blocked" | "taken";

const [DATABASE, TABLE, KEY] = ["roommap", "work", "latest"];

interface Stored {
  work: Work;
  /** Changes at every save, so that a tab can tell when another has saved since. */
  revision: string;
}

class TakenError extends Error {}

export class Store {
  /** Every page that is opened from disk shares one store, so there it is used only if asked. */
  state: Keeping = location.protocol === "file:" ? "off" : "saved";
  #revision?: string;
  #queue: Promise<unknown> = Promise.resolve();
  #waiting = 0;

  constructor(private onChange: () => void) {}

  async load(): Promise<Work | undefined> {
    try {
      const stored = await inTable<Stored | undefined>("readonly", (table) => table.get(KEY));
      if (stored) [this.state, this.#revision] = ["saved", stored.revision];
      return stored && (await inMemory(stored.work));
    } catch {
      this.state = "blocked";
      return undefined;
    }
  }

  save(work: Work) {
    if (this.state === "off") return;
    this.#waiting++;
    // A warning stays until a save succeeds.
    if (this.state === "saved") this.#become("saving");
    this.#queue = this.#queue.then(async () => {
      const outcome = await this.#write(work);
      if (!--this.#waiting && this.state !== "off") this.#become(outcome);
    });
  }

  keep(work: Work) {
    this.state = "saved";
    this.save(work);
  }

  /** With `keepsNext`, later work is still kept. */
  async forget({ keepsNext }: { keepsNext: boolean }) {
    const wasOff = this.state === "off";
    this.state = "off";
    await this.#queue;
    try {
      await inTable("readwrite", (table) => table.delete(KEY));
      this.#become(keepsNext && !wasOff ? "saved" : "off");
    } catch {
      this.#become("blocked");
    }
  }

  async #write(work: Work): Promise<Keeping> {
    const revision = crypto.getRandomValues(new Uint32Array(2)).join();
    try {
      await inTable("readwrite", (table, fail) => {
        const found = table.get(KEY);
        found.onsuccess = () => {
          try {
            if (found.result && found.result.revision !== this.#revision) throw new TakenError();
            table.put({ work, revision } satisfies Stored, KEY);
          } catch (error) {
            fail(error);
          }
        };
        return found;
      });
      this.#revision = revision;
      return "saved";
    } catch (error) {
      if (error instanceof TakenError) return "taken";
      return (error as Error | null)?.name === "QuotaExceededError" ? "full" : "blocked";
    }
  }

  #become(state: Keeping) {
    this.state = state;
    this.onChange();
  }
}

/** The request's result, once its whole transaction is on disk. */
function inTable<Value>(
  mode: IDBTransactionMode,
  act: (table: IDBObjectStore, fail: (error: unknown) => void) => IDBRequest<Value>,
): Promise<Value> {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(DATABASE, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE);
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(TABLE, mode);
      const request = act(transaction.objectStore(TABLE), reject);
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close(); // It waits for the transaction.
    };
  });
}
