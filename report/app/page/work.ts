// All that the reader has given and decided. It is what the browser keeps between visits.

import type { Changes, Edit, Fault, FilePreview, Pin } from "../runtime/calls.ts";
import { copyOf } from "../runtime/files.ts";

export interface Work {
  /** When this month's files were first checked. */
  day: string;
  isExample: boolean;
  exports: File[];
  /** Last month's project: one zip, or the files of its folder. */
  previous: File[];
  /** What the latest good check of these exports wrote. They hold every earlier decision. */
  outputs: File[];
  /** What that check found, for drawing. */
  list: File | null;
  readerFailure: string;
  faults: Fault[];
  hasFailed: boolean;
  previews: FilePreview[] | null;

  // What no check has taken in yet.
  edits: Edit[];
  pins: Pin[];
  returned: File[];
  isStale: boolean;
}

export function newWork(given: Partial<Work> = {}): Work {
  return {
    day: new Date().toLocaleDateString("sv"), // Swedish dates are YYYY-MM-DD, in local time.
    isExample: false,
    exports: [],
    previous: [],
    outputs: [],
    list: null,
    readerFailure: "",
    faults: [],
    hasFailed: false,
    previews: null,
    edits: [],
    pins: [],
    returned: [],
    isStale: true,
    ...given,
  };
}

export const changesOf = ({ day, edits, pins }: Work): Changes => ({ day, edits, pins });

/** A returned list gets a name of its own, so that it does not replace the one that was sent. */
export const foldersOf = ({ exports, previous, outputs, returned }: Work) => ({
  exports,
  previous,
  outputs: [...outputs, ...returned.map((file) => new File([file], `returned ${file.name}`))],
});

/** Files that come from the store are only handles on it, and it may be changed or cleared. */
export async function inMemory(work: Work): Promise<Work> {
  const copies = (files: File[]) => Promise.all(files.map(copyOf));
  return {
    ...work,
    exports: await copies(work.exports),
    previous: await copies(work.previous),
    outputs: await copies(work.outputs),
    returned: await copies(work.returned),
    list: work.list && (await copyOf(work.list)),
  };
}

export const isEmpty = (work: Work) => !work.exports.length && !work.previous.length;
