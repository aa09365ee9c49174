"""Time, tokens and money, as a run recorded them."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from statistics import StatisticsError, correlation, fmean

import numpy as np

from roommap.evaluation.runs import Entry, Run
from roommap.evaluation.scoring import Scores
from roommap.llm.usage import Tokens

_FEWEST_TO_CORRELATE = 10


@dataclass(frozen=True)
class Spread:
    n: int
    mean: float
    low: float
    """The 10th percentile."""
    median: float
    high: float
    """The 90th percentile."""
    most: float


def spread_of(values: Iterable[float | None]) -> Spread | None:
    known = [value for value in values if value is not None]
    if not known:
        return None
    low, median, high = map(float, np.percentile(known, (10, 50, 90)))
    return Spread(len(known), fmean(known), low, median, high, max(known))


def seconds_of(entry: Entry) -> float | None:
    return sum(entry.seconds.values()) if entry.seconds else None


def latency(run: Run) -> Spread | None:
    return spread_of(map(seconds_of, run.entries))


def stages(run: Run) -> dict[str, Spread | None]:
    names = dict.fromkeys(name for entry in run.entries for name in entry.seconds)
    return {name: spread_of(entry.seconds.get(name) for entry in run.entries) for name in names}


def tokens(run: Run) -> dict[str, Spread | None]:
    """Per call, by kind of token. None is a kind that the server never reported."""
    calls = [entry.tokens for entry in run.entries if entry.tokens]
    return {kind.name: spread_of(getattr(c, kind.name) for c in calls) for kind in fields(Tokens)}


def usd_per_packet(run: Run) -> float | None:
    if run.model is None:
        return 0.0
    priced = any(entry.price for entry in run.entries)
    return run.usd / len(run.entries) if priced and run.usd is not None else None


def correlations(scores: Scores) -> dict[str, float | None]:
    """Pearson's r across a run's calls. None where they are too few, or one side never varies."""
    calls = [(row, row.entry.tokens) for row in scores.rows if row.entry.tokens]
    pairs: dict[str, list[tuple[float | None, float | None]]] = {
        "Packet size and input tokens": [(len(row.packet.text), t.input) for row, t in calls],
        "Input tokens and time": [(t.input, seconds_of(row.entry)) for row, t in calls],
        "Output tokens and time": [(t.output, seconds_of(row.entry)) for row, t in calls],
        "Output tokens and being right": [(t.output, row.rechecked.right) for row, t in calls],
    }
    return {name: _pearson(values) for name, values in pairs.items()}


def _pearson(pairs: list[tuple[float | None, float | None]]) -> float | None:
    known = [(x, y) for x, y in pairs if x is not None and y is not None]
    if len(known) < _FEWEST_TO_CORRELATE:
        return None
    try:
        return correlation([x for x, _ in known], [y for _, y in known])
    except StatisticsError:
        return None
