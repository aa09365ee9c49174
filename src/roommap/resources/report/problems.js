// The list of problems: a card for each, under its harm, with its evidence one step away.

const MOST_HOTELS_NAMED = 4;
const HISTORY_TONES = { new: "warning", changed: "warning", reopened: "bad", fixed: "good" };

function problemsView(page) {
  const { model, choices } = page;
  const open = model.chosen(model.open, choices);
  const decided = model.chosen(model.decided, choices);
  const total = model.atHotel(model.open, choices).length;
  const cards = (problems) => problems.map((problem) => problemCard(page, problem));
  const fold = h(
    "details.folded",
    { open: page.isPrinting },
    h("summary", counted(decided.length, "decided problem")),
    paged(decided, page.most, cards),
  );
  return [
    total > 0 && harmTiles(page),
    open.length > 0 &&
      open.length < total &&
      h("p.quiet", `${number(open.length)} of the ${number(total)} match these choices.`),
    open.length
      ? paged(open, page.most, (shown) => underHeadings(model, shown, cards))
      : noProblems(page, total),
    decided.length > 0 && fold,
  ];
}

function underHeadings(model, problems, cards) {
  return Object.entries(model.legend.harms).map(([harm, [, heading]]) => {
    const own = problems.filter((problem) => problem.harm === harm);
    return own.length > 0 && h("section", h("h2", heading), cards(own));
  });
}

function harmTiles({ model, choices, choose }) {
  const open = model.atHotel(model.open, choices);
  const tiles = Object.entries(model.legend.harms).map(([harm, [label]]) => {
    const count = open.filter((problem) => problem.harm === harm).length;
    const isChosen = choices.harm === harm;
    const onclick = () => choose({ harm: isChosen ? "" : harm });
    const options = { type: "button", name: `harm-${harm}`, onclick, "aria-pressed": isChosen };
    return count > 0 && h(`button.tile.${harm}`, options, h("b", number(count)), " ", label);
  });
  return h("div.tiles", { role: "group", "aria-label": "Open problems by harm" }, tiles);
}

function noProblems({ model, choices }, total) {
  if (total || !model.hotelsChosen(choices).length) return empty("Nothing matches these choices.");
  const isPartial =
    model.errors || model.hotelsChosen(choices).some((each) => each.rows_not_compared);
  return isPartial
    ? empty("No problem shows in what could be compared.", "Look up shows what could not be.")
    : empty("Every mapping was compared, and no problem is open.");
}

function problemCard(page, problem) {
  const { model } = page;
  const known = [...problem.channels, ...problem.properties];
  const remark = (label, text, kind = "") =>
    text && h(`p.remark${kind}`, h("span", label), " ", sentence(text, known));
  const isClosed = Boolean(problem.closure);
  const isEditable = page.onDecide && !isClosed && !problem.waiver;
  const cells = problem.items.flatMap(model.cellsOf);
  const comments = new Set(
    cells.filter(({ title }) => title === "Comment").map(({ text }) => text),
  );
  return h(
    `article.problem.${problem.harm}${problem.state === "open" && !isClosed ? "" : ".closed"}`,
    { "data-id": problem.id },
    h(
      "div.words",
      h("p.tags", hotelLinks(page, problem), problemTags(model, problem)),
      h("p.sentence", sentence(problem.summary, known)),
      remark("Since then", isClosed && model.legend.outcomes[problem.closure][1]),
      remark("Reopened", !isClosed && problem.lapse, ".lapse"),
      problem.notes.map((note) => remark("Note", note)),
      remark("Waiver", problem.waiver),
      [...comments].map((text) => remark("Comment", text)),
      remark("Comment", problem.comment, isEditable ? ".printed" : ""),
      Object.entries(problem.added).map(([title, text]) => remark(title, text)),
      problem.look_in.length > 0 && remark("Look in", problem.look_in.join("; "), ".plain"),
      evidence(model, problem),
    ),
    isEditable && decisionForm(page, problem),
  );
}

