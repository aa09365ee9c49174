"""Finds the known phrases in a text, whichever of the languages it is in."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from roommap.attributes.typos import Speller
from roommap.attributes.words import VOCABULARY, fold, spelt_out

_TOKEN = re.compile(r"\d+(?:[.,:]\d+)?|[^\W\d_]+|[-+,;&/|()\[\]%$€£\u00d7\u2022]")
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_SHORTEST_PART, _LONGEST_COMPOUND = 3, 40

_SHORT_PARTS = frozenset(spelt_out(VOCABULARY["short_parts"]))

Phrase = tuple[str, ...]
_folded = lru_cache(maxsize=2**16)(fold)


class Word(NamedTuple):
    """A phrase of the vocabulary, a "number", or one "unknown" word."""

    role: str
    meaning: str
    text: str


def tokens(text: str) -> list[str]:
    """Words, numbers and signs. Full stops, hyphens and apostrophes only part them."""
    return [token for token in _TOKEN.findall(unicodedata.normalize("NFC", text)) if token != "-"]


class Lexicon:
    """Built from tables of the vocabulary, of which the later prevail.

    Each key of a table is a role. It holds a list of spellings, or else a table of meanings, each
    with its other spellings.
    """

    def __init__(self, *tables: Mapping[str, Any], forgives_typos: bool = False) -> None:
        self._forgives_typos = forgives_typos
        self._tables = (VOCABULARY["common"], *tables)
        self._spellers: dict[str, Speller] = {}

    def scan(self, text: str) -> list[Word]:
        """The longest phrase wins. Noise is left out."""
        return [word for word in self.scan_all(text) if word.role != "noise"]

    def scan_all(self, text: str) -> list[Word]:
        written = tokens(text)
        keys = list(map(self._key, written))
        words, start = [], 0
        while start < len(keys):
            key, end, found = keys[start], start + 1, None
            for stop in range(start + 1, len(keys) + 1):
                if (phrase := tuple(keys[start:stop])) not in self._beginnings:
                    break
                if phrase in self._phrases:
                    found, end = self._phrases[phrase], stop
            if not found and key.endswith("s") and len(key) > 3:
                found = self._phrases.get((key[:-1],))
            if not found and (parts := self._parts(written[start])):
                written[start:end], keys[start:end] = parts, map(self._key, parts)
                continue
            role, meaning = found or ("number" if key[:1].isdigit() else "unknown", key)
            words.append(Word(role, meaning, " ".join(written[start:end])))
            start = end
        return words

    def translate(self, text: str) -> str:
        """The meanings alone, for a pattern to read. An unknown word is a question mark."""
        return " ".join("?" if w.role == "unknown" else w.meaning for w in self.scan(text))

    def knows(self, token: str) -> bool:
        """Whether a word is in any phrase, or is made of words that are."""
        return self._key(token) in self._known or self._parts(token) is not None

    def _key(self, token: str) -> str:
        key = _folded(token)
        if key in self._known:
            return key
        if key.endswith("s") and key[:-1] in self._known:
            return key[:-1]
        return self._speller(key[:1]).correct(key) if self._forgives_typos else key

    def _parts(self, token: str) -> list[str] | None:
        """A compound such as "Seeblick" or "roomonly" is read as the words that make it."""
        if len(token) > _LONGEST_COMPOUND or _folded(token)[:_SHORTEST_PART] not in self._openings:
            return None
        for cut in range(len(token) - _SHORTEST_PART, _SHORTEST_PART - 1, -1):
            head, tail = token[:cut], token[cut:]
            is_linked = cut > 5 and head[-1] in "snSN"  # Frühstück-s-buffet
            for stem in (head, head[:-1]) if is_linked else (head,):
                if self._is_part(stem):
                    rest = [tail] if self._is_part(tail) else self._parts(tail)
                    if rest and self._is_meant(stem, rest[0]):
                        return [stem, *rest]
        return None

    def _is_meant(self, part: str, following: str) -> bool:
        """Whether part of a compound means something alone, or starts a phrase with the next.

        The "light" of "lighthouse" does not: the vocabulary has it only in "natural light".
        """
        key, after = _folded(part), _folded(following)
        alone = {(key,), (key.removesuffix("s"),)}
        pairs = {(key, after), (key, after.removesuffix("s"))}
        return not (self._phrases.keys().isdisjoint(alone) and self._beginnings.isdisjoint(pairs))

    def _is_part(self, token: str) -> bool:
        key = _folded(token)
        is_known = key in self._known or key.removesuffix("s") in self._known
        return is_known and (len(key) > _SHORTEST_PART + key.endswith("s") or key in _SHORT_PARTS)

    @cached_property
    def _phrases(self) -> dict[Phrase, tuple[str, str]]:
        phrases = {}
        for table in self._tables:
            for role, entry in table.items():
                meanings = entry if isinstance(entry, dict) else {role: entry}
                for meaning, patterns in meanings.items():
                    own = (meaning,) if meanings is entry else ()
                    phrases.update(dict.fromkeys(_phrases_of(*own, *patterns), (role, meaning)))
        return phrases

    @cached_property
    def _beginnings(self) -> set[Phrase]:
        return {phrase[:end] for phrase in self._phrases for end in range(1, len(phrase) + 1)}

    @cached_property
    def _openings(self) -> set[str]:
        return {word[:_SHORTEST_PART] for word in self._known}

    def _speller(self, initial: str) -> Speller:
        """A first letter is never corrected, so most of the alphabet need not be prepared."""
        if initial not in self._spellers:
            self._spellers[initial] = Speller(w for w in self._telling if w[:1] == initial)
        return self._spellers[initial]

    @cached_property
    def _telling(self) -> set[str]:
        telling = (phrase for phrase, (role, _) in self._phrases.items() if role != "noise")
        return {token for phrase in telling for token in phrase}

    @cached_property
    def _known(self) -> set[str]:
        return {token for phrase in self._phrases for token in phrase}


@lru_cache(maxsize=2**12)
def _phrases_of(*patterns: str) -> tuple[Phrase, ...]:
    return tuple(tuple(map(_folded, tokens(each))) for each in _spellings(patterns))


def _spellings(patterns: tuple[str, ...]) -> Iterator[str]:
    for spelling in spelt_out(patterns):
        yield spelling
        if not spelling.isascii() and len(spelling) > 1:
            yield spelling.translate(_UMLAUTS)
