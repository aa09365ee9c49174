"""One way to read a table: a role, and for that role the best shape and columns."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np

from roommap.attributes import columns_of
from roommap.inputs.files import Role
from roommap.inputs.statuses import kind_of
from roommap.inputs.tables.column import Column
from roommap.plan.profile import Profile
from roommap.plan.scores import Score
from roommap.plan.survey import Survey
from roommap.records import KINDS, Kind

Use = Role | Literal["hotels", "nothing"]
"""A role, or one of two other uses. "hotels" is a list that pairs hotels' codes with names."""
DESCRIBING = {kind: columns_of(kind) for kind in KINDS}


@dataclass(frozen=True, eq=False)
class Part:
    """A table's columns by field, under one shape. A grid has a part for each channel or hotel."""

    shape: str
    score: Score
    fields: dict[str, Profile]
    scores: dict[str, dict[Profile, Score]]
    """By field, the score of each column that could be that field."""
    lacking: tuple[str, ...] = ()
    grid_channel: str = ""
    grid_hotel: str = ""
    runner_up: "Part | None" = None

    @property
    def grid_label(self) -> str:
        """In a grid, the channel or the hotel that heads this part's columns."""
        return self.grid_channel or self.grid_hotel

    @property
    def sole_kind(self) -> Kind | None:
        return next((kind for kind in KINDS if self.shape == f"{kind}s"), None)

    def first_of(self, names: Sequence[str]) -> Profile | None:
        return next((self.fields[name] for name in names if name in self.fields), None)

    def signs_of(self, names: Sequence[str]) -> list[dict[str, float]]:
        """The signs of the column chosen for each of these fields. A missing sign reads as 0."""
        scored = (self.scores[name][self.fields[name]] for name in names if name in self.fields)
        return [defaultdict(float, score.signs) for score in scored]

    def keyed(self, names: Sequence[str]) -> Iterator[tuple[Kind | None, Profile]]:
        """Each column chosen for `names`, with its kind, or None if it holds both kinds.

        `names` is a triple such as ("room_code", "rate_code", "code").
        """
        for name, kind in zip(names, (*KINDS, None), strict=True):
            if name in self.fields:
                yield kind, self.fields[name]


@dataclass(frozen=True, eq=False)
class Candidate:
    use: Use
    survey: Survey
    parts: list[Part] = field(default_factory=list)
    hotels: list[Profile] = field(default_factory=list)
    """The columns that name each row's hotel, the likeliest first."""
    score: Score = field(default_factory=lambda: Score(0))
    channels: set[str] = field(default_factory=set)
    """The channels that it is known to be about."""
    is_told: bool = False
    """A flag or an answer gave it this use."""
    hotel_scores: dict[Profile, Score] = field(default_factory=dict)

    @property
    def seems_meant(self) -> bool:
        """Whether its name says that it has this use, though its columns do not bear that out."""
        named = (
            ("named_channel", "named_mappings")
            if self.use == "mappings"
            else ("plainly_named", f"named_{self.use}")
        )
        signs, is_set_aside = (
            self.survey.signs,
            self.survey.signs["named_aside"] or self.survey.signs["named_log"],
        )
        is_named = self.use in ("crs", "pms", "mappings") and any(
            signs.get(sign) == 1 for sign in named
        )
        return is_named and not is_set_aside and len(self.survey.columns) > 1

    @cached_property
    def essence(self) -> object:
        """The part of this reading that other tables' scores depend on.

        When it changes, the planner reads those tables again.
        """
        return self.use, self.hotels, [(part.shape, part.fields) for part in self.parts]


def stated_kinds(survey: Survey, fields: dict[str, Profile]) -> Column[str] | None:
    """Whether each row is a room or a rate. None if the table alone does not show that.

    A Type column may show it, or headings between the rows, or which attributes a row fills in.
    """
    if "kind" in fields:
        return fields["kind"].values.whole.map(lambda cell: kind_of(cell) or "")
    if (headed := survey.block.sections.get("kind")) and len(set(headed.values)) > 1:
        return headed
    described = {kind: DESCRIBING[kind].keys() & fields.keys() for kind in KINDS}
    if not all(described.values()):
        return None
    is_room, is_rate = (
        np.any([fields[name].values.whole.where(str.strip) for name in names], axis=0)
        for names in described.values()
    )
    is_either = (is_room != is_rate).all() and is_room.any() and is_rate.any()
    return Column(list[str](KINDS), is_rate.astype(np.int32)) if is_either else None
