// Keeps a form in the page's address, so that a reload, Back and a shared link all show the same.
function keepInAddress(form, draw) {
  for (const [name, value] of new URLSearchParams(location.search)) {
    const control = form.elements.namedItem(name);
    if (!control) continue;
    const before = control.value;
    control.value = value;
    if (control.value !== value || !control.checkValidity()) control.value = before;
  }
  form.addEventListener("input", () => {
    writeAddress(form);
    draw();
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
