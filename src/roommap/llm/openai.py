"""The chat completions protocol: OpenAI, and the many servers that follow it."""

import hashlib
import re
from typing import Any

from roommap.llm.endpoint import Endpoint
from roommap.llm.exchange import Ending, Prompt, Reply
from roommap.llm.usage import Tokens, count_in

PATH = "/chat/completions"
OPTIONAL_FIELDS = ("temperature", "response_format")

_REASONING_MODEL = re.compile(r"(^|/)(o\d|gpt-[5-9])", re.IGNORECASE)
_ENDINGS: dict[str, Ending] = {"length": "truncated", "content_filter": "refused"}


def headers(endpoint: Endpoint) -> dict[str, str]:
    return {"Authorization": f"Bearer {endpoint.api_key}"} if endpoint.api_key else {}


def request_body(endpoint: Endpoint, prompt: Prompt, max_tokens: int) -> dict[str, Any]:
    is_openai = endpoint.host == "api.openai.com"
    reasons = _REASONING_MODEL.search(endpoint.model)
    body: dict[str, Any] = {
        "model": endpoint.model,
        "messages": [
            {"role": "system", "content": prompt.prefix},
            {"role": "user", "content": prompt.message},
        ],
        # OpenAI's reasoning models refuse the old name, and Ollama ignores the new one.
        "max_completion_tokens" if is_openai or reasons else "max_tokens": max_tokens,
        "response_format": {
            "type": "json_schema",
            "json_schema": {"name": "reply", "schema": prompt.schema, "strict": True},
        },
    }
    if not reasons:
        body["temperature"] = 0
    if is_openai:
        body["prompt_cache_key"] = hashlib.sha256(prompt.prefix.encode()).hexdigest()[:32]
    return body


def read_reply(body: dict[str, Any]) -> Reply:
    choice, usage = body["choices"][0], body.get("usage")
    tokens = Tokens(
        input=count_in(usage, "prompt_tokens"),
        cached=count_in(usage, "prompt_tokens_details", "cached_tokens"),
        cache_write=count_in(usage, "prompt_tokens_details", "cache_write_tokens"),
        output=count_in(usage, "completion_tokens"),
        reasoning=count_in(usage, "completion_tokens_details", "reasoning_tokens"),
    )
    if refusal := choice["message"].get("refusal"):
        return Reply("refused", str(refusal), tokens)
    content = choice["message"].get("content") or ""
    if not isinstance(content, str):
        content = "".join(part["text"] for part in content if part["type"] == "text")
    return Reply(_ENDINGS.get(choice.get("finish_reason"), "complete"), content, tokens)
