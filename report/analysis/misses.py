"""How an arm goes wrong: the cause of each miss, the classes it confuses, and its calibration."""

from collections import Counter
from dataclasses import dataclass

from roommap.evaluation.scoring import Scores
from roommap.evaluation.statistics import Rate

NO_ANSWER = "no answer"
_CONFIDENCE_BINS = 5


def causes(scores: Scores) -> Counter[str]:
    return Counter(scores.frame["cause"].dropna())


def confusion(scores: Scores) -> Counter[tuple[str, str]]:
    """By the keyed class, and the class that was answered."""
    frame = scores.frame
    return Counter(
        zip(frame["key_break_class"], frame["break_class"].fillna(NO_ANSWER), strict=True)
    )


@dataclass(frozen=True)
class ConfidenceBin:
    stated: float
    right: Rate


def calibration(scores: Scores) -> list[ConfidenceBin]:
    """Empty for an arm that states no confidence."""
    stated = scores.frame.dropna(subset="confidence")
    bins = (stated["confidence"] * _CONFIDENCE_BINS).astype(int).clip(upper=_CONFIDENCE_BINS - 1)
    return [
        ConfidenceBin(
            held["confidence"].mean(), Rate(int(held["right_as_answered"].sum()), len(held))
        )
        for _, held in stated.groupby(bins)
    ]
