// What a drop means for the work in hand: more of this month, the next month, or another project.

import { counted } from "../runtime/dom.ts";
import { merged } from "../runtime/files.ts";
import { ask } from "./asking.ts";
import { type Drop, fit, tooLarge } from "./dropping.ts";
import type { Session } from "./session.ts";
import { newWork } from "./work.ts";

const REPLACES =
  "What was decided here is replaced, so download this project first if you need it.";

/** Files that cannot be taken join `drop.refused`. False if nothing was taken. */
export async function take(drop: Drop, session: Session): Promise<boolean> {
  const { exports, project, returned } = drop;
  const isFresh = session.work.isExample && (exports.length > 0 || project.length > 0);
  if (isFresh) session.change(newWork());
  const hasAList = session.work.outputs.length > 0;

  if (returned.length && hasAList && !project.length) {
    session.change({ returned: [...session.work.returned, ...returned] });
  } else {
    const why =
      "it looks like a list from an earlier check. Drop it after that month's check shows";
    drop.refused.push(...returned.map(({ name }): [string, string] => [name, why]));
  }
  if (project.length && (hasAList || session.work.previous.length))
    return openProject(drop, session);
  if (project.length) session.change({ previous: project, day: newWork().day });
  if (!exports.length) return project.length > 0 || (returned.length > 0 && hasAList);

  const meaning = !hasAList
    ? "add"
    : await ask(
        `What ${exports.length === 1 ? "is this file" : `are these ${counted(exports.length, "file")}`}?`,
        {
          next: [
            "The next check",
            `Compare with the check of ${session.work.day}: new, still open, reopened and fixed.`,
          ],
          add: ["More for this check", "A file with the same name is replaced. Decisions stay."],
        },
      );
  if (meaning === "next") await session.startNextCheck(exports);
  if (meaning === "add") add(drop, session);
  return Boolean(meaning);
}

async function openProject({ exports, project }: Drop, session: Session): Promise<boolean> {
  const meaning = await ask<"open" | "compare">("Open this project?", {
    open: ["Open it in place of this one", REPLACES],
    ...(!exports.length && { compare: ["Compare the files here with it", REPLACES] }),
  });
  const files = meaning === "compare" ? session.work.exports : exports;
  if (meaning) session.change(newWork({ previous: project, exports: [...files] }));
  return Boolean(meaning);
}

function add(drop: Drop, session: Session) {
  let { exports, day } = session.work;
  if (!exports.length) day = newWork().day;
  for (const file of drop.exports) {
    if (fit(merged(exports, [file]))) exports = merged(exports, [file]);
    else drop.refused.push([file.name, tooLarge(file)]);
  }
  session.change({ exports, day });
}
