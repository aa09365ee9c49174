"""The layout of a mapping table, or of a channel's own catalogue."""

from collections.abc import Container
from dataclasses import dataclass, field

import numpy as np

from roommap.attributes import Glossary
from roommap.inputs.fields import (
    CHANNEL_IDS,
    STATUS_FIELDS,
    TARGETS,
    attribute_fields,
    id_field,
    name_field,
    target_field,
)
from roommap.inputs.layouts.channel_ids import (
    assign_to_halves,
    infer_id,
    infer_names,
    take_ids_and_names,
)
from roommap.inputs.layouts.channel_names import imply_channel, take_channel_column
from roommap.inputs.layouts.grids import split_grid
from roommap.inputs.layouts.kinds import imply_kind_from, take_kind_column
from roommap.inputs.layouts.layout import Layout
from roommap.inputs.layouts.rules import infer_described, take_described
from roommap.inputs.layouts.targets import MasterCodes, take_targets
from roommap.inputs.statuses import is_placeholder
from roommap.inputs.tables.sheet import where
from roommap.records import KINDS, Kind


@dataclass
class Context:
    """What the config and the other tables tell about this one."""

    glossary: Glossary
    master: MasterCodes
    declared_channels: Container[str]
    mapped_ids: dict[str, Kind | None] = field(default_factory=dict)


def lay_out_channel_table(layout: Layout, context: Context) -> list[Layout]:
    """One layout, or one for each channel of a grid."""
    take_channel_column(layout, context.declared_channels)
    may_be_a_grid = layout.role == "mappings" and "channel" not in layout
    grid = split_grid(layout, context.master, context.declared_channels) if may_be_a_grid else []
    for each in grid or [layout]:
        take_described(each, [*attribute_fields(), *STATUS_FIELDS, "parent"], context.glossary)
        take_kind_column(each)
        if each.role == "mappings":
            take_targets(each, context.master)
        take_ids_and_names(each, context.master, context.mapped_ids)
        infer_described(each, context.glossary)
        # With no sign of a channel, a table of codes and names is likelier a master.
        name_will_do = imply_channel(each)
        if each.role == "listings":
            _complete_catalogue(each, context.mapped_ids)
        elif _holds_pairs(each):
            _complete_pairs(each, name_will_do=name_will_do)
        else:
            _complete_single_codes(each, context.master, name_will_do=name_will_do)
        infer_names(each)
    return grid or [layout]


def _holds_pairs(layout: Layout) -> bool:
    """Two target columns may instead each serve their own rows."""
    if len(layout.kinds_with(target_field)) < 2:
        return False
    rows = zip(*(layout.fields[target_field(kind)].sample for kind in KINDS), strict=True)
    fills_both = any(not any(map(is_placeholder, targets)) for targets in rows)
    return len(layout.kinds_with(id_field)) == 2 or (fills_both and "kind" not in layout)


def _complete_pairs(layout: Layout, *, name_will_do: bool) -> None:
    has_id_for_each_pair = "channel_code" in layout
    assign_to_halves(layout)
    for kind in KINDS:
        if id_field(kind) not in layout:
            infer_id(layout, kind, layout.fields[target_field(kind)], name_will_do=name_will_do)
    match [kind for kind in KINDS if id_field(kind) not in layout]:
        case ["room"] if has_id_for_each_pair:
            layout.fields["channel_room_id"] = layout.fields["room_code"]
        case [kind]:
            layout.fields["partner"] = layout.fields.pop(target_field(kind))
        case lacking:
            for kind in lacking:
                layout.report_missing(id_field(kind))


def _complete_single_codes(layout: Layout, master: MasterCodes, *, name_will_do: bool) -> None:
    """A table in which each row maps one room, or one rate."""
    _choose_between_ids(layout)
    targeted, identified = layout.kinds_with(target_field), layout.kinds_with(id_field)
    if not (target := layout.first_of(TARGETS)):
        for name in list(map(target_field, identified)) or ["maps_to"]:
            layout.report_missing(name)
    elif not layout.first_of(CHANNEL_IDS):
        kind = _sole(targeted) or _sole(layout.kinds_with(name_field))
        infer_id(layout, kind, target, name_will_do=name_will_do)
        if not layout.first_of(CHANNEL_IDS):
            layout.report_missing(id_field(_sole(targeted)))
    elif targeted and (spare := [kind for kind in identified if kind not in targeted]):
        if len(identified) == 2:  # as where each rate belongs to a room
            layout.fields["partner"] = layout.fields.pop(id_field(spare[0]))
        else:
            layout.report_missing(target_field(spare[0]))
    if not layout.problems and "kind" not in layout:
        _imply_kinds(layout, master)


def _imply_kinds(layout: Layout, master: MasterCodes) -> None:
    targeted, identified = layout.kinds_with(target_field), layout.kinds_with(id_field)
    if len(targeted) == 2:
        has_no_rate = where(layout.fields["rate_code"].cells, is_placeholder)
        layout.implied["kind"] = np.where(has_no_rate, "room", "rate").astype(object)
    elif kind := _sole(targeted) or _sole(identified):
        layout.imply("kind", kind)
    elif not identified:
        imply_kind_from(layout, layout.fields["maps_to"], master.kind_of)


def _complete_catalogue(layout: Layout, mapped_ids: dict[str, Kind | None]) -> None:
    _choose_between_ids(layout)
    for kind in () if layout.first_of(CHANNEL_IDS) else (*KINDS, None):
        names = layout.fields.get(name_field(kind))
        if names and names.mostly(mapped_ids.__contains__):  # the mappings go by name too
            layout.fields[id_field(kind)] = names
    if "channel_code" in layout:
        imply_kind_from(layout, layout.fields["channel_code"], mapped_ids.get)
    elif not layout.first_of(CHANNEL_IDS):
        layout.report_missing("channel_code")


def _choose_between_ids(layout: Layout) -> None:
    """A table keeps an id for each kind, or one id for both."""
    identified, shared = layout.kinds_with(id_field), layout.fields.get("channel_code")
    if shared and identified:
        is_said = "channel_code" in layout.configured or shared.heading.is_channels
        keeps_shared = "kind" in layout or (is_said and "maps_to" in layout)
        for kind in identified if keeps_shared else [None]:
            del layout.fields[id_field(kind)]


def _sole(kinds: list[Kind]) -> Kind | None:
    return kinds[0] if len(kinds) == 1 else None
