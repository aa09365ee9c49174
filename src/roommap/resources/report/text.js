// Elements and text. Users' text only ever becomes text nodes.

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;
const DIRECTION_MARKS = /[\u200e\u200f\u202a-\u202e\u2066-\u2069]/g;
const UNACCENTED = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i" };

/** h("p.note", {title: "…"}, "text", child). A child that is false, null or "" is left out. */
function h(selector, ...children) {
  const [name, ...classes] = selector.split(".");
  const made = document.createElement(name);
  if (classes.length) made.className = classes.join(" ");
  if (children[0]?.constructor === Object) {
    for (const [key, value] of Object.entries(children.shift())) {
      if (key.includes("-") || key === "role") made.setAttribute(key, value);
      else made[key] = value;
    }
  }
  for (const child of children.flat(Infinity)) if (child) made.append(child);
  return made;
}

/** One value of a user's, in its own direction: Arabic keeps its numbers and Latin words. */
function value(text) {
  const plain = String(text).replace(DIRECTION_MARKS, "");
  return RIGHT_TO_LEFT.test(plain) ? h("bdi", plain) : plain;
}

/** Values with " | " or a line break between them. */
const values = (text) => text.split(/( \| |\n)/).map(value);

/** An English sentence in which each quotation, and each of the `known` values, is a user's. */
function sentence(text, known = []) {
  const escaped = known
    .filter((each) => RIGHT_TO_LEFT.test(each))
    .sort((one, other) => other.length - one.length)
    .map((each) => each.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const quotation = String.raw`(?<=(?:^|[\s(])")[^]*?(?="(?:[\s.,:;)]|$))`;
  const run = `${RIGHT_TO_LEFT.source}(?:[^"(),.:;]*${RIGHT_TO_LEFT.source})?`;
  const parts = text.split(new RegExp(`(${[quotation, ...escaped, run].join("|")})`));
  return parts.map((part, at) => {
    const isQuoted = at % 2 && parts[at - 1].endsWith('"');
    return isQuoted ? h("b", value(part)) : value(part);
  });
}

/** For searching: without case or accents. */
function folded(text) {
  const bare = text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "");
  return bare.replace(/[ßæœøłđı]/g, (letter) => UNACCENTED[letter]).replaceAll("_", " ");
}

const spaced = (code) => code.replaceAll("_", " ");
const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const number = (count) => count.toLocaleString("en");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const tag = (text, tone = "") => h(`span.tag${tone && `.${tone}`}`, value(text));
const empty = (title, help) => h("div.empty", h("p.lead", title), help && h("p", help));

/** The first `most` of some things, drawn, and a button that shows more. */
function paged(things, most, draw) {
  const list = h("div");
  const show = (count) => {
    const rest = things.length - count;
    const onclick = () => show(count * 5);
    list.replaceChildren(
      h("div", draw(things.slice(0, count))),
      rest <= 0
        ? ""
        : h(
            "p.more",
            `The first ${number(count)} of ${number(things.length)} are shown. `,
            h("button", { type: "button", onclick }, "Show more"),
          ),
    );
  };
  show(most);
  return list;
}
