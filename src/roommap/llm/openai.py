"""The chat completions protocol: OpenAI, and the many servers that follow it."""

import hashlib
import re
from collections.abc import Set
from typing import Any

from roommap.llm.endpoint import Endpoint
from roommap.llm.exchange import Ending, Prompt, Reply, Sampling
from roommap.llm.retries import AttemptError
from roommap.llm.usage import Tokens, count_in
from roommap.llm.wire_format import WireFormat

_REASONING_MODEL = re.compile(r"(^|/)(o\d|gpt-[5-9])", re.IGNORECASE)
_ENDINGS: dict[str, Ending] = {"length": "truncated", "content_filter": "refused"}
# The finish reasons that OpenRouter and DeepSeek give when their server, not the model, failed.
_BROKEN_OFF = ("error", "insufficient_system_resource", "aborted")


def headers(endpoint: Endpoint) -> dict[str, str]:
    return {"Authorization": f"Bearer {endpoint.api_key}"} if endpoint.api_key else {}


def request_body(
    endpoint: Endpoint, prompt: Prompt, max_tokens: int, sampling: Sampling, rejected: Set[str]
) -> dict[str, Any]:
    is_openai = endpoint.host == "api.openai.com"
    reasons = _REASONING_MODEL.search(endpoint.model)
    # OpenAI's reasoning models refuse max_tokens, and Ollama ignores max_completion_tokens.
    new_name = is_openai or reasons or "max_tokens" in rejected
    body: dict[str, Any] = {
        "model": endpoint.model,
        "messages": [
            {"role": "system", "content": prompt.prefix},
            {"role": "user", "content": prompt.message},
        ],
        "max_completion_tokens" if new_name else "max_tokens": max_tokens,
    }
    if "response_format" not in rejected:
        schema = {"name": "reply", "schema": prompt.schema, "strict": True}
        body["response_format"] = {"type": "json_schema", "json_schema": schema}
    if sampling.temperature is not None:
        body["temperature"] = sampling.temperature
    elif not reasons and "temperature" not in rejected:
        body["temperature"] = 0
    if sampling.reasoning_effort:
        body["reasoning_effort"] = sampling.reasoning_effort
    if is_openai:
        body["prompt_cache_key"] = hashlib.sha256(prompt.prefix.encode()).hexdigest()[:32]
    return body


def read_reply(body: dict[str, Any]) -> Reply:
    choice, tokens = body["choices"][0], _tokens(body.get("usage"))
    # Gemini adds the filter's name, after a colon.
    reason = (choice.get("finish_reason") or "").partition(":")[0]
    if reason in _BROKEN_OFF:
        raise AttemptError(f"the server broke off its reply: {reason}", maybe_billed=True)
    message = (choice.get("message") if reason in _ENDINGS else choice["message"]) or {}
    if refusal := message.get("refusal"):
        return Reply("refused", str(refusal), tokens)
    content = message.get("content") or ""
    if not isinstance(content, str):
        content = "".join(part["text"] for part in content if part["type"] == "text")
    return Reply(_ENDINGS.get(reason, "complete"), content, tokens)


def _tokens(usage: object) -> Tokens:
    read, output = count_in(usage, "prompt_tokens"), count_in(usage, "completion_tokens")
    reasoning = count_in(usage, "completion_tokens_details", "reasoning_tokens")
    # Gemini and xAI count reasoning in the total but not in the output. It is billed as output.
    total = count_in(usage, "total_tokens")
    if read is not None and total and (beside := total - read - (output or 0)) > 0:
        output, reasoning = total - read, reasoning or beside
    return Tokens(
        input=read,
        cached=count_in(usage, "prompt_tokens_details", "cached_tokens"),
        cache_write=count_in(usage, "prompt_tokens_details", "cache_write_tokens"),
        output=output,
        reasoning=reasoning,
    )


FORMAT = WireFormat(
    "/chat/completions",
    headers,
    request_body,
    read_reply,
    complaints={
        "temperature": "temperature",
        "response_format": "response[_ ]format|json_schema",
        "max_tokens": "[Uu]se .max_completion_tokens. instead",
    },
)
