// The Download step: the workbook, one hotel's or one channel's list, and the project.

import type { SplitBy } from "../runtime/calls.ts";
import { fill, menu } from "../runtime/dom.ts";
import type { Session } from "./session.ts";

const SPLITS: SplitBy[] = ["property", "channel"];

/** Wires the step's buttons, and returns the function that offers this check's own lists. */
export function downloads(
  root: HTMLElement,
  session: Session,
  attempt: (action: () => Promise<unknown>) => Promise<void>,
) {
  const place = (by: SplitBy) => root.querySelector(`[data-lists=${by}]`) as HTMLElement;
  const chosen = (by: SplitBy) => place(by).querySelector("select")?.value ?? "";
  const makers: Record<string, () => Promise<File>> = {
    workbook: () => session.output("breaks.xlsx"),
    page: () => session.output("report.html"),
    project: () => session.project(),
    property: () => session.oneList("property", chosen("property")),
    channel: () => session.oneList("channel", chosen("channel")),
  };
  const buttonFor = (name: string) => root.querySelector(`[name=${name}]`) as HTMLButtonElement;
  for (const [name, make] of Object.entries(makers)) {
    const pressed = buttonFor(name);
    pressed.onclick = async () => {
      pressed.ariaBusy = "true";
      await attempt(async () => save(await make()));
      pressed.ariaBusy = null;
    };
  }

  let offeredFor: File[] | undefined;
  return function offerLists() {
    const { exports, isStale, hasFailed } = session.work;
    if (root.hidden) offeredFor = undefined;
    if (root.hidden || isStale || offeredFor === exports) return;
    offeredFor = exports;
    for (const by of SPLITS) buttonFor(by).disabled = true;
    if (hasFailed || !exports.length) return;
    attempt(async () => {
      const names = await session.listNames().catch((error) => {
        if (session.work.exports === exports) throw error; // Or else nobody is waiting for them.
      });
      if (!names) return;
      (root.querySelector("#by-hotel") as HTMLElement).hidden = names.property.length < 2;
      for (const by of SPLITS) {
        const options = names[by].map((name): [string, string] => [name, titleOf(name)]);
        fill(
          place(by),
          menu(options, chosen(by), { ariaLabel: by === "channel" ? "Channel" : "Hotel" }),
        );
        buttonFor(by).disabled = !options.length;
      }
    });
  };
}

const titleOf = (file: string) => file.replace(/^breaks-|\.xlsx$/g, "").replaceAll("_", " ");

function save(file: File) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
}
