"""The vocabulary of every language, and the folding that comes before any look-up."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from importlib.resources import files
from itertools import product
from typing import Any


def _merged(tables: Iterable[dict[str, Any]]) -> dict[str, Any]:
    """Tables merge key by key, and lists join."""
    merged: dict[str, Any] = {}
    for table in tables:
        for key, entry in table.items():
            if isinstance(entry, dict):
                merged[key] = _merged((merged.get(key, {}), entry))
            else:
                merged[key] = merged.get(key, []) + entry if isinstance(entry, list) else entry
    return merged


_LANGUAGES = (files("roommap") / "resources/vocabulary").iterdir()
VOCABULARY: dict[str, Any] = _merged(
    tomllib.loads(file.read_text("utf-8"))
    for file in sorted(_LANGUAGES, key=lambda file: (file.name != "en.toml", file.name))
    if file.name.endswith(".toml")
)
_NUMBER_WORDS = {word: str(number) for number, word in enumerate(VOCABULARY["numbers"], start=1)}
_GAP = re.compile(r"[\s_\u2010-\u2015-]+")


def fold(text: str) -> str:
    """Drop letter case, accents, dashes and spacing, and write English number words as digits."""
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text)
        text = "".join(c for c in letters if not unicodedata.combining(c))
    elif text.isalnum():
        return _NUMBER_WORDS.get(word := text.lower(), word)
    words = _GAP.split(text.casefold())
    return " ".join([_NUMBER_WORDS.get(word, word) for word in words if word])


def spelt_out(patterns: Iterable[str]) -> Iterator[str]:
    """ "sea {view,front} | ocean" stands for "sea view", "sea front" and "ocean"."""
    for pattern in (each for line in patterns for each in line.split(" | ")):
        if "{" in pattern:
            parts = re.split(r"[{}]", pattern)
            yield from map("".join, product(*(part.split(",") for part in parts)))
        else:
            yield pattern


def by_spelling(spellings: Mapping[str, list[str]]) -> dict[str, str]:
    """Turn {meaning: its other spellings} into {folded spelling: meaning}."""
    return {
        fold(each): word
        for word, others in spellings.items()
        for each in (word, *spelt_out(others))
    }


def any_of(phrases: Iterable[str]) -> str:
    """A pattern that matches the longest of these phrases, as whole words."""
    longest_first = sorted(phrases, key=len, reverse=True)
    return rf"\b(?:{'|'.join(map(re.escape, longest_first))})(?!\w)"
