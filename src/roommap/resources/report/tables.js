// The workbook's other sheets, as plain tables.

const UNPRINTED = ["Id", "Problem", "Class", "First seen"];

/** Without its empty columns, and with only the chosen hotel's and channel's rows. */
function sheetTable(page, name, heading, { isFolded = false, keep = () => true } = {}) {
  const { model, choices, link } = page;
  const { columns, rows } = model.sheets[name] ?? { columns: [], rows: [] };
  const at = (title) => columns.findIndex((column) => column.title === title);
  const [hotelAt, channelAt] = [at("Property"), at("Channel")];
  const hotel = model.hotel(choices.hotel)?.name ?? choices.hotel;
  const chosen = rows
    .filter((row) => keep((title) => row[at(title)]))
    .filter((row) => !hotel || hotelAt < 0 || [hotel, ""].includes(row[hotelAt]))
    .filter((row) => channelAt < 0 || row[channelAt].includes(choices.channel))
    .filter(hotelAt < 0 ? () => true : model.matcher(choices, (row) => row.join(" ")));
  if (!chosen.length) return null;

  const content = (cell, column) => {
    if (typeof cell === "number") return number(cell);
    if (column === hotelAt && model.hotel(cell) && model.hotels.length > 1) {
      return link("", { view: "", hotel: cell }, value(cell));
    }
    return columns[column].place === "sentence" ? sentence(cell) : values(cell);
  };
  const table = (some) => {
    const shown = [...columns.keys()].filter((column) => some.some((row) => row[column] !== ""));
    const classOf = (column) => {
      if (UNPRINTED.includes(columns[column].title)) return ".unprinted";
      if (some.some((row) => typeof row[column] === "number")) return ".number";
      const longest = Math.max(...some.map((row) => row[column].length));
      return longest > 40 ? ".long" : longest > 12 ? "" : ".short";
    };
    const classes = new Map(shown.map((column) => [column, classOf(column)]));
    const titles = shown.map((column) => h(`th${classes.get(column)}`, columns[column].title));
    const cells = (row) => shown.map((c) => h(`td${classes.get(c)}`, content(row[c], c)));
    const body = h(
      "tbody",
      some.map((row) => h("tr", cells(row))),
    );
    return h("div.scroll", h("table.sheet", h("thead", h("tr", titles)), body));
  };
  const list = paged(chosen, page.most, table);
  return isFolded
    ? h("details.folded", { open: page.isPrinting }, h("summary", heading), list)
    : h("section", heading && h("h2", heading), list);
}

/** The estate at a glance: each hotel's open problems by harm, the worst hotel first. */
function hotelsView(page) {
  const { model, choices, link } = page;
  const harms = Object.keys(model.legend.harms).filter((harm) =>
    model.open.some((problem) => problem.harm === harm),
  );
  const hotels = model.hotelsChosen(choices).filter(model.matcher(choices, (each) => each.name));
  if (!hotels.length) return empty("Nothing matches these choices.");
  const counts = new Map(hotels.map((hotel) => [hotel.code, harms.map(() => 0)]));
  for (const { properties, harm } of model.open) {
    for (const code of properties.length ? properties : counts.keys()) {
      if (counts.has(code)) counts.get(code)[harms.indexOf(harm)] += 1;
    }
  }
  const worseFirst = (one, other) =>
    counts.get(other.code).reduce((by, count, at) => by || count - counts.get(one.code)[at], 0);
  const row = ({ code, name, is_held, rows_not_compared }) => {
    const count = (own, changes, classes = "") =>
      h("td.number", own > 0 && link(classes, { hotel: code, words: "", ...changes }, number(own)));
    const hotel = link("", { view: "", hotel: code, words: "" }, value(name));
    return h(
      "tr",
      h("th", { scope: "row" }, hotel, " ", is_held && tag("held by the register")),
      harms.map((harm, at) => count(counts.get(code)[at], { view: "", harm }, `.count.${harm}`)),
      count(rows_not_compared, { view: "picture" }),
    );
  };
  const titles = [...harms.map((harm) => model.legend.harms[harm][0]), "Rows not compared"];
  const head = h(
    "thead",
    h(
      "tr",
      h("th", "Hotel"),
      titles.map((title) => h("th.number", title)),
    ),
  );
  const table = (some) => h("div.scroll", h("table.sheet", head, h("tbody", some.map(row))));
  return [
    paged(hotels.sort(worseFirst), page.most, table),
    sheetTable(page, "Summary", "The mapping standard's answer for each", { isFolded: true }),
  ];
}

function aboutView(page) {
  const { model } = page;
  const isInNoProblem = { keep: (cell) => !cell("Problem") };
  const facts = model.sheets.Summary.preamble.slice(1).map((fact) => h("li", sentence(fact)));
  return [
    h("section", h("h2", "The whole check"), h("ul.facts", facts)),
    sheetTable(page, "Needs review", "Left out, or worth knowing", isInNoProblem),
    sheetTable(page, "Waived", "Waivers that did nothing", isInNoProblem),
    sheetTable(page, "Coverage", "What was compared"),
    sheetTable(page, "Inputs", "How the files were read"),
  ];
}
