// From what was dropped or chosen to files in memory, sorted by what each is for.

import { copyOf } from "../runtime/files.ts";

const MB = 2 ** 20;
/** Of all of one month's exports together. Much more may not fit in a browser's memory. */
export const MOST_MB = 25;
const RETURNED_LIST = /^(breaks.*\.(xlsx|xlsm|xls|ods)|decisions.*\.csv)$/i;

export interface Drop {
  exports: File[];
  project: File[];
  /** Workbooks of ours that somebody has typed in. */
  returned: File[];
  /** Each file that was left out, with the reason. */
  refused: [name: string, why: string][];
}

/** Call it before the drop event ends. Each folder's files are a list, as are the loose ones. */
export function droppedFiles(transfer: DataTransfer): Promise<File[][]> {
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const folders = items.map((item) => item.webkitGetAsEntry()).filter((each) => each?.isDirectory);
  const loose = items.filter((item) => !item.webkitGetAsEntry()?.isDirectory);
  const files = loose.flatMap((item) => item.getAsFile() ?? []);
  return Promise.all([files, ...(folders as FileSystemDirectoryEntry[]).map(filesIn)]);
}

/** As on the command line, a folder within a chosen folder is not read. */
export const chosenFiles = (input: HTMLInputElement) => [
  [...(input.files ?? [])].filter((file) => file.webkitRelativePath.split("/").length <= 2),
];

export async function sorted(groups: File[][]): Promise<Drop> {
  const drop: Drop = { exports: [], project: [], returned: [], refused: [] };
  for (const group of groups) {
    const isAProject = group.some((file) => file.name === "result.json");
    for (const file of group.filter(({ name }) => !/^(\.|~\$)/.test(name))) {
      try {
        const kind = isAProject || (await holdsAProject(file)) ? "project" : kindOf(file);
        if (kind === "exports" && !fit([...drop.exports, file])) {
          drop.refused.push([file.name, tooLarge(file)]);
        } else if (drop[kind].some(({ name }) => name === file.name)) {
          drop.refused.push([file.name, "two of the files have this name. Rename one, and add it"]);
        } else {
          // A copy, since a browser cannot read a file that has been moved or saved again.
          drop[kind].push(await copyOf(file));
        }
      } catch {
        drop.refused.push([file.name, "it could not be opened. Is it locked, or still copying?"]);
      }
    }
  }
  return drop;
}

export const fit = (files: File[]) =>
  files.reduce((sum, { size }) => sum + size, 0) <= MOST_MB * MB;

export const tooLarge = ({ size }: File) =>
  `at ${Math.ceil(size / MB)} MB, it would pass the ${MOST_MB} MB that this page takes in all. ` +
  'The command line takes far more: run "roommap check" on the folder';

const kindOf = ({ name }: File) => (RETURNED_LIST.test(name) ? "returned" : "exports");

/** A zip lists its files at its end. */
async function holdsAProject(file: File) {
  return /\.zip$/i.test(file.name) && (await file.slice(-MB).text()).includes("result.json");
}

async function filesIn(folder: FileSystemDirectoryEntry): Promise<File[]> {
  const [reader, files] = [folder.createReader(), [] as File[]];
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((ok, fail) => reader.readEntries(ok, fail));
    if (!some.length) return files;
    for (const entry of some.filter((each) => each.isFile) as FileSystemFileEntry[]) {
      files.push(await new Promise<File>((ok, fail) => entry.file(ok, fail)));
    }
  }
}
