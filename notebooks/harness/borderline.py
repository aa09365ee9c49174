"""Repeat a recorded run of the reader on a processor other than the one that made it.

Processors round differently, so a note close to the threshold may be decided on one and left
undecided on another. No other difference is excused.
"""

from dataclasses import replace

from roommap.evaluation.runs import Run

MOST_BORDERLINE = 0.05
"""A share of the entries. One note is in many, as packets and attacks reuse it."""


def with_recorded_abstentions(fresh: Run, record: Run) -> Run:
    """`fresh`, taking the recorded entry where only one of the two abstained, if those are few."""
    if fresh.arm != "reader" or len(fresh.entries) != len(record.entries):
        return fresh
    pairs = list(zip(fresh.entries, record.entries, strict=True))
    if sum(new.undecided != old.undecided for new, old in pairs) > MOST_BORDERLINE * len(pairs):
        return fresh
    entries = [new if new.undecided == old.undecided else old for new, old in pairs]
    return replace(fresh, entries=entries)
