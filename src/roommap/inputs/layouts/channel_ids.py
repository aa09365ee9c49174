"""Which columns hold a channel's own ids and names."""

from collections.abc import Container
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from roommap.inputs.fields import id_field, name_field, target_field
from roommap.inputs.layouts.contents import Column, split_code
from roommap.inputs.layouts.layout import Layout
from roommap.inputs.layouts.masters import NAMING_IDEAS, OF_A_PUBLIC_NAME, name_beside
from roommap.inputs.layouts.targets import MasterCodes
from roommap.inputs.statuses import answer_of
from roommap.inputs.tables.sheet import by_value, where
from roommap.records import KINDS, Kind

ID_IDEAS = NAMING_IDEAS | {"channel", "external", "distributed"}
"""Those that the header of a channel's id or name may hold."""

_OF_A_ROWS_NUMBER = {"number", "mapping", "id"}


class _IdMerit(NamedTuple):
    """How well a column serves as the id. Merits compare field by field."""

    is_mapped: bool
    """In a catalogue: it holds the ids that the mappings use."""
    is_plain: bool
    is_channels: bool
    is_headed: bool
    says_id: bool
    is_not_hotels: bool


def take_ids_and_names(layout: Layout, master: MasterCodes, mapped_ids: Container[str]) -> None:
    """By their headers: a room's, a rate's, and one that names no kind."""
    for kind in (*KINDS, None):
        if id_field(kind) not in layout:
            merits = {c: m for c in _about(kind, layout) if (m := _as_id(c, layout, mapped_ids))}
            if chosen := layout.best(id_field(kind), merits):
                layout.take(id_field(kind), chosen, inferred=not merits[chosen].is_plain)
        names = [column for column in _about(kind, layout) if _is_name(column, layout)]
        if names and name_field(kind) not in layout:
            layout.take(name_field(kind), max(names, key=lambda each: _as_name(each, master)))


def infer_id(layout: Layout, kind: Kind | None, target: Column, *, name_will_do: bool) -> None:
    """Where no header is an id's: a column of codes that settles the target, or else the name."""
    for column in layout.free:
        is_open = column.heading.ideas <= ID_IDEAS and not column.heading.is_hotels
        holds_ids = is_open and column.holds_codes and _varies(column, layout)
        if holds_ids and column.determines(target, layout.scope):
            layout.take(id_field(kind), column, inferred=True)
            return
    name = name_field(kind) if name_field(kind) in layout else "name"
    if name_will_do and name in layout:
        layout.take(id_field(kind), _ids_from(layout, name, target), inferred=True)


def infer_names(layout: Layout) -> None:
    """Where no header is a name's: the words that stand beside an id."""
    if "name" in layout:
        return
    for kind in (*KINDS, None):
        is_named = name_field(kind) in layout if kind else layout.kinds_with(name_field)
        id_ = layout.fields.get(id_field(kind))
        if id_ and not is_named and (name := name_beside(layout, id_)):
            layout.take(name_field(kind), name, inferred=True)


def assign_to_halves(layout: Layout) -> None:
    """In a table of pairs, an id or a name that names no kind belongs to the target it settles."""
    for field_of in (id_field, name_field):
        if column := layout.fields.pop(field_of(None), None):
            settled = [
                kind
                for kind in KINDS
                if field_of(kind) not in layout
                and column.determines(layout.fields[target_field(kind)], layout.scope)
            ]
            # An id for each pair is a rate's: several on one CRS rate are normal.
            for kind in settled[-1:] if field_of is id_field else settled:
                layout.fields[field_of(kind)] = column


def _about(kind: Kind | None, layout: Layout) -> list[Column]:
    """The free columns whose header could be the channel's word for a product of this kind."""

    def is_about(column: Column) -> bool:
        heading = column.heading
        allowed = ID_IDEAS | OF_A_PUBLIC_NAME if heading.has("name") else ID_IDEAS
        is_the_hotels = heading.is_hotels and layout.role == "mappings"
        is_the_hotel = heading.has("property") and not kind
        is_open = heading.ideas <= allowed and not is_the_hotels and not is_the_hotel
        return heading.kind == kind and is_open

    return list(filter(is_about, layout.free))


def _as_id(column: Column, layout: Layout, mapped_ids: Container[str]) -> _IdMerit | None:
    heading = column.heading
    is_headed = heading.has("id", "code") or (heading.has("number") and column.holds_codes)
    is_mapped = column.share(mapped_ids.__contains__) >= 0.3
    if not is_headed:
        is_bare = (heading.kind or heading.is_channels) and _holds_ids(column)
        if heading.has("name", "description") or not (is_mapped or is_bare):
            return None
    is_a_rows_number = heading.ideas <= _OF_A_ROWS_NUMBER and heading.ideas != {"id"}
    if is_a_rows_number and not heading.channel:
        return None
    if (heading.unknown and not column.holds_codes) or not _varies(column, layout):
        return None
    return _IdMerit(
        is_mapped=is_mapped,
        is_plain=not heading.unknown,
        is_channels=heading.is_channels,
        is_headed=is_headed,
        says_id=heading.has("id"),
        is_not_hotels=not heading.is_hotels,
    )


def _holds_ids(column: Column) -> bool:
    """A tick is no id, and nor is a name in capitals."""
    has_figures = column.mostly(lambda value: any(map(str.isdigit, value)))
    is_unspaced = column.nearly_all(lambda value: " " not in value)
    return column.holds_codes and not column.holds_answers and (has_figures or is_unspaced)


def _varies(column: Column, layout: Layout) -> bool:
    """A hotel's or a channel's own number is the same all down its rows."""
    rows = list(zip(column.sample, *(each.sample for each in layout.scope), strict=True))
    scopes = {row[1:] for row in rows}
    is_constant = len(set(rows)) == len(scopes) < len(rows) / 2 and "" not in column.sample
    return bool(column.heading.kind) or not is_constant


def _is_name(column: Column, layout: Layout) -> bool:
    heading = column.heading
    if heading.is_hotels or not (column.values or layout.grid_channel):
        return False
    if heading.has("name", "description"):  # "Nombre de chambres" counts rooms
        return column.holds_words or not heading.has("name")
    is_bare = heading.kind or heading.is_channels or heading.has("product")
    return bool(is_bare) and not heading.unknown and not heading.has("id", "code", "number")


def _as_name(column: Column, master: MasterCodes) -> tuple[bool, bool, bool, float]:
    """Of two that do not say whose they are, the channel's is the less like the master's."""
    heading = column.heading
    copied = column.share(lambda name: any(master.knows(kind, name) for kind in KINDS))
    return heading.is_channels, not heading.unknown, heading.has("name") or copied < 0.5, -copied


def _ids_from(layout: Layout, name: str, target: Column) -> Column:
    """A name stands in for the id, unless its cells hold both, or are ticks in a grid."""
    column = layout.fields[name]
    if column.holds_answers:
        del layout.fields[name]
        return replace(column, cells=np.where(where(column.cells, answer_of), target.cells, ""))
    if column.nearly_all(lambda value: split_code(value)[1] or value.isdigit()):
        names = by_value(column.cells, lambda cell: split_code(cell)[1])
        layout.fields[name] = replace(column, cells=names)
        return replace(column, cells=by_value(column.cells, lambda cell: split_code(cell)[0]))
    return column
