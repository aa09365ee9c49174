// Filters the packet board. The filters are the address's query, and the open packet is its hash.
const filters = document.getElementById("filters");
const cards = [...document.querySelectorAll("#cards > details")];
const linked = () => document.getElementById(decodeURIComponent(location.hash.slice(1)));

function filter() {
  const wanted = Object.fromEntries(new FormData(filters));
  for (const card of cards) {
    card.hidden = !(
      ["", card.dataset.family].includes(wanted.family) &&
      ["", card.dataset.class].includes(wanted.class) &&
      ["", ...card.dataset.missed.split(" ")].includes(wanted.missed)
    );
  }
  document.getElementById("shown").textContent = cards.filter((card) => !card.hidden).length;
}

function openLinkedCard() {
  const card = linked();
  if (!(card instanceof HTMLDetailsElement)) return;
  if (card.hidden) {
    filters.reset();
    writeAddress(filters);
    filter();
  }
  card.open = true;
  card.scrollIntoView();
}

for (const card of document.querySelectorAll(".packet-card[id]")) {
  card.addEventListener("toggle", () => {
    if (card.open) writeAddress(filters, card.id.split("/").map(encodeURIComponent).join("/"));
    else if (card === linked()) writeAddress(filters, "board");
  });
}
keepInAddress(filters, filter);
// A packet that the filters hide would clear them on a reload.
filters.addEventListener("input", () => linked()?.hidden && writeAddress(filters, "board"));
addEventListener("hashchange", openLinkedCard);
openLinkedCard();
