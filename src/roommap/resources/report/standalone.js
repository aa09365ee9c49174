// report.html on its own. It cannot write a file, so decisions are downloaded for the next check.
(() => {
  const payload = JSON.parse(document.getElementById("payload").textContent);
  const bar = document.getElementById("unsaved");
  const touched = new Set();
  let isSaved = true;

  function say(text) {
    bar.hidden = false;
    bar.querySelector("p").textContent = text;
  }

  function onDecide(problem, { decision, until, comment }) {
    touched.add(Object.assign(problem, { decision, until, comment }));
    isSaved = false;
    const problems = touched.size === 1 ? "1 problem" : `${touched.size} problems`;
    say(`Your changes to ${problems} are not saved yet.`);
  }

  function download() {
    // The apostrophe keeps a spreadsheet from taking a cell for a formula.
    const cell = (text) => `"${text.replace(/^[=+\-@\s]/, "'$&").replaceAll('"', '""')}"`;
    const rows = [...touched].map((p) => [p.id, p.summary, p.decision, p.until, p.comment]);
    const lines = [["Id", "What is wrong", "Decision", "Until", "Comment"], ...rows];
    const text = lines.map((row) => `${row.map(cell).join(",")}\r\n`).join("");
    const href = URL.createObjectURL(new Blob(["\ufeff", text], { type: "text/csv" }));
    Object.assign(document.createElement("a"), { href, download: "decisions.csv" }).click();
    isSaved = true;
    say("Put decisions.csv in the folder of this report. The next check reads it from there.");
  }

  bar.querySelector("button").addEventListener("click", download);
  addEventListener("beforeunload", (event) => isSaved || event.preventDefault());
  mountReport(document.getElementById("report"), payload, { onDecide });
})();
