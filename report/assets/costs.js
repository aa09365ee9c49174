// Python priced one call for each run and price list. This multiplies, and shows its working.
const prices = stored("prices");
const scenario = document.getElementById("scenario");
const [bill, working] = ["bill", "working"].map((id) => document.getElementById(id));

const whole = (number) => number.toLocaleString("en-US");
const inDollars = (amount, digits) =>
  amount.toLocaleString("en-US", { style: "currency", currency: "USD", ...digits });

function rounded(amount) {
  if (amount < 0.1) return inDollars(amount, { minimumSignificantDigits: 2, maximumSignificantDigits: 2 });
  return inDollars(amount, { maximumFractionDigits: amount >= 100 ? 0 : 2 });
}

function project() {
  if (!scenario.checkValidity()) {
    bill.textContent = "No figure";
    working.textContent = "Give whole numbers, from 1.";
    return;
  }
  const { properties, runs, model, profile } = scenario.elements;
  const run = prices[profile.value];
  const checks = properties.valueAsNumber * runs.valueAsNumber;
  const aCall = run.aCall[model.value];
  bill.textContent = rounded((checks * run.calls * aCall) / run.checks);
  working.textContent = [
    `${whole(properties.valueAsNumber)} properties`,
    `${whole(runs.valueAsNumber)} runs`,
    run.calls === run.checks ? "1 call a check" : `${run.calls}/${run.checks} calls a check`,
    `${inDollars(aCall, { maximumSignificantDigits: 8 })} a call`,
  ].join(" × ");
  steer({ checks, chosen: model.value, profile: profile.value });
}

keepInAddress(scenario, project);
