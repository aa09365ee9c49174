"""A colour for each run, where several runs are told apart by colour."""

from collections.abc import Iterable
from itertools import chain, count

from report.study.arms import arm_of
from roommap.evaluation.runs import Run

_SPARE = ("#e668b3", "#1b2733", "#7ab317", "#19b5dc", "#f58518")
_GOLDEN_ANGLE = 137.5
"""Hues that are this many degrees apart take a long time to come round to the same place."""


def run_colours(runs: Iterable[Run]) -> dict[str, str]:
    """By run name. The first run of an arm takes that arm's colour, and the others a spare one."""
    spare = chain(_SPARE, (f"hsl({n * _GOLDEN_ANGLE % 360}, 55%, 35%)" for n in count()))
    colours: dict[str, str] = {}
    for run in runs:
        usual = arm_of(run).colour
        colours[run.name] = next(spare) if usual in colours.values() else usual
    return colours
