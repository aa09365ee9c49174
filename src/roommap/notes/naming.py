"""Finds the products or channels that words refer to: "the garden kings", "die Juniorsuiten"."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import groupby

from roommap import channels
from roommap.attributes.lexicon import tokens
from roommap.notes.events import Codes, codes_of
from roommap.notes.masking import Masker, Name, Role, spellings_of
from roommap.notes.settings import load_settings
from roommap.notes.terms import NOTE_WORDS, covers, fit_of, is_alike, key_of, shortens, terms_in
from roommap.records import KINDS, Kind, MappingSet, Note

_LONGEST_NAME = 10  # words and marks
_LIST_SEPARATOR = re.compile(r"[,;/|+]")


def products_named(note: Note, mapping_set: MappingSet) -> set[tuple[Kind, str]]:
    """The master's products that a note names, in its text or its `about` cell. No model runs."""
    directory = _directory_of(codes_of(mapping_set))
    named = directory.products_in(note.text) | directory.products_in_cell(note.about)
    return {
        (kind, code)
        for kind, products in mapping_set.crs.items()
        for code in products
        if Name(kind, code) in named
    }


class Directory:
    """One property's products and channels, looked up by whatever people call them."""

    def __init__(self, codes: Codes) -> None:
        self.codes = codes

    def meant_by(self, text: str, role: Role) -> frozenset[Name]:
        """The products that fit the text best, or all the channels that it means.

        `role` is the model's guess at what the text names. It is tried first, but may be overruled.
        """
        key = key_of(text)
        if spelt := self._spelt.get(key):
            return frozenset(name for name in spelt if name.role == role) or frozenset(spelt)
        if role == "channel":
            return self._channels(text)
        kinds = sorted(KINDS, key=lambda kind: kind != role)
        fitting = (self._products(text, kind) for kind in kinds)
        return next(filter(None, fitting), None) or frozenset(self._by_one_word.get(key, ()))

    def products_in(self, text: str) -> set[Name]:
        """The products that a text clearly names: by a code, an id, a name or a short form."""
        words = self._masker.mask(text).words
        named = {word.masks for word in words if word.masks and word.masks.role != "channel"}
        plain = ["|" if word.masks else word.text.strip() for word in words]
        whole = [places for places, _ in self.whole_names(plain)]
        for places in sorted(whole, key=len, reverse=True):  # "Junior Suite Sea View" comes first
            if "|" not in (name := plain[places.start : places.stop]):
                named |= self._by_one_word["".join(map(key_of, name))]
                plain[places.start : places.stop] = ["|"] * len(places)
        for word in plain:
            named |= self._by_one_word.get(key_of(word), set())
        return named.union(*(self._short_forms(plain, kind) for kind in KINDS))

    def products_in_cell(self, cell: str) -> set[Name]:
        """The products in a note's `about` cell.

        The cell holds nothing else, so it is read loosely: "kings" means every king room.
        """
        if not cell:
            return set()
        parts = (self.meant_by(part.strip(), "room") for part in _LIST_SEPARATOR.split(cell))
        found = self._spelt.get(key_of(cell)) or self.products_in(cell) or set().union(*parts)
        return {name for name in found if name.role != "channel"}

    def _short_forms(self, words: Sequence[str], kind: Kind) -> Iterator[Name]:
        """Products named by two or more adjacent words that fit no other, as in "garden kings"."""
        for is_of_a_name, group in groupby(words, lambda word: self._may_be_in_name(word, kind)):
            text = " ".join(group)
            if is_of_a_name and sum(term.is_telling for term in terms_in(text, kind)) > 1:
                fitting = self._products(text, kind)
                yield from fitting if len(fitting) == 1 else ()

    def _may_be_in_name(self, word: str, kind: Kind) -> bool:
        known = self._name_words[kind]
        return word == "-" or (
            word.isalnum()
            and all(
                not term.is_telling or not known.isdisjoint((term.meaning, term.spelling))
                for term in terms_in(word, kind)
            )
        )

    @cached_property
    def _name_words(self) -> dict[Kind, set[str]]:
        """The spellings and meanings of the words in the products' names."""
        words: dict[Kind, set[str]] = {kind: set() for kind in KINDS}
        for kind, _, _, names, _ in self.codes.namings:
            for term in (term for name in names for term in terms_in(name, kind)):
                words[kind] |= {term.spelling, f"{term.spelling}s", term.meaning} - {""}
        return words

    @cached_property
    def _masker(self) -> Masker:
        return Masker(self.codes, load_settings().ordinary_words)

    def whole_names(self, words: Sequence[str]) -> Iterator[tuple[range, Kind]]:
        """The positions at which the words spell out a product's name of two or more words."""
        keys = list(map(key_of, words))
        for start in (at for at, key in enumerate(keys) if key):
            for end in range(start + 2, min(start + _LONGEST_NAME, len(keys)) + 1):
                if keys[end - 1] and (kind := self._kinds_by_name.get("".join(keys[start:end]))):
                    yield range(start, end), kind

    @cached_property
    def _kinds_by_name(self) -> dict[str, Kind]:
        return {key_of(name): each.kind for each in self.codes.namings for name in each.names}

    @cached_property
    def _spelt(self) -> dict[str, set[Name]]:
        spelt: dict[str, set[Name]] = {}
        for spelling, meaning in spellings_of(self.codes).items():
            if not meaning.rows:
                spelt.setdefault(key_of(spelling), set()).update(meaning.names)
        return spelt

    def _products(self, text: str, kind: Kind) -> frozenset[Name]:
        """The products that match every distinguishing word of the text, and match it best.

        In a tie, a product wins if the text gives its whole name.
        """
        terms, scores = terms_in(text, kind), {}
        for naming in self.codes.namings:
            if naming.kind == kind:
                telling = [fit_of(term, naming) for term in terms if term.is_telling]
                other = sum(fit_of(term, naming) for term in terms if not term.is_telling)
                is_whole = any(covers(terms, terms_in(name, kind)) for name in naming.names)
                if all(telling) and (telling or other):
                    scores[Name(kind, naming.code)] = (sum(telling), other, is_whole)
        return frozenset(name for name, score in scores.items() if score == max(scores.values()))

    @cached_property
    def _by_one_word(self) -> dict[str, set[Name]]:
        """Each name run together as one word, with and without a plural's ending."""
        by_word: dict[str, set[Name]] = {}
        for kind, code, _, names, _ in self.codes.namings:
            for name in filter(None, map(key_of, names)):
                for ending in ("", "n", "en", "s"):
                    by_word.setdefault(name + ending, set()).add(Name(kind, code))
        return by_word

    def _channels(self, text: str) -> frozenset[Name]:
        """The channels that a text means. Empty if any of its words cannot be matched."""
        if (whole := self._called(text)) or channels.well_known(text):
            return frozenset(Name("channel", channel) for channel in whole)
        found = []
        for word in NOTE_WORDS.scan(text):
            if word.role == "group":
                found.append(self._of_type(word.meaning))
            elif word.role == "unknown":
                found.append(self._called(word.text))
        return frozenset(Name("channel", c) for each in found for c in each if all(found))

    def _of_type(self, wanted: str) -> list[str]:
        """The live channels of one type, such as the OTAs.

        Empty if any live channel's type is unknown, since that one may belong to the group too.
        Direct channels are returned regardless.
        """
        types = {channel: _type_of(channel) for channel in self.codes.channels}
        is_known = all(types.values()) or wanted == "direct"
        return [channel for channel, own in types.items() if own == wanted and is_known]

    def _called(self, word: str) -> list[str]:
        key = key_of(word)
        if spelt := [name.code for name in self._spelt.get(key, ()) if name.role == "channel"]:
            return spelt
        if channels.well_known(word):
            return []
        alike = [
            channel
            for channel in (*self.codes.channels, *self.codes.other_channels)
            if shortens(key, key_of(channel), shortest=2)
            or any(is_alike(key, key_of(part)) for part in (channel, *tokens(channel)))
        ]
        return alike if len(alike) == 1 else []


_directory_of = lru_cache(maxsize=8)(Directory)


def _type_of(channel: str) -> str | None:
    if known := channels.well_known(channel) or channels.named_in(channel):
        return known.type
    return next((word.meaning for word in NOTE_WORDS.scan(channel) if word.role == "group"), None)
