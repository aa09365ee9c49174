"""A prompt and its reply, the same under either protocol."""

import json
import re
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
        """Tables of codes come to about three characters a token."""
        return len(self.prefix + self.message) // 3

    @property
    def most_tokens(self) -> int:
        """No token is shorter than a byte."""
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


@lru_cache(maxsize=8)
def _pieces_in(text: str) -> int:
    return len(_PIECE.findall(text))


def strict_object(**properties: dict[str, Any]) -> dict[str, Any]:
    """The only kind of object schema that both providers enforce: every key, and no other."""
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }
