"""Makes the plan. Each table is read again in the light of the others, until none changes."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from roommap.attributes.words import fold
from roommap.inputs.config import Config
from roommap.inputs.dates import undated
from roommap.inputs.files import ROLES, Role
from roommap.inputs.headings import key_of
from roommap.inputs.tables.sheet import Sheet
from roommap.plan.answers import Answers
from roommap.plan.blocks import blocks_of, with_a_registers_header
from roommap.plan.candidate import Candidate, Use
from roommap.plan.doubts import USES
from roommap.plan.joins import Joins
from roommap.plan.record import Plan
from roommap.plan.recording import recorded
from roommap.plan.roles import Reader
from roommap.plan.survey import Survey

_MOST_ROUNDS = 4
_ALL_USES: tuple[Use, ...] = (*ROLES, "hotels", "nothing")
_GIVEN = 3.0
"""What a flag adds to the score of its role, for each table of a file that holds several."""


@dataclass(eq=False)
class _Seat:
    """A table with its possible readings, the best first.

    A table that serves in two roles, such as CRS and mappings, has two seats.
    """

    survey: Survey
    uses: tuple[Use, ...]
    ranked: list[Candidate]

    @property
    def is_spare(self) -> bool:
        return self.ranked[0].use in ("hotels", "nothing")

    @property
    def margin(self) -> float:
        best, *others = (each.score.total for each in self.ranked)
        return best - max(others, default=best - 100)


class Planner:
    """Looks at the tables once, and can then plan with one set of answers after another."""

    def __init__(self, config: Config, register_states: Collection[str] = ()) -> None:
        self._config = config
        self._reader = Reader(
            config.glossary, config.declared_channels(), {*map(fold, register_states)}
        )
        self._surveys: list[Survey] = []

    def are_states(self, values: Collection[object]) -> bool:
        """Whether they are all states of certification."""
        return bool(values) and all(
            fold(str(each)) in self._reader.register_states for each in values
        )

    def add_file(self, sheets: Sequence[Sheet], given_as: tuple[Role, ...] = ()) -> None:
        named = (titles for own in self._config.columns.values() for titles in own.values())
        own_titles = {key_of(title) for titles in named for title in titles}
        blocks = [
            b for sheet in sheets if not sheet.is_hidden for b in blocks_of(sheet, own_titles)
        ]
        if given_as == ("register",):
            blocks = list(map(with_a_registers_header, blocks))
        self._surveys += [Survey(block, given_as, len(blocks) == 1) for block in blocks]
        twins = Counter(each.headers_key for each in self._surveys)
        for at, survey in enumerate(self._surveys):
            if twins[survey.headers_key] > 1 and not survey.twin:
                sheet = survey.block.sheet
                name = sheet.stem if survey.is_alone else sheet.name or sheet.stem
                name = undated(sheet.folder) + (undated(name) or name)
                self._surveys[at] = replace(survey, twin=key_of(name))

    def plan(self, given: Mapping[str, str]) -> Plan:
        """`given` are the answers to earlier questions, by key."""
        answers = Answers(self._config.columns, given)
        seats = [seat for survey in self._surveys for seat in _seats_of(survey, answers)]
        self._settle(seats, answers)
        if added := [*_seats_for_flags(seats)] or _seats_for_a_master(seats):
            taken = {seat.survey for seat in added}
            seats = [s for s in seats if not (s.is_spare and s.survey in taken)] + added
            self._settle(seats, answers)
        return recorded([seat.ranked for seat in seats], answers)

    def _settle(self, seats: list[_Seat], answers: Answers) -> None:
        """Read each table alone, then again beside the others until no reading changes.

        The least certain table is read again first, so that it gives way to the surer ones.
        """
        unread = [Candidate("nothing", seat.survey) for seat in seats]
        for seat in (seat for seat in seats if not seat.ranked):
            self._read(seat, [each for each in unread if each.survey is not seat.survey], answers)
        stale = set(seats)
        for _ in range(_MOST_ROUNDS):
            for seat in sorted(seats, key=lambda seat: seat.margin):
                if seat in stale:
                    before = seat.ranked[0].essence
                    self._read(
                        seat, [each.ranked[0] for each in seats if each is not seat], answers
                    )
                    stale = (stale if seat.ranked[0].essence == before else set(seats)) - {seat}

    def _read(self, seat: _Seat, others: list[Candidate], answers: Answers) -> None:
        given = seat.survey.given_as
        found = self._reader.candidates(seat.survey, seat.uses, Joins(others), answers)
        ranked = sorted(found, key=lambda each: -each.score.total - _GIVEN * (each.use in given))
        if given and ranked[0].use not in given:  # it is something else that was not asked for
            ranked.sort(key=lambda each: each.use != "nothing")
        seat.ranked = [each for each in ranked if not given or each.use in (*given, "nothing")]


def _seats_for_flags(seats: list[_Seat]) -> Iterator[_Seat]:
    """Add a seat where a file was given as, say, `--crs` and no table in it took that role."""
    by_file = groupby(seats, lambda seat: (seat.survey.block.sheet.file, seat.survey.given_as))
    for own, roles in (([*own], roles) for (_, roles), own in by_file):
        for role in (role for role in roles if all(seat.ranked[0].use != role for seat in own)):
            scores = {s: c.score.total for s in own for c in s.ranked if c.use == role}
            fitting = [s for s in scores if s.is_spare and scores[s] > -_GIVEN]
            for seat in fitting or [max(scores, key=scores.__getitem__, default=own[0])]:
                yield _Seat(seat.survey, (role,), [])


def _seats_for_a_master(seats: list[_Seat]) -> list[_Seat]:
    """If no table was read as the CRS or the PMS, add a seat for one.

    Use the likeliest table that was passed over, or else the hotel's own columns in each grid.
    """
    if any(seat.ranked[0].use in ("crs", "pms") for seat in seats):
        return []
    spare = [c for s in seats if s.is_spare for c in s.ranked if c.use in ("crs", "pms")]
    best = max(spare, key=lambda each: each.score.total, default=None)
    if best and best.score.total > -_GIVEN:
        return [_Seat(best.survey, (best.use,), [])]
    grids = (s for s in seats if len(s.ranked[0].parts) > 1 and not s.survey.given_as)
    return [_Seat(seat.survey, ("pms",), []) for seat in grids]


def _seats_of(survey: Survey, answers: Answers) -> Iterator[_Seat]:
    headers = {header.placement: header for header in survey.block.headers}
    if len(headers) > 1 and (placement := answers.choice(survey.key("groups"), headers)):
        block = replace(survey.block, headers=[headers[placement]])
        survey = replace(survey, block=block, key_from=survey)
    told = answers.choice(survey.key("role"), USES.values())
    if survey.given_as and survey.is_alone:
        yield from (_Seat(survey, (role,), []) for role in survey.given_as)
    else:
        uses = tuple(use for use, words in USES.items() if words == told)
        yield _Seat(
            survey,
            uses if uses and uses[0] in (*(survey.given_as or uses), "nothing") else _ALL_USES,
            [],
        )
