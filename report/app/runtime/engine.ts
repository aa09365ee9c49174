// The page's handle on Python, which runs in a worker so that the page stays alive.

import type { Calls, Fault } from "./calls.ts";
import { connect, type Folders, type PageSide, type WorkerSide } from "./channel.ts";
import { loadPart } from "./parts.ts";

/** Python read the input and turned it down. Any other error is the browser's. */
export class Refusal extends Error {
  constructor(readonly faults: Fault[]) {
    super(faults.map(({ source, message }) => (source ? `${source}: ` : "") + message).join("\n"));
  }
}

export interface Result<Name extends keyof Calls> {
  value: Calls[Name]["value"];
  made: File[];
  /** Why the notes reader could not run, if it was needed and could not. */
  readerFailure: string;
}

export type OnProgress = (words: string, share?: number) => void;

// A page that is opened from disk can start a module worker only from a data: address.
const LOADER = `onmessage = async ({ data }) => {
  onmessage = null;
  const source = URL.createObjectURL(new Blob([data], { type: "text/javascript" }));
  await import(source).then(() => postMessage("loaded"), reportError);
}`;
const LOADING = { reader: "Loading the notes reader", model: "Loading the price lists" };

const refuseToPost: PageSide["post"] = () => Promise.reject(new Error("this page sends nothing"));

export class Engine {
  #started?: Promise<WorkerSide>;
  #worker?: Worker;
  #ended = Promise.withResolvers<never>();
  #queue: Promise<unknown> = Promise.resolve();

  constructor(
    private onProgress: OnProgress,
    private post = refuseToPost,
  ) {
    this.#ended.promise.catch(() => {});
  }

  /** After a failure, the next call starts it again. */
  start(): Promise<WorkerSide> {
    const ended = this.#ended;
    this.#started ??= Promise.race([this.#launch(), ended.promise]).catch((error) => {
      if (ended === this.#ended) this.stop(error);
      throw error;
    });
    return this.#started;
  }

  /** Ends whatever is running, which then throws `reason`. */
  stop(reason: unknown) {
    this.#worker?.terminate();
    this.#ended.reject(reason);
    this.#ended = Promise.withResolvers();
    this.#ended.promise.catch(() => {});
    this.#started = undefined;
  }

  /** Calls run one at a time, in order. `doing` is shown as progress. */
  call<Name extends keyof Calls>(
    name: Name,
    given: Calls[Name]["given"],
    doing: string,
    folders: Folders = {},
  ): Promise<Result<Name>> {
    const result = this.#queue.then(async () => {
      const ended = this.#ended.promise;
      const python = await this.start();
      this.onProgress(doing);
      const running = python.call(name, JSON.stringify(given), folders).catch((error) => {
        this.stop(error); // Python itself has died, and cannot be used again.
        throw error;
      });
      const { text, made } = await Promise.race([running, ended]);
      const answer = JSON.parse(text);
      if (answer.faults) throw new Refusal(answer.faults);
      return { ...answer, made };
    });
    this.#queue = result.catch(() => {});
    return result;
  }

  async #launch(): Promise<WorkerSide> {
    const ended = this.#ended;
    const files = await loadPart("engine", (share) => this.onProgress("Loading roommap", share));
    if (ended !== this.#ended) return ended.promise;
    this.onProgress("Starting roommap");
    const worker = new Worker(`data:text/javascript,${encodeURIComponent(LOADER)}`, {
      type: "module",
    });
    this.#worker = worker;
    worker.onerror = (event) => this.stop(new Error(event.message ?? "the worker did not start"));
    worker.postMessage(files.find((file) => file.name === "worker.js"));
    await new Promise((loaded) => worker.addEventListener("message", loaded, { once: true }));
    const python = connect<PageSide, WorkerSide>(worker, {
      load: (part) => loadPart(part, (share) => this.onProgress(LOADING[part], share)),
      say: async (progress) => this.onProgress(progress),
      post: this.post,
    });
    await python.start(files);
    return python;
  }
}
