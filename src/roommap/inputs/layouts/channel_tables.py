"""The layout of a mapping table, or of a channel's own catalogue."""

import re
from collections.abc import Container
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from roommap import channels
from roommap.attributes import Glossary
from roommap.inputs.fields import CHANNEL_IDS, NAMES, STATUS_FIELDS, TARGETS, attribute_fields
from roommap.inputs.headings import heading_of
from roommap.inputs.layouts.channel_ids import (
    assign_to_halves,
    id_field,
    infer_id,
    infer_names,
    take_ids_and_names,
)
from roommap.inputs.layouts.contents import Column
from roommap.inputs.layouts.grids import split_grid
from roommap.inputs.layouts.kinds import imply_kind, take_kind_column
from roommap.inputs.layouts.layout import Layout
from roommap.inputs.layouts.rules import infer_described, take_described
from roommap.inputs.layouts.targets import MasterCodes, take_targets
from roommap.inputs.statuses import is_placeholder
from roommap.inputs.tables.sheet import Cells, by_value, where
from roommap.records import KINDS, Kind

_CHANNEL_IDEAS = {"channel", "name", "code", "id", "sale", "distributed", "external", "mapping"}


@dataclass
class Context:
    """What the config and the other tables tell about this one."""

    glossary: Glossary
    master: MasterCodes
    declared_channels: Container[str]
    mapped_ids: dict[str, Kind | None] = field(default_factory=dict)


def lay_out_channel_table(layout: Layout, context: Context) -> list[Layout]:
    """One layout, or one for each channel of a grid."""
    _take_channel(layout, context)
    is_split = "channel" not in layout and layout.role == "mappings"
    grid = split_grid(layout, context.master, context.declared_channels) if is_split else []
    for each in grid or [layout]:
        take_described(each, [*attribute_fields(), *STATUS_FIELDS, "parent"], context.glossary)
        take_kind_column(each)
        if each.role == "mappings":
            take_targets(each, context.master)
        take_ids_and_names(each, context.master, context.mapped_ids)
        infer_described(each, context.glossary)
        is_channel_known = _settle_channel(each)
        if each.role == "mappings":
            _complete_mappings(each, context.master, may_be_a_name=is_channel_known)
        else:
            _complete_listings(each, context)
        infer_names(each)
    return grid or [layout]


def _take_channel(layout: Layout, context: Context) -> None:
    def known(column: Column) -> float:
        declared = context.declared_channels
        return column.share(lambda name: channels.well_known(name) or name.casefold() in declared)

    def is_headed(column: Column) -> bool:
        heading = column.heading
        is_bare = heading.has("channel") and heading.ideas <= _CHANNEL_IDEAS
        # "Channel Code" and "OTA Name" may be a product's; a channel's name repeats down its rows.
        repeats = len(column.values) <= len(column.sample) / 2.4 and column.holds_words
        is_alone = heading.ideas <= {"channel", "sale", "distributed"}
        is_beside_ids = heading.has("code") and column.holds_words and has_ids
        return (
            is_bare
            and heading.is_plain
            and not heading.channel
            and (is_alone or repeats or is_beside_ids)
        )

    has_ids = any(c.heading.kind and c.heading.is_channels for c in layout.free)

    headed = [column for column in layout.free if is_headed(column)]
    found = [column for column in layout.free if known(column) >= 0.5]
    if "channel" not in layout and (headed or found):
        chosen = max(
            (*headed, *found),
            key=lambda c: (
                known(c) >= 0.5,
                c in headed,
                not c.heading.has("code", "id"),
                -len(c.heading.ideas),
            ),
        )
        layout.take("channel", chosen, inferred=chosen not in headed)
        layout.free = [
            c
            for c in layout.free
            if c not in headed or not c.determines(chosen, []) or not chosen.determines(c, [])
        ]


