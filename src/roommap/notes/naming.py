"""Which product or channels some words mean: "the garden kings", "die Juniorsuiten", "HB"."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from roommap import channels
from roommap.attributes.lexicon import tokens
from roommap.notes.events import Codes
from roommap.notes.masking import Name, Role, spellings_of
from roommap.notes.terms import NOTE_WORDS, covers, fit_of, is_alike, key_of, shortens, terms_in
from roommap.records import KINDS, Kind

_LONGEST_NAME = 10  # words and marks


class Directory:
    """One property's products and channels, looked up by whatever people call them."""

    def __init__(self, codes: Codes) -> None:
        self.codes = codes

    def meant_by(self, text: str, role: Role) -> frozenset[Name]:
        """The products that fit equally well, or every channel meant. `role` is only a hint."""
        if spelt := self._spelt.get(key_of(text)):
            return frozenset(name for name in spelt if name.role == role) or frozenset(spelt)
        if role == "channel":
            return self._channels(text)
        kinds = sorted(KINDS, key=lambda kind: kind != role)
        fitting = (self._products(text, kind) for kind in kinds)
        return next(filter(None, fitting), None) or self._inflected(text)

    def whole_names(self, words: Sequence[str]) -> Iterator[tuple[range, Kind]]:
        """Where the words spell out a product's name, if that is of several words."""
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
        """Each telling word must fit. Among equals, a name that is given whole wins."""
        terms, scores = terms_in(text, kind), {}
        for naming in self.codes.namings:
            if naming.kind == kind:
                telling = [fit_of(term, naming) for term in terms if term.is_telling]
                other = sum(fit_of(term, naming) for term in terms if not term.is_telling)
                is_whole = any(covers(terms, terms_in(name, kind)) for name in naming.names)
                if all(telling) and (telling or other):
                    scores[Name(kind, naming.code)] = (sum(telling), other, is_whole)
        return frozenset(name for name, score in scores.items() if score == max(scores.values()))

    def _inflected(self, text: str) -> frozenset[Name]:
        """A whole name with another ending."""
        key = key_of(text)
        return frozenset(
            Name(naming.kind, naming.code)
            for naming in self.codes.namings
            if any(
                key in (f"{name}n", f"{name}en", f"{name}s") for name in map(key_of, naming.names)
            )
        )

    def _channels(self, text: str) -> frozenset[Name]:
        """None at all unless every word is understood."""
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
        """A group is unknown if the type of any live channel is."""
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


def _type_of(channel: str) -> str | None:
    if known := channels.well_known(channel) or channels.named_in(channel):
        return known.type
    return next((word.meaning for word in NOTE_WORDS.scan(channel) if word.role == "group"), None)
