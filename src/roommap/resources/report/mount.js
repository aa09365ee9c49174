// The frame round the views: headline, tabs and choices, which are kept in the page's address.

const MOST_SHOWN = 50;
const MOST_PRINTED = 2000;
const VIEWS = {
  "": { title: "Problems", draw: problemsView, choices: ["channel", "history", "words"] },
  picture: { title: "Look up", draw: pictureView, choices: ["channel", "words"] },
  candidates: {
    title: "Candidates",
    draw: (page) => sheetTable(page, "Candidates") ?? empty("Nothing matches these choices."),
    choices: ["channel", "words"],
    isOffered: (model) => "Candidates" in model.sheets,
  },
  closed: {
    title: "Fixed or gone",
    draw: closedView,
    choices: ["channel", "history", "words"],
    isOffered: (model) => model.closed_problems.length || model.sheets.Fixed.rows.length,
  },
  hotels: { title: "Hotels", draw: hotelsView, choices: ["words"] },
  about: { title: "About this check", draw: aboutView, choices: [] },
};

/**
 * Draws a check's payload in `root`, an element of the class "roommap".
 *
 * With `onDecide(problem, {decision, until, comment})`, each problem can be decided or answered.
 * Returns `{update(payload, {keepsPlace}), unmount()}`. An update keeps the reader's choices. With
 * `keepsPlace` the cards stay where they are until the next choice, so no typing is interrupted.
 */
function mount(root, payload, { onDecide } = {}) {
  const listening = new AbortController();
  const [header, tabs, main] = [h("header"), h("nav", { "aria-label": "Views" }), h("main")];
  const dialog = h("dialog", { onclick: ({ target }) => target === dialog && dialog.close() });
  const form = choicesForm();
  const page = { onDecide, choose, link, showDialog };
  let isTyping = false;

  function addressOf(changes) {
    const address = new URL(location.href);
    for (const [name, text] of Object.entries(changes)) {
      if (text) address.searchParams.set(name, text);
      else address.searchParams.delete(name);
    }
    address.hash = "";
    return address.href;
  }

  /** A run of typing is one step of Back. */
  function choose(changes) {
    const isMoreTyping = isTyping && "words" in changes;
    history[isMoreTyping ? "replaceState" : "pushState"](null, "", addressOf(changes));
    isTyping = Object.keys(changes).join() === "words";
    draw();
  }

  function link(classes, changes, ...children) {
    const onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      choose(changes);
      if (root.getBoundingClientRect().top < 0) root.scrollIntoView();
    };
    return h(`a${classes}`, { href: addressOf(changes), onclick }, children);
  }

  function showDialog(children) {
    const close = h("button.close", { type: "button", onclick: () => dialog.close() }, "Close");
    dialog.replaceChildren(h("div", close, children));
    dialog.showModal();
  }

  function choicesForm() {
    const label = (name, title, control) =>
      h(`label.${name}`, title, Object.assign(control, { name }));
    const oninput = ({ target }) => choose({ [target.name]: target.value });
    const cleared = Object.fromEntries(CHOICES.slice(1).map((name) => [name, ""]));
    return h(
      "form.choices",
      { role: "search", oninput, onsubmit: (event) => event.preventDefault() },
      label("hotel", "Hotel", h("select")),
      label("channel", "Channel", h("select")),
      label("history", "History", h("select")),
      label("words", "Search", h("input", { type: "search", placeholder: "A name, code or id" })),
      h("button", { type: "button", name: "clear", onclick: () => choose(cleared) }, "Clear"),
    );
  }

  function draw({ isPrinting = false } = {}) {
    const asked = new URLSearchParams(location.search);
    const choices = Object.fromEntries(CHOICES.map((name) => [name, asked.get(name) ?? ""]));
    if (!Object.hasOwn(VIEWS, choices.view)) choices.view = "";
    Object.assign(page, { choices, isPrinting, most: isPrinting ? MOST_PRINTED : MOST_SHOWN });
    const focused = root.contains(document.activeElement) && document.activeElement.name;
    dialog.close();
    header.replaceChildren(headerOf(page));
    tabs.replaceChildren(...tabsOf(page));
    showChoices(form, page);
    main.replaceChildren(h("div", VIEWS[choices.view].draw(page)));
    if (focused) root.querySelector(`[name="${focused}"]`)?.focus();
  }

  function update(fresh, { keepsPlace = false } = {}) {
    page.model = modelOf(fresh);
    offerChoices(form, page.model);
    if (!keepsPlace) return draw();
    header.replaceChildren(headerOf(page));
    tabs.replaceChildren(...tabsOf(page));
    showChoices(form, page);
    for (const card of root.querySelectorAll("article:has(.decide)")) {
      card.classList.toggle("closed", page.model.problem[card.dataset.id]?.state !== "open");
    }
  }

  const footer = "roommap only lists. It has changed no mapping, rate, inventory or channel.";
  root.replaceChildren(
    header,
    h("div.bar", h("div", tabs, form)),
    main,
    h("footer", footer),
    dialog,
  );
  update(payload);
  const { signal } = listening;
  addEventListener("popstate", () => ((isTyping = false), draw()), { signal });
  addEventListener("beforeprint", () => draw({ isPrinting: true }), { signal });
  addEventListener("afterprint", () => draw(), { signal });
  return { update, unmount: () => (listening.abort(), root.replaceChildren()) };
}

