"""A grid: a row for each product, and a column or a group of columns for each channel."""

from collections import Counter, defaultdict
from collections.abc import Container
from dataclasses import replace

from roommap import channels
from roommap.inputs.headings import Heading, heading_of
from roommap.inputs.layouts.contents import Column
from roommap.inputs.layouts.layout import Layout
from roommap.inputs.layouts.masters import NAMING_IDEAS
from roommap.inputs.layouts.targets import MasterCodes
from roommap.records import KINDS

_ID_IDEAS = NAMING_IDEAS | {"channel", "external", "distributed"}


def split_grid(layout: Layout, master: MasterCodes, declared: Container[str]) -> list[Layout]:
    """A layout for each channel, or none if this is no grid. `declared` are a config's channels."""
    groups = _groups(layout, master, declared)
    if len(groups) < 2:
        return []
    grouped = {column.position for columns in groups.values() for column in columns}
    # What stands outside every channel's columns is the hotel's own.
    shared = [
        replace(column, heading=column.heading.plus("own"))
        for column in layout.free
        if column.position not in grouped
    ]
    return [
        replace(
            layout,
            free=[*shared, *columns],
            fields=dict(layout.fields),
            inferred=list(layout.inferred),
            implied={},
            problems=list(layout.problems),
            grid_channel=channel,
            others_columns=grouped - {column.position for column in columns},
        )
        for channel, columns in groups.items()
    ]


def _groups(
    layout: Layout, master: MasterCodes, declared: Container[str]
) -> dict[str, list[Column]]:
    groups: dict[str, list[Column]] = defaultdict(list)
    spelt: dict[str, str] = {}
    for column in layout.free:
        label, rest = _split(column, layout.block.header.groups[column.position])
        if label:
            channel = spelt.setdefault(channels.identity(label), label)
            groups[channel].append(replace(column, heading=rest))
    keys = {label: key for label, group in groups.items() if (key := _key_column(group))}
    known = {label for label in keys if channels.named_in(label) or label.casefold() in declared}

    # Any other label is a channel's only if its columns are headed as another channel's are.
    shapes = Counter(key.heading.ideas for key in keys.values())
    has_one_channel = len(known) < 2 and any(heading.channel for heading in layout.headings[:2])
    accepted = {
        label: groups[label]
        for label, key in keys.items()
        if label in known
        or (
            (shapes[key.heading.ideas] > 1 or layout.block.header.groups[key.position])
            and not has_one_channel
            and (known or key.heading.has("id", "code") or len(keys) > 2)
            and _is_a_channels(key, master, first=min(each.position for each in keys.values()))
        )
    }
    # A header may add words that are not known to its channel's name: "Sunny Tours blurb".
    for label in groups.keys() - accepted.keys():
        for channel in (each for each in accepted if each in label):
            for column in groups[label]:
                rest = heading_of(column.title.replace(channel, " ").strip())
                accepted[channel].append(replace(column, heading=rest._replace(channel=channel)))
    return accepted


def _split(column: Column, group: str) -> tuple[str, Heading]:
    """The channel that a header may name, and what else it says."""
    above, heading = heading_of(group), column.heading
    is_hotels = above.is_hotels or (above.has("property") and not above.unknown)
    if group and not above.channel and above.label and not is_hotels:
        heading = heading_of(column.title.removeprefix(group).strip())
        if not heading.channel:
            return group, heading._replace(channel=group)
    if heading.channel:
        return (group if above.channel and not above.ideas else heading.channel), heading
    if heading.label and not heading.is_hotels:
        rest = heading_of(column.title.replace(heading.label, " ").strip())
        return heading.label, rest._replace(channel=heading.label)
    return "", heading


def _key_column(group: list[Column]) -> Column | None:
    """The one that would identify the channel's products."""
    return next((column for column in group if column.heading.ideas <= _ID_IDEAS), None)


def _is_a_channels(key: Column, master: MasterCodes, first: int) -> bool:
    is_target = key.share(lambda value: any(master.holds(kind, value) for kind in KINDS)) >= 0.5
    is_told_apart = len(key.values) >= 0.6 * sum(map(bool, key.sample)) or key.heading.has("id")
    return key.holds_codes and is_told_apart and not (is_target and key.position == first)
