"""What paying for one run buys over another, and at what price."""

from dataclasses import dataclass
from typing import Literal

from roommap.evaluation.comparison import RunComparison, compare
from roommap.evaluation.scoring import ScoredRun
from roommap.evaluation.statistics import POWER, size_needed, smallest_gap

Advice = Literal["pay", "do not pay", "not settled"]


@dataclass(frozen=True)
class Worth:
    """A run against a floor, on the items that both reached. A repeated item counts by its mean."""

    comparison: RunComparison
    extra_breaks: float
    extra_false_alarms: float
    extra_usd: float | None
    """None if either run made a call whose price is not known."""

    @property
    def advice(self) -> Advice:
        """It follows the paired test of the items that are fully right."""
        if self.comparison.winner is None:
            return "not settled"
        return "pay" if self.comparison.winner is self.comparison.first else "do not pay"

    @property
    def usd_an_extra_break(self) -> float | None:
        if self.extra_usd is None or self.extra_breaks <= 0:
            return None
        return self.extra_usd / self.extra_breaks

    @property
    def price(self) -> str:
        change = (
            f"{round(self.extra_breaks, 1):+g} breaks found and "
            f"{round(self.extra_false_alarms, 1):+g} false alarms"
        )
        if self.extra_usd is None:
            return f"{change}, at an unknown cost."
        each = self.usd_an_extra_break
        rate = "" if each is None else f": ${each:.4f} for each extra break found"
        return f"{change}, for ${self.extra_usd:.4f}{rate}."

    @property
    def power(self) -> str:
        """What a corpus of this size can show, and what size the gap that was seen would need."""
        test, unit = self.comparison.test, self.comparison.first.unit
        disagreement = (test.only_first + test.only_second) / test.n
        gap = smallest_gap(test.n, disagreement)
        shown = f"a gap of {100 * gap:.1f} points" if gap else "no gap"
        said = f"With {POWER:.0%} power, {test.n} {unit}s can show {shown}."
        if not test.difference:
            return said
        needed = size_needed(test.difference, disagreement)
        return f"{said} One of {100 * abs(test.difference):.1f} needs about {needed:,}."


def worth_of(paid: ScoredRun, floor: ScoredRun) -> Worth:
    comparison = compare(paid, floor)
    counts = ["found", "false_alarms", "usd"]
    ours, theirs = (s.frame.groupby("packet")[counts].mean().fillna(0) for s in (paid, floor))
    breaks, false_alarms, usd = map(float, (ours - theirs).dropna().sum())
    is_priced = paid.run.usd is not None and floor.run.usd is not None
    return Worth(comparison, breaks, false_alarms, usd if is_priced else None)
