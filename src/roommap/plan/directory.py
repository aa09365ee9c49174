"""The hotels of one check, and all the ways in which its files spell them."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from roommap.attributes.words import fold
from roommap.inputs.headings import heading_of

_WORD = re.compile(r"[^\W_]+")
_BETWEEN_JOINED_WORDS = re.compile(r"(?<=[a-zß-ÿ])(?=[A-ZÀ-Þ])")
_MOST_READ = 200
_MOST_SHARING_A_WORD = 20
"""A word in more spellings than this, such as a chain's name, is no help in finding a hotel."""

_Words = frozenset[str]


class Directory:
    """Knows that "H12", "Seehof" and "Hotel Seehof am See" are one hotel."""

    def __init__(self, hotels: Iterable[str] = ()) -> None:
        self.hotels: dict[str, str] = {}
        """Each hotel as the check spells it, by that spelling in lower case."""
        self._others: dict[str, set[str]] = defaultdict(set)
        self._by_word: dict[str, list[tuple[_Words, str]]] = defaultdict(list)
        self._to_index: list[tuple[str, str]] = []
        for hotel in hotels:
            self.add(hotel)

    def add(self, hotel: str) -> None:
        """Add a hotel, unless this spelling is known already."""
        if hotel and not self.spelt(hotel):
            self.hotels[hotel.casefold()] = hotel
            self._to_index.append((hotel, hotel))

    def add_spelling(self, spelling: str, hotel: str) -> None:
        """A spelling that is added for two hotels then means neither."""
        key = spelling.strip().casefold()
        if key and key not in self.hotels and hotel not in self._others[key]:
            self._others[key].add(hotel)
            self._to_index.append((spelling, hotel))

    @property
    def other_spellings(self) -> dict[str, str]:
        return {key: hotel for key in self._others if (hotel := self.spelt(key))}

    def spelt(self, cell: str) -> str:
        """The hotel that is spelt exactly so, letter case aside, or ""."""
        meant = self._others.get(key := cell.strip().casefold(), ())
        return self.hotels.get(key) or _the_one(meant)

    def like(self, cell: str) -> set[str]:
        """The hotels of which this is a shorter or a longer spelling."""
        own = _words(cell)
        near = {each for word in own for each in self._spellings_with(word)}
        same = {hotel for words, hotel in near if words == own}
        return same or {hotel for words, hotel in near if words < own or own < words}

    def spelt_out_in(self, text: str) -> str:
        """The one hotel whose whole name or code is in a title or a sentence, or ""."""
        return _the_one(self._whole_in(text))

    def hinted_at_in(self, text: str) -> str:
        """As `spelt_out_in`, or else the one hotel that alone has some word of the text."""
        telling = (w for w in _words(text) if len(w) > 3 and not heading_of(w).is_plain)
        owners = (_the_one({hotel for _, hotel in self._spellings_with(w)}) for w in telling)
        return _the_one(self._whole_in(text) or set(filter(None, owners)))

    def _whole_in(self, text: str) -> set[str]:
        own = _words(text)
        near = {each for word in own if len(word) > 2 for each in self._spellings_with(word)}
        held = {(words, hotel) for words, hotel in near if words <= own}
        # "Park Annex" holds the name of the hotel "Park" too.
        return {hotel for words, hotel in held if not any(words < other for other, _ in held)}

    def _spellings_with(self, word: str) -> list[tuple[_Words, str]]:
        while self._to_index:  # only now, since files that agree on their spellings never ask
            spelling, hotel = self._to_index.pop()
            for each in (words := _words(spelling)):
                self._by_word[each].append((words, hotel))
        found = self._by_word.get(word, [])
        return found if len(found) <= _MOST_SHARING_A_WORD else []


def _the_one(hotels: Iterable[str]) -> str:
    first, *others = [*hotels] or [""]
    return "" if others else first


@lru_cache(maxsize=2**12)
def _words(text: str) -> _Words:
    """Without "hotel", "the" and their like: "Hotel CalaBlanca 01" gives cala, blanca and 1."""
    parted = fold(_BETWEEN_JOINED_WORDS.sub(" ", text[:_MOST_READ]))
    words = {word.lstrip("0") or word for word in _WORD.findall(parted)}
    return frozenset(filter(_tells_hotels_apart, words)) or frozenset(words)


def _tells_hotels_apart(word: str) -> bool:
    heading = heading_of(word)
    return len(word) == 1 or word.isdigit() or bool(heading.unknown or heading.ideas - {"property"})
