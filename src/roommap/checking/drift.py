"""How this week's tables differ from the previous check's: tables, columns and values."""

from collections import defaultdict

from roommap.attributes import columns_of
from roommap.checking.result import InputTable
from roommap.inputs.fields import STATUS_FIELDS
from roommap.records import KINDS, ReviewItem

ValuesSeen = dict[str, list[str]]

_SUBJECT_OF = dict.fromkeys(STATUS_FIELDS, "status") | {
    field: attribute for kind in KINDS for field, attribute in columns_of(kind).items()
}
"""The columns whose loss would hide a break, and what each tells."""


def lost_roles(before: list[InputTable], now: list[InputTable]) -> set[str]:
    """Where there are fewer tables, or one is gone and others stay. All may be renamed at once."""
    lost = set()
    for role in {table.role for table in before}:
        had, has = ({t.name for t in tables if t.role == role} for tables in (before, now))
        if len(has) < len(had) or (had & has and had - has):
            lost.add(role)
    return lost


def lost_columns(before: list[InputTable], now: list[InputTable]) -> list[tuple[InputTable, str]]:
    """Against the table of the same name, or else against all the tables of its role."""
    told: dict[object, set[str | None]] = defaultdict(set)
    for table in now:
        for peers in (table.role, (table.role, table.name)):
            told[peers].update(map(_SUBJECT_OF.get, table.columns))
    return [
        (table, field)
        for table in before
        for field in table.columns
        if field in _SUBJECT_OF
        and table.role in told
        and _SUBJECT_OF[field] not in told.get((table.role, table.name), told[table.role])
    ]


def column_drift(lost: list[tuple[InputTable, str]]) -> list[ReviewItem]:
    return [
        ReviewItem(
            "DRIFT_COLUMN",
            table.name,
            f'The column "{table.columns[field]}" was in the previous {table.role} table, '
            "and has vanished. What it showed was not checked.",
        )
        for table, field in lost
    ]


def value_drift(before: ValuesSeen, now: ValuesSeen) -> list[ReviewItem]:
    return [
        ReviewItem("DRIFT_VALUE", "", f'The {attribute} value "{text}" was never seen before.')
        for attribute, texts in now.items()
        for text in sorted({*texts} - {*before.get(attribute, ())})
    ]


def ever_seen(before: ValuesSeen, now: ValuesSeen) -> ValuesSeen:
    """So that a value which goes and comes back is not new a second time."""
    return {name: sorted({*texts, *before.get(name, ())}) for name, texts in now.items()}
