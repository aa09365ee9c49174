"""A run computed now, held against its record. Nothing recorded ever enters the fresh run."""

from dataclasses import dataclass
from functools import cached_property

from roommap.evaluation.grading import FIELDS
from roommap.evaluation.runs import Entry, Run

_MOST_NAMED = 10


@dataclass(frozen=True)
class Change:
    """One try whose answer is not the recorded one. None is a try that one of the runs lacks."""

    trial: str
    recorded: Entry | None
    fresh: Entry | None

    def __str__(self) -> str:
        return f"{self.trial}: was {_described(self.recorded)}; is now {_described(self.fresh)}"


@dataclass(frozen=True)
class Repetition:
    """A recorded run beside the same run made again."""

    record: Run
    fresh: Run

    @cached_property
    def changes(self) -> list[Change]:
        then, now = _by_trial(self.record), _by_trial(self.fresh)
        pairs = ((trial, then.get(trial), now.get(trial)) for trial in then | now)
        return [Change(trial, old, new) for trial, old, new in pairs if _said(old) != _said(new)]

    @property
    def is_exact(self) -> bool:
        """Whether the answers and the settings are all as recorded."""
        return not self.changes and self.record.settings == self.fresh.settings

    @property
    def account(self) -> str:
        lines = [
            f"{self.record.name}: {len(self.changes)} of {len(self.fresh.entries)} answers changed",
            *map(str, self.changes[:_MOST_NAMED]),
        ]
        return "\n  ".join(lines)


def _by_trial(run: Run) -> dict[str, Entry]:
    def name(entry: Entry) -> str:
        repeat = f"repeat {entry.repeat}" if entry.repeat else None
        return " ".join(filter(None, (entry.packet_id, entry.attack, repeat)))

    return {name(entry): entry for entry in run.entries}


def _said(entry: Entry | None) -> list[object]:
    if entry is None:
        return []
    graded = (getattr(entry.answer, name, None) for name in FIELDS)
    return [entry.outcome, entry.undecided, entry.withdrawn, entry.listed, entry.review, *graded]


def _described(entry: Entry | None) -> str:
    if entry is None:
        return "not tried"
    answer = entry.answer
    said = f"{answer.break_class} {answer.break_count}" if answer else entry.outcome
    if entry.listed is not None:
        said = f"{len(entry.listed)} listed, {len(entry.review)} to review"
    return f"{said}, {entry.undecided} undecided"
