// Holds the work, saves every change to it, and runs the check until the list shows them all.

import type { Edit, Pin, SplitBy } from "../runtime/calls.ts";
import { messageOf } from "../runtime/channel.ts";
import { counted } from "../runtime/dom.ts";
import { Engine, Refusal } from "../runtime/engine.ts";
import { named } from "../runtime/files.ts";
import { Store } from "./store.ts";
import { changesOf, foldersOf, newWork, type Work } from "./work.ts";

const LIST = "list.json";
const STOPPED = new Error("you stopped the check");

export class Session {
  work = newWork();
  progress: { words: string; share?: number } = { words: "" };
  /** Why the engine is not running, if it should be. */
  trouble = "";
  /** Whether a download of the project would hold something that the last one did not. */
  hasUntakenWork = false;
  readonly store: Store;
  readonly #engine: Engine;
  #running?: Promise<void>;
  #isZipping = false;
  /** The list whose check Python still has in memory. */
  #inMemory: File | null = null;

  constructor(private onChange: () => void) {
    this.store = new Store(onChange);
    this.#engine = new Engine((words, share) => {
      this.progress = { words, share };
      onChange();
    });
  }

  /** Whether the reader is waiting for Python. */
  get isBusy() {
    return this.#isZipping || (Boolean(this.#running) && this.work.isStale);
  }

  async open() {
    this.work = (await this.store.load()) ?? this.work;
    this.hasUntakenWork = this.work.outputs.length > 0; // It may never have been downloaded.
    this.resume();
  }

  /** Python starts at once, so that it is ready by the time the files are. */
  resume() {
    this.trouble = "";
    this.#engine.start().catch((error) => this.#suffer(error));
    this.#run();
  }

  stop() {
    this.#engine.stop(STOPPED);
  }

  /** Any change to the files, or to how they are read. */
  change(changes: Partial<Work>) {
    this.#set({ previews: null, ...changes, isStale: true });
    this.#run();
  }

  decide(edit: Edit, { isAnswer }: { isAnswer: boolean }) {
    this.hasUntakenWork = true;
    const { edits, previews } = this.work;
    this.change({ edits: [...edits, edit], previews: isAnswer ? null : previews });
  }

  pin(...pins: Pin[]) {
    this.hasUntakenWork = true;
    this.change({ pins: [...this.work.pins, ...pins] });
  }

  /** This check becomes the one that the next is compared with. */
  async startNextCheck(exports: File[]) {
    let zipped: Work;
    let project: File;
    do {
      await this.#running;
      zipped = this.work;
      project = await this.#zipped();
    } while (zipped !== this.work); // Something was decided meanwhile, and must come along.
    this.change(newWork({ exports, previous: [project], pins: zipped.pins }));
  }

  async forget() {
    [this.work, this.hasUntakenWork] = [newWork(), false];
    await this.store.forget({ keepsNext: location.protocol !== "file:" });
  }

  async output(name: string): Promise<File> {
    await this.#upToDate();
    return named(this.work.outputs, name);
  }

  /** It can be had even after a failed check, since it carries the decisions in any case. */
  async project(): Promise<File> {
    await this.#running;
    const project = await this.#zipped();
    this.hasUntakenWork = false;
    return project;
  }

  async listNames() {
    await this.#upToDate({ inMemory: true });
    return (await this.#engine.call("listNames", null, "Sorting the lists")).value;
  }

  async oneList(by: SplitBy, name: string): Promise<File> {
    await this.#upToDate({ inMemory: true });
    return named((await this.#engine.call("list", [by, name], "Writing the list")).made, name);
  }

  async #zipped(): Promise<File> {
    const { work } = this;
    if (!work.outputs.length) {
      if (work.previous.length === 1) return work.previous[0] as File; // It holds all there is.
      throw new Error("no check has finished yet");
    }
    const zipping = this.#engine.call("project", changesOf(work), "Saving", foldersOf(work));
    this.#isZipping = true;
    this.onChange();
    const { made } = await zipping.finally(() => {
      this.#isZipping = false;
    });
    return new File(made, `roommap project ${work.day}.zip`);
  }

  async #upToDate({ inMemory = false } = {}) {
    if (inMemory && this.#inMemory !== this.work.list) this.#set({ isStale: true });
    if (this.work.isStale) await this.#run();
    if (this.work.isStale || this.work.hasFailed) throw new Error("the check has not finished");
  }

  #set(changes: Partial<Work>) {
    this.work = { ...this.work, ...changes };
    this.store.save(this.work);
    this.onChange();
  }

  #run(): Promise<void> {
    this.trouble = "";
    this.#running ??= Promise.resolve().then(() => this.#catchUp());
    this.onChange();
    return this.#running;
  }

  async #catchUp() {
    try {
      while (this.work.exports.length && (this.work.isStale || !this.work.previews)) {
        await (this.work.isStale ? this.#check() : this.#preview());
      }
    } catch (error) {
      this.#suffer(error);
    }
    this.#running = undefined; // At once, or a change could fall between two runs.
    this.onChange();
  }

  async #check() {
    const taken = this.work;
    const doing = `Checking ${counted(taken.exports.length, "file")}`;
    let outcome: Partial<Work>;
    try {
      const result = await this.#engine.call("check", changesOf(taken), doing, foldersOf(taken));
      this.#inMemory = named(result.made, LIST);
      outcome = {
        outputs: result.made.filter((file) => file.name !== LIST),
        list: this.#inMemory,
        readerFailure: result.readerFailure,
        faults: result.value,
        hasFailed: false,
        edits: this.work.edits.slice(taken.edits.length),
        pins: this.work.pins.slice(taken.pins.length),
      };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      outcome = { faults: error.faults, hasFailed: true };
    }
    const now = this.work;
    // Files that came or went meanwhile make this result void. Decisions only add to it.
    if (now.exports !== taken.exports || now.previous !== taken.previous) return;
    const returned = now.returned.slice(taken.returned.length);
    const isStale = now.edits !== taken.edits || now.pins !== taken.pins || returned.length > 0;
    this.#set({ ...outcome, returned, isStale });
  }

  async #preview() {
    const taken = this.work;
    const previews = await this.#engine
      .call("preview", changesOf(taken), "Reading the files", foldersOf(taken))
      .then(
        ({ value }) => value,
        (error) => (error instanceof Refusal ? [] : Promise.reject(error)), // The check says why.
      );
    if (this.work === taken) this.#set({ previews });
  }

  #suffer(error: unknown) {
    this.#inMemory = null;
    this.trouble = messageOf(error);
    this.onChange();
  }
}
