// The page: its three steps, and the controls that index.html holds.

import { messageOf } from "../runtime/channel.ts";
import { type Child, fill } from "../runtime/dom.ts";
import { loadPart } from "../runtime/parts.ts";
import { ask } from "./asking.ts";
import { downloads } from "./downloads.ts";
import { chosenFiles, droppedFiles, MOST_MB, sorted } from "./dropping.ts";
import { filesView } from "./files.ts";
import { problemList } from "./list.ts";
import { notices, type Remarks } from "./notices.ts";
import { Session } from "./session.ts";
import { take } from "./taking.ts";
import { isEmpty, newWork } from "./work.ts";

const STEPS = ["files", "problems", "download"];
const SCREENS = ["start", "waiting", ...STEPS];
const KEEPING = { saving: "Saving…", saved: "Saved in this browser" };

const byId = <Found = HTMLElement>(id: string) => document.getElementById(id) as Found;
const session = new Session(draw);
const remarks: Remarks = { refused: [], failure: "", hasRestarted: false };
const drawList = problemList(byId("problems"), session);
const offerLists = downloads(byId("download"), session, attempt);
const drawnFrom = new Map<string, unknown[]>();

function screen(): string {
  const { exports, list, hasFailed, isStale } = session.work;
  const asked = new URLSearchParams(location.search).get("step") ?? "problems";
  if (isEmpty(session.work)) return "start";
  if (asked === "download") return asked; // It is also where the work can be forgotten.
  if (!exports.length) return asked === "files" ? asked : "start";
  if (!list)
    return isStale && !hasFailed && !session.trouble && asked !== "files" ? "waiting" : "files";
  if (hasFailed) return "files";
  return STEPS.includes(asked) ? asked : "problems";
}

function go(step: string) {
  const address = new URL(location.href);
  address.searchParams.set("step", step);
  if (address.href !== location.href) history.pushState(null, "", address);
  remarks.failure = "";
  draw();
  scrollTo(0, 0);
}

function draw() {
  const { work, store, progress, isBusy } = session;
  const showing = screen();
  for (const id of SCREENS) byId(id).hidden = id !== showing;
  for (const step of byId("steps").querySelectorAll("button")) {
    step.ariaCurrent = step.value === showing ? "step" : null;
    step.disabled =
      step.value !== "files" && (!work.list || (work.hasFailed && step.value === "problems"));
  }
  byId("steps").hidden = byId("keeping").hidden = isEmpty(work);
  byId("opened").hidden = !work.previous.length;
  byId("example").hidden = work.previous.length > 0;
  byId("saved").textContent = KEEPING[store.state as keyof typeof KEEPING] ?? "Not saved";
  byId<HTMLInputElement>("keep").checked = store.state !== "off";

  document.body.ariaBusy = String(isBusy);
  byId("busy").hidden = !isBusy;
  byId("doing").textContent = `${progress.words}…`;
  const bar = byId<HTMLProgressElement>("share");
  if (progress.share === undefined) bar.removeAttribute("value");
  else bar.value = progress.share;

  const { exports, previous, previews, faults, isStale } = work;
  const told = [work, isBusy, session.trouble, store.state, showing, ...Object.values(remarks)];
  redraw("notices", told, () => notices(session, remarks, showing === "files"));
  // While a correction is being tried, the tables stay as the reader left them.
  const isWaiting = !previews && drawnFrom.get("tables")?.[0] === exports;
  if (!isWaiting) {
    redraw("tables", [exports, previous, previews, isStale || faults], () => filesView(session));
  }
  byId("tables").ariaBusy = String(!previews && exports.length > 0 && !session.trouble);
  drawList();
  offerLists();
}

/** Only if what it is drawn from has changed. The focus stays on the control of the same name. */
function redraw(id: string, from: unknown[], view: () => Child) {
  if (drawnFrom.get(id)?.every((each, at) => each === from[at])) return;
  drawnFrom.set(id, from);
  const focused = byId(id).contains(document.activeElement) && document.activeElement;
  const name = focused ? focused.getAttribute("name") : null;
  fill(byId(id), view());
  if (name) document.getElementsByName(name)[0]?.focus();
}

async function attempt(action: () => Promise<unknown>) {
  try {
    await action();
  } catch (error) {
    remarks.failure = messageOf(error);
  }
  draw();
}

async function receive(groups: File[][] | Promise<File[][]>) {
  const drop = await sorted(await groups);
  await opened;
  const hasRestarted = session.isBusy && !session.work.list && !session.work.isExample;
  const isTaken = await take(drop, session);
  const isNothing = !Object.values(drop).flat().length;
  Object.assign(remarks, { refused: drop.refused, hasRestarted: hasRestarted && isTaken });
  if (isTaken) showProblems();
  if (isNothing) throw new Error("there was no file there. A folder within a folder is not read");
}

/** Without the filters, which belong to the files that were there before. */
function showProblems() {
  history.pushState(null, "", location.pathname);
  remarks.failure = "";
  dispatchEvent(new PopStateEvent("popstate"));
}

const ACTIONS: Record<string, () => unknown> = {
  "choose-files": () => byId("file-input").click(),
  "choose-folder": () => byId("folder-input").click(),
  stop: () => session.stop(),
  async example() {
    session.change(newWork({ exports: await loadPart("example"), isExample: true }));
    remarks.refused = [];
    showProblems();
  },
  async forget() {
    const effect =
      "The files and decisions go from this browser. A downloaded project is not touched.";
    if (!(await ask("Forget this work?", { forget: ["Forget it", effect] }))) return;
    await session.forget();
    remarks.refused = [];
    showProblems();
  },
};

for (const control of document.querySelectorAll<HTMLElement>("[data-action]")) {
  control.onclick = () => attempt(async () => ACTIONS[control.dataset.action ?? ""]?.());
}
for (const step of document.querySelectorAll<HTMLButtonElement>("button[name=step]")) {
  step.onclick = () => go(step.value);
}
for (const input of document.querySelectorAll<HTMLInputElement>("input[type=file]")) {
  input.onchange = () => {
    const chosen = chosenFiles(input);
    input.value = ""; // So that the same file can be chosen again.
    attempt(() => receive(chosen));
  };
}
byId("keep").onchange = () =>
  byId<HTMLInputElement>("keep").checked
    ? session.store.keep(session.work)
    : session.store.forget({ keepsNext: false });
byId("most-mb").textContent = String(MOST_MB);

addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dragging");
});
addEventListener("dragleave", () => document.body.classList.remove("dragging"));
addEventListener("drop", (event) => {
  const { dataTransfer } = event;
  if (!dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.remove("dragging");
  attempt(() => receive(droppedFiles(dataTransfer)));
});
addEventListener("popstate", draw);
addEventListener("beforeunload", (event) => {
  (document.activeElement as HTMLElement | null)?.blur(); // A half-typed comment counts too.
  if (session.hasUntakenWork && session.store.state !== "saved") event.preventDefault();
});

const opened = session.open();
