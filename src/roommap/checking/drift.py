"""How this week's tables differ from the previous check's: tables, columns and values."""

from collections import defaultdict
from collections.abc import Mapping

from roommap.attributes import columns_of
from roommap.checking.result import PASSED_OVER, InputTable
from roommap.inputs.dates import undated
from roommap.inputs.fields import (
    CHANNEL_IDS,
    MASTER_CODES,
    NAMES,
    STATUS_FIELDS,
    TARGETS,
)
from roommap.plan.answers import is_refused
from roommap.records import KINDS, ReviewItem

ValuesSeen = dict[str, list[str]]

_SUBJECT_OF = dict.fromkeys(STATUS_FIELDS, "status") | {
    field: attribute for kind in KINDS for field, attribute in columns_of(kind).items()
}
"""The columns whose loss would hide a break, and what each tells."""
_PART_OF = {
    **dict.fromkeys((*MASTER_CODES, *TARGETS), "code"),
    **dict.fromkeys(CHANNEL_IDS, "id"),
    **dict.fromkeys(NAMES, "name"),
    **dict.fromkeys(STATUS_FIELDS, "status"),
    **{name: name for name in ("channel", "kind", "pms_code", "crs_code")},
}
"""The columns that decide which rows are compared, and with what."""


def lost_roles(before: list[InputTable], now: list[InputTable]) -> set[str]:
    """The roles that have lost a table since the previous check.

    A role has lost one if it has fewer tables, or if one name is gone while others remain. If every
    name has changed, the files were only renamed.
    """
    lost = set()
    for role in {table.role for table in before} - {PASSED_OVER, "register", "waivers"}:
        had, has = ({t.name for t in tables if t.role == role} for tables in (before, now))
        if len(has) < len(had) or (had & has and {*map(undated, had)} - {*map(undated, has)}):
            lost.add(role)
    return lost


def lost_columns(before: list[InputTable], now: list[InputTable]) -> list[tuple[InputTable, str]]:
    """The attribute and status columns that have vanished since the previous check.

    Each earlier table is compared with today's of the same name, or else with all of its role.
    """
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


def read_otherwise(before: list[InputTable], now: list[InputTable]) -> set[str]:
    """The earlier tables whose columns are now read as other fields.

    A table is matched with today's by its name, or by its headers if it was renamed.
    """

    def parts_by_title(tables: list[InputTable]) -> dict[str, dict[str, str]]:
        parts: dict[str, dict[str, str]] = defaultdict(dict)
        for table in tables:  # a grid has several under one name
            own = {title: _PART_OF.get(field, field) for field, title in table.columns.items()}
            parts[table.name] = dict.fromkeys(table.ignored_columns, "") | parts[table.name] | own
        return parts

    def has_changed(old: dict[str, str], new: dict[str, str]) -> bool:
        is_taken_otherwise = any(
            part and new.get(title, part) != part for title, part in old.items()
        )
        added = (part for title, part in new.items() if not old.get(title))
        return is_taken_otherwise or any(part in _PART_OF.values() for part in added)

    read_now = parts_by_title(now)
    return {
        name
        for name, old in parts_by_title(before).items()
        for other, new in read_now.items()
        if (undated(name) == undated(other) or (name not in read_now and old.keys() <= new.keys()))
        and has_changed(old, new)
    }


def are_the_same_files(before: list[InputTable], now: list[InputTable]) -> bool:
    had, has = ({table.sha256 for table in tables} - {""} for tables in (before, now))
    return bool(has) and had == has


def column_drift(
    lost: list[tuple[InputTable, str]], answers: Mapping[str, str]
) -> list[ReviewItem]:
    """A column that a person has said not to read is no loss."""
    return [
        ReviewItem(
            "DRIFT_COLUMN",
            table.name,
            f'The column "{table.columns[field]}" was in the previous {table.role} table, '
            "and has vanished. What it showed was not checked.",
        )
        for table, field in lost
        if not is_refused(answers, table.role, field, table.columns[field])
    ]


def value_drift(before: ValuesSeen, now: ValuesSeen) -> list[ReviewItem]:
    return [
        ReviewItem("DRIFT_VALUE", "", f'The {attribute} value "{text}" was never seen before.')
        for attribute, texts in now.items()
        for text in sorted({*texts} - {*before.get(attribute, ())})
    ]


def ever_seen(before: ValuesSeen, now: ValuesSeen) -> ValuesSeen:
    """All values seen so far, so that one which goes and comes back is not reported as new."""
    return {name: sorted({*texts, *before.get(name, ())}) for name, texts in now.items()}
