// Python counted each run's extra harms, set by set. This prices them as the form says.
const harmPrices = document.getElementById("harm-prices");

function signed(amount) {
  const cents = Math.abs(amount).toFixed(2);
  return `${cents === "0.00" ? "" : amount > 0 ? "+" : "\u2212"}$${cents}`;
}

// The sign-flip test, as in statistics.py: would flipping each gap's sign at random often give so
// lopsided a total? chances[k] is the probability that the positive gaps add up to k steps.
function isBeyondChance(gaps) {
  const { steps, alpha } = stored("sign-flip");
  const total = (numbers) => numbers.reduce((sum, each) => sum + each, 0);
  const step = total(gaps.map(Math.abs)) / steps || 1;
  let [chances, gained] = [[1], 0];
  for (const gap of gaps) {
    const size = Math.round(Math.abs(gap) / step);
    if (!size) continue;
    const either = (_, at) => ((chances[at] ?? 0) + (at < size ? 0 : chances[at - size])) / 2;
    chances = Array.from({ length: chances.length + size }, either);
    if (gap > 0) gained += size;
  }
  return 2 * Math.min(total(chances.slice(0, gained + 1)), total(chances.slice(gained))) < alpha;
}

function priceHarm(cell, prices) {
  const rows = JSON.parse(cell.dataset.extra);
  const harms = rows.map((row) => prices.reduce((sum, price, at) => sum + price * row[at], 0));
  const gaps = harms.map((harm, at) => harm + rows[at][prices.length]);
  const n = gaps.length;
  const mean = gaps.reduce((sum, gap) => sum + gap, 0) / n;
  const variance = gaps.reduce((sum, gap) => sum + (gap - mean) ** 2, 0) / (n - 1);
  const half = cell.dataset.t * Math.sqrt(variance / n);
  const finding = !isBeyondChance(gaps) ? "not settled" : mean < 0 ? "better" : "worse";
  const aHotel = (amount) => signed((amount * n) / cell.dataset.hotels);
  const spread = n > 1 ? `, ${aHotel(mean - half)} to ${aHotel(mean + half)}` : "";
  return [aHotel(mean), "bound" in cell.dataset ? "at best" : finding + spread];
}

keepInAddress(harmPrices, () => {
  const prices = [...harmPrices.querySelectorAll("[type=number]")].map((each) => each.valueAsNumber);
  for (const cell of document.querySelectorAll(".harm")) {
    const said = harmPrices.checkValidity() ? priceHarm(cell, prices) : ["No figure", ""];
    [cell.querySelector("b").textContent, cell.querySelector("small").textContent] = said;
  }
});
