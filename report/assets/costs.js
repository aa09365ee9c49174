// Python priced one call for each run and price list. This multiplies, and shows its working.
const prices = stored("prices");
const scenario = document.getElementById("scenario");
const [bill, working, basis] = ["bill", "working", "basis"].map((id) => document.getElementById(id));

const counted = ({ valueAsNumber: n }, one, many) => `${n.toLocaleString("en-US")} ${n === 1 ? one : many}`;
const inDollars = (amount, digits) =>
  amount.toLocaleString("en-US", { style: "currency", currency: "USD", ...digits });

function rounded(amount) {
  if (amount < 0.1) return inDollars(amount, { minimumSignificantDigits: 2, maximumSignificantDigits: 2 });
  return inDollars(amount, { maximumFractionDigits: amount >= 100 ? 0 : 2 });
}

function project() {
  const fault = wholeNumberFault(scenario);
  document.getElementById("bill-unit").hidden = Boolean(fault);
  if (fault) {
    bill.textContent = "No figure";
    working.textContent = fault;
    basis.textContent = "";
    steer(null);
    return;
  }
  const { properties, runs, model, profile } = scenario.elements;
  const run = prices[profile.value];
  const checks = properties.valueAsNumber * runs.valueAsNumber;
  const aCall = run.aCall[model.value];
  bill.textContent = rounded((checks * run.calls * aCall) / run.checks);
  working.textContent = [
    counted(properties, "property", "properties"),
    counted(runs, "run", "runs"),
    run.calls === run.checks ? "1 call a check" : `${run.calls}/${run.checks} calls a check`,
    `${inDollars(aCall, { maximumSignificantDigits: 8 })} a call`,
  ].join(" × ");
  basis.textContent = `At the tokens of ${run.basis}.`;
  steer({ checks, chosen: model.value, profile: profile.value });
}

keepInAddress(scenario, project);
