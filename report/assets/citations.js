// Python measured every overlap. All that happens here is the comparison with the two sliders.
const quotes = stored("quotes");
const thresholds = document.getElementById("thresholds");

function rescore() {
  const coverage_min = thresholds.elements.coverage_min.valueAsNumber;
  const precision_min = thresholds.elements.precision_min.valueAsNumber;
  const credited = (quote, overlaps) =>
    quote.clean_and_unquoted ||
    overlaps.some(([coverage, precision]) => coverage >= coverage_min && precision >= precision_min);
  const measures = {
    citation: (quote) => credited(quote, quote.acceptable),
    strict_citation: (quote) => credited(quote, quote.primary),
    right: (quote) => quote.others_right && credited(quote, quote.acceptable),
  };
  for (const cell of document.querySelectorAll("[data-measure]")) {
    const run = cell.closest("[data-run]").dataset.run;
    cell.textContent = quotes[run].filter(measures[cell.dataset.measure]).length;
  }
  show("coverage_min-shown", `${Math.round(100 * coverage_min)}%`);
  show("precision_min-shown", `${Math.round(100 * precision_min)}%`);
  steer({ coverage_min, precision_min });
}

keepInAddress(thresholds, rescore);
