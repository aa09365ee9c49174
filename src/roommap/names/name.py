"""From a name to its facts and its distinctive words."""

import html
import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache, partial
from operator import itemgetter
from typing import NamedTuple, TypeVar

from roommap.attributes.lexicon import tokens
from roommap.attributes.words import fold
from roommap.names import rates, rooms
from roommap.names.facts import Facts
from roommap.records import KINDS, Kind

LONGEST_NAME = 300
WORD_PREFIX = "word:"
_MARKUP = re.compile(r"</?[a-zA-Z][^<>]*>")
_GLUED = re.compile(r"\b(BAR|FLE?X|STD|NRF?|NREF|ADV)(RO|BB|HB|FB|AI|SA|AD|MP|HP)\b")
_DEFAULT_GRADE = re.compile(r"\bSTANDARD\b|\b[A-Z]{3}\.ST\b")
_STAND_IN = "xqx"
_DASHES = {"-", "\u2013", "\u2014"}
_LEXICONS = {"room": (rooms.LEXICON,), "rate": rates.LEXICONS}
_READERS = {"room": rooms.read, "rate": rates.read}
_NO_WORDS: frozenset[str] = frozenset()
_ONLY_STAND_IN = {WORD_PREFIX + _STAND_IN}
_shape, _words = itemgetter(0), itemgetter(1)
_T = TypeVar("_T")


class Name(NamedTuple):
    facts: Facts
    words: frozenset[str]
    """Marks such as "word:rose" for what the vocabulary does not know: the hotel's own names."""
    text: str

    @property
    def marks(self) -> frozenset[str]:
        return self.facts.marks | self.words

    @property
    def has_default_grade(self) -> bool:
        """A bed bank writes DOUBLE STANDARD or DBL.ST where it has no better word."""
        return bool(_DEFAULT_GRADE.search(self.text[:LONGEST_NAME]))


def read_name(kind: Kind, name: str) -> Name:
    return READ_NAME[kind](name)


def reader_beside(kind: Kind, product: Name) -> Callable[[str], Name]:
    """Reads the names that channels give one product, and may leave out that product's own word.

    "Orchid King" and "Lotus King" are then one text, which is read once for a whole estate.
    """
    read = READ_NAME[kind]
    if not product.words:
        return read
    words = _plain(product.text).split()
    word = next((each for each in words if each.isalpha() and _words(_PIECES[kind](each))), "")
    stand_in = _shape(_PIECES[kind](word))

    def read_beside(text: str) -> Name:
        name = read(text.replace(word, stand_in))
        return Name(name.facts, _NO_WORDS, text) if name.words == _ONLY_STAND_IN else read(text)

    return read_beside


def _read(kind: Kind, name: str) -> Name:
    """Names that differ only in their distinctive words share one reading of the rest."""
    pieces = list(map(_PIECES[kind], _plain(name).split()))
    facts = _FACTS[kind](" ".join(map(_shape, pieces)))
    words = _NO_WORDS.union(*map(_words, pieces))
    if words and "floor_area" in facts.claims:  # the 350 of "350 sq ft" is no room number
        words = frozenset(word for word in words if not word[-1].isdigit())
    return Name(facts, words, name)


@lru_cache(maxsize=2**12)
def wording_of(kind: Kind, name: str) -> dict[str, str]:
    """The words that state each fact, as the name spells them."""
    pieces = ("," if piece in _DASHES else piece for piece in _plain(name).split())
    return _READERS[kind](_GLUED.sub(r"\1 \2", " ".join(pieces))).wording


def _plain(name: str) -> str:
    name = unicodedata.normalize("NFKC", name[:LONGEST_NAME])
    return _MARKUP.sub(" ", html.unescape(name)) if "<" in name or ";" in name else name


def _piece(kind: Kind, piece: str) -> tuple[str, frozenset[str]]:
    """Text between spaces, with a stand-in for each distinctive word; and those words."""
    if piece in _DASHES:
        return ",", _NO_WORDS
    shape, words = [], set()
    for token in tokens(_GLUED.sub(r"\1 \2", piece)):
        is_known = any(lexicon.knows(token) for lexicon in _LEXICONS[kind])
        if is_known or token[0].isdigit():
            shape.append(token.lower())
        elif token.isalnum():
            shape.append(_STAND_IN + "s" * (token[-1] in "sS"))
        if not is_known and token.isalnum() and len(word := fold(token).removesuffix("s")) > 2:
            words.add(WORD_PREFIX + word)
    return " ".join(shape), frozenset(words)


def _facts(kind: Kind, shape: str) -> Facts:
    return _READERS[kind](shape).unworded()


def _cached(read: Callable[[Kind, str], _T], size: int) -> dict[Kind, Callable[[str], _T]]:
    """A cache for each kind, as one that is keyed by a text alone is twice as fast."""
    return {kind: lru_cache(size)(partial(read, kind)) for kind in KINDS}


READ_NAME = _cached(_read, 2**14)
_PIECES = _cached(_piece, 2**12)
_FACTS = _cached(_facts, 2**15)
