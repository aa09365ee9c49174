// An answer, set out as the board's cards set out a run's.

import type { Answer } from "../runtime/calls.ts";
import { type Child, counted, h } from "../runtime/dom.ts";

export function answerView(answer: Answer, wrongFields: string[] = []): Child {
  const { break_class, break_count, position, action, why, citation } = answer;
  const fields = { break_class, break_count: counted(break_count, "row"), position, action };
  const field = ([name, words]: [string, string]) =>
    h("span", { className: wrongFields.includes(name) ? "wrong" : "" }, words);
  return [
    h("p", { className: "fields" }, Object.entries(fields).map(field)),
    why && h("p", { className: "typed" }, why),
    citation &&
      h("p", { className: "remark" }, "Cited: ", h("q", { className: "typed" }, citation)),
  ];
}
