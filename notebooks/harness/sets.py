"""How any arm checks a set of exports: it runs `roommap check` on the folder, and nothing else."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from pathlib import Path
from time import perf_counter

from roommap.checking.exports import open_exports
from roommap.checking.request import Request
from roommap.checking.result import Report
from roommap.errors import CallError, DataError
from roommap.evaluation.exports.sets import ExportSet
from roommap.evaluation.runs import Entry, Listed
from roommap.inputs.config import Config
from roommap.names import Doubt
from roommap.notes.model import Label
from roommap.readers.advice import Adviser, Judgement, Proposal
from roommap.readers.team import Team
from roommap.records import MappingSet, ReviewItem, source_of
from roommap.run import report_on


@dataclass
class _Watched:
    """An adviser, and the answers that it gave."""

    adviser: Adviser
    answers: dict[str, str] = field(default_factory=dict)

    def on_notes(self, notes: Sequence[str], mapping_set: MappingSet) -> list[Label]:
        return self.adviser.on_notes(notes, mapping_set)

    def on_names(self, doubts: Sequence[Doubt], mapping_set: MappingSet) -> list[Judgement]:
        return self.adviser.on_names(doubts, mapping_set)

    def on_questions(self, questions: Sequence[ReviewItem]) -> list[Proposal]:
        proposals = self.adviser.on_questions(questions)
        given = zip(questions, proposals, strict=True)
        self.answers |= {item.question: answer for item, (answer, _) in given if answer}
        return proposals


def check_set(export_set: ExportSet, team: Team, answers: Mapping[str, str] | None = None) -> Entry:
    """The key is never looked at. With an adviser, the questions go to it too."""
    watched = _Watched(team.adviser) if team.adviser else None
    request = Request(
        paths=[export_set.folder],
        reader=team.notes_by,
        names=team.names_by,
        questions="model" if watched else "person",
        proposed=answers or {},
        as_of=export_set.as_of,
    )
    start, today = perf_counter(), export_set.as_of or date.today()
    try:
        with ExitStack() as stack:
            report = report_on(request, today, stack, builtin_reader=team.builtin, adviser=watched)
    except (DataError, CallError) as error:
        return Entry(export_set.id, listed=[], refusal=str(error.problems[0]))
    seconds = {"check": round(perf_counter() - start, 5)}
    listed = [
        Listed(f.reason, f.channel, f.code, f.target, f.state, f.property_code)
        for f in (*report.breaks, *report.suspects)
    ]
    return Entry(
        export_set.id,
        listed=[*listed, *dict.fromkeys(_cited(report, export_set.folder, today))],
        review=[item.source for item in report.review],
        review_codes=[item.code for item in report.review],
        hotels=len(report.properties),
        hotel_spellings=report.plan.hotels if report.plan else {},
        answers=watched.answers if watched else {},
        seconds=seconds,
    )


def _cited(report: Report, folder: Path, today: date) -> Iterator[Listed]:
    """Where the review items lead a person: to a row, or to a hotel's note."""
    for item in report.review:
        if item.code.startswith("NOTE_"):
            yield Listed(item.code, "", "", "", "review", item.property_code)
        elif item.code != "NOTHING_COMPARED":  # it cites the first row of a kind, broken or not
            for owner, channel, code, target in _rows_by_source(folder, today).get(item.source, ()):
                if owner in item.properties or not item.properties:
                    yield Listed(item.code, channel, code, target, "review", owner)


@cache
def _rows_by_source(folder: Path, today: date) -> dict[str, list[tuple[str, str, str, str]]]:
    source, rows = open_exports(Request(paths=[folder]), Config(), today), defaultdict(list)
    for owner in source.property_codes:
        with suppress(DataError):
            held = source.load(owner)
            for row in (*held.mappings, *held.unmapped_listings, *held.set_aside):
                rows[source_of(row)].append((owner, row.channel, row.code, row.target))
    return rows
