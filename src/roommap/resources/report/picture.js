// Look anything up: a hotel's rooms and rates down the side, and its channels across.
// The payload gives a picture's records as arrays, since a large estate has 100,000 cells.

const HOTELS_AT_ONCE = 5;
const MARK_OF_VERDICT = {
  agrees: "in_step",
  agreed: "in_step",
  differs: "problem",
  differed: "problem",
  untold: "not_compared",
};
const VERDICT_WORDS = { in_step: "agrees", problem: "differs", not_compared: "cannot tell" };
const wordsOf = (words) => {
  const [code, name, facts, source, nameVerdict] = words ?? [];
  return words && { code, name, facts, source, nameVerdict };
};
const cellOf = ([mark, listings, problems, earlier]) => ({
  mark,
  problems,
  listings: listings.map(wordsOf),
  earlier: earlier.map(([, , code, target, from, to]) => ({ code, target, from, to })),
});
const lineOf = ([kind, code, crs, pms, notes, cells]) => ({
  kind,
  code,
  notes,
  crs: wordsOf(crs),
  pms: wordsOf(pms),
  cells: cells.map(cellOf),
});

function pictureView(page) {
  const { model, choices } = page;
  if (!model.hotels[0].picture) {
    const waiting = empty("Opening the pictures…");
    model
      .unpackPictures()
      .then(() => waiting.isConnected && waiting.replaceWith(h("div", pictureView(page))));
    return waiting;
  }
  const matches = model.matcher(choices, (line) => line.flat(Infinity).join(" "));
  const hotels = model.hotelsChosen(choices).filter((hotel) => hotel.picture.length);
  if (!hotels.length) return empty("There is no picture to show.", "See About this check.");
  const found = hotels
    .filter(({ channels }) => !choices.channel || channels.includes(choices.channel))
    .map((hotel) => ({ hotel, lines: hotel.picture.filter(matches) }))
    .filter(({ lines }) => lines.length);
  const key = Object.keys(model.legend.marks).map((mark) => h(`span.${mark}`, markOf(model, mark)));
  const draw = (some) => some.map((each) => hotelPicture(page, each));
  return [
    h("p.key", "Search for any name or id, and open a cell to see what each system says. ", key),
    found.length
      ? paged(found, page.isPrinting ? 50 : HOTELS_AT_ONCE, draw)
      : empty("Nothing matches these choices."),
  ];
}

function markOf(model, mark) {
  const [sign, word] = model.legend.marks[mark];
  return h("span.mark", h("i", { "aria-hidden": true }, sign), " ", word);
}

function hotelPicture(page, { hotel, lines }) {
  const { model, choices } = page;
  const isShown = (at) => !choices.channel || hotel.channels[at] === choices.channel;
  const channels = hotel.channels.filter((_, at) => isShown(at));
  const head = h(
    "thead",
    h(
      "tr",
      h("th", "Room or rate"),
      channels.map((c) => h("th", value(c))),
    ),
  );
  const row = (line) => {
    const name = line.crs?.name || line.pms?.name || "";
    const title = [h("b", value(line.code || "Linked to nothing")), " ", value(name)];
    const aside = [line.kind, line.notes.length > 0 && `, ${counted(line.notes.length, "note")}`];
    const cell = (own, at) => {
      const onclick = () => page.showDialog(cellDetails(page, line, own, hotel.channels[at]));
      const listings = own.listings.map(({ code, name }) => h("small", value(name || code)));
      const button = h("button", { type: "button", onclick }, markOf(model, own.mark), listings);
      return isShown(at) && h(`td.${own.mark}`, button);
    };
    return h("tr", h("th", { scope: "row" }, title, h("small", aside)), line.cells.map(cell));
  };
  const table = (some) => h("table.picture", head, h("tbody", some.map(lineOf).map(row)));
  return h(
    "section",
    model.hotels.length > 1 && h("h2", value(hotel.name)),
    paged(lines, page.most, (some) => h("div.scroll", table(some))),
  );
}

function cellDetails(page, line, cell, channel) {
  const earlier = ({ code, target, from, to }) => {
    const when = from === to ? `On ${to}` : `From ${from} to ${to}`;
    return h("li", `${when}, `, value(code), " was linked to ", value(target || "nothing"), ".");
  };
  const part = (title, children) => children.length > 0 && h("section", h("h3", title), children);
  const problems = cell.problems.map((id) => problemCard(page, page.model.problem[id]));
  return [
    h("h2", value(line.code || "Linked to nothing"), " on ", value(channel)),
    h(`p.key`, h(`span.${cell.mark}`, markOf(page.model, cell.mark))),
    !cell.listings.length && h("p.quiet", "Nothing on ", value(channel), " is linked to it."),
    sideBySide([...cell.listings.map((w) => [channel, w]), ["CRS", line.crs], ["PMS", line.pms]]),
    part("Problems", problems),
    part(
      "Notes",
      line.notes.map((note) => h("p.remark", sentence(note))),
    ),
    cell.earlier.length > 0 && part("At earlier checks", [h("ul", cell.earlier.map(earlier))]),
  ];
}

/** A row for each fact, and a column for each system that has the product. */
function sideBySide(offered) {
  const sides = offered.filter(([, words]) => words);
  const attributes = new Set(sides.flatMap(([, words]) => words.facts.map(([name]) => name)));
  const cell = (text = "", verdict = "") => {
    const mark = MARK_OF_VERDICT[verdict];
    return h(mark ? `td.${mark}` : "td", value(text), mark && h("small", VERDICT_WORDS[mark]));
  };
  const row = (title, cellOf) =>
    h(
      "tr",
      h("th", { scope: "row" }, title),
      sides.map(([, words]) => cellOf(words)),
    );
  const factRow = (attribute) =>
    row(capital(spaced(attribute)), ({ facts }) =>
      cell(...(facts.find(([name]) => name === attribute) ?? []).slice(1)),
    );
  const body = h(
    "tbody",
    sides.some(([, words]) => words.name) && row("Name", (w) => cell(w.name, w.nameVerdict)),
    row("Code", (words) => cell(words.code)),
    [...attributes].map(factRow),
    row("File and row", (words) => h("td.source", value(words.source))),
  );
  const head = h(
    "thead",
    h(
      "tr",
      h("td"),
      sides.map(([system]) => h("th", value(system))),
    ),
  );
  return h("div.scroll", h("table.compared", head, body));
}
