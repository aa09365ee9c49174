"""Time, tokens and money, as a run recorded them."""

from dataclasses import dataclass
from statistics import correlation

import pandas as pd

from roommap.evaluation.frame import STAGE_SECONDS, TOKEN_COLUMNS
from roommap.evaluation.runs import Run
from roommap.evaluation.scoring import Scores

_FEWEST_TO_CORRELATE = 10
_CORRELATED = {
    "Packet size and input tokens": ("size", "input_tokens"),
    "Input tokens and time": ("input_tokens", "seconds"),
    "Output tokens and time": ("output_tokens", "seconds"),
    "Output tokens and being right": ("output_tokens", "right"),
}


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


def spread_of(scores: Scores, column: str) -> Spread | None:
    """Of one column of the tidy frame. None if it was never measured."""
    known = scores.frame[column].dropna()
    if known.empty:
        return None
    low, median, high, most = map(float, known.quantile([0.1, 0.5, 0.9, 1]))
    return Spread(len(known), float(known.mean()), low, median, high, most)


def latency(scores: Scores) -> Spread | None:
    return spread_of(scores, "seconds")


def stages(scores: Scores) -> dict[str, Spread | None]:
    timed = [column for column in scores.frame.columns if column.startswith(STAGE_SECONDS)]
    return {column.removeprefix(STAGE_SECONDS): spread_of(scores, column) for column in timed}


def tokens(scores: Scores) -> dict[str, Spread | None]:
    """Per call, by kind of token. None is a kind that the server never reported."""
    return {kind: spread_of(scores, column) for kind, column in TOKEN_COLUMNS.items()}


def usd_per_packet(run: Run) -> float | None:
    if run.model is None:
        return 0.0
    priced = any(entry.price for entry in run.entries)
    return run.usd / len(run.entries) if priced and run.usd is not None else None


def correlations(scores: Scores) -> dict[str, float | None]:
    """Pearson's r across a run's calls. None where they are too few, or one side never varies."""
    sizes = [len(row.packet.text) for row in scores.rows]
    calls = scores.frame.assign(size=sizes)
    return {name: _pearson(calls[[x, y]].dropna()) for name, (x, y) in _CORRELATED.items()}


def _pearson(pairs: pd.DataFrame) -> float | None:
    if len(pairs) < _FEWEST_TO_CORRELATE or pairs.nunique().min() < 2:
        return None
    return correlation(*pairs.astype(float).T.to_numpy().tolist())
