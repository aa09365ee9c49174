// Links each term to its meaning, where the page, or a card that is opened, first uses it.
function linkTerms(within) {
  const notProse = "a, h1, h2, h3, header, summary, thead, .fold, form, pre, script, strong, .arm, .tag, .typed, .fields, #chart";
  for (const [anchor, { pattern, means }] of Object.entries(stored("terms"))) {
    const term = new RegExp(`(?<![\\w/-])(?:${pattern})(?![\\w/-])`, "i");
    const texts = document.createTreeWalker(within, NodeFilter.SHOW_TEXT, (text) =>
      term.test(text.data) && !text.parentElement.closest(notProse)
        ? NodeFilter.FILTER_ACCEPT
        : NodeFilter.FILTER_SKIP,
    );
    const first = texts.nextNode();
    if (!first) continue;
    const { index, 0: used } = term.exec(first.data);
    const range = new Range();
    range.setStart(first, index);
    range.setEnd(first, index + used.length);
    range.surroundContents(element("a", { className: "term", href: `terms.html#${anchor}`, title: means }));
  }
}

// The home page explains its own few words, and the glossary needs no links to itself.
if (!document.querySelector(".home, .glossary")) linkTerms(document.querySelector("main"));
addEventListener("filled", ({ target }) => linkTerms(target));
