"""The columns that describe a row (attributes, statuses, notes), found by `columns.toml`."""

import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from roommap.attributes import TABLE, Glossary
from roommap.inputs.fields import STATUS_FIELDS
from roommap.inputs.layouts.contents import Column, value_test
from roommap.inputs.layouts.layout import Layout
from roommap.inputs.statuses import answer_of

_FITS, _FITS_WELL = 0.6, 0.9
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


class _Rule(NamedTuple):
    """An entry of `columns.toml`."""

    says: Sequence[str] = ()
    hints: Sequence[str] = ()
    may: str = ""
    values: Sequence[str] = ()
    exact: bool = False


class _Match(NamedTuple):
    """How well a column suits a field."""

    field: str
    is_sure: bool
    """The header alone would do."""
    rank: int
    ideas_used: int
    share: float
    """Of its values, those that fit."""

    @property
    def among_fields(self) -> tuple[float, ...]:
        return self.share >= _FITS, self.ideas_used, self.is_sure, -self.rank, self.share

    def among_columns(self, column: Column) -> tuple[float, ...]:
        fits, fits_well = self.share >= _FITS, self.share > _FITS_WELL
        return self.is_sure, fits, -self.rank, column.heading.is_channels, fits_well


def take_described(layout: Layout, names: Iterable[str], glossary: Glossary) -> None:
    """Each column goes for the field that it suits best, and each field takes its best column."""
    wanted = [name for name in names if name not in layout]
    candidates: dict[str, dict[Column, _Match]] = defaultdict(dict)
    for column in layout.free:
        matches = (match for name in wanted for match in _matches(layout, name, column, glossary))
        if best := max(matches, key=lambda match: match.among_fields, default=None):
            candidates[best.field][column] = best
    for name, match_of in candidates.items():
        merits = {column: match.among_columns(column) for column, match in match_of.items()}
        if chosen := layout.best(name, merits):
            layout.take(name, chosen, inferred=not match_of[chosen].is_sure)
            layout.drop(merits)


def infer_described(layout: Layout, glossary: Glossary) -> None:
    """Where a header says nothing that is known, a column of bed descriptions is the beds."""
    for name, test_name in _BY_VALUES_ALONE.items():
        test = value_test(test_name, glossary)
        unknown = (each for each in layout.free if each.heading.ideas <= {"external", "channel"})
        fitting = [each for each in unknown if each.nearly_all(test) and not _is_coded(each)]
        if len(fitting) == 1 and name not in layout:
            layout.take(name, fitting[0], inferred=True)


def _is_coded(column: Column) -> bool:
    """A figure or a letter could be anything."""
    values = column.values
    return all(sum(map(str.isalpha, each)) < 2 or answer_of(each) is not None for each in values)


def _matches(layout: Layout, name: str, column: Column, glossary: Glossary) -> Iterator[_Match]:
    rule, heading = _rule(name), column.heading
    if _is_another_systems(layout, name, column) or (heading.unknown and rule.exact):
        return
    # A flag's side is its meaning: "Sell on OTAs" is not "Sell".
    may = set(rule.may.split()) | ({"crs", "pms"} if name in STATUS_FIELDS else _SIDES)
    tests = [value_test(each, glossary) for each in rule.values]
    for rank, choices in enumerate([*rule.says, *rule.hints]):
        is_said = rank < len(rule.says)
        for ideas in (set(choice.split()) for choice in choices.split("|")):
            others = heading.ideas - ideas - may
            if ideas <= heading.ideas and (
                not others or (is_said and _is_loose(name, others, column))
            ):
                share = column.share(lambda value: any(test(value) for test in tests))
                is_sure = is_said and not others and not heading.unknown
                if is_sure or share >= _FITS:
                    yield _Match(name, is_sure, rank, len(ideas), share)


def _is_loose(name: str, other_ideas: frozenset[str], column: Column) -> bool:
    """A column headed "Default meal plan" is what it holds, where that is in words."""
    is_worded = name in _BY_VALUES_ALONE and name != "status" and not _is_coded(column)
    return is_worded and other_ideas.isdisjoint(_NEVER_LOOSELY)


def _is_another_systems(layout: Layout, name: str, column: Column) -> bool:
    """A mapping table may repeat the master's columns beside the channel's, and the reverse."""
    heading = column.heading
    if layout.role in ("mappings", "listings"):
        return heading.has("crs", "pms") or (heading.has("own") and name not in STATUS_FIELDS)
    if layout.is_master:
        return bool(heading.channel) or (heading.is_channels and name != "distributed")
    return False


def _rule(name: str) -> _Rule:
    default = _Rule(says=[name], may="room rate type", values=[name]) if name in TABLE else _Rule()
    return _rules().get(name, default)


@cache
def _rules() -> dict[str, _Rule]:
    entries = tomllib.loads((files("roommap") / "resources/columns.toml").read_text("utf-8"))
    return {name: _Rule(**entry) for name, entry in entries.items()}
