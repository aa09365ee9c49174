// What the pages' own scripts share.
const stored = (id) => JSON.parse(document.getElementById(id).textContent);
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

// A page that is opened from disk can load a script, and nothing else.
function loadScript(name, folder = "_generated/files") {
  const script = element("script", { src: `${folder}/${name}` });
  document.head.append(script);
  return new Promise((onload, onerror) => Object.assign(script, { onload, onerror }));
}

// Keeps a form in the page's address, so that a reload, Back and a shared link all show the same.
function keepInAddress(form, draw) {
  for (const [name, value] of new URLSearchParams(location.search)) {
    const control = form.elements.namedItem(name);
    if (!control) continue;
    const before = control.value;
    control.value = value;
    if (control.value !== value || !control.checkValidity()) control.value = before;
  }
  form.querySelectorAll("[data-stops]").forEach(tieToItsNumber);
  form.addEventListener("input", () => {
    draw();
    writeAddress(form);
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  draw();
}

function writeAddress(form, hash = location.hash) {
  const address = new URL(location);
  address.search = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
  address.hash = hash;
  history.replaceState(null, "", address);
}

function tieToItsNumber(slider) {
  const stops = JSON.parse(slider.dataset.stops);
  const typed = slider.form.elements[slider.dataset.for];
  function follow() {
    const gaps = stops.map((stop) => Math.abs(stop - typed.valueAsNumber));
    if (typed.checkValidity()) slider.value = gaps.indexOf(Math.min(...gaps));
    slider.ariaValueText = typed.value;
  }
  slider.addEventListener("input", () => (slider.ariaValueText = typed.value = stops[slider.value]));
  typed.addEventListener("input", follow);
  follow();
}
