"""The words of a name or a mention, and how well one matches a product in any language."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from roommap.attributes.lexicon import Lexicon, Word, tokens
from roommap.attributes.words import VOCABULARY, fold
from roommap.names import rates, rooms
from roommap.names.rooms.phrases import Phrases
from roommap.notes.events import Naming
from roommap.records import Kind

_LEXICONS = {"room": rooms.LEXICON, "rate": rates.LEXICON}
NOTE_WORDS = Lexicon({role: VOCABULARY["notes"][role] for role in ("filler", "group")})
_TELLING = {
    *("size", "unit", "grade", "feature", "outlook", "partial", "style", "number", "unknown"),
    *("board", "extra", "flexible", "nonref", "partly", "prepay", "bar", "offer", "refund"),
    *("building", "name"),
}
_REFUSED = {"refund": "nonref", "cancel": "nonref", "flexible": "nonref", "breakfast": "nothing"}
_SAME = {"bed_for_two": "double", "cancel": "flexible", "refund": "flexible"}
# How well a word of a mention matches a product.
_AS_SPELT, _IN_MEANING, _NEARLY, _BY_ATTRIBUTE = 4, 3, 2, 1
_SHORTEST_STEM = 4
_ALIKE = 0.8


class Term(NamedTuple):
    spelling: str
    meaning: str
    """Blank for a word that the vocabulary does not know."""
    is_telling: bool
    """Whether the word distinguishes products: "king" does, and "room" does not."""
    is_phrase: bool = False


@lru_cache(maxsize=2**14)
def key_of(text: str) -> str:
    return "".join(filter(str.isalnum, fold(text)))


@lru_cache(maxsize=2**12)
def terms_in(text: str, kind: Kind) -> tuple[Term, ...]:
    """The terms of a text. Words that the vocabulary ignores are kept: "Modern" may be a name."""
    terms = list(_phrases(text, kind))
    read = "".join(term.spelling for term in terms)
    dropped = [word for word in tokens(text) if len(word) > 2 and key_of(word) not in read]
    return (*terms, *(Term(key_of(word), "", False) for word in dropped if not _is_filler(word)))


def _is_filler(text: str) -> bool:
    return all(word.role == "filler" for word in NOTE_WORDS.scan(text))


def _scanned(text: str, lexicon: Lexicon) -> Iterator[Word]:
    """A plural that the vocabulary lacks, such as "doppie", is read as its singular."""
    for word in lexicon.scan(text):
        if word.role == "unknown" and len(word.meaning) > _SHORTEST_STEM:
            stems = (word.meaning[:-1] + ending for ending in ("", "a", "e", "o"))
            if singular := next(filter(lexicon.knows, stems), None):
                yield from (each._replace(text=word.text) for each in lexicon.scan(singular))
                continue
        yield from Phrases([word]).words


def _phrases(text: str, kind: Kind) -> Iterator[Term]:
    refusal = ""
    for word in _scanned(text, _LEXICONS[kind]):
        spelling = key_of(word.text)
        if word.role == "not":
            refusal = spelling
        elif refusal:
            meaning = _REFUSED.get(word.meaning, f"not {word.meaning}")
            yield Term(refusal + spelling, meaning, True)
            refusal = ""
        elif spelling and (word.role == "number" or not _is_filler(word.text)):
            is_telling = word.role in _TELLING and word.meaning != "room"
            meaning = "" if word.role == "unknown" else _SAME.get(word.meaning, word.meaning)
            yield Term(spelling, meaning, is_telling, " " in word.text)


def fit_of(term: Term, naming: Naming) -> int:
    """How well a term matches a product's codes, names or attributes, from 0 (not at all) to 4."""
    named = [own for name in naming.names for own in terms_in(name, naming.kind)]
    if term.spelling in (key_of(naming.code), key_of(naming.pms_code)):
        return _AS_SPELT
    if fit := max((_likeness(term, own) for own in named), default=0):
        return fit
    described = (own for text in naming.attributes for own in terms_in(text, naming.kind))
    meanings = {own.meaning for own in described if own.is_telling}
    if {"2", "single"} <= meanings:
        meanings = meanings - {"single"} | {"twin"}
    return _BY_ATTRIBUTE * (term.meaning in meanings - {""})


def _likeness(term: Term, own: Term) -> int:
    if not term.is_telling and (term.meaning or own.is_telling):
        return 0
    if term.spelling.removesuffix("s") == own.spelling.removesuffix("s"):
        return _AS_SPELT
    if term.meaning and term.meaning == own.meaning:
        return _IN_MEANING
    if term.meaning and own.meaning:  # "villa" is part of the phrase "pool villa"
        return _NEARLY * (own.is_phrase and _resembles(term.spelling, own.spelling))
    is_near = _resembles(term.spelling, own.spelling) or shortens(term.spelling, own.spelling)
    return _NEARLY * (is_near and term.is_telling)


def covers(terms: tuple[Term, ...], name: tuple[Term, ...]) -> bool:
    """Whether a mention has every distinguishing word of a name."""
    return all(any(_likeness(term, own) for term in terms) for own in name if own.is_telling)


def _resembles(one: str, other: str) -> bool:
    """Whether two words may be one: a typo, a plural, a cognate, or a compound and its part."""
    shorter, longer = sorted((one, other), key=len)
    is_part = longer.startswith(shorter) or longer.endswith(shorter)
    return (is_part and len(shorter) >= _SHORTEST_STEM) or is_alike(one, other)


def is_alike(one: str, other: str) -> bool:
    return len(one) >= _SHORTEST_STEM and SequenceMatcher(None, one, other).ratio() >= _ALIKE


def shortens(short: str, word: str, shortest: int = 3) -> bool:
    """Whether `short` abbreviates `word`: by its start, or by some letters, as "dlx" does."""
    if len(short) < shortest or short[0] != word[:1]:
        return False
    letters = iter(word)
    is_distinct = len(short) > _SHORTEST_STEM or set(short[1:]).isdisjoint("aeiou")
    return word.startswith(short) or (is_distinct and all(each in letters for each in short))
