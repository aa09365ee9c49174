"""A training note with its mentions marked, and what a model should answer to it."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from harness.training.hotels import Hotel
from roommap.notes.belief import Event
from roommap.notes.masking import Masked, Masker, Name, Role, tidied, words_of

MARK = re.compile(r"\[([^\[\]]+)\]\(([^()]+)\)")
"""[the words as written](a CRS code, a channel, two+channels, CODE@channel for an id, or ?)"""
UNKNOWN = "?"


@dataclass(frozen=True)
class Example:
    text: str
    """With marks."""
    hotel: Hotel
    language: str
    events: tuple[Event, ...]
    """More than one where the label leaves it open."""
    code: str | None = None
    channels: frozenset[str] = frozenset()
    voice: str = ""
    kind: str = ""
    """Such as "planned" or "resolved". Only the coded notes have this and the next."""
    is_of_a_difference: bool = False


class Mark(NamedTuple):
    start: int
    end: int
    names: tuple[Name, ...]


class Target(NamedTuple):
    """Words go by their place in the masked note."""

    masked: Masked
    events: tuple[Event, ...]
    tags: dict[int, Role | None]
    products: list[tuple[list[int], bool]]
    """The words that name each, and whether the event is about it."""
    channels: list[tuple[list[int], bool]]
    may_be_listed: bool
    """The channels affected are among those named."""
    may_be_the_rest: bool
    """Every channel that is not named is affected."""


def unmarked(example: Example) -> tuple[str, list[Mark]]:
    """The note as written, on one line, and where its mentions are."""
    marked, text, marks, done = tidied(example.text), "", [], 0
    for found in MARK.finditer(marked):
        text += marked[done : found.start()]
        marks.append(Mark(len(text), len(text) + len(found[1]), names_in(found[2], example.hotel)))
        text += found[1]
        done = found.end()
    return text + marked[done:], marks


def names_in(label: str, hotel: Hotel) -> tuple[Name, ...]:
    codes = hotel.codes
    parts = [label] if label in (*codes.rooms, *codes.rates) else re.split("[@+]", label)
    return tuple(
        Name(
            "channel" if part in codes.channels else "rate" if part in codes.rates else "room", part
        )
        for part in parts
    )


def ordinary_words(examples: Iterable[Example]) -> list[str]:
    """Words that notes use as prose, so that "bar" is not taken for the rate BAR."""
    prose, anywhere = Counter[str](), Counter[str]()
    for example in examples:
        prose.update(set(words_of(MARK.sub(" ", example.text))))
        anywhere.update(set(words_of(MARK.sub(r"\1", example.text))))
    return sorted(
        word for word, count in prose.items() if word.isalpha() and count > anywhere[word] / 20 + 1
    )


class Targets:
    """Masks as the product does, and lays the marks over the words that are left."""

    def __init__(self, examples: Iterable[Example]) -> None:
        self._ordinary = frozenset(ordinary_words(examples))
        self._maskers: dict[str, Masker] = {}

    def __call__(self, example: Example) -> Target:
        hotel = example.hotel
        if hotel.id not in self._maskers:
            self._maskers[hotel.id] = Masker(hotel.codes, self._ordinary)
        text, marks = unmarked(example)
        masked = self._maskers[hotel.id].mask(text)
        tags: dict[int, Role | None] = {}
        alone: dict[Name, list[int]] = defaultdict(list)
        in_a_group: dict[Name, list[int]] = defaultdict(list)
        for place, word in enumerate(masked.words):
            marked = next((m.names for m in marks if m.start <= word.at < m.end), ())
            names = (word.masks,) if word.masks else marked
            if names and names[0].role != "channel":
                names = names[:1]
            if word.masks or word.text.strip().isalnum():
                tags[place] = names[0].role if names else None
                for name in names:
                    (alone if len(names) == 1 else in_a_group)[name].append(place)
        if example.code is None:
            return Target(masked, example.events, tags, [], [], False, False)
        named = in_a_group | alone
        channels = {name.code: at for name, at in named.items() if name.role == "channel"}
        unnamed = set(hotel.codes.channels) - set(channels)
        return Target(
            masked,
            example.events,
            tags,
            [(at, n.code == example.code) for n, at in named.items() if n.role != "channel"],
            [(at, channel in example.channels) for channel, at in channels.items()],
            may_be_listed=unnamed.isdisjoint(example.channels),
            may_be_the_rest=unnamed <= example.channels,
        )


def read_examples(file: Path, hotels: Mapping[str, Hotel]) -> list[Example]:
    """One voice's notes."""
    return [
        Example(
            note["text"],
            hotels[note["hotel"]],
            note["language"],
            (note["event"],),
            note["code"],
            frozenset(note["channels"]),
            file.stem,
        )
        for note in map(json.loads, file.read_text("utf-8").splitlines())
    ]
