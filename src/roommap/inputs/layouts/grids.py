"""A grid: a row for each product, and a column or a group of columns for each channel."""

import re
from collections import Counter, defaultdict
from collections.abc import Container
from dataclasses import replace

from roommap import channels
from roommap.inputs.headings import Heading, heading_of
from roommap.inputs.layouts.channel_ids import ID_IDEAS
from roommap.inputs.layouts.contents import Column
from roommap.inputs.layouts.layout import Layout
from roommap.inputs.layouts.targets import MasterCodes

_SMALL_NUMBER = re.compile(r"[\d.,]{1,5}")

Groups = dict[str, list[Column]]
"""Columns, by the words in their headers that may name a channel."""


def split_grid(layout: Layout, master: MasterCodes, declared: Container[str]) -> list[Layout]:
    """A layout for each channel, or none if this is no grid. `declared` are a config's channels."""
    groups = _grouped(layout)
    own = {label: groups.pop(label) for label in _channels_among(groups, layout, master, declared)}
    if len(own) < 2:
        return []
    for label, columns in groups.items():  # "Sunny Tours blurb" is still that channel's
        for channel in (channel for channel in own if channel in label):
            own[channel] += [replace(c, heading=_without(channel, c.title)) for c in columns]

    taken = {column.position for columns in own.values() for column in columns}
    # What stands outside every channel's columns is the hotel's own.
    outside = (column for column in layout.free if column.position not in taken)
    shared = [replace(column, heading=column.heading.plus("own")) for column in outside]
    layouts = []
    for channel, columns in own.items():
        layouts.append(part := layout.with_free([*shared, *columns]))
        part.grid_channel = channel
        part.others_columns = taken - {column.position for column in columns}
    return layouts


def _grouped(layout: Layout) -> Groups:
    groups: Groups = defaultdict(list)
    spelt: dict[str, str] = {}
    for column in layout.free:
        label, heading = _label_of(column, layout.block.header.groups[column.position])
        if label:
            label = spelt.setdefault(channels.identity(label), label)
            groups[label].append(replace(column, heading=heading))
    return groups


def _label_of(column: Column, group: str) -> tuple[str, Heading]:
    """The channel that a header, or the cell above it, may name; and what else the header says."""
    above, heading = heading_of(group), column.heading
    is_hotels = above.is_hotels or (above.has("property") and not above.unknown)
    if above.label and not above.channel and not is_hotels:
        heading = heading_of(column.title.removeprefix(group).strip())
        if not heading.channel:
            return group, heading._replace(channel=group)
    if heading.channel:
        return (group if above.channel and not above.ideas else heading.channel), heading
    if heading.label and not heading.is_hotels:
        return heading.label, _without(heading.label, column.title)
    return "", heading


def _without(channel: str, title: str) -> Heading:
    return heading_of(title.replace(channel, " ").strip())._replace(channel=channel)


def _channels_among(
    groups: Groups, layout: Layout, master: MasterCodes, declared: Container[str]
) -> list[str]:
    """One that is not known counts only if it holds ids, and stands or is headed as others do."""
    ids = {
        label: column
        for label, columns in groups.items()
        if (column := next((each for each in columns if each.heading.ideas <= ID_IDEAS), None))
    }
    known = [label for label in ids if channels.named_in(label) or label.casefold() in declared]
    if len(known) < 2 and any(heading.channel for heading in layout.headings[:2]):
        return known  # the sheet or the file is named for its one channel
    alike = Counter(column.heading.ideas for column in ids.values())
    leftmost = min((column.position for column in ids.values()), default=0)

    def is_a_channels(column: Column) -> bool:
        heading = column.heading
        is_like_another = alike[heading.ideas] > 1 or layout.block.header.groups[column.position]
        is_among_others = len(known) > 1 and column.position > ids[known[0]].position
        if not heading.has("id", "code") and column.mostly(_SMALL_NUMBER.fullmatch):
            is_among_others = False  # a count, such as of room nights
        is_in_a_grid = known or heading.has("id", "code") or len(ids) > 2
        is_distinct = len(column.values) >= 0.6 * sum(map(bool, column.sample)) or heading.has("id")
        is_the_target = column.position == leftmost and column.mostly(master.holds_any)
        holds_ids = column.holds_codes and is_distinct and not is_the_target
        return bool((is_like_another or is_among_others) and is_in_a_grid and holds_ids)

    return [label for label, column in ids.items() if label in known or is_a_channels(column)]
