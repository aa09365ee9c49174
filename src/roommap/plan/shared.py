"""Columns of no known meaning that a master and a channel's table share, to be compared as text."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from roommap.attributes.words import fold
from roommap.inputs.fields import MASTER_CODES, OTHER, TARGETS
from roommap.inputs.headings import key_of
from roommap.plan.candidate import Candidate, Part
from roommap.plan.profile import Profile, code_key

_MOSTLY, _FEWEST_PRODUCTS = 0.7, 3
_OF_THE_ROW_ITSELF = ("note", "comment", "date", "name", "description", "code", "id", "status")


def shared_columns(tables: Sequence[Candidate]) -> dict[Part, dict[str, Profile]]:
    """For each part, the unknown columns to compare as text, by field.

    A column qualifies if the master and a mapping table both have its header, and mostly agree.
    """
    system = "crs" if any(each.use == "crs" for each in tables) else "pms"
    masters, mappings = (
        [
            (t, p, key, c)
            for t in tables
            if t.use == use
            for p in t.parts[:1]
            for key, c in _spare(t, p)
        ]
        for use in (system, "mappings")
    )
    shared: dict[Part, dict[str, Profile]] = defaultdict(dict)
    for master, own_part, key, own in masters:
        for table, part, _, column in (each for each in mappings if each[2] == key):
            said = defaultdict(set)
            for code, cell in _by_product(own_part, MASTER_CODES, own):
                said[code].add(cell)
            verdicts = [
                cell in said[code]
                for code, cell in {*_by_product(part, TARGETS, column)}
                if code in said
            ]
            is_own_copy = master.survey is table.survey or len(table.parts) > 1
            if sum(verdicts) >= max(_MOSTLY * len(verdicts), _FEWEST_PRODUCTS) and not is_own_copy:
                shared[own_part][OTHER + key], shared[part][OTHER + key] = own, column
    return shared


def _spare(table: Candidate, part: Part) -> Iterator[tuple[str, Profile]]:
    used = {column.position for column in (*part.fields.values(), *table.hotels)}
    for column in table.survey.columns:
        is_about_the_row = (
            column.heading.has(*_OF_THE_ROW_ITSELF)
            or column.signs["dates"]
            or column.signs["row_numbers"]
        )
        if column.position not in used and column.title.strip() and not is_about_the_row:
            yield key_of(column.title), column


def _by_product(part: Part, names: Sequence[str], column: Profile) -> Iterator[tuple[str, str]]:
    for _, codes in part.keyed(names):
        rows = zip(codes.values.sample, column.values.sample, strict=True)
        yield from ((code_key(code), fold(cell)) for code, cell in rows if code and cell)
