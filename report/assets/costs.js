// Python priced one packet for each profile and list. This multiplies.
const { models, perPacket, callsAPacket } = stored("prices");
const scenario = document.getElementById("scenario");

function dollars(amount) {
  const digits =
    amount >= 0.1
      ? { maximumFractionDigits: amount >= 100 ? 0 : 2 }
      : { minimumSignificantDigits: 2, maximumSignificantDigits: 2 };
  return amount.toLocaleString("en-US", { style: "currency", currency: "USD", ...digits });
}

function project() {
  if (!scenario.checkValidity()) {
    show("bill", "No figure");
    show("packets", "an unknown number of");
    show("calls", "");
    return;
  }
  const { properties, runs, model, profile } = scenario.elements;
  const packets = properties.valueAsNumber * runs.valueAsNumber;
  const chosen = models[model.valueAsNumber];
  model.setAttribute("aria-valuetext", chosen);
  show("model-shown", chosen);
  show("packets", packets.toLocaleString("en-US"));
  const calls = Math.round(packets * callsAPacket[profile.value]);
  show("calls", `and ${calls.toLocaleString("en-US")} calls`);
  show("bill", dollars(packets * perPacket[profile.value][chosen]));
  steer({ packets, chosen, profile: profile.value });
}

keepInAddress(scenario, project);
