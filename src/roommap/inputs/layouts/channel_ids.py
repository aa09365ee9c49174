"""Which columns hold a channel's own ids and names."""

from collections.abc import Container
from dataclasses import replace

import numpy as np

from roommap.inputs.headings import key_of
from roommap.inputs.layouts.contents import Column, split_code
from roommap.inputs.layouts.layout import Layout
from roommap.inputs.layouts.masters import NAMING_IDEAS, OF_A_PUBLIC_NAME, name_beside
from roommap.inputs.layouts.targets import MasterCodes
from roommap.inputs.statuses import answer_of
from roommap.inputs.tables.sheet import by_value, where
from roommap.records import KINDS, Kind

_IDEAS = NAMING_IDEAS | {"channel", "external", "distributed"}


def id_field(kind: Kind | None) -> str:
    return f"channel_{kind}_id" if kind else "channel_code"


def name_field(kind: Kind | None) -> str:
    return f"{kind}_name" if kind else "name"


def take_ids_and_names(layout: Layout, master: MasterCodes, mapped_ids: Container[str]) -> None:
    """By their headers. Of two ids in a catalogue, the one that the mappings use."""
    for kind in (*KINDS, None):
        ids = {c: merit for c in _of(layout, kind) if (merit := _as_id(c, layout, mapped_ids))}
        field = id_field(kind)
        if field not in layout and (chosen := layout.best(field, ids)):
            layout.take(field, chosen, inferred=bool(chosen.heading.unknown))
        names = [column for column in _of(layout, kind) if _is_name(column, layout)]
        if names and name_field(kind) not in layout:
            layout.take(name_field(kind), max(names, key=lambda c: _as_name(c, master)))


def infer_id(layout: Layout, kind: Kind | None, target: Column, *, may_be_a_name: bool) -> None:
    """Where no header is an id's: a column of codes that settles the target, or else the name."""
    within = _scope(layout)
    unknown = (c for c in layout.free if not c.heading.ideas - _IDEAS and not c.heading.is_hotels)
    for column in unknown:
        if column.holds_codes and _varies(column, layout) and column.determines(target, within):
            layout.take(id_field(kind), column, inferred=True)
            return
    name = next((n for n in (name_field(kind), "name") if n in layout), None)
    if name and may_be_a_name:
        _take_id_from(layout, kind, name, target)


def infer_names(layout: Layout) -> None:
    """Where no header is a name's: the words that stand beside an id, and go with it."""
    for kind in (*KINDS, None):
        id_ = layout.fields.get(id_field(kind))
        is_named = any(
            name_field(each) in layout for each in ({kind, None} if kind else (*KINDS, None))
        )
        if id_ and not is_named and (name := name_beside(layout, id_)):
            layout.take(name_field(kind), name, inferred=True)


def assign_to_halves(layout: Layout) -> None:
    """In a table of pairs, an id or a name that names no kind belongs to the target it settles."""
    within = _scope(layout)
    for field_of in (id_field, name_field):
        if column := layout.fields.pop(field_of(None), None):
            settled = [
                kind
                for kind in KINDS
                if (target := layout.fields.get(f"{kind}_code"))
                and field_of(kind) not in layout
                and column.determines(target, within)
            ]
            # An id for each pair is a rate's: several on one CRS rate are normal.
            for kind in settled[-1:] if field_of is id_field else settled:
                layout.fields[field_of(kind)] = column


def _take_id_from(layout: Layout, kind: Kind | None, name: str, target: Column) -> None:
    """A name stands in for the id, unless its cells hold both, or are ticks in a grid."""
    column = layout.fields[name]
    ids = column
    if column.share(lambda value: answer_of(value) is not None) >= 0.8:
        del layout.fields[name]
        ids = replace(column, cells=np.where(where(column.cells, answer_of), target.cells, ""))
    elif column.share(lambda value: split_code(value)[1] or value.isdigit()) >= 0.8:
        ids = replace(column, cells=by_value(column.cells, lambda cell: split_code(cell)[0]))
        names = by_value(column.cells, lambda cell: split_code(cell)[1])
        layout.fields[name] = replace(column, cells=names)
    layout.take(id_field(kind), ids, inferred=True)


def _of(layout: Layout, kind: Kind | None) -> list[Column]:
    return [
        column
        for column in layout.free
        if column.heading.kind == kind
        and column.heading.ideas
        <= _IDEAS | (OF_A_PUBLIC_NAME if column.heading.has("name") else set())
        and (layout.role == "listings" or not column.heading.is_hotels)
        and (kind or not column.heading.has("property"))
    ]


def _as_id(column: Column, layout: Layout, mapped_ids: Container[str]) -> tuple[bool, ...] | None:
    heading = column.heading
    is_used = column.share(lambda value: value in mapped_ids) >= 0.3
    is_headed = heading.has("id", "code") or (heading.has("number") and column.holds_codes)
    is_bare = not heading.has("name", "description") and (heading.kind or heading.is_channels)
    if not (is_used or is_headed or (is_bare and _holds_ids(column))) or not _varies(
        column, layout
    ):
        return None
    is_a_rows_number = heading.ideas <= {"number", "mapping", "id"} and heading.ideas != {"id"}
    if (is_a_rows_number and not heading.channel) or (heading.unknown and not column.holds_codes):
        return None
    if heading.has("name", "description") and not is_headed:
        return None
    return (
        is_used,
        not heading.unknown,
        heading.is_channels,
        is_headed,
        heading.has("id"),
        not heading.is_hotels,
    )


def _holds_ids(column: Column) -> bool:
    """ "SUITE" is a name in capitals, and a tick is no id."""
    has_figures = column.share(lambda value: any(map(str.isdigit, value))) >= 0.5
    is_ticked = column.share(lambda value: answer_of(value) is not None) >= 0.8
    is_unspaced = column.share(lambda value: " " not in value) >= 0.9
    return column.holds_codes and not is_ticked and (has_figures or is_unspaced)


def _varies(column: Column, layout: Layout) -> bool:
    """A hotel's or a channel's own number is the same all down its rows."""
    scopes = list(zip(*(each.sample for each in _scope(layout)), strict=True)) or [()] * len(
        column.sample
    )
    ids = {(scope, id_) for scope, id_ in zip(scopes, column.sample, strict=True) if id_}
    is_constant = len(ids) == len(set(scopes)) < len(scopes) / 2 and "" not in column.sample
    return bool(column.heading.kind) or not is_constant


def _is_name(column: Column, layout: Layout) -> bool:
    heading = column.heading
    is_bare = not heading.unknown and (
        heading.kind or heading.is_channels or heading.has("product")
    )
    is_headed = heading.has("name", "description") or (
        is_bare and not heading.has("id", "code", "number")
    )
    return (
        bool(is_headed)
        and (column.holds_words or not heading.has("name"))
        and not heading.is_hotels
        and (bool(column.values) or bool(layout.grid_channel))
    )


def _as_name(column: Column, master: MasterCodes) -> tuple[bool, bool, bool, float]:
    """Of two that do not say whose they are, the channel's is the less like the master's."""
    heading = column.heading
    copied = column.share(
        lambda name: any(key_of(name) in each for each in master.other_spellings.values())
    )
    return heading.is_channels, not heading.unknown, heading.has("name") or copied < 0.5, -copied


def _scope(layout: Layout) -> list[Column]:
    return [*layout.property_columns[:1], *filter(None, [layout.fields.get("channel")])]