def _settle_channel(layout: Layout) -> bool:
    """Where no column says it. False if there is only a sheet's or a file's name to go by."""
    if "channel" in layout:
        return True
    if layout.grid_channel:
        layout.imply("channel", layout.grid_channel)
    elif "channel" in layout.block.sections:
        layout.implied["channel"] = layout.block.sections["channel"]
    elif named := _well_known_channel(layout):
        layout.imply("channel", named)
    elif column := _column_that_parts_channels(layout):
        layout.take("channel", column, inferred=True)
    else:
        layout.imply("channel", _own_name(layout))
        return any(column.heading.is_channels for column in layout.fields.values())
    return True


def _well_known_channel(layout: Layout) -> str:
    sheet = layout.block.sheet.name.strip()
    if channels.well_known(sheet):
        return sheet
    headers = " ".join(column.heading.channel for column in layout.fields.values())
    if (
        heading_of(sheet).unknown
        and not channels.named_in(sheet)
        and len(channels.mentions(layout.names[1])) != 1
    ):
        return ""  # a sheet for a channel that is not well known, in a workbook named for others
    names = (*layout.names[:2], headers, *layout.names[2:])
    found = filter(
        None, (channels.named_in(n) for n in names if n is headers or heading_of(n).channel)
    )
    return next((channel.name for channel in found), "")


def _column_that_parts_channels(layout: Layout) -> Column | None:
    """One with few values, each of which has the products over again."""
    target = next((layout.fields[name] for name in TARGETS if name in layout), None)
    for column in layout.free if target else ():
        if (
            column.heading.ideas <= _CHANNEL_IDEAS
            and column.holds_words
            and "" not in column.sample
        ):
            id_ = next((layout.fields[name] for name in CHANNEL_IDS if name in layout), None)
            is_few = 1 < len(column.values) <= len(column.sample) / 2
            within = layout.property_columns[:1]
            if (
                target
                and id_
                and is_few
                and not target.determines(id_, within)
                and target.determines(id_, [*within, column])
            ):
                return column
    return None


def _own_name(layout: Layout) -> str:
    """ "Sunny Tours rooms" and "Sunny Tours rates" are one channel."""
    names = [
        name
        for name in (layout.block.sheet.name, layout.names[bool(layout.block.sheet.name)])
        if name
    ]
    for name in names:
        if heading_of(name).label:
            words = re.split(r"[\s_]+", name.strip())
            kept = (w for w in words if not heading_of(w).has("room", "rate", "type", "mapping"))
            return " ".join(kept) if heading_of(name).kind else name.strip()
    return names[-1].strip()


def _complete_mappings(layout: Layout, master: MasterCodes, *, may_be_a_name: bool) -> None:
    told = [kind for kind in KINDS if f"{kind}_code" in layout]
    if len(told) == 2 and _holds_pairs(layout):
        _complete_pairs(layout, may_be_a_name=may_be_a_name)
        return
    target = next((layout.fields[name] for name in TARGETS if name in layout), None)
    with_ids = _settle_ids(layout)
    if target is None:
        for name in [f"{kind}_code" for kind in with_ids] or ["maps_to"]:
            layout.report_missing(name)
        return
    if len(with_ids) == 2 and len(told) == 1:  # as a channel whose rates each belong to a room
        layout.fields["partner"] = layout.fields.pop(
            id_field(next(k for k in KINDS if k not in told))
        )
        with_ids = told
    if told and with_ids and not set(told) & set(with_ids) and "channel_code" not in layout:
        layout.report_missing(f"{with_ids[0]}_code")
    elif not with_ids and "channel_code" not in layout:
        kind = told[0] if len(told) == 1 else None
        named = [each for each in KINDS if f"{each}_name" in layout]
        infer_id(
            layout,
            kind or (named[0] if len(named) == 1 else None),
            target,
            may_be_a_name=may_be_a_name,
        )
        if not any(name in layout for name in CHANNEL_IDS):
            layout.report_missing(id_field(kind))
    if not layout.problems:
        _settle_kinds(layout, master, told)


