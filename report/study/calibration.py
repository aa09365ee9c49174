"""Whether an arm is right as often as it says that it is."""

from dataclasses import dataclass

from roommap.evaluation.scoring import Scores
from roommap.evaluation.statistics import Rate

_BINS = 5


@dataclass(frozen=True)
class ConfidenceBin:
    stated: float
    right: Rate


def calibration(scores: Scores) -> list[ConfidenceBin]:
    """Empty for an arm that states no confidence."""
    stated = scores.frame.dropna(subset="confidence")
    bins = (stated["confidence"] * _BINS).astype(int).clip(upper=_BINS - 1)
    return [
        ConfidenceBin(
            held["confidence"].mean(), Rate(int(held["right_as_answered"].sum()), len(held))
        )
        for _, held in stated.groupby(bins)
    ]
