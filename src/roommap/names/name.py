"""Reads a room or rate name into facts, and into words of the hotel's own, such as "Orchid"."""

import html
import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from roommap.attributes.lexicon import tokens
from roommap.attributes.words import fold
from roommap.names import rates, rooms
from roommap.names.facts import Facts
from roommap.records import Kind

LONGEST_NAME = 300
WORD_PREFIX = "word:"
_MARKUP = re.compile(r"</?[a-zA-Z][^<>]*>")
_GLUED = re.compile(r"\b(BAR|FLE?X|STD|NRF?|NREF|ADV)(RO|BB|HB|FB|AI|SA|AD|MP|HP)\b")
_DEFAULT_GRADE = re.compile(r"\bSTANDARD\b|\b[A-Z]{3}\.ST\b")
STAND_IN = "xqx"
"""Replaces each word that the vocabulary does not know, so that similar names share a cache key."""
_DASHES = {"-", "\u2013", "\u2014"}
_LEXICONS = {"room": (rooms.LEXICON,), "rate": rates.LEXICONS}
_READERS = {"room": rooms.read, "rate": rates.read}
_NO_WORDS: frozenset[str] = frozenset()


class Name(NamedTuple):
    facts: Facts
    words: frozenset[str]
    """Marks such as "word:rose" for what the vocabulary does not know: the hotel's own names."""
    text: str
    own_word: tuple[str, str]
    """One of those words as typed, and its stand-in: ("Orchid", "xqx"). Blank if there is none."""

    @property
    def marks(self) -> frozenset[str]:
        return self.facts.marks | self.words

    @property
    def has_default_grade(self) -> bool:
        """Whether the name has STANDARD or a code like DBL.ST, which bed banks write by default."""
        return bool(_DEFAULT_GRADE.search(self.text[:LONGEST_NAME]))


@lru_cache(maxsize=2**14)
def read_name(kind: Kind, name: str) -> Name:
    """The facts in a name, and its unknown words.

    "Orchid King" and "Lotus King" differ only in an unknown word, so their facts are read once.
    """
    shapes, words, own_word = [], _NO_WORDS, ("", "")
    for piece in _plain(name).split():
        shape, distinctive = _piece(kind, piece)
        shapes.append(shape)
        if distinctive:
            words |= distinctive
            own_word = (piece, shape) if piece.isalpha() else own_word
    facts = _facts(kind, " ".join(shapes))
    if words and "floor_area" in facts.claims:  # the 350 of "350 sq ft" is no room number
        words = frozenset(word for word in words if not word[-1].isdigit())
    return Name(facts, words, name, own_word)


@lru_cache(maxsize=2**12)
def wording_of(kind: Kind, name: str) -> dict[str, str]:
    """The words that state each fact, as the name spells them."""
    pieces = ("," if piece in _DASHES else piece for piece in _plain(name).split())
    return _READERS[kind](_GLUED.sub(r"\1 \2", " ".join(pieces))).wording


def _plain(name: str) -> str:
    name = unicodedata.normalize("NFKC", name[:LONGEST_NAME])
    return _MARKUP.sub(" ", html.unescape(name)) if "<" in name or ";" in name else name


@lru_cache(maxsize=2**12)
def _piece(kind: Kind, piece: str) -> tuple[str, frozenset[str]]:
    """A piece of a name with its unknown words replaced by stand-ins, and those words as marks."""
    if piece in _DASHES:
        return ",", _NO_WORDS
    shape, words = [], set()
    for token in tokens(_GLUED.sub(r"\1 \2", piece)):
        is_known = any(lexicon.knows(token) for lexicon in _LEXICONS[kind])
        if is_known or token[0].isdigit():
            shape.append(token.lower())
        elif token.isalnum():
            shape.append(STAND_IN + "s" * (token[-1] in "sS"))
        if not is_known and token.isalnum() and len(word := fold(token).removesuffix("s")) > 2:
            words.add(WORD_PREFIX + word)
    return " ".join(shape), frozenset(words)


@lru_cache(maxsize=2**15)
def _facts(kind: Kind, shape: str) -> Facts:
    return _READERS[kind](shape).unworded()
