// The board shows what the address says: the filters are its query, and the open card is its hash.
// A control changes the address, so each choice is a step that Back undoes.
const FIRST_FEW = 8;
const filters = document.getElementById("filters");
const showAll = document.getElementById("show-all");
document.getElementById("cards").innerHTML = stored("rows");
const cards = new Map(
  [...document.querySelectorAll("#cards > details")].map((card) => [card, JSON.parse(card.dataset.facts)]),
);

function linkedId() {
  try {
    return decodeURIComponent(location.hash.slice(1));
  } catch {
    return location.hash.slice(1); // A stray % was typed into the address.
  }
}
const linkedCard = () => [...cards.keys()].find((card) => card.id === linkedId());

function matches(facts, { corpus, family, class: keyed, right, missed, cause, where }) {
  const ofAMiss = [missed, cause, where];
  const isTheMiss = (miss) => ofAMiss.every((wanted, place) => !wanted || wanted === miss[place]);
  return (
    facts.corpus === corpus &&
    (!family || facts.family.includes(family)) &&
    (!keyed || facts.class === keyed) &&
    // A run may try a card several times. As in the paired test, the greater share right wins.
    (!right || facts.shareRight[right] > (facts.shareRight[missed] ?? 0)) &&
    (!ofAMiss.some(Boolean) || facts.misses.some(isTheMiss))
  );
}

// A menu offers only what some card of the corpus has, and whatever is chosen now.
function narrowMenus() {
  const corpus = filters.elements.corpus.value;
  const every = [...cards.values()];
  for (const menu of filters.querySelectorAll("select:not([name=corpus])")) {
    for (const option of [...menu.options].slice(1)) {
      const isOfUse = every.some((facts) => matches(facts, { corpus, [menu.name]: option.value }));
      option.hidden = !isOfUse && !option.selected;
    }
  }
}

function filterCards() {
  narrowMenus();
  const wanted = Object.fromEntries(new FormData(filters));
  const matching = [...cards.keys()].filter((card) => matches(cards.get(card), wanted));
  const isUntouched = !location.search && !linkedCard();
  const shown = new Set(isUntouched ? matching.slice(0, FIRST_FEW) : matching);
  for (const card of cards.keys()) card.hidden = !shown.has(card);
  for (const run of document.querySelectorAll(".legend [data-corpus]")) {
    run.hidden = run.dataset.corpus !== wanted.corpus;
  }
  document.getElementById("shown").textContent = shown.size;
  showAll.hidden = shown.size === matching.length;
  showAll.textContent = `Show all ${matching.length}`;
}

function showAddress() {
  const linked = linkedCard();
  readAddress(filters);
  filterCards();
  if (linked?.hidden) {
    // A link to a card outranks the filters that would hide it.
    filters.reset();
    filters.elements.corpus.value = cards.get(linked).corpus;
    history.replaceState(null, "", addressOf(filters));
    filterCards();
  }
  for (const card of cards.keys()) card.open = card === linked;
  const notice = document.getElementById("no-such-card");
  notice.hidden = Boolean(linked) || !linkedId().includes("/");
  notice.textContent = `The board has no card called ${linkedId()}.`;
  (notice.hidden ? linked : notice)?.scrollIntoView();
}

function addStep(hash) {
  history.pushState(null, "", addressOf(filters, hash));
  filterCards();
}

// A file of cards calls this as it loads. Their text was escaped when the site was built.
function fillCards(bodies) {
  for (const [id, body] of Object.entries(bodies)) {
    const card = document.getElementById(id);
    if (!card || isFilled(card)) continue;
    card.querySelector(".loading")?.remove();
    card.insertAdjacentHTML("beforeend", body);
    card.dispatchEvent(new Event("filled", { bubbles: true }));
  }
}
const isFilled = (card) => Boolean(card.querySelector(".said"));

async function loadCard(card) {
  const status = element("p", { className: "loading", role: "status", textContent: "Loading…" });
  card.querySelector(".loading")?.remove();
  card.append(status);
  await loadScript(card.dataset.file).catch(() => {});
  // The file may be missing, or it may load and be of another build that lacks this card.
  if (isFilled(card)) return;
  const retry = element("button", { type: "button", textContent: "Try again", onclick: () => loadCard(card) });
  status.replaceChildren(`This card could not be loaded from ${card.dataset.file}. `, retry);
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

for (const card of cards.keys()) {
  card.addEventListener("toggle", () => card.open && !card.querySelector(".said, .loading") && loadCard(card));
  // The click comes before the card opens or shuts.
  card.firstElementChild.addEventListener("click", () => {
    if (!card.open) addStep(card.id.split("/").map(encodeURIComponent).join("/"));
    else if (card === linkedCard()) addStep("board");
  });
}
filters.addEventListener("input", ({ target }) => {
  if (target.name === "corpus") {
    // One corpus's runs and families mean nothing in another.
    const corpus = target.value;
    filters.reset();
    target.value = corpus;
  }
  const linked = linkedCard();
  const stays = linked && matches(cards.get(linked), Object.fromEntries(new FormData(filters)));
  addStep(stays ? location.hash : "board");
});
showAll.addEventListener("click", () => addStep("board"));
addEventListener("click", ({ target }) => target.matches(".editor > .edit") && openEditor(target));
addEventListener("popstate", showAddress);
showAddress();