function headerOf({ model, choices }) {
  const open = model.atHotel(model.open, choices);
  const hotels = model.hotelsChosen(choices);
  const affected = new Set(open.flatMap((problem) => problem.properties)).size;
  const count = open.length ? counted(open.length, "open problem") : "No open problems";
  let headline = [count, " at ", value(hotels[0]?.name)];
  if (!hotels.length) headline = [value(choices.hotel), " was not checked"];
  else if (hotels.length > 1 && affected && affected < hotels.length) {
    headline = `${count} at ${number(affected)} of ${number(hotels.length)} hotels`;
  } else if (hotels.length > 1) headline = `${count} across ${number(hotels.length)} hotels`;

  const closed = model.atHotel(model.closed_problems, choices);
  const having = (problems, history) => problems.filter((p) => p.history === history).length;
  const uncompared = hotels.reduce((sum, hotel) => sum + hotel.rows_not_compared, 0);
  const progress = [
    [having(open, "new"), "new"],
    [having(open, "reopened"), "reopened"],
    [having(closed, "fixed"), "fixed"],
    [model.atHotel(model.decided, choices).length, "decided"],
    [uncompared, `mapping row${uncompared === 1 ? "" : "s"} not compared`],
  ].map(([count, word]) => count > 0 && h("li", h("b", number(count)), " ", word));
  const narrowed = ["channel", "harm", "history", "words"].filter((name) => choices[name]);
  const errors = `Incomplete: ${counted(model.errors, "error")} left hotels out.`;
  return h(
    "div",
    h("p.brand", h("b", "roommap"), ` Mapping check of ${model.checked_on}`),
    h("h1", headline),
    h("ul.progress", progress, model.errors > 0 && h("li", h("b", errors))),
    narrowed.length > 0 &&
      h(
        "p.printed",
        "Showing only: ",
        narrowed.map((name) => tag(spaced(choices[name]))),
      ),
  );
}

function tabsOf({ model, choices, link }) {
  const offered = Object.entries(VIEWS).filter(([, view]) => view.isOffered?.(model) ?? true);
  return offered.map(([view, { title }]) => {
    const count = !view && h("span", number(model.atHotel(model.open, choices).length));
    const tab = link("", { view, harm: "", history: "" }, title, count && " ", count);
    tab.name = `view-${view}`;
    if (view === choices.view) tab.setAttribute("aria-current", "page");
    return tab;
  });
}

function offerChoices(form, model) {
  const inOrder = new Intl.Collator("en", { numeric: true }).compare;
  const distinct = (texts) => [...new Set(texts)].filter(Boolean).sort(inOrder);
  const problems = [...model.open, ...model.closed_problems];
  const offers = {
    hotel: distinct(model.hotels.map((hotel) => hotel.code)),
    channel: distinct([...model.hotels, ...problems].flatMap((each) => each.channels)),
    history: distinct(problems.map((problem) => problem.history)),
  };
  for (const [name, texts] of Object.entries(offers)) {
    const titleOf = name === "history" ? (text) => capital(spaced(text)) : (text) => text;
    const options = document.createDocumentFragment();
    options.append(new Option("All", ""));
    for (const text of texts) options.append(new Option(titleOf(text), text));
    form.elements[name].replaceChildren(options);
  }
}

function showChoices(form, { model, choices }) {
  for (const name of ["hotel", "channel", "history", "words"]) {
    const [control, text] = [form.elements[name], choices[name]];
    if (control.value !== text) control.value = text;
    // A choice in the address that nothing matches must show as itself, and not as "All".
    if (control.value !== text) control.append(new Option(text, text, false, true));
    const isUseful = name === "hotel" ? model.hotels.length > 1 : control.length !== 1;
    const applies = name === "hotel" || VIEWS[choices.view].choices.includes(name);
    control.parentElement.hidden = !applies || !(isUseful || text);
  }
  form.elements.clear.hidden = !CHOICES.slice(1).some((name) => choices[name]);
}
