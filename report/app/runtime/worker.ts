// Runs Python. It reads and writes only files in its own memory.

import { loadPyodide, type PyodideAPI } from "pyodide";
// @ts-expect-error: Pyodide publishes no types for this file.
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import lock from "pyodide/pyodide-lock.json";
import { connect, type Folders, type PageSide, type WorkerSide } from "./channel.ts";
import { named } from "./files.ts";
import type { Inference, openInference } from "./inference.ts";

const DESK = "/desk";
const CALLS_TO_A_MODEL = ["estimate", "ask"];

let pyodide: PyodideAPI;
let inference: Inference;
let hasModelPart = false;

const page = connect<WorkerSide, PageSide>(self as unknown as Worker, { start, call });

/** Python imports this as `worker`: see engine/host.py. */
const host = {
  say: (progress: string) => void page.say(progress),
  post: (request: string) => page.post(request),
  infer: (...given: Parameters<Inference["infer"]>) => inference.infer(...given),
  async loadReader() {
    const files = await page.load("reader");
    page.say("Starting the notes reader");
    await unpack(files);
    const source = new Blob([named(files, "inference.js")], { type: "text/javascript" });
    const loaded: { openInference: typeof openInference } = await import(
      URL.createObjectURL(source)
    );
    inference = await loaded.openInference(files);
    return inference;
  },
};

async function start(engine: File[]) {
  // Pyodide fetches its two large files. They are here already, and nothing else can be had.
  self.fetch = async (address) => {
    const file = named(engine, String(address).split("/").at(-1) ?? "");
    return new Response(file, { headers: { "content-type": "application/wasm" } });
  };
  pyodide = await loadPyodide({
    indexURL: "file:///pyodide/",
    lockFileContents: JSON.stringify({ info: lock.info, packages: {} }),
    createPyodideModule,
  });
  pyodide.registerJsModule("worker", host);
  await unpack(engine);
  pyodide.runPython("import shutil; from report.app.engine import calls");
}

async function unpack(files: File[]) {
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const file of files.filter(({ name }) => name.endsWith(".whl") || name === "roommap.zip")) {
    pyodide.unpackArchive(await file.arrayBuffer(), "zip", { extractDir });
  }
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
}

async function call(name: string, given: string, folders: Folders) {
  if (CALLS_TO_A_MODEL.includes(name) && !hasModelPart) {
    await unpack(await page.load("model"));
    hasModelPart = true;
  }
  const { FS } = pyodide;
  try {
    for (const [folder, files] of Object.entries({ ...folders, made: [] })) {
      FS.mkdirTree(`${DESK}/${folder}`);
      for (const file of files) {
        FS.writeFile(`${DESK}/${folder}/${file.name}`, new Uint8Array(await file.arrayBuffer()));
      }
    }
    const text: string = await pyodide.runPython("calls.call")(name, given, DESK);
    const names: string[] = FS.readdir(`${DESK}/made`).filter((each: string) => each[0] !== ".");
    const read = (each: string) => FS.readFile(`${DESK}/made/${each}`) as Uint8Array<ArrayBuffer>;
    return { text, made: names.map((each) => new File([read(each)], each)) };
  } finally {
    pyodide.runPython(`shutil.rmtree("${DESK}")`);
  }
}
