"""Rates with 95% intervals, and the paired comparison of two arms."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from math import ceil, comb, inf, sqrt
from statistics import NormalDist, fmean, stdev

import numpy as np

ALPHA = 0.05
SIGN_FLIP_STEPS = 10_000
POWER = 0.8
FEWEST_DISAGREEMENTS = 6
"""With fewer, exact McNemar cannot reach ALPHA even if they all fall one way."""
_Z = NormalDist().inv_cdf(1 - ALPHA / 2)


@dataclass(frozen=True)
class Rate:
    """k of n. With n of 0 it is not measured, and has neither a value nor an interval."""

    k: int
    n: int
    design_effect: float = 1.0
    """How many of these observations are worth one independent one."""

    @property
    def value(self) -> float | None:
        return self.k / self.n if self.n else None

    @property
    def interval(self) -> tuple[float, float] | None:
        """Wilson's 95% interval, at the effective sample size."""
        if not self.n:
            return None
        share, n = self.k / self.n, self.n / self.design_effect
        centre = (share + _Z**2 / (2 * n)) / (1 + _Z**2 / n)
        half = _Z * sqrt(share * (1 - share) / n + _Z**2 / (4 * n**2)) / (1 + _Z**2 / n)
        return (centre - half if self.k else 0.0, centre + half if self.k < self.n else 1.0)

    def __str__(self) -> str:
        if self.interval is None:
            return "not measured"
        low, high = self.interval
        return f"{self.k}/{self.n} = {self.value:.1%} ({low:.1%} to {high:.1%})"


def clustered_rate(observations: Iterable[tuple[Hashable, bool]]) -> Rate:
    """The rate over (cluster, success) pairs. With one to a cluster it is a plain Wilson rate."""
    clusters = _grouped(observations)
    n, k = sum(map(len, clusters)), round(sum(map(sum, clusters)))
    if n == len(clusters):
        return Rate(k, n)
    if k in (0, n):
        # With no variation to estimate it from, assume that a cluster always moves as one.
        return Rate(k, n, sum(len(cluster) ** 2 for cluster in clusters) / n)
    return Rate(k, n, max(1.0, _variance_of_mean(clusters) / (k * (n - k) / n**3)))


@dataclass(frozen=True)
class Paired:
    """Two arms on the same packets. A positive difference favours the first."""

    n: int
    only_first: int
    only_second: int
    difference: float
    interval: tuple[float, float]
    p_value: float
    """Exact McNemar, two-sided."""
    clustered_p_value: float
    """The same test with a cluster as the unit."""

    @property
    def significant(self) -> bool:
        return max(self.p_value, self.clustered_p_value) < ALPHA


def paired(differences: Iterable[tuple[Hashable, float]]) -> Paired:
    """Compare two arms, given each packet's cluster and its first score minus its second."""
    clusters = _grouped(differences)
    values = [value for cluster in clusters for value in cluster]
    # Bonett and Price's interval. Adding one win for each arm stops it shrinking to nothing when
    # the arms seldom disagree.
    padded = [*clusters, [1.0], [-1.0]]
    centre, half = sum(values) / (len(values) + 2), _Z * sqrt(_variance_of_mean(padded))
    only_first, only_second = _signs(values)
    return Paired(
        n=len(values),
        only_first=only_first,
        only_second=only_second,
        difference=sum(values) / len(values),
        interval=(max(-1.0, centre - half), min(1.0, centre + half)),
        p_value=mcnemar(only_first, only_second),
        clustered_p_value=mcnemar(*_signs([sum(cluster) for cluster in clusters])),
    )


@dataclass(frozen=True)
class MeanGap:
    """The mean of paired differences, with Student's 95% interval and the sign-flip test."""

    n: int
    mean: float
    interval: tuple[float, float]
    p_value: float

    @property
    def excludes_zero(self) -> bool:
        return self.interval[0] > 0 or self.interval[1] < 0

    @property
    def significant(self) -> bool:
        """By the sign-flip test, since one large gain can widen the interval to include zero."""
        return self.p_value < ALPHA


def mean_gap(differences: list[float]) -> MeanGap:
    n, mean = len(differences), fmean(differences)
    half = student(n - 1) * stdev(differences) / sqrt(n) if n > 1 else inf
    return MeanGap(n, mean, (mean - half, mean + half), sign_flip(differences))


def sign_flip(differences: list[float]) -> float:
    """The chance of a sum this far from zero, if each difference's sign were the toss of a coin.

    Nothing is sampled: every choice of signs is counted, after each difference is rounded to a
    multiple of 1/SIGN_FLIP_STEPS of their total size.
    """
    step = sum(map(abs, differences)) / SIGN_FLIP_STEPS or 1
    chances, gained = np.ones(1), 0
    for difference in differences:
        size = int(abs(difference) / step + 0.5)
        chances = (np.pad(chances, (0, size)) + np.pad(chances, (size, 0))) / 2
        gained += size if difference > 0 else 0
    return min(1.0, 2 * float(min(chances[: gained + 1].sum(), chances[gained:].sum())))


def student(degrees: int) -> float:
    """The 97.5% point of Student's t, by Fisher's series. From 3 degrees it is good to 0.2%."""
    terms = (
        (_Z**3 + _Z) / 4,
        (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96,
        (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384,
        (79 * _Z**9 + 776 * _Z**7 + 1482 * _Z**5 - 1920 * _Z**3 - 945 * _Z) / 92160,
    )
    exact = {1: 12.706, 2: 4.303}
    return exact.get(degrees, _Z + sum(t / degrees**power for power, t in enumerate(terms, 1)))


def mcnemar(only_first: int, only_second: int) -> float:
    """The chance of a split this uneven, if each disagreement were the toss of a coin."""
    n = only_first + only_second
    tail = sum(comb(n, k) for k in range(min(only_first, only_second) + 1))
    return min(1.0, 2 * tail / (1 << n))


def size_needed(gap: float, disagreement: float) -> int:
    """The number of items needed to detect a true `gap` with POWER.

    `disagreement` is the share of items on which the two arms differ. This is Connor's normal
    approximation, which asks for slightly fewer items than the exact test needs.
    """
    gap, disagreement = abs(gap), max(disagreement, abs(gap))
    spread = _Z * sqrt(disagreement) + NormalDist().inv_cdf(POWER) * sqrt(disagreement - gap**2)
    return ceil(max((spread / gap) ** 2, FEWEST_DISAGREEMENTS / gap))


def smallest_gap(n: int, disagreement: float) -> float | None:
    """The smallest gap, to a tenth of a point, that n items can detect with POWER, or None."""
    gaps = (tenths / 1000 for tenths in range(1, 1001))
    return next((gap for gap in gaps if size_needed(gap, disagreement) <= n), None)


def _signs(values: list[float]) -> tuple[int, int]:
    return sum(value > 0 for value in values), sum(value < 0 for value in values)


def _grouped(pairs: Iterable[tuple[Hashable, float]]) -> list[list[float]]:
    groups = defaultdict(list)
    for cluster, value in pairs:
        groups[cluster].append(value)
    return list(groups.values())


def _variance_of_mean(clusters: list[list[float]]) -> float:
    """The cluster-robust estimate."""
    n = sum(map(len, clusters))
    mean = sum(map(sum, clusters)) / n
    return sum((sum(cluster) - mean * len(cluster)) ** 2 for cluster in clusters) / n**2
