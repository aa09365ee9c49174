"""Requests written to a file and replies read from one, in the providers' batch formats."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from roommap.errors import CallError, DataError
from roommap.llm import anthropic, openai
from roommap.llm.endpoint import Endpoint
from roommap.llm.exchange import Prompt, Reply, Sampling
from roommap.llm.prices import price_of
from roommap.llm.retries import AttemptError

BATCH_SHARE = 0.5
"""Both providers bill a batch at half of their list's price."""


def request_id(prompt: Prompt, repeat: int = 0) -> str:
    """An id hashed from the prompt's text, so that a reply is never matched to another prompt."""
    words = json.dumps([prompt.prefix, prompt.message])
    return f"{hashlib.sha256(words.encode()).hexdigest()[:12]}-{repeat}"


def write_requests(
    path: Path, prompts: Mapping[str, Prompt], endpoint: Endpoint, max_tokens: int, how: Sampling
) -> None:
    """Write one line for each prompt, under its id, with the body that a live call would send."""

    def line(name: str, prompt: Prompt) -> dict[str, Any]:
        if endpoint.provider == "anthropic":
            body = anthropic.request_body(endpoint, prompt, max_tokens, how, set())
            return {"custom_id": name, "params": body}
        body = openai.request_body(endpoint, prompt, max_tokens, how, set())
        return {"custom_id": name, "method": "POST", "url": "/v1/chat/completions", "body": body}

    lines = (json.dumps(line(*each), ensure_ascii=False) + "\n" for each in prompts.items())
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes("".join(lines).encode(errors="replace"))
    except OSError as error:
        message = f"the requests cannot be written: {error.strerror}"
        raise CallError.of("OUTPUT_WRITE", message, path.name) from error


def read_replies(path: Path, endpoint: Endpoint) -> dict[str, Reply]:
    """By id, from the results file of either provider."""
    if not path.is_file():
        raise CallError.of("INPUT_NOT_FOUND", "there is no such file of replies", path.name)
    replies = {}
    for number, line in enumerate(path.read_bytes().splitlines(), 1):
        try:
            if line.strip():
                result = json.loads(line)
                replies[str(result["custom_id"])] = _priced(_reply_in(result), endpoint)
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            message = "this line is not a result in OpenAI's or Anthropic's batch format"
            raise DataError.of("RUN_REPLIES", message, f"{path.name}:{number}") from error
    return replies


def _reply_in(line: dict[str, Any]) -> Reply:
    try:
        match line:
            case {"result": {"type": "succeeded", "message": body}}:
                return anthropic.read_reply(body)
            case {"response": {"status_code": 200, "body": body}}:
                return openai.read_reply(body)
    except AttemptError as error:
        return Reply("failed", error=str(error))
    fault = line.get("result") or line.get("error") or line["response"]
    return Reply("failed", error=f"the batch did not answer it: {str(fault)[:300]}")


def _priced(reply: Reply, endpoint: Endpoint) -> Reply:
    """The reply, priced and without secrets. The user's own prices get no batch discount."""
    price = price_of(endpoint, reply.tokens)
    if price and not endpoint.prices:
        tariff = price.tariff | {"batch_share": BATCH_SHARE}
        price = replace(price, usd=price.usd * BATCH_SHARE, tariff=tariff)
    text = endpoint.scrub(reply.text).encode(errors="replace").decode()
    return replace(reply, text=text, error=endpoint.scrub(reply.error), price=price)
