// Draws the page's one chart. The scripts that follow it move it with `steer`.
const chartFigure = document.getElementById("chart").closest("figure");
const chart = window.vegaEmbed?.("#chart", stored("chart-spec"), { renderer: "svg", actions: false });
if (!chart) document.getElementById("chart").textContent = "The chart could not be loaded.";

// With null for the signals the chart is hidden, so it never shows values that the form has lost.
async function steer(signals) {
  chartFigure.style.visibility = signals ? "" : "hidden";
  if (!signals || !chart) return;
  const { view } = await chart;
  for (const [name, value] of Object.entries(signals)) view.signal(name, value);
  await view.runAsync();
}
