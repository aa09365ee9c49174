// Elements and words. Users' text only ever becomes text nodes.

export type Child = Node | string | false | null | undefined | Child[];
type Tags = HTMLElementTagNameMap;

/** h("p", { className: "note" }, "text", child). A child that is false or blank is left out. */
export function h<Tag extends keyof Tags>(
  tag: Tag,
  properties: Partial<Tags[Tag]> | null,
  ...children: Child[]
): Tags[Tag] {
  return fill(Object.assign(document.createElement(tag), properties), children);
}

export function fill<Parent extends Element>(parent: Parent, ...children: Child[]): Parent {
  const flat = (child: Child): (Node | string)[] =>
    Array.isArray(child) ? child.flatMap(flat) : child ? [child] : [];
  parent.replaceChildren(...flat(children));
  return parent;
}

export const button = (words: string, onclick: () => unknown, className = "") =>
  h("button", { type: "button", onclick, className }, words);

/** `options` are values, each with its words. */
export function menu(
  options: [string, string][],
  chosen: string,
  properties: Partial<HTMLSelectElement>,
) {
  const offered = options.map(
    ([value, words]) => new Option(words, value, false, value === chosen),
  );
  return h("select", properties, offered);
}

/** One value of a user's, in its own direction. */
export const own = (text: string) => h("bdi", null, text);

export const counted = (count: number, noun: string) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** The command line's messages start in lower case, and have no full stop. */
export const sentence = (text: string) =>
  text.charAt(0).toUpperCase() + text.slice(1) + (/[.?"]$/.test(text) ? "" : ".");
