// Lists of files, as the page and the worker pass them.

export function named(files: File[], name: string): File {
  const file = files.find((each) => each.name === name);
  if (!file) throw new Error(`${name} is missing`);
  return file;
}

/** Of two files with one name, the later stays. */
export const merged = (...lists: File[][]) => [
  ...new Map(lists.flat().map((file) => [file.name, file])).values(),
];

export const copyOf = async (file: File) => new File([await file.arrayBuffer()], file.name);