function hotelLinks({ model, link }, { properties }) {
  if (model.hotels.length === 1) return [];
  const more = properties.length - MOST_HOTELS_NAMED;
  const named = properties.slice(0, MOST_HOTELS_NAMED);
  return [
    named.map((code) => link(".hotel", { hotel: code }, value(model.hotel(code)?.name ?? code))),
    more > 0 && h("span.hotel", `and ${number(more)} more`),
    !properties.length && h("span.hotel", "Every hotel"),
  ];
}

function problemTags(model, problem) {
  const { history, closure, decision, until } = problem;
  if (closure) return tag(spaced(model.legend.outcomes[closure][0]), HISTORY_TONES[history]);
  const isOpen = problem.state === "open";
  const isHeld = isOpen && problem.is_sure && model.hotel(problem.property_code)?.is_held;
  const age = history === "still_open" ? `open since ${problem.first_seen}` : history;
  return [
    isOpen && history && tag(age, HISTORY_TONES[history]),
    isOpen && !problem.is_sure && problem.harm !== "question" && tag("suspected"),
    isHeld && tag("held by the register"),
    decision && tag(until && !problem.waiver ? `${decision} until ${until}` : decision, "good"),
  ];
}

/** It is drawn when it is first opened, since a long list has thousands. */
function evidence(model, problem) {
  const details = h("details.evidence", h("summary", "Evidence"));
  const draw = () =>
    details.append(
      ...problem.items.map((id) => itemOf(model.cellsOf(id), problem, id)),
      h("p.quiet", `Problem ${problem.id}, first seen ${problem.first_seen}`),
    );
  details.addEventListener("toggle", draw, { once: true });
  return details;
}

function itemOf(cells, problem, id) {
  const placed = (...places) => cells.filter((cell) => places.includes(cell.place));
  const known = placed("where").map((cell) => cell.text);
  const term = ({ title, text }) => h("div", h("dt", title), h("dd", values(text)));
  const facts = placed("where", "detail", "typed").filter((cell) => cell.title !== "Problem");
  return h(
    "div.item",
    h(
      "p",
      problem.follow_ons.includes(id) && tag("follows from it"),
      placed("sentence").map(({ text }) => text !== problem.summary && sentence(text, known)),
    ),
    h("dl.sides", placed("says").map(term)),
    h("dl.facts", facts.map(term)),
  );
}

/** Calls the page's `onDecide` with the whole of what is typed, whenever any of it changes. */
function decisionForm({ model, onDecide }, problem) {
  const { question, choices } = problem;
  const offered = question ? [...choices, "not a problem"] : Object.keys(model.legend.verdicts);
  const option = (text) =>
    h("option", { value: text, title: model.legend.verdicts[text] ?? "" }, text);
  const decision =
    question && !choices.length
      ? h("input", { placeholder: "Type the answer" })
      : h("select", h("option", { value: "" }, "undecided"), offered.map(option));
  const until = h("input", { type: "date", value: problem.until });
  const comment = h("textarea", { rows: 1, value: problem.comment });
  const untilLabel = h("label", "Until (optional)", until);
  decision.value = problem.decision ?? "";
  const showUntil = () => (untilLabel.hidden = decision.value !== "accepted" && !until.value);
  const onchange = () => {
    if (!decision.value) until.value = "";
    showUntil();
    onDecide(problem, { decision: decision.value, until: until.value, comment: comment.value });
  };
  showUntil();
  return h(
    "form.decide",
    { onchange, onsubmit: (event) => event.preventDefault() },
    h("label", question ? "Answer" : "Decision", decision),
    untilLabel,
    h("label", "Comment", comment),
  );
}

function closedView(page) {
  const closed = page.model.chosen(page.model.closed_problems, page.choices);
  return [
    h("p.quiet", "These were listed last time. Only those marked fixed were seen to be right."),
    closed.length > 0 && paged(closed, page.most, (some) => some.map((p) => problemCard(page, p))),
    sheetTable(page, "Fixed", "Row by row", { isFolded: closed.length > 0 }),
  ];
}
