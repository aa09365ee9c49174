"""The three-way comparison of two rows: agrees, differs, cannot tell."""

from dataclasses import dataclass
from functools import lru_cache

from roommap.attributes.table import TABLE
from roommap.attributes.values import Attribute, Attributes, Value
from roommap.attributes.words import fold


@dataclass(frozen=True, eq=False, slots=True)
class Comparison:
    """An attribute that either side has no column for is in none of the three lists."""

    one: Attributes
    other: Attributes
    agreeing: tuple[Attribute, ...]
    differing: tuple[Attribute, ...]
    untold: tuple[Attribute, ...]
    """A cell is blank or unrecognised, or too vague to tell against the other."""


@lru_cache(maxsize=2**16)
def compare(one: Attributes, other: Attributes) -> Comparison:
    verdicts = {
        attribute: agree(attribute, one.cells[attribute], other.cells[attribute])
        for attribute in TABLE
        if attribute in one.cells and attribute in other.cells
    }
    return Comparison(
        one=one,
        other=other,
        agreeing=tuple(name for name, verdict in verdicts.items() if verdict is True),
        differing=tuple(name for name, verdict in verdicts.items() if verdict is False),
        untold=tuple(name for name, verdict in verdicts.items() if verdict is None),
    )


def agree(attribute: Attribute, one: Value, other: Value) -> bool | None:
    """None where it cannot tell. The same words agree, whether or not they are understood."""
    definition = TABLE[attribute]
    if one.literal and other.literal:
        return fold(one.text) == fold(other.text) or definition.same(one.stored, other.stored)
    if one.stands_for and one.stands_for == other.meaning:
        return True
    understood = one.meaning is not None and other.meaning is not None
    verdict = definition.agree(one.meaning, other.meaning) if understood else None
    if verdict is None and one.text and fold(one.text) == fold(other.text):
        return True
    return verdict
