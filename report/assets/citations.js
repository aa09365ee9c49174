// Python measured every overlap. This only compares them with the two thresholds.
const quotes = stored("quotes");
const thresholds = document.getElementById("thresholds");

function rescore() {
  const fault = wholeNumberFault(thresholds);
  const coverage_min = thresholds.elements.coverage.valueAsNumber / 100;
  const precision_min = thresholds.elements.precision.valueAsNumber / 100;
  const credited = (quote, overlaps) =>
    quote.clean_and_unquoted ||
    overlaps.some(([coverage, precision]) => coverage >= coverage_min && precision >= precision_min);
  const measures = {
    citation: (quote) => credited(quote, quote.acceptable),
    strict_citation: (quote) => credited(quote, quote.primary),
    right: (quote) => quote.others_right && credited(quote, quote.acceptable),
  };
  for (const cell of document.querySelectorAll("[data-measure]")) {
    const { run, measure } = cell.dataset;
    cell.textContent = fault ? "–" : quotes[run].filter(measures[measure]).length;
  }
  document.getElementById("fault").textContent = fault;
  steer(fault ? null : { coverage_min, precision_min });
}

keepInAddress(thresholds, rescore);
