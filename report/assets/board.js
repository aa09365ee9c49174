// Filters the board. The filters are the address's query, and the open card is its hash.
const filters = document.getElementById("filters");
document.getElementById("cards").innerHTML = stored("rows");
const cards = new Map(
  [...document.querySelectorAll("#cards > details")].map((card) => [card, JSON.parse(card.dataset.facts)]),
);
const linked = () => document.getElementById(decodeURIComponent(location.hash.slice(1)));

function matches(facts, { corpus, family, class: keyed, missed, cause, where }) {
  const ofAMiss = [missed, cause, where];
  const isTheMiss = (miss) => ofAMiss.every((wanted, place) => !wanted || wanted === miss[place]);
  return (
    facts.corpus === corpus &&
    (!family || facts.family.includes(family)) &&
    (!keyed || facts.class === keyed) &&
    (!ofAMiss.some(Boolean) || facts.misses.some(isTheMiss))
  );
}

// A menu offers only what some card of the corpus has.
function narrowMenus(corpus) {
  const every = [...cards.values()];
  for (const menu of filters.querySelectorAll("select:not([name=corpus])")) {
    for (const option of [...menu.options].slice(1)) {
      option.hidden = !every.some((facts) => matches(facts, { corpus, [menu.name]: option.value }));
    }
    if (menu.selectedOptions[0].hidden) menu.value = "";
  }
}

function filter() {
  narrowMenus(filters.elements.corpus.value);
  const wanted = Object.fromEntries(new FormData(filters));
  for (const [card, facts] of cards) card.hidden = !matches(facts, wanted);
  for (const run of document.querySelectorAll(".legend [data-corpus]")) {
    run.hidden = run.dataset.corpus !== wanted.corpus;
  }
  document.getElementById("shown").textContent = [...cards.keys()].filter((card) => !card.hidden).length;
}

// A file of cards calls this as it loads. Their text was escaped when the site was built.
function fillCards(bodies) {
  for (const [id, body] of Object.entries(bodies)) {
    const card = document.getElementById(id);
    if (card.children.length > 1) continue;
    card.insertAdjacentHTML("beforeend", body);
    card.dispatchEvent(new Event("filled", { bubbles: true }));
  }
}

function openLinkedCard() {
  const card = linked();
  if (!cards.has(card)) return;
  if (card.hidden) {
    filters.reset();
    filters.elements.corpus.value = cards.get(card).corpus;
    writeAddress(filters);
    filter();
  }
  card.open = true;
  card.scrollIntoView();
}

// The editor runs the real package in the browser, so it is loaded only when it is asked for.
async function openEditor(button) {
  try {
    if (!window.editPacket) await loadScript("editor.js", "../check");
    editPacket(button.parentElement);
  } catch {
    button.textContent = "The editor could not be loaded. Try again";
  }
}

addEventListener("click", ({ target }) => target.matches(".editor > .edit") && openEditor(target));
for (const card of cards.keys()) {
  card.addEventListener("toggle", () => {
    if (card.open && card.children.length === 1) loadScript(card.dataset.file);
    if (card.open) writeAddress(filters, card.id.split("/").map(encodeURIComponent).join("/"));
    else if (card === linked()) writeAddress(filters, "board");
  });
}
keepInAddress(filters, filter);
// A card that the filters hide would clear them on a reload.
filters.addEventListener("input", () => linked()?.hidden && writeAddress(filters, "board"));
addEventListener("hashchange", openLinkedCard);
openLinkedCard();
