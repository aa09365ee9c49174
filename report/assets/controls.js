// What the pages' own scripts share.
const stored = (id) => JSON.parse(document.getElementById(id).textContent);
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

// Data comes as scripts, because a page that is opened from disk may not fetch any other file.
function loadScript(name, folder = "_generated/files") {
  const script = element("script", { src: `${folder}/${name}` });
  document.head.append(script);
  return new Promise((onload, onerror) => Object.assign(script, { onload, onerror }));
}

// Keeps a form in the page's address, so that a reload, Back and a shared link all show the same.
function keepInAddress(form, draw) {
  const showAddress = () => {
    readAddress(form);
    draw();
  };
  form.querySelectorAll("[data-stops]").forEach(tieToItsNumber);
  form.addEventListener("input", () => {
    draw();
    history.replaceState(null, "", addressOf(form));
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("popstate", showAddress);
  showAddress();
}

// A control goes back to its default if the address leaves it out, or gives a value it cannot hold.
function readAddress(form) {
  form.reset();
  for (const [name, value] of new URLSearchParams(location.search)) {
    const control = form.elements.namedItem(name);
    if (!control) continue;
    const before = control.value;
    control.value = value;
    if (control.value !== value || !control.checkValidity()) control.value = before;
  }
  form.querySelectorAll("[data-stops]").forEach(moveToItsNumber);
}

function addressOf(form, hash = location.hash) {
  const address = new URL(location);
  address.search = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
  address.hash = hash;
  return address;
}

// Says what to type in the first box that holds no usable whole number, or "" if they all do.
function wholeNumberFault(form) {
  const box = form.querySelector("input:invalid");
  if (!box) return "";
  const [least, most] = [box.min, box.max].map((limit) => Number(limit).toLocaleString("en-US"));
  return `${box.labels[0].textContent}: give a whole number from ${least} to ${most}.`;
}

const stopsOf = (slider) => JSON.parse(slider.dataset.stops);
const numberOf = (slider) => slider.form.elements[slider.dataset.for];

function tieToItsNumber(slider) {
  slider.addEventListener("input", () => {
    slider.ariaValueText = numberOf(slider).value = stopsOf(slider)[slider.value];
  });
  numberOf(slider).addEventListener("input", () => moveToItsNumber(slider));
}

function moveToItsNumber(slider) {
  const typed = numberOf(slider);
  const gaps = stopsOf(slider).map((stop) => Math.abs(stop - typed.valueAsNumber));
  if (typed.checkValidity()) slider.value = gaps.indexOf(Math.min(...gaps));
  slider.ariaValueText = typed.value;
}
