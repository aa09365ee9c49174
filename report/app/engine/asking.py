"""Put one packet to the reader's own model, as the `model` arm does, and grade the reply."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import httpx2
import msgspec

from harness.paid.prompt import packet_prompt
from harness.paid.reply import UnparseableError, parse_answer
from report.app.engine import host
from report.app.engine.packets import Edited, keyed
from roommap.errors import CallError
from roommap.evaluation.grading import grade
from roommap.llm.client import Client
from roommap.llm.connection import Post
from roommap.llm.endpoint import Endpoint, Provider
from roommap.llm.exchange import Prompt, Reply
from roommap.llm.prices import price_of, worst_usd
from roommap.llm.retries import AttemptError
from roommap.llm.usage import Tokens
from roommap.notes.events import NoteReader
from roommap.records import Answer
from roommap.standard import load_standard


class Question(msgspec.Struct, rename="camel"):
    packet: Edited
    provider: Provider
    base_url: str
    model: str
    api_key: str
    max_tokens: int

    @property
    def endpoint(self) -> Endpoint:
        address = self.base_url.strip().rstrip("/")
        return Endpoint(self.provider, self.model.strip(), address, self.api_key.strip())

    @property
    def prompt(self) -> Prompt:
        return packet_prompt(load_standard(), self.packet.register_state, self.packet.text)


class Estimate(msgspec.Struct, rename="camel"):
    prompt: str
    host: str
    input_tokens: int
    most_usd: float | None
    """None for a model that is on no price list."""


class Graded(msgspec.Struct, rename="camel"):
    reply: str
    tokens: Tokens
    usd: float | None
    fault: str = ""
    """Why the reply holds no answer."""
    answered: Answer | None = None
    rechecked: Answer | None = None
    wrong_fields: list[str] = []
    is_edited: bool = False


def estimate(question: Question) -> Estimate:
    prompt, endpoint = question.prompt, question.endpoint
    most = worst_usd(endpoint, prompt, question.max_tokens)
    text = f"{prompt.prefix}\n\n{prompt.message}"
    return Estimate(text, endpoint.host, prompt.likely_tokens, most)


def ask(question: Question, reader: NoteReader) -> Graded:
    packet = keyed(question.packet, reader)  # first, so that a broken packet costs nothing
    reply, standard = _reply_to(question), load_standard()
    price = price_of(question.endpoint, reply.tokens)
    graded = Graded(reply.text, reply.tokens, price.usd if price else None, reply.fault or "")
    if graded.fault:
        return graded
    try:
        graded.answered = parse_answer(reply.text, standard)
    except UnparseableError as error:
        return msgspec.structs.replace(graded, fault=str(error))
    graded.rechecked = standard.recheck(graded.answered, packet.register_state)
    graded.wrong_fields = grade(graded.rechecked, packet).wrong_fields
    graded.is_edited = question.packet.is_changed
    return graded


def _reply_to(question: Question) -> Reply:
    """It is sent again only if the server turns down an optional field, which costs nothing."""
    with Client(question.endpoint, max_tokens=question.max_tokens, connect=_by_the_page) as client:
        while True:
            rejected = set(client.rejected_fields)
            try:
                return client.attempt(question.prompt)
            except AttemptError as error:
                if client.rejected_fields == rejected:
                    raise CallError.of("PROVIDER_NO_REPLY", str(error)) from error


@contextmanager
def _by_the_page(endpoint: Endpoint, headers: dict[str, str], timeout: float) -> Iterator[Post]:
    headers = headers | {"content-type": "application/json"}
    if endpoint.provider == "anthropic":  # without it, Anthropic refuses every browser
        headers["anthropic-dangerous-direct-browser-access"] = "true"

    def post(path: str, body: dict[str, Any]) -> httpx2.Response:
        url = endpoint.base_url + path
        sent = {"url": url, "headers": headers, "body": json.dumps(body), "seconds": timeout}
        try:
            got = host.wait_for("post", json.dumps(sent))
        except host.HostError as error:
            raise AttemptError(str(error)) from error
        return httpx2.Response(got.status, text=got.text)

    yield post
