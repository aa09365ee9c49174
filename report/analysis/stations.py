"""The stations that a packet passes, and what the runs recorded going wrong at each."""

from collections import Counter
from dataclasses import dataclass

from report.content import stated
from report.study import Study
from roommap.evaluation.grading import Scored
from roommap.evaluation.runs import Run


@dataclass(frozen=True)
class Mark:
    run: Run
    event: str
    count: int
    of: int


@dataclass(frozen=True)
class Station:
    name: str
    arms: str
    does: str
    module: str
    marks: list[Mark]


def stations_of(study: Study) -> list[Station]:
    marks = [
        Mark(scores.run, event, count, len(scores.rows))
        for lineup in study.lineups
        for scores in lineup.history
        for event, count in Counter(e for row in scores.rows for e in _events(row)).items()
    ]
    stations = []
    for words in stated("stations")["stations"]:
        events = words.pop("events", ())
        stations.append(Station(**words, marks=[mark for mark in marks if mark.event in events]))
    return stations


def _events(row: Scored) -> list[str]:
    if row.entry.outcome != "answered":
        return [row.entry.outcome]
    happened = {
        "note_undecided": row.entry.undecided > 0,
        "mended_by_the_recheck": row.rechecked.right and not row.answered.right,
        "answered_wrongly": not row.rechecked.right,
    }
    return [event for event, did in happened.items() if did]
