"""Whether a model call beats free code, and the evidence on either side."""

from dataclasses import dataclass
from typing import Literal

from report.labels import is_hosted
from report.study import Lineup
from roommap.evaluation.comparison import RunComparison, compare, why_not_comparable
from roommap.evaluation.scoring import Scores

Conclusion = Literal["no_floor", "no_model", "free_wins", "unsettled", "model_wins"]


@dataclass(frozen=True)
class Verdict:
    outcome: Conclusion
    floor: Scores | None = None
    """The best free arm."""
    challenger: Scores | None = None
    """The best model run that reached every packet."""
    comparison: RunComparison | None = None
    hosted: bool = False
    """Whether any hosted model has been run on every packet."""

    @property
    def headroom(self) -> Scores | None:
        """What the floor misses, which is the most that paying could buy."""
        return self.floor and self.floor.where(lambda row: not row.rechecked.right)


def verdict_of(lineup: Lineup) -> Verdict:
    floor, challenger = lineup.best_free, lineup.best_of(lineup.paid)
    hosted = any(is_hosted(paid.run) and lineup.is_whole(paid) for paid in lineup.paid)
    # If one free arm is broken, beating the next best would flatter the model.
    if floor is None or any(why_not_comparable(free.run, floor.run) for free in lineup.free):
        return Verdict("no_floor", hosted=hosted)
    if challenger is None:
        return Verdict("no_model", floor)
    comparison = compare(challenger, floor)
    outcome: Conclusion = "unsettled"
    if comparison.winner:
        outcome = "model_wins" if comparison.winner is challenger.run else "free_wins"
    return Verdict(outcome, floor, challenger, comparison, hosted)


def comparisons(lineup: Lineup) -> list[RunComparison]:
    """Every other whole run against the best free arm."""
    floor = verdict_of(lineup).floor
    if floor is None:
        return []
    return [compare(arm, floor) for arm in lineup.arms if arm is not floor and lineup.is_whole(arm)]


def decided_by_tables(scores: Scores) -> Scores:
    """The packets in which no note establishes anything."""
    return scores.where(lambda row: all(note.event == "none" for note in row.packet.key.notes))


def decided_by_a_note(scores: Scores) -> Scores:
    return scores.where(lambda row: any(note.event != "none" for note in row.packet.key.notes))
