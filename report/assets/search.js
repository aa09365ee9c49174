// The search box. Its index is loaded when it is first used.
{
  const MOST_RESULTS = 12;
  const box = element("input", { type: "search", placeholder: "Search", ariaLabel: "Search the site" });
  const results = element("ol", { ariaLive: "polite" });
  const form = element("form", { id: "search", role: "search", autocomplete: "off" });
  form.append(box, results);
  document.querySelector("main").prepend(form);

  const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  let index;

  async function destinations() {
    await loadScript("search-index.js");
    return searchIndex.map(([title, page, address, text]) => {
      return { title, page, address, text, inTitle: folded(title), inText: folded(text) };
    });
  }

  // Every word must be there. One in a title counts for more, and so does the whole phrase.
  function score({ inTitle, inText }, words) {
    const each = words.map((word) => 3 * inTitle.includes(word) + inText.includes(word));
    return each.includes(0) ? 0 : each.reduce((a, b) => a + b) + inText.includes(words.join(" "));
  }

  function result({ title, page, address, text, inText }, word) {
    const start = Math.max(0, inText.indexOf(word) - 50);
    const link = element("a", { href: address });
    link.append(
      element("b", { textContent: title }),
      element("small", { textContent: page }),
      element("span", { textContent: `${start ? "…" : ""}${text.slice(start, start + 140)}…` }),
    );
    const item = element("li");
    item.append(link);
    return item;
  }

  async function search() {
    const every = await (index ??= destinations());
    const words = folded(box.value).split(/\s+/).filter(Boolean);
    if (!words.length) return results.replaceChildren();
    const found = every
      .map((destination) => [score(destination, words), destination])
      .filter(([points]) => points)
      .sort(([a], [b]) => b - a)
      .slice(0, MOST_RESULTS)
      .map(([, destination]) => result(destination, words[0]));
    results.replaceChildren(...(found.length ? found : [element("li", { textContent: "Nothing matches." })]));
  }

  box.addEventListener("input", search);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    results.querySelector("a")?.click();
  });
  addEventListener("click", ({ target }) => target !== box && results.replaceChildren());
}
