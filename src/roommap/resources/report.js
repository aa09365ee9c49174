// Draws the sections from the page's data. Users' text only ever becomes text nodes.
const { sections, channels, limit } = JSON.parse(document.getElementById("data").textContent);
const form = document.getElementById("filters");
const MOST_PRINTED = 2000;
const TITLES_OF = {
  hotel: ["Property"],
  channel: ["Channel"],
  class: ["Class"],
  history: ["History", "Outcome"],
};
const RIGHT_TO_LEFT = String.raw`\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc`;
const NEEDS_ISOLATING = new RegExp(`[${RIGHT_TO_LEFT}]`);
const QUOTATION_OR_RUN = new RegExp(
  String.raw`((?<=")[^"]*(?="(?:\W|$))|[${RIGHT_TO_LEFT}](?:[${RIGHT_TO_LEFT} ]*[${RIGHT_TO_LEFT}])?)`,
);

const spaced = (code) => code.replaceAll("_", " ");
const counted = (number) => number.toLocaleString("en");

function element(name, className, ...children) {
  const made = document.createElement(name);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

// Arabic or Hebrew would otherwise reorder the codes and numbers beside it.
function isolated(text) {
  const plain = text.replace(/[\u200f\u202a-\u202e\u2066-\u2069]/g, "");
  if (!NEEDS_ISOLATING.test(plain)) return [plain];
  return plain
    .split(QUOTATION_OR_RUN)
    .map((part) => (NEEDS_ISOLATING.test(part) ? element("bdi", "", part) : part));
}

function content({ title, place, value }) {
  if (typeof value === "number") return [counted(value)];
  if (place === "tag") {
    const tag = element("span", "tag", spaced(value));
    tag.dataset.code = value;
    return [tag];
  }
  if (title !== "Property") return isolated(value);
  const link = element("a", "", ...isolated(value));
  link.href = `?${new URLSearchParams({ hotel: value })}#${sections[0].id}`;
  return [link];
}

function cellsOf(section, row, place) {
  const cells = section.columns.map((column, at) => ({ ...column, value: row[at] }));
  return cells.filter((cell) => cell.place === place && cell.value !== "");
}

function card(section, row) {
  const placed = (place, draw) => cellsOf(section, row, place).flatMap(draw);
  const term = (cell) => [element("dt", "", cell.title), element("dd", "", ...content(cell))];
  const labelled = (name) => (cell) =>
    element(name, "", ...isolated(`${cell.title}: `), ...content(cell));
  return element(
    "tr",
    "row",
    element("td", "", ...placed("tag", content), element("dl", "", ...placed("where", term))),
    element(
      "td",
      "",
      element("p", "sentence", ...placed("sentence", content)),
      ...placed("remark", labelled("blockquote")),
      ...placed("foot", labelled("small")),
    ),
    element("td", "", element("dl", "", ...placed("detail", term))),
  );
}

function cards(section, rows) {
  const body = element("tbody");
  let lastCause;
  for (const row of rows) {
    const cause = cellsOf(section, row, "cause")[0]?.value;
    if (cause && cause !== lastCause) {
      const heading = element("th", "cause", ...isolated(cause));
      heading.colSpan = 3;
      body.append(element("tr", "", heading));
    }
    lastCause = cause;
    body.appendChild(card(section, row)).classList.toggle("shared", Boolean(cause));
  }
  const columns = element("colgroup", "", element("col"), element("col"), element("col"));
  return element("table", "cards", columns, body);
}

function plainTable(section, rows) {
  const columns = section.columns
    .map((column, at) => ({ ...column, at }))
    .filter((column) => column.place !== "legend");
  const kind = ({ at }) => (rows.some((row) => typeof row[at] === "number") ? "number" : "");
  const kinds = columns.map(kind);
  const titles = columns.map((column, at) => element("th", kinds[at], column.title));
  const cells = (row) =>
    columns.map((column, at) =>
      element("td", kinds[at], ...content({ ...column, value: row[column.at] })),
    );
  const head = element("thead", "", element("tr", "", ...titles));
  const body = element("tbody");
  for (const row of rows) body.append(element("tr", "row", ...cells(row)));
  return element("table", "plain", head, body);
}

function draw(section, most) {
  const part = document.getElementById(section.id);
  const rows = section.chosen.slice(0, most);
  const isList = section.columns.some((column) => column.place === "sentence");
  const table = (isList ? cards : plainTable)(section, rows);
  part.querySelector(".rows").replaceChildren(rows.length ? table : "");

  const meanings = rows.flatMap((row) => cellsOf(section, row, "legend"));
  const lines = [...new Set(meanings.flatMap((cell) => cell.value.split("\n")))].sort();
  const items = lines.map((line) => {
    const [code, meaning] = spaced(line).split(/(?<=:)(.*)/);
    return element("li", "", element("b", "", code), meaning ?? "");
  });
  part.querySelector(".legend").replaceChildren(...items);

  const total = counted(section.chosen.length);
  const count = part.querySelector(".count");
  const isWhole = rows.length === section.chosen.length;
  count.hidden = isWhole && rows.length > 0;
  count.firstChild.textContent = rows.length
    ? `The first ${counted(rows.length)} of ${total} are shown.`
    : "None matches these choices.";
  count.lastChild.hidden = isWhole;
  count.lastChild.onclick = () => draw(section, (section.most += 4 * limit));
  document.querySelector(`nav a[href="#${section.id}"] span`).textContent = total;
}

// What a row offers under one choice, or undefined where its section has no such column.
function valuesFor(section, name) {
  const at = section.columns.findIndex((column) => TITLES_OF[name].includes(column.title));
  if (at < 0) return undefined;
  const isSeveral = (cell) => name === "channel" && Object.hasOwn(channels, cell);
  return (row) => (isSeveral(row[at]) ? channels[row[at]] : [row[at]]);
}

function testsFor(section) {
  const tests = [];
  for (const name in TITLES_OF) {
    const [wanted, values] = [form.elements[name].value, valuesFor(section, name)];
    // An item to review that names no hotel concerns them all.
    const passing = name === "hotel" && section.id === "needs-review" ? [wanted, ""] : [wanted];
    if (wanted && values) tests.push((row) => values(row).some((each) => passing.includes(each)));
  }
  const words = spaced(form.elements.words.value.toLowerCase()).match(/\S+/g);
  if (words && valuesFor(section, "hotel")) {
    const isSaid = (_, at) => section.columns[at].place !== "legend";
    section.texts ??= section.rows.map((row) => spaced(row.filter(isSaid).join(" ").toLowerCase()));
    tests.push((_, at) => words.every((word) => section.texts[at].includes(word)));
  }
  return tests;
}

function choose() {
  for (const section of sections) {
    const tests = testsFor(section);
    section.chosen = section.rows.filter((row, at) => tests.every((test) => test(row, at)));
    draw(section, (section.most = limit));
  }
}

function offerChoices(asked) {
  const inOrder = new Intl.Collator("en", { numeric: true }).compare;
  for (const name in TITLES_OF) {
    // A choice in the address that nothing matches must show nothing, and not everything.
    const offered = new Set([asked.get(name)]);
    for (const section of sections) {
      const values = valuesFor(section, name);
      for (const value of values ? section.rows.flatMap(values) : []) offered.add(value);
    }
    const select = form.elements[name];
    const isCode = name === "class" || name === "history";
    const options = document.createDocumentFragment();
    for (const value of [...offered].filter(Boolean).sort(inOrder)) {
      options.append(new Option(isCode ? spaced(value) : value, value));
    }
    select.append(options);
    select.value = asked.get(name) ?? "";
    select.disabled = select.length === 1;
  }
  form.elements.words.value = asked.get("words") ?? "";
}

function onChoice() {
  const isPastTheTop = form.parentElement.getBoundingClientRect().top <= 0;
  choose();
  if (isPastTheTop) document.querySelector("section").scrollIntoView();
  const address = new URL(location.href);
  address.search = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
  history.replaceState(null, "", address);
}

form.addEventListener("input", onChoice);
form.addEventListener("reset", () => setTimeout(onChoice));
form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("beforeprint", () => {
  for (const section of sections) draw(section, Math.max(section.most, MOST_PRINTED));
});
addEventListener("afterprint", () => sections.forEach((section) => draw(section, section.most)));
for (const fact of document.querySelectorAll("#facts li")) {
  fact.replaceChildren(...isolated(fact.textContent));
}
offerChoices(new URLSearchParams(location.search));
form.hidden = false;
choose();
