"""A prompt and its reply, the same under either protocol."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal

from roommap.llm.usage import Price, Tokens

DEFAULT_MAX_TOKENS = 32_000
"""Hosted reasoning models spend most of this before they answer."""

Ending = Literal["complete", "truncated", "refused", "prompt_cut", "failed"]

# Tokenisers split text at least this finely before they start to merge.
_PIECE = re.compile(r"[^\w\s]?[^\W\d]+|\d{1,3}|[^\w\s]+|\n")
_CHAT_TEMPLATE_TOKENS = 500


@dataclass(frozen=True)
class Prompt:
    prefix: str
    """The same in every call of a run, so that a provider can cache it."""
    message: str
    schema: dict[str, Any]

    @property
    def fewest_tokens(self) -> int:
        """A server that reports fewer input tokens than this did not read the whole prompt."""
        return int(0.95 * (_pieces_in(self.prefix) + _pieces_in(self.message)))

    @property
    def likely_tokens(self) -> int:
        """An estimate of the input tokens. Tables of codes average three characters a token."""
        return len(self.prefix + self.message) // 3

    @property
    def most_tokens(self) -> int:
        """An upper bound on the input tokens, since no token is shorter than a byte."""
        sent = self.prefix + self.message + json.dumps(self.schema)
        return len(sent.encode()) + _CHAT_TEMPLATE_TOKENS


@dataclass(frozen=True)
class Reply:
    ending: Ending
    text: str = ""
    tokens: Tokens = field(default_factory=Tokens)
    seconds: float = 0
    price: Price | None = None
    error: str = ""

    @property
    def was_filtered(self) -> bool:
        """Whether a content filter answered with an error, in place of the model."""
        return self.ending == "refused" and bool(self.error)

    @property
    def fault(self) -> str | None:
        """Why the reply holds no answer, or None if it is complete."""
        if self.ending == "complete":
            return None
        if self.ending == "failed":
            return f"the model gave no reply: {self.error}"
        why = self.error or (one_line(self.text)[-300:] if self.ending == "refused" else "")
        return f"the model's reply is {self.ending.replace('_', ' ')}. {why}".strip()


Ask = Callable[[Prompt], Reply]
UNREADABLE = "the model's reply could not be read"


@dataclass(frozen=True)
class Sampling:
    """What a user asks of the model. Left out, the temperature is 0 for a model that takes one."""

    temperature: float | None = None
    reasoning_effort: str = ""


def one_line(text: str) -> str:
    """The text on one line, so that a user's text cannot pose as the next line of a prompt."""
    return " ".join(text.split())


@lru_cache(maxsize=8)
def _pieces_in(text: str) -> int:
    return len(_PIECE.findall(text))


def strict_object(**properties: dict[str, Any]) -> dict[str, Any]:
    """An object schema with all keys required and no others allowed, as both providers need."""
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def explained_list(item: str, **labels: dict[str, Any]) -> dict[str, Any]:
    """The schema of a list of numbered items, each with an explanation and then its labels.

    A model writes keys in order, so it explains before it decides. The key is not `reasoning`,
    which Anthropic may refuse as an attempt to extract the model's thinking.
    """
    each = strict_object(**{item: {"type": "integer"}}, explanation={"type": "string"}, **labels)
    return strict_object(**{f"{item}s": {"type": "array", "items": each}})
