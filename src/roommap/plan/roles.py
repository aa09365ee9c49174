"""Reads a table as each thing that it could be, and scores how well that explains it."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import islice

from roommap import channels
from roommap.attributes import Glossary
from roommap.inputs.headings import heading_of
from roommap.plan.answers import Answers
from roommap.plan.candidate import Candidate, Use
from roommap.plan.described import described_score
from roommap.plan.grids import Grid
from roommap.plan.hotel_columns import hotel_scores
from roommap.plan.implied import own_name
from roommap.plan.joins import Joins
from roommap.plan.naming import Naming, Scores
from roommap.plan.profile import Profile
from roommap.plan.role_signs import signs_of
from roommap.plan.scores import ANSWERED, Score, weigh
from roommap.plan.shapes import best_part
from roommap.plan.survey import Survey

_SIDE_OF = {"crs": "master", "pms": "master", "mappings": "channel", "listings": "channel"}
_SCORED_AS: dict[Use, Use] = {
    "pms": "crs",
    **dict.fromkeys(("listings", "waivers"), "mappings"),
}
"""The roles that score their hotel columns as another does, so that it is done once."""


@dataclass
class Reader:
    """Reads tables in each role, and caches the work that does not depend on other tables."""

    glossary: Glossary
    declared_channels: Collection[str]
    register_states: Collection[str]
    _grids: dict[Survey, Grid] = field(default_factory=dict)
    _described: dict[object, Scores] = field(default_factory=dict)

    def candidates(
        self, survey: Survey, uses: Collection[Use], joins: Joins, answers: Answers
    ) -> Iterator[Candidate]:
        scores_if = cache(partial(hotel_scores, survey, joins))
        for use in uses:
            if use == "nothing":
                yield Candidate(use, survey)
                continue
            given = answers.fields_given(use, survey.columns)
            scores = {
                c: s for c, s in scores_if(_SCORED_AS.get(use, use)).items() if c not in given
            }
            scores |= {c: Score(ANSWERED) for c, name in given.items() if name == "property"}
            least = ANSWERED / 2 if "property" in given.values() else 0
            hotels = sorted(
                (column for column, score in scores.items() if score.total > least),
                key=lambda column: -scores[column].total,
            )
            candidate = self._read(use, survey, hotels, joins, answers)
            if use == "register" and not hotels:
                candidate.parts[0] = replace(candidate.parts[0], lacking=("property",))
            signs = {
                **survey.signs,
                "columns_given": bool(given),
                **signs_of(candidate, joins, self.register_states),
            }
            is_told = len(uses) == 1 or use in survey.given_as
            score = weigh(f"role.{use}", signs)
            yield replace(candidate, score=score, is_told=is_told, hotel_scores=scores)

    def _read(
        self, use: Use, survey: Survey, hotels: list[Profile], joins: Joins, answers: Answers
    ) -> Candidate:
        def naming_of(columns: list[Profile], channel: str = "", hotel: str = "") -> Naming:
            taken = {column.position for column in hotels}
            free = [column for column in columns if column.position not in taken]
            return Naming(use, survey, free, hotels, joins, self.declared_channels, channel, hotel)

        namings = [naming_of(survey.columns)]
        is_told = "channel" in answers.fields_given(use, survey.columns).values()
        grid = self._grids.setdefault(survey, Grid(survey))
        if use == "mappings" and not hotels and (labels := grid.hotels(joins)):
            namings = [naming_of(own, hotel=label) for label, own in grid.columns(labels).items()]
        elif use == "mappings" and not is_told and not namings[0].best("channel"):
            columns_of = grid.columns(grid.channels(joins, self.declared_channels))
            namings = [naming_of(own, channel) for channel, own in columns_of.items()] or namings
        parts = []
        for naming in namings:
            naming.channels = _channels_of(naming) if _SIDE_OF.get(use) == "channel" else ()
            parts.append(best_part(naming, partial(self._describe, naming), answers))
        on = {channel for naming in namings for channel in naming.channels}
        return Candidate(use, survey, parts, hotels, channels=on)

    def _describe(self, naming: Naming, name: str) -> Scores:
        side = _SIDE_OF.get(naming.use, "")
        if (key := (name, side, *naming.columns)) not in self._described:
            scored = ((c, described_score(name, c, self.glossary, side)) for c in naming.columns)
            self._described[key] = {column: score for column, score in scored if score}
        return self._described[key]


def _channels_of(naming: Naming) -> set[str]:
    """The channels that a table is known to be about."""
    if column := None if naming.grid_channel else naming.best("channel"):
        return set(map(channels.identity, column.values.distinct))
    mentioned = (heading_of(name).channel for name in naming.survey.block.names)
    names = (naming.grid_channel, *mentioned, own_name(naming.survey.channel_like_name))
    return set(map(channels.identity, islice(filter(None, names), 1)))
