"""How an arm goes wrong: the cause of each miss, the classes it confuses, and its calibration."""

from collections import Counter
from dataclasses import dataclass
from statistics import fmean

from roommap.evaluation.citation import quoted_lines
from roommap.evaluation.scoring import Scored, Scores
from roommap.evaluation.statistics import Rate

NO_ANSWER = "no answer"
_CONFIDENCE_BINS = 5


def cause_of(row: Scored) -> str | None:
    """The first thing that is wrong after the recheck, or None if nothing is."""
    answer, grade = row.entry.answer, row.rechecked
    if grade.right:
        return None
    if answer is None:
        return f"{NO_ANSWER}: {row.entry.outcome.replace('_', ' ')}"
    if row.says_break != row.has_break:
        return "break missed" if row.has_break else "break invented"
    if not grade.break_class:
        return "wrong class"
    if not grade.break_count:
        return "wrong count"
    if not row.has_break:
        return "quoted a clean packet"
    if not quoted_lines(answer.citation or "", row.packet.text):
        return "no quote from the packet"
    return "quote earns no credit"


def causes(scores: Scores) -> Counter[str]:
    return Counter(filter(None, map(cause_of, scores.rows)))


def confusion(scores: Scores) -> Counter[tuple[str, str]]:
    """By the keyed class, and the class that was answered."""
    return Counter(
        (row.packet.key.break_class, answer.break_class if answer else NO_ANSWER)
        for row, answer in ((row, row.entry.answer) for row in scores.rows)
    )


@dataclass(frozen=True)
class ConfidenceBin:
    stated: float
    right: Rate


def calibration(scores: Scores) -> list[ConfidenceBin]:
    """Empty for an arm that states no confidence."""
    bins: dict[int, list[tuple[float, bool]]] = {}
    for row in scores.rows:
        if row.entry.answer and (stated := row.entry.answer.confidence) is not None:
            number = min(int(stated * _CONFIDENCE_BINS), _CONFIDENCE_BINS - 1)
            bins.setdefault(number, []).append((stated, row.answered.right))
    return [
        ConfidenceBin(fmean(s for s, _ in held), Rate(sum(right for _, right in held), len(held)))
        for _, held in sorted(bins.items())
    ]
