"""A cell, what it means, and the cells of one row."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

Attribute = str
"""A key of `table.TABLE`."""

Items = tuple[tuple[str, int], ...]
"""Sorted (name, number) pairs."""


class Value(NamedTuple):
    """One cell in its own words. A blank has no text, and unrecognised words have no meaning."""

    text: str
    meaning: Any
    """Of the type that the attribute's reader gives, or None."""
    literal: bool = False
    """From a packet, where every difference counts and nothing is left in doubt."""
    denial: Any = None
    """What a blank means ("no balcony") if the hotel fills the column for other products."""
    stands_for: Any = None
    """A master's value that this also agrees with: one dormitory bed matches the whole room."""

    @property
    def unrecognised(self) -> bool:
        return bool(self.text) and self.meaning is None

    @property
    def stored(self) -> object:
        """The meaning in the form that waivers hash. Changing it would end users' waivers."""
        return getattr(self.meaning, "stored", self.meaning)


BLANK = Value("", None)

Cells = Mapping[str, tuple[str, str]]
"""One row of a table: the header and the text of each field that the table has."""

Read = Callable[[Attribute, str], Value]


@dataclass(frozen=True, eq=False)
class Attributes:
    """The cells of one row. Rows that read alike share one instance, so identity is the hash."""

    cells: dict[Attribute, Value]

    def __str__(self) -> str:
        return self._words

    @cached_property
    def has_open_blank(self) -> bool:
        """Whether a blank cell may yet be read as a no: see `Value.denial`."""
        return any(value.denial and not value.text for value in self.cells.values())

    @cached_property
    def _words(self) -> str:
        return " | ".join(value.text for value in self.cells.values() if value.text)


NOTHING_SAID = Attributes({})


@lru_cache(maxsize=2**12)
def with_tax(attributes: Attributes, tax: Value) -> Attributes:
    return Attributes(attributes.cells | {"tax": tax})
