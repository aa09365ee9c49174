// Sends one packet to the reader's own model, once they have seen the prompt and the estimate.

import type { EditedPacket, Estimate, Graded, Question } from "../runtime/calls.ts";
import type { PageSide } from "../runtime/channel.ts";
import { button, type Child, counted, fill, h, menu, sentence } from "../runtime/dom.ts";
import { answerView } from "./answer.ts";
import type { Show } from "./editor.ts";

const PROVIDERS: [string, string][] = [
  ["openai-compatible", "OpenAI-compatible"],
  ["anthropic", "Anthropic"],
];

/** Shared by the page's cards. The key is here, and in no store, address or form. */
const settings = {
  provider: "openai-compatible",
  baseUrl: "",
  model: "",
  apiKey: "",
  maxTokens: "8000",
};

export const post: PageSide["post"] = async (request) => {
  const { url, headers, body, seconds } = JSON.parse(request);
  try {
    const response = await fetch(url, {
      method: "POST",
      headers,
      body,
      redirect: "error", // A redirect would carry the key to another address.
      credentials: "omit",
      referrerPolicy: "no-referrer",
      signal: AbortSignal.timeout(seconds * 1000),
    });
    return { status: response.status, text: await response.text() };
  } catch {
    throw new Error(
      "no reply came. The server must be running at that address, must not redirect, and must " +
        `allow calls from this page (CORS, origin ${window.origin})`,
    );
  }
};

export function modelForm(edited: () => EditedPacket, show: Show) {
  const estimate = h("div", { className: "estimate", role: "status" });
  const reply = h("div", { className: "reply", role: "status" });
  let edits = 0;
  /** What is sent must be what was shown, so any change takes the Send button away. */
  const withdrawEstimate = () => {
    edits++;
    fill(estimate);
  };
  const controls = {
    provider: menu(PROVIDERS, settings.provider, {}),
    baseUrl: h("input", { type: "url", placeholder: "The address, ending in /v1" }),
    model: h("input", null),
    apiKey: h("input", { type: "password", autocomplete: "off" }),
    maxTokens: h("input", { type: "number", min: "1", step: "1", required: true }),
  };
  const field = (title: string, name: keyof typeof settings) => {
    const control = controls[name];
    control.value = settings[name];
    control.oninput = () => {
      settings[name] = control.value;
      withdrawEstimate();
    };
    return h("label", null, title, control);
  };
  const prepare = () => {
    const { provider, baseUrl, model, apiKey, maxTokens } = controls;
    if (!maxTokens.reportValidity()) return;
    const question: Question = {
      packet: edited(),
      provider: provider.value,
      baseUrl: baseUrl.value,
      model: model.value,
      apiKey: apiKey.value,
      maxTokens: maxTokens.valueAsNumber,
    };
    const send = () => {
      withdrawEstimate();
      show(reply, async (engine) => {
        const { value } = await engine.call("ask", question, "Waiting for the model");
        return gradedView(value);
      });
    };
    const editsBefore = edits;
    show(estimate, async (engine) => {
      const { value } = await engine.call("estimate", question, "Pricing the call");
      return edits === editsBefore && estimateView(value, send);
    });
  };
  const element = h(
    "details",
    null,
    h("summary", null, "Ask your own model"),
    h(
      "p",
      { className: "remark" },
      "The key stays in this tab's memory, and goes only to your address.",
    ),
    h(
      "div",
      { className: "settings" },
      field("Protocol", "provider"),
      field("Address", "baseUrl"),
      field("Model", "model"),
      field("Key", "apiKey"),
      field("Most output tokens", "maxTokens"),
    ),
    h("p", { className: "buttons" }, button("Show the prompt and the estimate", prepare)),
    estimate,
    reply,
  );
  return { element, withdrawEstimate };
}

const dollars = (usd: number) => `$${usd.toFixed(4)}`;

function estimateView({ prompt, host, inputTokens, mostUsd }: Estimate, send: () => void): Child {
  const price =
    mostUsd === null
      ? "This model is on no price list, so its cost is unknown."
      : `At list prices the call costs at most ${dollars(mostUsd)}.`;
  return [
    h("pre", { tabIndex: 0 }, prompt),
    h("p", null, `That is about ${counted(inputTokens, "token")}. ${price}`),
    h("p", { className: "buttons" }, button(`Send it to ${host}`, send)),
  ];
}

function gradedView(graded: Graded): Child {
  const { reply, tokens, usd, fault, answered, rechecked, wrongFields, isEdited } = graded;
  const remark = (words: string) => h("p", { className: "remark" }, words);
  const raw = [
    h("b", null, "The raw reply"),
    h("pre", { tabIndex: 0 }, reply),
    tokens.input !== null &&
      tokens.output !== null &&
      remark(
        `${tokens.input} tokens in, ${tokens.output} out${usd === null ? "" : `: ${dollars(usd)}`}.`,
      ),
  ];
  if (!answered || !rechecked) return [raw, h("p", { className: "why" }, sentence(fault))];
  const isMoved = answered.position !== rechecked.position || answered.action !== rechecked.action;
  const wrong = wrongFields.map((name) => name.replaceAll("_", " ")).join(", ");
  const against = isEdited ? "the rules' own answer, since the packet was edited" : "the key";
  return [
    raw,
    h("b", null, "After the recheck"),
    answerView(rechecked, wrongFields),
    remark(
      isMoved
        ? `Before the recheck it said ${answered.position || "no position"}, ${answered.action || "no action"}.`
        : "The recheck changed nothing.",
    ),
    h(
      "p",
      { className: "grade" },
      h(
        "span",
        { className: `tag ${wrong ? "bad" : "good"}` },
        wrong ? `wrong: ${wrong}` : "right",
      ),
      ` against ${against}.`,
    ),
  ];
}
