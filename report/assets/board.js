// Filters the packet board. Other pages link here with filters in the query, or a packet as the hash.
const filters = document.getElementById("filters");
const cards = [...document.querySelectorAll("#cards > details")];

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
  const card = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  if (!(card instanceof HTMLDetailsElement)) return;
  if (card.hidden) {
    filters.reset();
    filter();
  }
  card.open = true;
  card.scrollIntoView();
}

for (const [name, value] of new URLSearchParams(location.search)) {
  const options = filters.elements[name]?.options ?? [];
  for (const option of options) if (option.value === value) option.selected = true;
}
filters.addEventListener("input", filter);
addEventListener("hashchange", openLinkedCard);
filter();
openLinkedCard();