def _settle_ids(layout: Layout) -> list[Kind]:
    """The kinds with an id of their own. A table keeps those, or one id for both kinds."""
    with_ids = [kind for kind in KINDS if id_field(kind) in layout]
    shared = layout.fields.get("channel_code")
    if not shared or not with_ids:
        return with_ids
    is_said = "channel_code" in layout.configured or shared.heading.is_channels
    if "kind" in layout or (is_said and "maps_to" in layout):
        for kind in with_ids:
            del layout.fields[id_field(kind)]
        return []
    del layout.fields["channel_code"]
    return with_ids


def _holds_pairs(layout: Layout) -> bool:
    """Or else each row fills one of the two target columns."""
    rooms, rates = (layout.fields[f"{kind}_code"].sample for kind in KINDS)
    has_both_ids = all(id_field(kind) in layout for kind in KINDS)
    filled = (
        not is_placeholder(room) and not is_placeholder(rate)
        for room, rate in zip(rooms, rates, strict=True)
    )
    return has_both_ids or ("kind" not in layout and any(filled))


def _complete_pairs(layout: Layout, *, may_be_a_name: bool) -> None:
    has_id_for_each_pair = "channel_code" in layout
    assign_to_halves(layout)
    for kind in KINDS:
        if id_field(kind) not in layout:
            infer_id(layout, kind, layout.fields[f"{kind}_code"], may_be_a_name=may_be_a_name)
    match [kind for kind in KINDS if id_field(kind) not in layout]:
        case ["room"] if has_id_for_each_pair:
            layout.fields["channel_room_id"] = layout.fields["room_code"]
        case [kind]:
            layout.fields["partner"] = layout.fields.pop(f"{kind}_code")
        case lacking:
            for kind in lacking:
                layout.report_missing(id_field(kind))


def _settle_kinds(layout: Layout, master: MasterCodes, told: list[Kind]) -> None:
    """For a table with one id and one target a row."""
    with_ids = [kind for kind in KINDS if id_field(kind) in layout]
    if "kind" in layout:
        return
    if len(told) == 2:
        has_no_rate = where(layout.fields["rate_code"].cells, is_placeholder)
        layout.implied["kind"] = np.where(has_no_rate, "room", "rate").astype(object)
    elif told or len(with_ids) == 1:
        layout.imply("kind", (told or with_ids)[0])
    elif not with_ids:
        target = layout.fields["maps_to"]
        held = {master.kind_of(value) for value in target.values} - {None}
        if len(held) == 2:
            kinds = by_value(target.cells, lambda cell: master.kind_of(cell.strip()))
            layout.implied["kind"] = _filled_from_neighbours(kinds, layout)
        else:
            imply_kind(layout, None if "kind" in layout.block.sections else next(iter(held), None))


def _filled_from_neighbours(kinds: Cells, layout: Layout) -> Cells:
    """A target that the master lacks is an orphan of either kind, and takes its neighbours'."""
    runs = layout.block.row_numbers.astype(int) - np.arange(len(kinds))  # unbroken by any heading
    within_runs = pd.Series(kinds, dtype=object).groupby(runs).ffill().groupby(runs).bfill()
    return within_runs.ffill().bfill().to_numpy()


def _complete_listings(layout: Layout, context: Context) -> None:
    with_ids = _settle_ids(layout)
    if not with_ids and "channel_code" not in layout:
        named = (
            name
            for name in NAMES
            if name in layout and layout.fields[name].share(context.mapped_ids.__contains__) >= 0.5
        )
        for name in named:
            layout.fields[CHANNEL_IDS[NAMES.index(name)]] = layout.fields[name]
        with_ids = [kind for kind in KINDS if id_field(kind) in layout]
    if "channel_code" in layout:
        kinds = {
            context.mapped_ids.get(value) for value in layout.fields["channel_code"].values
        } - {None}
        if len(kinds) == 2 and "kind" not in layout:
            cells = by_value(
                layout.fields["channel_code"].cells,
                lambda cell: context.mapped_ids.get(cell.strip()),
            )
            layout.implied["kind"] = _filled_from_neighbours(cells, layout)
        else:
            imply_kind(layout, next(iter(kinds), None))
    elif not with_ids:
        layout.report_missing("channel_code")
