"""Find the JSON in a reply that may wrap it in fences, prose or thinking aloud."""

import json
import re
from collections.abc import Iterable
from typing import Any

_DECODER = json.JSONDecoder(strict=False)
_THINKING = re.compile(r"\A\s*<think>.*?</think>", re.DOTALL)
_OBJECT_START = re.compile(r'\{\s*"')


def last_object_with(key: str, text: str) -> dict[str, Any] | None:
    """The last object that has this key, with its keys in lower case.

    The last, because a model that drafts or quotes JSON does so before it answers.
    """
    text = _THINKING.sub("", text)
    found, end = None, 0
    for start in _OBJECT_START.finditer(text):
        if start.start() < end:
            continue
        try:
            value, stop = _DECODER.raw_decode(text, start.start())
        except (ValueError, RecursionError):
            continue
        if key in (fields := {name.lower(): item for name, item in value.items()}):
            found, end = fields, stop
    return found


def closed_word(said: object, words: Iterable[str]) -> str | None:
    """The one of `words` that was said, whatever its case and its word separators."""
    folded = _fold(said) if isinstance(said, str) else None
    return next((word for word in words if _fold(word) == folded), None)


def _fold(word: str) -> str:
    return re.sub(r"[\s_-]+", "_", word.strip().casefold())
