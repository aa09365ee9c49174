// Python measured every overlap. All that happens here is the comparison with the two thresholds.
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
  const isSound = thresholds.checkValidity();
  for (const cell of document.querySelectorAll("[data-measure]")) {
    const { run, measure } = cell.dataset;
    cell.textContent = isSound ? quotes[run].filter(measures[measure]).length : "?";
  }
  if (isSound) steer({ coverage_min, precision_min });
}

keepInAddress(thresholds, rescore);
