// The problems, drawn by the same script as report.html.

import type { Edit } from "../runtime/calls.ts";
import type { Session } from "./session.ts";

interface Problem extends Edit {
  question: string;
}
interface Payload {
  problems: Problem[];
}
interface Mounted {
  update(payload: Payload, options: { keepsPlace: boolean }): void;
  unmount(): void;
}
type OnDecide = (problem: Problem, typed: Omit<Edit, "id" | "summary">) => void;

/** From list.js, which is the package's own. */
declare function mountReport(
  root: Element,
  payload: Payload,
  hooks: { onDecide: OnDecide },
): Mounted;

/** Returns the function that brings it up to date. */
export function problemList(root: HTMLElement, session: Session) {
  let mounted: Mounted | undefined;
  let shown: File | null = null;
  /** The files in hand when a problem was last decided. An answer, which may change all, clears it. */
  let decidedAmong: File[] | undefined;

  const onDecide: OnDecide = (problem, typed) => {
    const isAnswer = Boolean(problem.question) && typed.decision !== (problem.decision ?? "");
    decidedAmong = isAnswer ? undefined : session.work.exports;
    Object.assign(problem, typed);
    session.decide({ id: problem.id, summary: problem.summary, ...typed }, { isAnswer });
  };

  return async function draw() {
    const { list } = session.work;
    if (root.hidden || session.work.returned.length) decidedAmong = undefined;
    if (list === shown) return;
    shown = list;
    if (!list) {
      mounted?.unmount();
      mounted = undefined;
    }
    root.ariaBusy = "true";
    const payload: Payload | null = list && JSON.parse(await list.text());
    if (list !== shown) return;
    root.ariaBusy = null;
    if (!payload) return;
    for (const edit of session.work.edits) {
      // The check has yet to take these in, and they must not seem lost meanwhile.
      Object.assign(payload.problems.find(({ id }) => id === edit.id) ?? {}, edit);
    }
    // Cards stay where they are while the reader works down the list.
    if (mounted) mounted.update(payload, { keepsPlace: decidedAmong === session.work.exports });
    else mounted = mountReport(root, payload, { onDecide });
  };
}
