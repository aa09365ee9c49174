"""The columns that describe a row (attributes, statuses, notes), found by `columns.toml`."""

import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from roommap.attributes import TABLE, Glossary
from roommap.inputs.fields import STATUS_FIELDS
from roommap.inputs.layouts.contents import Column, value_test
from roommap.inputs.layouts.layout import Layout
from roommap.inputs.statuses import answer_of

_FITS = 0.6
_SIDES = {"crs", "pms", "own", "channel", "external"}
_NEVER_LOOSELY = {"former", "parent", "not", "extra", "own", "property", "comment"}
_BY_VALUES_ALONE = {
    "cancellation": "cancellation",
    "meals": "inclusions",
    "beds": "beds",
    "view": "view",
    "tax": "tax",
    "status": "status",
}
"""Each field whose values are unmistakable, and their test."""


class Match(NamedTuple):
    """How well a column suits a field. Matches compare field by field."""

    fits: bool
    ideas_used: int
    is_sure: bool
    """The header alone would do."""
    rank: int
    share: float


def take_described(layout: Layout, names: Iterable[str], glossary: Glossary) -> None:
    """Give each of these fields the best column whose header says it."""
    wanted = [name for name in names if name not in layout]
    suitors: dict[str, dict[Column, Match]] = defaultdict(dict)
    for column in layout.free:
        matches = [(m, name) for name in wanted for m in _matches(layout, name, column, glossary)]
        if matches:
            match, name = max(matches, key=lambda each: each[0])
            suitors[name][column] = match
    for name, matches_of in suitors.items():
        merits = {
            column: (
                match.is_sure,
                match.fits,
                match.rank,
                column.heading.is_channels,
                match.share > 0.9,
            )
            for column, match in matches_of.items()
        }
        if chosen := layout.best(name, merits):
            layout.take(name, chosen, inferred=not matches_of[chosen].is_sure)
            layout.free = [column for column in layout.free if column not in merits]


def infer_described(layout: Layout, glossary: Glossary) -> None:
    """Where a header says nothing that is known, a column of bed descriptions is the beds."""
    for name, test_name in _BY_VALUES_ALONE.items():
        test = value_test(test_name, glossary)
        unknown = (each for each in layout.free if each.heading.ideas <= {"external", "channel"})
        fitting = [each for each in unknown if each.share(test) >= 0.8 and not _is_coded(each)]
        if len(fitting) == 1 and name not in layout:
            layout.take(name, fitting[0], inferred=True)


def _is_coded(column: Column) -> bool:
    """A figure or a letter could be anything."""
    values = column.values
    return all(sum(map(str.isalpha, each)) < 2 or answer_of(each) is not None for each in values)


def _matches(layout: Layout, name: str, column: Column, glossary: Glossary) -> Iterator[Match]:
    rule, heading = _rule(name), column.heading
    if _is_another_systems(layout, name, column) or (heading.unknown and rule.get("exact")):
        return
    may = set(rule.get("may", "").split())
    # A flag's side is its meaning: "Sell on OTAs" is not "Sell".
    may |= {"crs", "pms"} if name in STATUS_FIELDS else _SIDES
    said = rule.get("says", [])
    tests = [value_test(each, glossary) for each in rule.get("values", [])]
    for rank, choices in enumerate([*said, *rule.get("hints", [])]):
        for ideas in (set(choice.split()) for choice in choices.split("|")):
            # "Cancel by" and "Default meal plan" are what they hold, where words show it.
            is_loose = name in _BY_VALUES_ALONE and name != "status" and rank < len(said)
            loose = heading.ideas - _NEVER_LOOSELY if is_loose else set()
            if ideas <= heading.ideas <= ideas | may | loose:
                share = column.share(lambda value: any(test(value) for test in tests))
                is_sure = rank < len(said) and not heading.unknown and heading.ideas <= ideas | may
                is_told = heading.ideas <= ideas | may or not _is_coded(column)
                if is_sure or (share >= _FITS and is_told):
                    yield Match(share >= _FITS, len(ideas), is_sure, -rank, share)


def _is_another_systems(layout: Layout, name: str, column: Column) -> bool:
    """A mapping table may repeat the master's columns beside the channel's, and the reverse."""
    heading = column.heading
    if layout.role in ("mappings", "listings"):
        return heading.has("crs", "pms") or (heading.has("own") and name not in STATUS_FIELDS)
    if layout.role in ("crs", "pms"):
        return bool(heading.channel) or (heading.is_channels and name != "distributed")
    return False


def _rule(name: str) -> dict[str, Any]:
    default = {"says": [name], "may": "room rate type", "values": [name]} if name in TABLE else {}
    return _rules().get(name, default)


@cache
def _rules() -> dict[str, dict[str, Any]]:
    return tomllib.loads((files("roommap") / "resources/columns.toml").read_text("utf-8"))
