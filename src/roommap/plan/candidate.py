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
"""A list of hotels is read only for their other spellings."""
DESCRIBING = {kind: columns_of(kind) for kind in KINDS}


@dataclass(frozen=True, eq=False)
class Part:
    """A table's columns by field, under one shape. A grid has a part for each channel."""

    shape: str
    score: Score
    fields: dict[str, Profile]
    scores: dict[str, dict[Profile, Score]]
    """Of every field of the shape, for every column that it could have."""
    lacking: tuple[str, ...] = ()
    grid_channel: str = ""
    runner_up: "Part | None" = None

    @property
    def sole_kind(self) -> Kind | None:
        return next((kind for kind in KINDS if self.shape == f"{kind}s"), None)

    def first_of(self, names: Sequence[str]) -> Profile | None:
        return next((self.fields[name] for name in names if name in self.fields), None)

    def signs_of(self, names: Sequence[str]) -> list[dict[str, float]]:
        """Of each of these fields that has a column. A sign that is not there reads as 0."""
        scored = (self.scores[name][self.fields[name]] for name in names if name in self.fields)
        return [defaultdict(float, score.signs) for score in scored]

    def keyed(self, names: Sequence[str]) -> Iterator[tuple[Kind | None, Profile]]:
        """The columns of a room's field, a rate's and one that serves both."""
        for name, kind in zip(names, (*KINDS, None), strict=True):
            if name in self.fields:
                yield kind, self.fields[name]


@dataclass(frozen=True, eq=False)
class Candidate:
    use: Use
    survey: Survey
    parts: list[Part] = field(default_factory=list)
    hotels: list[Profile] = field(default_factory=list)
    """The columns that say whose a row is, the likeliest first."""
    score: Score = field(default_factory=lambda: Score(0))
    channels: dict[str, Part] = field(default_factory=dict)
    """The channels that it is known to be about, each with the part that holds its ids."""
    is_told: bool = False
    """A flag or an answer gave it this use."""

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
        """Equal for two candidates that tell the other tables the same."""
        return self.use, self.hotels, [(part.shape, part.fields) for part in self.parts]


def stated_kinds(survey: Survey, fields: dict[str, Profile]) -> Column[str] | None:
    """Of each row of a table that holds both kinds, where that table itself tells."""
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
