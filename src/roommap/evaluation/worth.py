"""What paying for one run buys over another, and at what price."""

from dataclasses import dataclass, field, replace
from typing import Literal

from roommap.evaluation.comparison import RunComparison, compare
from roommap.evaluation.exports.harm import (
    DEFAULT_PRICES,
    HarmPrices,
    Topic,
    extra_counts,
    extra_counts_by_topic,
    harm_gap,
)
from roommap.evaluation.scoring import ScoredRun
from roommap.evaluation.statistics import POWER, MeanGap, size_needed, smallest_gap

Advice = Literal["pay", "do not pay", "not settled"]


@dataclass(frozen=True)
class Worth:
    """A paid run compared with a baseline, on the items that both reached.

    An item that was tried several times counts once, by its mean.
    """

    comparison: RunComparison
    extra_breaks: float
    extra_false_alarms: float
    extra_usd: float | None
    """None if either run made a call whose price is not known."""
    harm: MeanGap | None = None
    """On exports: the extra harm and bill, in dollars for each set or hotel."""
    by_topic: dict[Topic, MeanGap] = field(default_factory=dict)

    @property
    def advice(self) -> Advice:
        """Whether to pay: by the harm on exports, and by the share fully right on packets."""
        if self.harm:
            return advice_on(self.harm)
        if self.comparison.winner is None:
            return "not settled"
        return "pay" if self.comparison.winner is self.comparison.first else "do not pay"

    @property
    def harm_in_words(self) -> str:
        if (gap := self.harm) is None:
            return ""
        (low, high), unit = gap.interval, self.comparison.first.unit
        bill = "" if self.extra_usd is not None else ", without the bill, which is not known"
        said = (
            f"Harm changes by {gap.mean:+.2f} dollars a {unit} ({low:+.2f} to {high:+.2f}){bill}."
        )
        said += f" Sign-flip p = {gap.p_value:.2g}."
        if gap.excludes_zero != gap.significant:
            said += " The interval disagrees, as it assumes a bell curve and the test does not."
        where = ", ".join(f"{t} {g.mean:+.2f} ({advice_on(g)})" for t, g in self.by_topic.items())
        return f"{said} By topic: {where}."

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
        """In words, the smallest gap that this corpus can show, and the size the seen gap needs."""
        test, unit = self.comparison.test, self.comparison.first.unit
        disagreement = (test.only_first + test.only_second) / test.n
        gap = smallest_gap(test.n, disagreement)
        shown = f"a gap of {100 * gap:.1f} points" if gap else "no gap"
        said = f"With {POWER:.0%} power, {test.n} {unit}s can show {shown}."
        if not test.difference:
            return said
        needed = size_needed(test.difference, disagreement)
        return f"{said} One of {100 * abs(test.difference):.1f} needs about {needed:,}."


def advice_on(harm: MeanGap) -> Advice:
    return "not settled" if not harm.significant else "pay" if harm.mean < 0 else "do not pay"


def worth_of(paid: ScoredRun, floor: ScoredRun, prices: HarmPrices = DEFAULT_PRICES) -> Worth:
    comparison = compare(paid, floor)
    counts = ["found", "false_alarms", "usd"]
    ours, theirs = (s.frame.groupby("packet")[counts].mean().fillna(0) for s in (paid, floor))
    breaks, false_alarms, usd = map(float, (ours - theirs).dropna().sum())
    is_priced = paid.run.usd is not None and floor.run.usd is not None
    worth = Worth(comparison, breaks, false_alarms, usd if is_priced else None)
    if paid.run.unit == "packet":
        return worth
    topics = extra_counts_by_topic(paid.frame, floor.frame)
    return replace(
        worth,
        harm=harm_gap(extra_counts(paid.frame, floor.frame), prices),
        by_topic={topic: harm_gap(extra, prices) for topic, extra in topics.items()},
    )
