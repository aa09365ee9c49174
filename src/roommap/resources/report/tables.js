// The workbook's other sheets, as plain tables.

const UNPRINTED = ["Id", "Problem", "Meaning"];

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
      if (some.some((row) => typeof row[column] === "number")) return ".number";
      if (name !== "Summary" && UNPRINTED.includes(columns[column].title)) return ".unprinted";
      return some.some((row) => row[column].length > 40) ? ".long" : "";
    };
    const classes = new Map(shown.map((column) => [column, classOf(column)]));
    const titles = shown.map((column) => h(`th${classes.get(column)}`, columns[column].title));
    const cells = (row) => shown.map((c) => h(`td${classes.get(c)}`, content(row[c], c)));
    const body = h("tbody", some.map((row) => h("tr", cells(row))));
    return h("div.scroll", h("table.sheet", h("thead", h("tr", titles)), body));
  };
  const list = paged(chosen, page.most, table);
  return isFolded
    ? h("details", h("summary", heading), list)
    : h("section", heading && h("h2", heading), list);
}

function hotelsView(page) {
  const note = "The class, position, action and rule are the mapping standard's answer.";
  const table = sheetTable(page, "Summary", "The standard's answer for each hotel");
  return table ? [table, h("p.quiet", note)] : empty("Nothing matches these choices.");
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
