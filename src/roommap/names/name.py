"""From a name to its facts and its distinctive words."""

import html
import re
from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple, TypeVar

from roommap.attributes.lexicon import Lexicon, Word, tokens
from roommap.attributes.words import fold
from roommap.names import rates, rooms
from roommap.names.facts import Facts, unworded
from roommap.names.memo import Memo
from roommap.records import Kind

_T = TypeVar("_T")
LONGEST_NAME = 300
_MARKUP = re.compile(r"</?[a-zA-Z][^<>]*>")
_GLUED = re.compile(r"\b(BAR|FLE?X|STD|NRF?|NREF|ADV)(RO|BB|HB|FB|AI|SA|AD|MP|HP)\b")
_STAND_IN = "xqx"
_MASK = "þxþ"
"""In no language, and as short as a distinctive word can be, so that masking lengthens nothing."""
WORD_PREFIX = "word:"
MASK_MARK = WORD_PREFIX + _MASK
_PART_MASKED = re.compile(rf"{_MASK}(\B|(?<=\B{_MASK}))")
_NO_WORDS: frozenset[str] = frozenset()
_DASHES = {"-", "\u2013", "\u2014"}
_READERS: dict[Kind, tuple[Lexicon, Callable[[list[Word]], Facts]]] = {
    "room": (rooms.LEXICON, rooms.read),
    "rate": (rates.LEXICON, rates.read),
}


class Name(NamedTuple):
    facts: Facts
    words: frozenset[str]
    """What the vocabulary does not know, folded: mostly the hotel's own names for things."""
    spellings: tuple[str, ...]
    """Those words as they were typed."""

    @property
    def marks(self) -> frozenset[str]:
        """Facts as labels such as "view:sea" and "bed:king", and words as "word:rose"."""
        if not self.words:
            return self.facts.marks
        return self.facts.marks | as_marks(self.words)

    @property
    def price_tier(self) -> int:
        return self.facts.capacity

    @property
    def is_dormitory(self) -> bool:
        return "dormitory" in self.facts.units

    @property
    def is_one_bed(self) -> bool:
        return self.is_dormitory

    @property
    def has_sofa(self) -> bool:
        return self.facts.has_extra_bed

    def contradicts(self, attribute: str, meaning: object) -> bool:
        meals = self.facts.meals
        return attribute == "inclusions" and bool(meaning and meals and meals.has)

    def mask(self, other: str) -> str:
        """Another name with this one's words masked; or as it is, if "Rose" is in "Rosewood"."""
        masked = other
        for spelling in self.spellings:
            masked = masked.replace(spelling, _MASK)
        return other if masked is other or _PART_MASKED.search(masked) else masked


def as_marks(words: frozenset[str]) -> set[str]:
    return {WORD_PREFIX + word for word in words}


def read_name(kind: Kind, name: str) -> Name:
    return READ_NAME[kind](name)


def _read(kind: Kind, name: str) -> Name:
    """Names that differ only in their distinctive words share one reading of the rest."""
    shapes, words = [], _NO_WORDS
    spellings: tuple[str, ...] = ()
    for shape, distinctive, typed in map(_PIECES[kind], _plain(name).split()):
        shapes.append(shape)
        if distinctive:
            words = words | distinctive if words else distinctive
            spellings += typed
    return Name(_FACTS[kind](" ".join(shapes)), words, spellings)


@lru_cache(maxsize=2**12)
def wording_of(kind: Kind, name: str) -> dict[str, str]:
    """The words that state each fact, as the name spells them."""
    lexicon, read = _READERS[kind]
    pieces = ("," if piece in _DASHES else piece for piece in _plain(name).split())
    return read(lexicon.scan(_GLUED.sub(r"\1 \2", " ".join(pieces)))).wording


def _plain(name: str) -> str:
    name = name[:LONGEST_NAME]
    return _MARKUP.sub(" ", html.unescape(name)) if "<" in name or ";" in name else name


def _piece(kind: Kind, piece: str) -> tuple[str, frozenset[str], tuple[str, ...]]:
    """Text between spaces: with a stand-in for each distinctive word, then as `Name` holds them."""
    if piece in _DASHES:
        return ",", _NO_WORDS, ()
    lexicon = _READERS[kind][0]
    shape, words = [], {}
    for token in tokens(_GLUED.sub(r"\1 \2", piece)):
        if lexicon.knows(token) or (token[0].isdigit() and len(token) < 3):
            shape.append(token.lower())
        elif token.isalnum():
            shape.append(_STAND_IN + "s" * (token[-1] in "sS"))
            if len(word := fold(token).removesuffix("s")) > 2:
                words[token] = word
    return " ".join(shape), frozenset(words.values()), tuple(words)


def _facts(kind: Kind, shape: str) -> Facts:
    lexicon, read = _READERS[kind]
    return unworded(read(lexicon.scan(shape)))


def _by_kind(read: Callable[[Kind, str], _T], remembered: int) -> dict[Kind, Callable[[str], _T]]:
    return {kind: Memo(partial(read, kind), remembered).__getitem__ for kind in _READERS}


READ_NAME = _by_kind(_read, 2**14)
_PIECES = _by_kind(_piece, 2**12)
_FACTS = _by_kind(_facts, 2**15)
