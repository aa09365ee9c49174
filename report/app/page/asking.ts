// A question that must be answered before anything is replaced.

import { button, h } from "../runtime/dom.ts";

/** The key of the option that was chosen, or "" if none was. Each has a title and its effect. */
export function ask<Key extends string>(
  title: string,
  options: Partial<Record<Key, [title: string, effect: string]>>,
): Promise<Key | ""> {
  const choices = (Object.entries(options) as [Key, [string, string]][]).map(([key, words]) =>
    h(
      "button",
      { type: "button", className: "option", onclick: () => dialog.close(key) },
      h("b", null, words[0]),
      " ",
      words[1],
    ),
  );
  const cancel = button("Cancel", () => dialog.close(""));
  const dialog: HTMLDialogElement = h(
    "dialog",
    { className: "app", ariaLabel: title },
    h("h2", null, title),
    choices,
    cancel,
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue as Key | "");
    };
  });
}
