"""Attribute values and their three-way comparison: agrees, differs, cannot tell."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple, get_args

Attribute = Literal["occupancy", "beds", "view", "inclusions", "tax", "cancellation"]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)

Items = tuple[tuple[str, int], ...]
"""Sorted (name, number) pairs."""


class Beds(NamedTuple):
    """The layouts on offer: "1 double or 2 singles" has two."""

    layouts: tuple[Items, ...]


class Inclusions(NamedTuple):
    """What a rate includes, and for how many guests (0 where it does not say)."""

    items: Items


Meaning = str | Beds | Inclusions


class Value(NamedTuple):
    """One cell in its own words. A blank or unrecognised cell has no meaning."""

    text: str
    meaning: Meaning | None


@dataclass(frozen=True, eq=False)
class Attributes:
    """The cells of one row. Rows that read alike share one instance, so identity is the hash."""

    cells: dict[Attribute, Value]

    def __str__(self) -> str:
        return self._words

    @cached_property
    def _words(self) -> str:
        return " | ".join(value.text for value in self.cells.values() if value.text)


NOTHING_SAID = Attributes({})


@lru_cache(maxsize=2**12)
def with_tax(attributes: Attributes, tax: Value) -> Attributes:
    return Attributes(attributes.cells | {"tax": tax})


@dataclass(frozen=True, eq=False, slots=True)
class Comparison:
    """An attribute that either side has no column for is in none of the three lists."""

    one: Attributes
    other: Attributes
    agreeing: tuple[Attribute, ...]
    differing: tuple[Attribute, ...]
    untold: tuple[Attribute, ...]


@lru_cache(maxsize=2**16)
def compare(one: Attributes, other: Attributes) -> Comparison:
    verdicts = {
        attribute: agree(one.cells[attribute].meaning, other.cells[attribute].meaning)
        for attribute in ATTRIBUTES
        if attribute in one.cells and attribute in other.cells
    }
    return Comparison(
        one=one,
        other=other,
        agreeing=tuple(name for name, verdict in verdicts.items() if verdict is True),
        differing=tuple(name for name, verdict in verdicts.items() if verdict is False),
        untold=tuple(name for name, verdict in verdicts.items() if verdict is None),
    )


def agree(one: Meaning | None, other: Meaning | None) -> bool | None:
    match one, other:
        case (None, _) | (_, None):
            return None
        case Beds(ours), Beds(theirs):
            return not set(ours).isdisjoint(theirs)
        case Inclusions(ours), Inclusions(theirs):
            guests = dict(theirs)
            return dict(ours).keys() == guests.keys() and all(
                not count or guests[item] in (0, count) for item, count in ours
            )
    return one == other
