"""Finds what a spare column means from the other side of the mappings.

A channel's column "NI" that agrees with the master's "Max children" for most products is that fact.
Two spare columns that agree are one fact of no known meaning, and are compared as text.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import product
from typing import NamedTuple

from roommap.attributes import Attributes, Glossary, compare
from roommap.attributes.words import fold
from roommap.inputs.fields import MASTER_CODES, OTHER, TARGETS
from roommap.inputs.headings import key_of
from roommap.plan.answers import Answers
from roommap.plan.candidate import DESCRIBING, Candidate, Part
from roommap.plan.profile import Profile, code_key
from roommap.records import KINDS, Kind

_MOSTLY, _FEWEST_PRODUCTS, _MOST_VALUES = 0.7, 3, 12
_NEVER_A_SHARED_FACT = ("note", "comment", "date", "name", "description", "code", "id", "status")

_Agree = Callable[[str, str], bool]


@dataclass
class Shared:
    """The columns to read in one part, besides its own fields."""

    as_text: dict[str, Profile] = field(default_factory=dict)
    as_facts: dict[str, Profile] = field(default_factory=dict)


class _Side(NamedTuple):
    table: Candidate
    part: Part
    keys: Sequence[str]
    spare: list[Profile]

    def by_product(self, column: Profile) -> set[tuple[str, str]]:
        return {
            (code_key(code), cell)
            for _, codes in self.part.keyed(self.keys)
            for code, cell in zip(codes.values.sample, column.values.sample, strict=True)
            if code and cell
        }


def shared_columns(tables: Sequence[Candidate], answers: Answers) -> dict[Part, Shared]:
    system = "crs" if any(each.use == "crs" for each in tables) else "pms"
    masters, mappings = (
        [_side(t, keys, answers) for t in tables if t.use == use and len(t.parts) == 1]
        for use, keys in ((system, MASTER_CODES), ("mappings", TARGETS))
    )
    shared: dict[Part, Shared] = defaultdict(Shared)
    pairs = [(a, b) for a, b in product(masters, mappings) if a.table.survey is not b.table.survey]
    for known, unknown in (*pairs, *((b, a) for a, b in pairs)):
        found = shared[unknown.part].as_facts
        for name, column in _facts_echoed(known, unknown):
            if name not in found and column not in found.values():
                found[name] = column
    for master, mapping in pairs:
        for own, theirs in product(master.spare, mapping.spare):
            taken = (
                *shared[master.part].as_facts.values(),
                *shared[mapping.part].as_facts.values(),
            )
            if (
                own not in taken
                and theirs not in taken
                and _is_one_text(master, own, mapping, theirs)
            ):
                name = OTHER + key_of(own.title)
                shared[master.part].as_text[name], shared[mapping.part].as_text[name] = own, theirs
    return shared


def _side(table: Candidate, keys: Sequence[str], answers: Answers) -> _Side:
    [part], columns = table.parts, table.survey.columns
    used = {*part.fields.values(), *table.hotels, *answers.fields_given(table.use, columns)}
    spare = [c for c in columns if c not in used and c.title.strip() and not _is_of_the_row(c)]
    return _Side(table, part, keys, spare)


def _is_of_the_row(column: Profile) -> bool:
    signs = column.signs
    return bool(column.heading.has(*_NEVER_A_SHARED_FACT) or signs["dates"] or signs["row_numbers"])


def _facts_echoed(known: _Side, unknown: _Side) -> Iterator[tuple[str, Profile]]:
    """Each fact that one side gives and the other lacks, if one spare column agrees with it."""
    spare = [each for each in unknown.spare if 1 < each.values.variety <= _MOST_VALUES]
    for kind in (each for each in KINDS if spare and unknown.part.sole_kind in (None, each)):
        facts = DESCRIBING[kind]
        given = {facts[name] for name in facts.keys() & unknown.part.fields}
        for name, column in known.part.fields.items():
            is_lacking = name in facts and name not in unknown.part.fields
            # Adults and children are parts of one fact, which either may give without the other.
            if is_lacking and (facts[name] not in given or name in ("adults", "children")):
                fitting = [
                    each
                    for each in spare
                    if _varies_with(
                        unknown.by_product(each),
                        known.by_product(column),
                        _as_a_fact(kind, name, each.title, column.title),
                    )
                ]
                yield from ((name, each) for each in fitting if len(fitting) == 1)


def _as_a_fact(kind: Kind, name: str, title: str, other_title: str) -> _Agree:
    glossary = Glossary()  # not the check's own, which counts each value as one that it has met

    @cache
    def read(title: str, cell: str) -> Attributes:
        return glossary.row(kind, {name: (title, cell)})

    return lambda one, other: bool(compare(read(title, one), read(other_title, other)).agreeing)


def _is_one_text(master: _Side, own: Profile, mapping: _Side, theirs: Profile) -> bool:
    """Under one title they need only mostly agree. Under two, that could be chance."""
    rows, others = mapping.by_product(theirs), master.by_product(own)
    if key_of(own.title) == key_of(theirs.title):
        return _mostly(list(_verdicts(rows, others, _as_text).values()))
    is_telling = not (own.signs["answers"] or theirs.signs["answers"])
    return (
        is_telling and own.values.variety <= _MOST_VALUES and _varies_with(rows, others, _as_text)
    )


def _as_text(one: str, other: str) -> bool:
    return fold(one) == fold(other)


def _varies_with(rows: set[tuple[str, str]], others: set[tuple[str, str]], agree: _Agree) -> bool:
    """Whether two columns mostly agree, and not just because one value fills most of both."""
    verdicts = _verdicts(rows, others, agree)
    agreeing = Counter(cell for (_, cell), agrees in verdicts.items() if agrees)
    commonest = max(Counter(cell for _, cell in verdicts).values(), default=0)
    return _mostly(list(verdicts.values())) and len(agreeing) > 1 and agreeing.total() > commonest


def _verdicts(
    rows: set[tuple[str, str]], others: set[tuple[str, str]], agree: _Agree
) -> dict[tuple[str, str], bool]:
    """For each (code, cell) of a product that both sides have, whether the other side agrees."""
    said = defaultdict(set)
    for code, cell in others:
        said[code].add(cell)
    return {
        (code, cell): any(agree(cell, other) for other in said[code])
        for code, cell in rows
        if code in said
    }


def _mostly(verdicts: list[bool]) -> bool:
    return sum(verdicts) >= max(_MOSTLY * len(verdicts), _FEWEST_PRODUCTS)
