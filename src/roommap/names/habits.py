"""Finds differences that a channel shows throughout, and that are thus no fault of one mapping."""

from itertools import combinations
from statistics import fmean

from roommap.attributes import Attribute
from roommap.attributes.features import agree_in_grade, rungs_of
from roommap.names.name import Name, read_name
from roommap.records import Mapping


def habits_of(rows: list[Mapping], names: dict[str, Name]) -> list[Attribute]:
    """The facts to ignore in one channel's rows. `names` are the master's names, by code."""
    found = {"grade": _renames_grades_in_order(rows, names), "occupancy": _counts_whole_rooms(rows)}
    return [fact for fact, is_a_habit in found.items() if is_a_habit]


def _renames_grades_in_order(rows: list[Mapping], names: dict[str, Name]) -> bool:
    """Whether the channel renames several grades, but keeps them in the same order.

    For example, it calls the hotel's Standard "Superior", and the hotel's Superior "Deluxe".
    """
    labels = set()
    for row in rows:
        ours, its = (
            name.facts.claims for name in (names[row.target], read_name(row.kind, row.name))
        )
        if "grade" in ours and "grade" in its:
            labels.add((ours["grade"].meaning, its["grade"].meaning))
    changed = {ours for ours, its in labels if not agree_in_grade(ours, its)}
    return len(changed) > 1 and all(
        _order(one[0], other[0]) == _order(one[1], other[1])
        for one, other in combinations(labels, 2)
    )


def _order(one: str, other: str) -> int:
    low, high = fmean(rungs_of(one)), fmean(rungs_of(other))
    return (low < high) - (high < low)


def _counts_whole_rooms(rows: list[Mapping]) -> bool:
    """Whether the channel always gives a dormitory bed the occupancy of the whole room."""
    is_the_size = {}
    for row in rows:
        facts, guests = read_name(row.kind, row.name).facts, row.attributes.cells.get("occupancy")
        size = facts.claims.get("dormitory_size")
        if "one dormitory bed" in facts.remarks and size and guests and guests.meaning:
            is_the_size[row.code] = guests.meaning.most == size.meaning.low
    return len(is_the_size) > 1 and all(is_the_size.values())
