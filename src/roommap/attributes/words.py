"""The synonym tables, and the folding that comes before any look-up."""

import re
import tomllib
import unicodedata
from importlib.resources import files
from typing import Any

SYNONYMS: dict[str, Any] = tomllib.loads(
    (files("roommap") / "resources/synonyms.toml").read_text("utf-8")
)
_NUMBER_WORDS = {word: str(number) for number, word in enumerate(SYNONYMS["numbers"], start=1)}


def fold(text: str) -> str:
    """Drop letter case, accents, dashes and spacing, and write number words as digits."""
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    words = re.split(r"[\s_\u2010-\u2015-]+", "".join(letters).casefold())
    return " ".join(_NUMBER_WORDS.get(word, word) for word in words if word)


def by_spelling(spellings: dict[str, list[str]]) -> dict[str, str]:
    """Turn {meaning: its other spellings} into {folded spelling: meaning}."""
    return {fold(each): word for word, others in spellings.items() for each in (word, *others)}


def any_of(phrases: list[str] | dict[str, str]) -> str:
    """A pattern that matches the longest of these phrases, as whole words."""
    longest_first = sorted(phrases, key=len, reverse=True)
    return rf"\b(?:{'|'.join(map(re.escape, longest_first))})(?!\w)"


def without(noise: list[str], text: str) -> str:
    return " ".join(re.sub(any_of(noise), " ", text).split())
