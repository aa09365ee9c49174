"""Scores the columns that describe a row (attributes, statuses, notes) by `columns.toml`."""

import re
import tomllib
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from roommap.attributes import TABLE, Glossary
from roommap.inputs.dates import readings_of
from roommap.inputs.fields import STATUS_FIELDS
from roommap.inputs.headings import Heading
from roommap.inputs.statuses import answer_of, is_distributed, status_of
from roommap.plan.profile import Profile
from roommap.plan.scores import Score, Signs, weigh

_SIDES = {"crs", "pms", "own", "channel", "external"}
_NEVER_LOOSELY = {"former", "parent", "not", "extra", "own", "property", "comment"}
_OF_THE_ROW_ITSELF = {"name", "description", "code", "id", "note"}
_TIMESTAMP = re.compile(r"\b(19|20)\d\d\b|\d[./-]\d\d?[./-]\d\d")
_FIRST_FEW = 4

_Test = Callable[[str], object]


class _Rule(NamedTuple):
    """An entry of `columns.toml`."""

    says: Sequence[str] = ()
    hints: Sequence[str] = ()
    may: str = ""
    values: Sequence[str] = ()
    exact: bool = False
    alone: bool = False


def described_score(name: str, column: Profile, glossary: Glossary, side: str) -> Score | None:
    """How well the column fits the field `name`, or None if nothing suggests it.

    `side` is whose table it is: "master", "channel" or "".
    """
    if _is_another_systems(name, column, side):
        return None
    scores = (weigh("described", signs) for signs in _matches(name, column, glossary, side))
    return max(scores, key=lambda score: score.total, default=None)


def _matches(name: str, column: Profile, glossary: Glossary, side: str) -> Iterator[Signs]:
    rule, heading, values = _rule(name), column.heading, column.values
    # An unknown word could reverse a yes or a no, so such a column is only ever asked about.
    is_unsafe = bool(heading.unknown) and rule.exact
    # A figure or a letter could be anything, and yes and no mean nothing without their header.
    is_coded = column.signs["answers"] or column.signs["no_letters"] == 1

    def fits(*, by_header: bool) -> float:
        names = [each for each in rule.values if by_header or not rule.alone or each != "answer"]
        tests = [_test(each, glossary) for each in names]
        if not by_header and not any(
            t(cell) for t in tests for cell in values.distinct[:_FIRST_FEW]
        ):
            return 0
        return values.share(lambda value: any(test(value) for test in tests))

    own = {sign: column.signs[sign] for sign in ("says_channels", "ambiguous", "empty", "gaps")}
    if is_unsafe:
        own |= {"ambiguous": 1, "says_channels": 0}
    if side == "channel" and is_coded and heading.ideas == {"channel"}:  # a bare yes or no
        own |= {"ambiguous": 1, "says_channels": 0}
    if rule.alone and not is_coded and (name == "note" or heading.ideas <= {"external", "channel"}):
        yield own | {"fits": (share := fits(by_header=False)), "by_values_alone": 2 - share}
    states_itself = TABLE[name].states_itself if name in TABLE else None
    if states_itself and not is_coded and _may_hold_any_fact(heading, name):
        yield own | {"fits": (share := values.share(states_itself)), "by_values_alone": 2 - share}
    for rank, is_said, ideas in _wordings(name):
        if not ideas <= heading.ideas:
            continue
        # `others` are the header's ideas that this field does not account for. A status may not
        # ignore "channel", since "Sell on OTAs" does not mean "Sell".
        others = heading.ideas - ideas - set(rule.may.split())
        others -= {"type", "category"} if heading.kind else set()  # as in "Room type max guests"
        others -= set() if "count" in rule.values else {"default"}  # "Default guests" is no maximum
        others -= {"crs", "pms"} if name in STATUS_FIELDS else _SIDES
        # A header with extra words, as in "Standard meal plan", still counts as a hint if the
        # column holds words.
        may_be_loose = is_said and rule.alone and name != "status" and not is_coded
        if not others or (may_be_loose and others.isdisjoint(_NEVER_LOOSELY)):
            is_sure = is_said and not others and not heading.unknown
            yield own | {
                "said": is_sure,
                "hinted": not is_sure,
                "fits": fits(by_header=is_said),
                "ideas": len(ideas),
                "rank": rank * is_sure,
            }


def _may_hold_any_fact(heading: Heading, name: str) -> bool:
    """Whether the header leaves it to the values, as "Outside space" and "Charged" do."""
    is_vague = bool(heading.unknown) or heading.ideas <= {"other", "policy", name}
    return is_vague and heading.ideas.isdisjoint(_NEVER_LOOSELY | _OF_THE_ROW_ITSELF)


@cache
def _wordings(name: str) -> list[tuple[int, bool, frozenset[str]]]:
    """The headers that suggest the field, as (rank, is in `says` and not `hints`, ideas)."""
    rule = _rule(name)
    return [
        (rank if is_said else 0, is_said, frozenset(choice.split()))
        for is_said, ranked in ((True, rule.says), (False, rule.hints))
        for rank, choices in enumerate(ranked)
        for choice in choices.split("|")
    ]


def _is_another_systems(name: str, column: Profile, side: str) -> bool:
    """Whether the column describes another system, as "CRS beds" does in a channel's table."""
    heading = column.heading
    if side == "channel":
        return heading.has("crs", "pms") or (heading.has("own") and name not in STATUS_FIELDS)
    is_channels = bool(heading.channel) or (heading.is_channels and name != "distributed")
    return side == "master" and is_channels


def _test(name: str, glossary: Glossary) -> _Test:
    if name in TABLE:
        return lambda value: not _TIMESTAMP.search(value) and glossary.understands(name, value)
    return _TESTS[name]


def _is_date(value: str) -> bool:
    try:
        return bool(readings_of(value))
    except ValueError:
        return False


_TESTS: dict[str, _Test] = {
    "count": re.compile(r"\d{1,3}([.,]0+)?").fullmatch,
    "answer": lambda value: answer_of(value) is not None,
    "status": lambda value: len(value) > 1 and status_of(value),
    "date": _is_date,
    "distribution": lambda value: is_distributed(value) is not None,
    "sentence": lambda value: value.count(" ") > 3,
}


def _rule(name: str) -> _Rule:
    default = _Rule(says=[name], may="room rate type", values=[name]) if name in TABLE else _Rule()
    return _rules().get(name, default)


@cache
def _rules() -> dict[str, _Rule]:
    entries = tomllib.loads((files("roommap") / "resources/columns.toml").read_text("utf-8"))
    return {name: _Rule(**entry) for name, entry in entries.items()}
