"""Whether a table's rows are rooms or rates."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from roommap.attributes import columns_of
from roommap.inputs.headings import heading_of
from roommap.inputs.layouts.contents import Column
from roommap.inputs.layouts.layout import Layout
from roommap.inputs.statuses import kind_of
from roommap.inputs.tables.sheet import Cells, by_value, repeated, where
from roommap.records import KINDS, Kind

_KIND_IDEAS = {"kind", "type", "category", "product", "mapping", "room", "rate", "own"}
_MOST_VALUES = 12


def take_kind_column(layout: Layout) -> None:
    """A Type column may hold "Suite" or "Package", so only its values make it the kind."""
    if "kind" in layout:
        return
    for column in layout.free:
        heading = column.heading
        is_headed = heading.is_plain and heading.ideas <= _KIND_IDEAS and not heading.kind
        kinds = set(map(kind_of, column.values[:_MOST_VALUES]))
        is_only_kinds = bool(kinds) and None not in kinds
        has_both = kinds >= set(KINDS)
        if (is_only_kinds or has_both) if is_headed else (is_only_kinds and has_both):
            layout.take("kind", column, inferred=not is_headed)
            return


def imply_kind(layout: Layout, clue: Kind | None = None, last_resort: Kind | None = None) -> None:
    """Where no column says it: from headings, a `clue`, the table's names or its attributes."""
    if "kind" in layout:
        return
    if (sections := layout.block.sections.get("kind")) is not None:
        if len(named := set(sections) - {""}) == 1:  # the rows above "Rates" are the rooms
            sections = np.where(sections == "", (set(KINDS) - named).pop(), sections)
        is_told = clue or heading_of(layout.block.sheet.name).kind
        if len(named) == 2 or not is_told:
            layout.implied["kind"] = sections
            return
    described = [kind for kind in KINDS if attribute_columns(layout, kind)]
    by_sheet = heading_of(layout.block.sheet.name).kind
    by_attributes = described[0] if len(described) == 1 else None
    by_names = (heading_of(name).kind for name in (*layout.block.captions[:1], *layout.names))
    if told := next(filter(None, (clue, by_sheet, by_attributes, *by_names, last_resort)), None):
        layout.imply("kind", told)
    elif described and (rows := _by_filled_attributes(layout)) is not None:
        layout.implied["kind"] = rows
    else:
        layout.report_missing("kind", "nothing tells whether these rows are rooms or rates")


def imply_kind_from(
    layout: Layout, column: Column, kind_of_value: Callable[[str], Kind | None]
) -> None:
    """By what another table holds each of a column's values as."""
    held = set(map(kind_of_value, column.values)) - {None}
    if "kind" in layout or len(held) < 2:
        imply_kind(layout, None if "kind" in layout.block.sections else next(iter(held), None))
        return
    # One that it lacks is an orphan of either kind, and takes that of its neighbours.
    kinds = pd.Series(
        by_value(column.cells, lambda cell: kind_of_value(cell.strip())), dtype=object
    )
    runs = layout.block.row_numbers - np.arange(len(kinds))  # unbroken by any heading
    within_runs = kinds.groupby(runs).ffill().groupby(runs).bfill()
    layout.implied["kind"] = within_runs.ffill().bfill().to_numpy()


def kinds_of(layout: Layout) -> Cells:
    """Of each row. Blank where it is not known."""
    if "kind" in layout:
        return by_value(layout.fields["kind"].cells, lambda cell: kind_of(cell) or "")
    return layout.implied.get("kind", repeated("", len(layout.block)))


def attribute_columns(layout: Layout, kind: Kind) -> int:
    """How many of a room's attributes, or a rate's, the table has a column for."""
    return len({name for field, name in columns_of(kind).items() if field in layout})


def _by_filled_attributes(layout: Layout) -> Cells | None:
    is_room, is_rate = (
        np.any(
            [where(layout.fields[f].cells, str.strip) for f in columns_of(kind) if f in layout], 0
        )
        for kind in KINDS
    )
    return np.where(is_room, "room", "rate").astype(object) if all(is_room != is_rate) else None
