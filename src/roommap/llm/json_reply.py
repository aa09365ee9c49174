"""Find the JSON in a reply that may wrap it in fences, prose or thinking aloud."""

import json
import re
from collections.abc import Iterable
from typing import Any

_LONGEST_EXPLANATION = 300
_DECODER = json.JSONDecoder(strict=False)
_THINKING = re.compile(r"\A\s*<think>.*?</think>", re.DOTALL)
_OBJECT_START = re.compile(r'\{\s*"')


def objects_with(key: str, text: str) -> list[dict[str, Any]]:
    """The objects that have this key and may be the answer, with their keys in lower case.

    The last comes first, because a model drafts before it answers. One that is only quoted in a
    sentence is left out, unless all are.
    """
    text = _THINKING.sub("", text)
    offered, quoted, end = [], [], 0
    for match in _OBJECT_START.finditer(text):
        if (start := match.start()) < end:
            continue
        try:
            value, stop = _DECODER.raw_decode(text, start)
        except (ValueError, RecursionError):
            continue
        if key in (fields := {name.lower(): item for name, item in value.items()}):
            if _stands_apart(text[:start], text[stop:]):
                offered.append(fields)
            else:
                quoted.append(fields)
            end = stop
    return (offered or quoted)[::-1]


def items_under(key: str, text: str) -> list[dict[str, Any]] | None:
    """The objects in the reply's last list of that name that has any. None without such a list."""
    lists = [said[key] for said in objects_with(key, text) if type(said[key]) is list]
    items = ([item for item in each if isinstance(item, dict)] for each in lists)
    return next(filter(None, items), []) if lists else None


def numbered(items: list[dict[str, Any]], key: str, number: int) -> list[dict[str, Any]]:
    """The items about one numbered note, name or question. A valid reply has exactly one."""
    return [item for item in items if str(item.get(key)) == str(number)]


def explanation_in(item: dict[str, Any]) -> str:
    said = item.get("explanation")
    return " ".join(said.split())[:_LONGEST_EXPLANATION] if isinstance(said, str) else ""


def closed_word(said: object, words: Iterable[str]) -> str | None:
    """The member of `words` that `said` matches, ignoring case and the kind of word separator."""
    folded = _fold(said) if isinstance(said, str) else None
    return next((word for word in words if _fold(word) == folded), None)


def _stands_apart(before: str, after: str) -> bool:
    """Whether the JSON between `before` and `after` is set apart, and not quoted in a sentence.

    It is if it starts a line, or if it follows a colon and ends the line.
    """
    left = before.rpartition("\n")[2].strip().removesuffix("```json").rstrip("`* ")
    right = after.partition("\n")[0].strip("`* \r")
    return not left or (left.endswith(":") and not right)


def _fold(word: str) -> str:
    return re.sub(r"[\s_-]+", "_", word.strip().casefold())
