"""Which channel a table's rows are on."""

import re
from collections.abc import Container

from roommap import channels
from roommap.inputs.fields import CHANNEL_IDS, TARGETS
from roommap.inputs.headings import heading_of
from roommap.inputs.layouts.contents import Column
from roommap.inputs.layouts.layout import Layout

_ALONE = {"channel", "sale", "distributed"}
_IDEAS = _ALONE | {"name", "code", "id", "external", "mapping"}
_FEWEST_ROWS_A_CHANNEL = 2.4


def take_channel_column(layout: Layout, declared: Container[str]) -> None:
    """By its header, or by holding channels that are well known or `declared` in a config."""

    def is_known(name: str) -> bool:
        return bool(channels.well_known(name)) or name.casefold() in declared

    headed = [column for column in layout.free if _is_headed(column, layout)]
    known = [column for column in layout.free if column.mostly(is_known)]

    def merit(column: Column) -> tuple[bool, bool, bool, int]:
        is_coded = column.heading.has("code", "id")
        return column in known, column in headed, not is_coded, -len(column.heading.ideas)

    if "channel" not in layout and (headed or known):
        chosen = max((*headed, *known), key=merit)
        layout.take("channel", chosen, inferred=chosen not in headed)
        # A channel's own code, beside its name, is no product's.
        layout.drop(each for each in headed if each.determines(chosen) and chosen.determines(each))


def imply_channel(layout: Layout) -> bool:
    """Where no column says it. False if nothing shows that the table is a channel's at all."""
    if "channel" in layout:
        return True
    if "channel" in layout.block.sections and not layout.grid_channel:
        layout.implied["channel"] = layout.block.sections["channel"]
    elif name := layout.grid_channel or _well_known_channel(layout):
        layout.imply("channel", name)
    elif column := _column_that_parts_channels(layout):
        layout.take("channel", column, inferred=True)
    else:
        layout.imply("channel", _own_name(layout))
        target, is_named = layout.first_of(TARGETS), heading_of(_own_name(layout)).label
        if is_named and target and target.heading.is_hotels:
            return True
        return any(column.heading.is_channels for column in layout.fields.values())
    return True


def _is_headed(column: Column, layout: Layout) -> bool:
    heading = column.heading
    if not (heading.has("channel") and heading.is_plain and heading.ideas <= _IDEAS):
        return False
    # "Channel code" and "OTA name" may be a product's. A channel's repeat, or stand beside those.
    repeats = len(column.values) <= len(column.sample) / _FEWEST_ROWS_A_CHANNEL
    has_product_ids = any(each.heading.kind and each.heading.is_channels for each in layout.free)
    is_no_products = column.holds_words and (repeats or (heading.has("code") and has_product_ids))
    return not heading.channel and (heading.ideas <= _ALONE or is_no_products)


def _well_known_channel(layout: Layout) -> str:
    """In the name of the sheet or the file, in the headers, or in a title."""
    sheet = layout.block.sheet
    if channels.well_known(sheet.name):
        return sheet.name.strip()
    in_sheet, in_file = heading_of(sheet.name), heading_of(sheet.stem)
    if in_sheet.unknown and not (in_sheet.channel or in_file.channel):
        return ""  # the sheet names a channel that is not well known
    in_headers = " ".join(column.heading.channel for column in layout.fields.values())
    in_titles = (heading_of(caption).channel for caption in layout.block.captions)
    mentions = (in_sheet.channel, in_file.channel, in_headers, *in_titles)
    return next((channel.name for channel in map(channels.named_in, mentions) if channel), "")


def _column_that_parts_channels(layout: Layout) -> Column | None:
    """One with few values, under each of which the products come over again."""
    target, id_, hotel = layout.first_of(TARGETS), layout.first_of(CHANNEL_IDS), layout.scope
    if not target or not id_ or target.determines(id_, hotel):
        return None
    for column in layout.free:
        is_few = 1 < len(column.values) <= len(column.sample) / 2 and "" not in column.sample
        is_open = column.heading.ideas <= _IDEAS and column.holds_words
        if is_few and is_open and target.determines(id_, [*hotel, column]):
            return column
    return None


def _own_name(layout: Layout) -> str:
    """The sheet's, or else the file's. "Sunny rooms" and "Sunny rates" are one channel."""
    sheet = layout.block.sheet
    name = (sheet.name if heading_of(sheet.name).label else sheet.stem).strip()
    if not (heading_of(name).label and heading_of(name).kind):
        return name
    words = re.split(r"[\s_]+", name)
    kept = (word for word in words if not heading_of(word).has("room", "rate", "type", "mapping"))
    return " ".join(kept) or name
