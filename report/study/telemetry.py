"""Time, tokens and money, as a run recorded them."""

from dataclasses import dataclass

from roommap.evaluation.frame import STAGE_SECONDS, TOKEN_COLUMNS
from roommap.evaluation.runs import Run
from roommap.evaluation.scoring import ScoredRun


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


def spread_of(scores: ScoredRun, column: str) -> Spread | None:
    """Of one column of the tidy frame. None if it was never measured."""
    known = scores.frame[column].dropna()
    if known.empty:
        return None
    low, median, high, most = map(float, known.quantile([0.1, 0.5, 0.9, 1]))
    return Spread(len(known), float(known.mean()), low, median, high, most)


def hotels_in(scores: ScoredRun) -> int:
    """A packet is one hotel, and a set may be several."""
    return int(scores.frame["hotels"].sum()) if "hotels" in scores.frame else len(scores.frame)


def latency(scores: ScoredRun) -> Spread | None:
    return spread_of(scores, "seconds")


def stages(scores: ScoredRun) -> dict[str, Spread]:
    timed = [column for column in scores.frame.columns if column.startswith(STAGE_SECONDS)]
    spreads = {column.removeprefix(STAGE_SECONDS): spread_of(scores, column) for column in timed}
    return {stage: spread for stage, spread in spreads.items() if spread}


def tokens(scores: ScoredRun) -> dict[str, Spread | None]:
    """By kind, over the items that made a call. None is a kind that was never reported."""
    return {kind: spread_of(scores, column) for kind, column in TOKEN_COLUMNS.items()}


def usd_an_item(run: Run) -> float | None:
    if run.model is None:
        return 0.0
    priced = any(entry.price for entry in run.entries)
    return run.usd / len(run.entries) if priced and run.usd is not None else None
