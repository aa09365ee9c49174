"""A grid: a row for each product, and a column or a group of columns for each channel.

One channel's grid may have a group for each hotel instead.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Container
from dataclasses import replace
from functools import cached_property

from roommap import channels
from roommap.inputs.headings import Heading, heading_of
from roommap.plan.joins import Joins
from roommap.plan.profile import NAMING_IDEAS, Profile
from roommap.plan.scores import weigh
from roommap.plan.survey import Survey

_SMALL_NUMBER = re.compile(r"\d{1,4}|\d+[.,]\d+")

Groups = dict[str, list[Profile]]
"""Columns, by the words in their headers that may name a channel."""


class Grid:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._columns_by_labels: dict[tuple[str, ...], Groups] = {}

    def hotels(self, joins: Joins) -> tuple[str, ...]:
        """The labels that are hotels of the other tables, or () if fewer than two are."""
        labels = [label for label in self._groups if not channels.named_in(label)]
        found = tuple(filter(joins.directory.like, labels)) if len(labels) > 1 else ()
        return found if len(found) > 1 else ()

    def channels(self, joins: Joins, declared: Container[str]) -> tuple[str, ...]:
        """The grid's channels, or () if it is no grid. `declared` are those that a config names."""
        ids = {
            label: column
            for label, columns in self._groups.items()
            if (
                column := next(
                    (c for c in columns if c.heading.ideas <= NAMING_IDEAS | {"distributed"}), None
                )
            )
        }
        known = [label for label in ids if channels.named_in(label) or label.casefold() in declared]
        known_have_ids = bool(known) and not any(ids[label].signs["answers"] for label in known)
        alike = Counter(column.heading.ideas for column in ids.values())

        # Find the column of the hotel's own codes, so as not to take it for a channel. Prefer one
        # whose header could name no channel.
        labelled, codes = {c.position for c in ids.values()}, joins.any_masters_codes[None]
        holding = (c.position for c in self._survey.columns if c.values.share_in(codes) > 0.5)
        target = min(holding, key=labelled.__contains__, default=None)

        def is_a_channel(label: str, column: Profile) -> bool:
            heading, values = column.heading, column.values
            signs = column.signs | {
                "known": label in known,
                "headed_like_another": alike[heading.ideas] > 1
                or bool(self._survey.block.header.groups[column.position]),
                "among_known": len(known) > 1 and column.position > ids[known[0]].position,
                "beside_known": bool(known) or len(ids) > 2,
                "counts": not heading.has("id", "code", "external")
                and values.share(_SMALL_NUMBER.fullmatch),
                "repeats": column.signs["repeats"]
                and not heading.has("id")
                and not column.signs["answers"],
                "ticks_among_ids": column.signs["answers"] and known_have_ids,
                "is_the_target": column.position == target,
                "named_for_one": len(known) < 2
                and any(heading_of(n).channel for n in self._survey.block.names[:2]),
            }
            return weigh("grid_channel", signs).total > 0

        found = tuple(label for label, column in ids.items() if is_a_channel(label, column))
        return found if len(found) > 1 else ()

    def columns(self, labels: tuple[str, ...]) -> Groups:
        """The same objects each time, since what is known of a column is kept with it."""
        if labels not in self._columns_by_labels:
            self._columns_by_labels[labels] = self._columns(labels)
        return self._columns_by_labels[labels]

    def _columns(self, names: tuple[str, ...]) -> Groups:
        """For each channel, the hotel's columns (which all share) and then that channel's own."""
        groups = self._groups
        own = {name: list(groups[name]) for name in names}
        for label in (label for label in groups if label not in names):
            for name in (name for name in names if name in label):  # as in "Sunny Tours blurb"
                own[name] += [replace(c, heading=_without(name, c.title)) for c in groups[label]]
        taken = {column.position for columns in own.values() for column in columns}
        shared = [
            replace(c, heading=c.heading.plus("own"))
            for c in self._survey.columns
            if c.position not in taken
        ]
        return {name: [*shared, *columns] for name, columns in own.items()}

    @cached_property
    def _groups(self) -> Groups:
        groups: Groups = defaultdict(list)
        spelt: dict[str, str] = {}
        for column in self._survey.columns:
            label, heading = _label_of(column, self._survey.block.header.groups[column.position])
            if label:
                label = spelt.setdefault(channels.identity(label), label)
                groups[label].append(replace(column, heading=heading))
        return groups


def _label_of(column: Profile, group: str) -> tuple[str, Heading]:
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
