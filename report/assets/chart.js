// Draws the page's one chart. Scripts that follow move it with `steer`.
const chart = vegaEmbed("#chart", stored("chart-spec"), { renderer: "svg", actions: false });

async function steer(signals) {
  const { view } = await chart;
  for (const [name, value] of Object.entries(signals)) view.signal(name, value);
  await view.runAsync();
}
