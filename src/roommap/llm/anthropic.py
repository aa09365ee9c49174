"""Anthropic's Messages protocol."""

import json
import re
from collections.abc import Set
from typing import Any

from roommap.llm.endpoint import Endpoint
from roommap.llm.exchange import Ending, Prompt, Reply, Sampling
from roommap.llm.usage import Tokens, count_in
from roommap.llm.wire_format import WireFormat

# Claude 4.7 and later refuse a temperature, so only the earlier ones are sent one.
_TAKES_TEMPERATURE = re.compile(r"claude-(3|[a-z]+-4([-.][0-6](?!\d)|-\d{8}|$))")
_ENDINGS: dict[str, Ending] = {
    "max_tokens": "truncated",
    "model_context_window_exceeded": "truncated",
    "refusal": "refused",
}


def headers(endpoint: Endpoint) -> dict[str, str]:
    key = {"x-api-key": endpoint.api_key} if endpoint.api_key else {}
    return {"anthropic-version": "2023-06-01", **key}


def request_body(
    endpoint: Endpoint, prompt: Prompt, max_tokens: int, sampling: Sampling, rejected: Set[str]
) -> dict[str, Any]:
    body: dict[str, Any] = {
        "model": endpoint.model,
        "max_tokens": max_tokens,
        # cache_control goes on the prefix. At the top level it would cache each message instead.
        "system": [{"type": "text", "text": prompt.prefix, "cache_control": {"type": "ephemeral"}}],
        "messages": [{"role": "user", "content": prompt.message}],
    }
    if "output_config" not in rejected:
        body["output_config"] = {"format": {"type": "json_schema", "schema": prompt.schema}}
    if sampling.reasoning_effort:
        body.setdefault("output_config", {})["effort"] = sampling.reasoning_effort
    if sampling.temperature is not None:
        body["temperature"] = sampling.temperature
    elif _TAKES_TEMPERATURE.search(endpoint.model) and "temperature" not in rejected:
        body["temperature"] = 0
    return body


def read_reply(body: dict[str, Any]) -> Reply:
    usage = body.get("usage")
    uncached = count_in(usage, "input_tokens")
    cached = count_in(usage, "cache_read_input_tokens")
    written = count_in(usage, "cache_creation_input_tokens")
    tokens = Tokens(
        input=None if uncached is None else uncached + (cached or 0) + (written or 0),
        cached=cached,
        cache_write=written,
        output=count_in(usage, "output_tokens"),
        reasoning=count_in(usage, "output_tokens_details", "thinking_tokens"),
    )
    text = "".join(block["text"] for block in body["content"] or () if block["type"] == "text")
    if (reason := body.get("stop_reason", "")) == "schema_enforcement_failed":
        # It is billed, but its text must be discarded.
        return Reply("complete", "", tokens, error="the server could not hold it to the schema")
    if reason == "refusal" and (details := body.get("stop_details")):
        text = f"{text}\nstop_details: {json.dumps(details)}".lstrip()
    return Reply(_ENDINGS.get(reason, "complete"), text, tokens)


FORMAT = WireFormat(
    "/messages",
    headers,
    request_body,
    read_reply,
    complaints={"temperature": "temperature", "output_config": "output[_ ](config|format)"},
)
