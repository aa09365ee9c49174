"""What a header says, word by word, in any language of the vocabulary."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from roommap import channels
from roommap.attributes.words import VOCABULARY, fold
from roommap.records import KINDS, Kind

_LONGEST_HEADER = 120
_LONGEST_PHRASE = 4
_WORD = re.compile(
    r"[A-ZÀ-Þ]+s(?![a-zß-ÿ])|[A-ZÀ-Þ]+(?![a-zß-ÿ])|[A-ZÀ-Þ]?[^\WA-ZÀ-Þ\d_]+|\d+|[#%]"
)
_GENDERS = "oaie"
_ENDINGS = ("es", "n", "en", "e")
"""Plurals, and the letters that join a German compound."""
_ON_SALE = {"active", "sellable", "sale"}
_MAY_NAME_A_CHANNEL = {"channel", "distributed"}
_MAY_BE_IN_A_NAME = {"sale", "other", "property", "location", "free", "price", "pseudo", "extras"}
"""Ideas that may be part of a channel's name beside an unknown word: "City Break Deals"."""


class Heading(NamedTuple):
    """What a header, or the name of a sheet or a file, says.

    An idea is a meaning in the vocabulary's [headers]: "Zimmercode" has "room" and "code".
    """

    ideas: frozenset[str]
    unknown: tuple[str, ...] = ()
    channel: str = ""
    """The well-known channel that it mentions, as spelt there."""
    label: str = ""
    """The words that could be the name of any other channel."""

    def has(self, *ideas: str) -> bool:
        return not self.ideas.isdisjoint(ideas)

    def plus(self, idea: str) -> "Heading":
        return self._replace(ideas=self.ideas | {idea})

    @property
    def kind(self) -> Kind | None:
        named = [kind for kind in KINDS if kind in self.ideas]
        return named[0] if len(named) == 1 else None

    @property
    def is_plain(self) -> bool:
        """Whether it says something, and every word is known."""
        return bool(self.ideas or self.channel) and not self.unknown

    @property
    def is_hotels(self) -> bool:
        """Whether it is about the hotel's side of a mapping, as "Our code" and "Hotel room" are."""
        is_hotels_product = self.has("property") and self.has(*KINDS) and not self.channel
        return self.has("crs", "pms", "own") or is_hotels_product

    @property
    def is_channels(self) -> bool:
        return (bool(self.channel) or self.has("channel", "external")) and not self.is_hotels


@lru_cache(maxsize=2**12)
def heading_of(title: str) -> Heading:
    if len(title) > _LONGEST_HEADER:
        return Heading(frozenset(), unknown=(title,))
    title = title.replace("º", " ").replace("(s)", "")
    channel = ""
    if len(found := channels.mentions(title)) == 1:
        span = found[0][1]
        # "Booking channel" and "Exp date" are phrases of their own.
        known = (words for words, meant in _read(_WORD.findall(title)) if meant and " " in words)
        if not any(title[span] in words.split() for words in known):
            channel, title = title[span], f"{title[: span.start]} {title[span.stop :]}"
    ideas: set[str] = set()
    unknown, phrases = [], []
    outside_brackets = re.sub(r"\(.*?\)", "", title)
    for words, meant in _read(_WORD.findall(title)):
        ideas.update(meant)
        if words in outside_brackets and not words.isdigit():
            unknown += [] if meant else [words]
            phrases.append((words, set(meant)))
    may = _MAY_NAME_A_CHANNEL | (_MAY_BE_IN_A_NAME if unknown else set())
    label = [words for words, meant in phrases if meant <= may]
    if "not" in ideas and ideas & _ON_SALE:  # "Not active", "Stop sell", "Disabilitata"
        ideas = ideas - _ON_SALE - {"not"} | {"inactive"}
    return Heading(frozenset(ideas - {"filler"}), tuple(unknown), channel, _span(title, label))


@lru_cache(maxsize=2**12)
def key_of(title: str) -> str:
    """Equal for two headers that differ only in letter case, spacing and punctuation."""
    return re.sub(r"[^\w#%]", "", fold(title)) or title


def _read(words: list[str]) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each phrase with its ideas, the longest first. An unknown word has none."""
    start = 0
    while start < len(words):
        for end in range(min(start + _LONGEST_PHRASE, len(words)), start, -1):
            key = key_of(" ".join(words[start:end]))
            if end == start + 1:
                ideas = _ideas_in_compound(key)
            elif len(words[end - 1]) <= 2:  # "Fecha de" is no other gender of "fechado"
                ideas = _phrases().get(key, ())
            else:
                ideas = _ideas_of(key)
            if ideas:
                break
        yield " ".join(words[start:end]), ideas
        start = end


def _ideas_of(key: str) -> tuple[str, ...]:
    """The ideas of a word or phrase, trying its singular and other genders too."""
    forms = [key, key.removesuffix("s")] if len(key) > 2 else [key]
    forms += [stem for ending in _ENDINGS if len(stem := key.removesuffix(ending)) > 3]
    if len(stem := key.removesuffix("s")) > 5 and stem[-1] in _GENDERS:
        forms += [stem[:-1] + vowel for vowel in _GENDERS]
    return next((_phrases()[form] for form in forms if form in _phrases()), ())


@lru_cache(maxsize=2**12)
def _ideas_in_compound(word: str) -> tuple[str, ...]:
    """ "Zimmercode" and "ROOMTYPEID" are several words, but only if every part is known."""
    if ideas := _ideas_of(word):
        return ideas
    for cut in range(len(word) - 2, 2, -1):
        head, tail = word[:cut], word[cut:]
        may_be_a_word = len(tail) > 2 or tail in ("id", "nr", "no", "cd", "yn")
        first = _ideas_of(head) if may_be_a_word else ()
        if first not in ((), ("filler",)) and (rest := _ideas_in_compound(tail)):
            return first + rest
    return ()


def _span(title: str, words: list[str]) -> str:
    """From the first of these words to the last, with its own punctuation."""
    return title[title.index(words[0]) : title.rindex(words[-1]) + len(words[-1])] if words else ""


@cache
def _phrases() -> dict[str, tuple[str, ...]]:
    """The ideas of each spelling. If two languages share a spelling, the first one wins."""
    phrases: dict[str, tuple[str, ...]] = {}
    for ideas, spellings in VOCABULARY["headers"].items():
        for spelling in spellings:
            phrases.setdefault(key_of(spelling), tuple(ideas.split()))
    for status in ("active", "inactive"):  # any word for a status may head a column of yes and no
        for spelling in VOCABULARY["status"][status]:
            if len(spelling) > 5:
                phrases.setdefault(key_of(spelling), (status,))
    return phrases
