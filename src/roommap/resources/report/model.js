// The payload, indexed, and what the reader's choices select from it.

const CHOICES = ["view", "hotel", "channel", "harm", "history", "words"];

function modelOf(payload) {
  const hotels = new Map(payload.hotels.map((hotel) => [hotel.code, hotel]));
  const searchTexts = new WeakMap();
  let rowsById, unpacking;

  /** The row of a finding, suspect or review item, as cells with their columns. */
  function cellsOf(id) {
    if (!rowsById) {
      rowsById = new Map();
      for (const sheet of Object.values(payload.sheets)) {
        const at = sheet.columns.findIndex((column) => column.title === "Id");
        for (const row of at < 0 ? [] : sheet.rows) rowsById.set(row[at], [sheet, row]);
      }
    }
    const [sheet, row] = rowsById.get(id) ?? [{ columns: [] }];
    const cells = sheet.columns.map((column, at) => ({ ...column, text: String(row[at]) }));
    return cells.filter((cell) => cell.text);
  }

  /** Whether a thing's text, which `textOf` gives once, holds every word that is looked for. */
  function matcher(choices, textOf) {
    const words = folded(choices.words).match(/\S+/g) ?? [];
    return (thing) =>
      words.every((word) => {
        if (!searchTexts.has(thing)) searchTexts.set(thing, folded(textOf(thing)));
        return searchTexts.get(thing).includes(word);
      });
  }

  function problemText(problem) {
    const cells = problem.items.flatMap(cellsOf).filter((cell) => cell.title !== "Meaning");
    const { id, summary, properties, notes, comment, added } = problem;
    const own = [id, summary, properties, notes, comment, Object.values(added)];
    return [own, cells.map((cell) => cell.text)].flat(2).join(" ");
  }

  /** A problem that names no hotel concerns them all. */
  const atHotel = (problems, { hotel }) =>
    problems.filter(
      ({ properties }) =>
        !hotel || properties.includes(hotel) || (!properties.length && hotels.has(hotel)),
    );

  const chosen = (problems, choices) =>
    atHotel(problems, choices)
      .filter((problem) => !choices.channel || problem.channels.includes(choices.channel))
      .filter((problem) => !choices.harm || problem.harm === choices.harm)
      .filter((problem) => !choices.history || problem.history === choices.history)
      .filter(matcher(choices, problemText));

  /** Gives each hotel its `picture`. */
  async function unpackPictures() {
    const text = atob(payload.pictures);
    const bytes = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    const pictures = await new Response(stream).json();
    payload.hotels.forEach((hotel, at) => (hotel.picture = pictures[at]));
  }

  return {
    ...payload,
    unpackPictures: () => (unpacking ??= unpackPictures()),
    cellsOf,
    matcher,
    atHotel,
    chosen,
    open: payload.problems.filter((problem) => problem.state === "open"),
    decided: payload.problems.filter((problem) => problem.state !== "open"),
    problem: Object.fromEntries(payload.problems.map((problem) => [problem.id, problem])),
    hotel: (code) => hotels.get(code),
    hotelsChosen: ({ hotel }) => payload.hotels.filter(({ code }) => !hotel || code === hotel),
  };
}
