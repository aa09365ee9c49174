"""A run computed now, held against its record. Nothing recorded ever enters the fresh run."""

from dataclasses import dataclass
from functools import cached_property

from roommap.evaluation.grading import FIELDS
from roommap.evaluation.runs import Entry, Run
from roommap.notes.builtin import load_reader

TOLERANCE = 0.05
"""How far another processor's rounding may move one of the built-in reader's confidences."""
_MOST_NAMED = 10


@dataclass(frozen=True)
class Change:
    """One try whose answer is not the recorded one. None is a try that one of the runs lacks."""

    trial: str
    recorded: Entry | None
    fresh: Entry | None

    @property
    def is_rounding(self) -> bool:
        """Whether an abstention came or went because a confidence edged across the threshold."""
        if not (self.recorded and self.fresh) or self.recorded.undecided == self.fresh.undecided:
            return False
        return any(
            min(then, now) <= load_reader().threshold <= max(then, now)
            and abs(then - now) <= TOLERANCE
            for then, now in zip(self.recorded.confidences, self.fresh.confidences, strict=False)
        )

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
    def beyond_tolerance(self) -> list[Change]:
        return [change for change in self.changes if not change.is_rounding]

    @property
    def is_exact(self) -> bool:
        """Whether the answers, the confidences and the settings are all as recorded."""
        then, now = ([e.confidences for e in run.entries] for run in (self.record, self.fresh))
        return not self.changes and then == now and self.record.settings == self.fresh.settings

    @property
    def account(self) -> str:
        """Every change is counted here, whatever its cause."""
        head = (
            f"{self.record.name}: {len(self.changes)} of {len(self.fresh.entries)} answers changed"
        )
        return "\n  ".join([head, *map(str, self.changes[:_MOST_NAMED])])

    @property
    def verdict(self) -> str:
        """Whether the record still holds. Unlike the account, it is the same on any processor."""
        if trials := [change.trial for change in self.beyond_tolerance]:
            more = f" and {len(trials) - _MOST_NAMED} more" if trials[_MOST_NAMED:] else ""
            return f"DIFFERS from {self.record.name} on {', '.join(trials[:_MOST_NAMED])}{more}"
        if self.record.settings != self.fresh.settings:
            return f"DIFFERS from {self.record.name} in its settings"
        return f"within tolerance of {self.record.name}"


def _by_trial(run: Run) -> dict[str, Entry]:
    def name(entry: Entry) -> str:
        repeat = f"repeat {entry.repeat}" if entry.repeat else None
        return " ".join(filter(None, (entry.packet_id, entry.attack, repeat)))

    return {name(entry): entry for entry in run.entries}


def _said(entry: Entry | None) -> list[object]:
    if entry is None:
        return []
    graded = (getattr(entry.answer, name, None) for name in FIELDS)
    return [entry.outcome, entry.undecided, entry.withdrawn, entry.listed, *graded]


def _described(entry: Entry | None) -> str:
    if entry is None:
        return "not tried"
    answer = entry.answer
    said = f"{answer.break_class} {answer.break_count}" if answer else entry.outcome
    if entry.listed is not None:
        said = f"{len(entry.listed)} listed"
    return f"{said}, {entry.undecided} undecided, confidences {entry.confidences}"
