// Draws the page's one chart. Scripts that follow steer it through `steer`.
const stored = (id) => JSON.parse(document.getElementById(id).textContent);
const chart = vegaEmbed("#chart", stored("chart-spec"), { renderer: "svg", actions: false });

async function steer(signals) {
  const { view } = await chart;
  for (const [name, value] of Object.entries(signals)) view.signal(name, value);
  await view.runAsync();
}

function show(id, text) {
  document.getElementById(id).textContent = text;
}
