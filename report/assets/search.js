// The search box. Its index, and app/search/finder.ts to look through it, load on first use.
{
  const FIRST_FEW = 20;
  const box = element("input", { type: "search", placeholder: "Search", ariaLabel: "Search the site" });
  const count = element("p", { role: "status" });
  const list = element("ol");
  const more = element("button", { type: "button" });
  const panel = element("div", { className: "found", hidden: true });
  const form = element("form", { id: "search", role: "search", autocomplete: "off" });
  panel.append(count, list, more);
  form.append(box, panel);
  document.querySelector("main").prepend(form);

  let loading;
  function finder() {
    loading ??= Promise.all([loadScript("search-index.js"), loadScript("finder.js", "../check")])
      .then(() => finderOf(searchIndex))
      .catch(() => (loading = null)); // The next key press tries again.
    return loading;
  }

  function result({ title, page, address, isCard, terms, excerpt }) {
    const link = element("a", { href: address });
    if (!isCard) link.search = new URLSearchParams({ found: terms.join(" ") });
    link.append(
      element("b", { textContent: title }),
      element("small", { textContent: page }),
      element("span", { textContent: excerpt() }),
    );
    const item = element("li");
    item.append(link);
    return item;
  }

  function summary({ hits, isNear }) {
    if (!hits.length) return "Nothing matches.";
    const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
    const onBoard = hits.filter((hit) => hit.isCard).length;
    const both = `${counted(hits.length - onBoard, "section")} and ${counted(onBoard, "card")}`;
    return isNear ? `Nothing matches as typed. With a near spelling: ${both}.` : `${both}.`;
  }

  function show(message, hits = [], most = FIRST_FEW) {
    count.textContent = message;
    list.replaceChildren(...hits.slice(0, most).map(result));
    more.hidden = hits.length <= most;
    more.textContent = `Show all ${hits.length}`;
    more.onclick = () => {
      show(message, hits, Infinity);
      list.children[most].firstElementChild.focus();
    };
  }

  async function search() {
    panel.hidden = !box.value.trim();
    if (panel.hidden) return show("");
    if (!loading) show("Searching…");
    const find = await finder();
    if (!find) return show("The search could not be loaded. Press Enter to try again.");
    const found = find(box.value);
    show(summary(found), found.hits);
  }

  // The arrow keys move the focus itself, so Enter and screen readers work as on any link.
  async function step(by) {
    if (document.activeElement === box) await search();
    const stops = [box, ...panel.querySelectorAll("a, button:not([hidden])")];
    stops[stops.indexOf(document.activeElement) + by]?.focus();
  }

  box.addEventListener("input", search);
  box.addEventListener("focus", () => panel.hidden && search());
  box.addEventListener("click", () => panel.hidden && search());
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await search();
    list.querySelector("a")?.click();
  });
  form.addEventListener("keydown", (event) => {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (by) step(by);
    else if (event.key === "Escape") {
      box.focus();
      panel.hidden = true;
    } else return;
    event.preventDefault();
  });
  for (const type of ["click", "focusin"]) {
    addEventListener(type, ({ target }) => (panel.hidden ||= !form.contains(target)));
  }
  list.addEventListener("click", () => (panel.hidden = true));

  // On arriving from a result, open the folds that hide the words which were found.
  const squashed = (text) => text.normalize("NFKD").replace(/[^\p{L}\p{N}]/gu, "").toLowerCase();
  const section = document.getElementById(location.hash.slice(1)) ?? document.querySelector("main");
  for (const term of new URLSearchParams(location.search).get("found")?.split(" ") ?? []) {
    for (const fold of section.querySelectorAll("details:not(.item)")) {
      const isInSight = squashed(section.innerText).includes(term);
      if (!isInSight && squashed(fold.textContent).includes(term)) fold.open = true;
    }
  }
}
