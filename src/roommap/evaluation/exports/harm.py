"""The primary comparison on exports: what a run's faults would cost, plus its bill."""

from dataclasses import astuple, dataclass
from typing import Literal, get_args

import pandas as pd

from roommap.evaluation.statistics import MeanGap, mean_gap

Topic = Literal["tables", "values", "names", "notes"]
TOPICS: tuple[Topic, ...] = get_args(Topic)
HARMS = ("silently_missed", "false_alarms", "review_items")
"""Columns of the tidy frame, in the order of their prices."""


@dataclass(frozen=True)
class HarmPrices:
    """In dollars. They are assumptions, fixed before the headline corpus was scored."""

    silent_miss: float = 100
    """A night given away to a guest who got the wrong room."""
    false_alarm: float = 5
    """Ten minutes in a channel's extranet."""
    review_item: float = 2
    """Four minutes of reading."""

    def of(self, counts: pd.DataFrame) -> "pd.Series[float]":
        return counts[list(HARMS)].astype(float).dot(pd.Series(astuple(self), HARMS))


DEFAULT_PRICES = HarmPrices()


def extra_counts(paid: pd.DataFrame, floor: pd.DataFrame) -> pd.DataFrame:
    """The paid run's harms and bill minus the baseline's, for each set or hotel in both."""
    return _extra(paid, floor, [*HARMS, "usd"])


def extra_counts_by_topic(paid: pd.DataFrame, floor: pd.DataFrame) -> dict[Topic, pd.DataFrame]:
    """The paid run's extra harms, split by what the model was asked about. The bill is left out.

    The model never compares columns itself. So a change in the breaks that columns show is put
    under "tables" if the model answered a question about tables in that set, or else under "values"
    if it answered one about values, or else under "notes".
    """
    cause = paid.groupby("packet")["columns_moved_by"].first()
    columns = _shown_by(paid, floor, "column")
    by_topic = {}
    for topic in TOPICS:
        counts = columns.mul(cause.reindex(columns.index).eq(topic).astype(float), axis="index")
        if topic in ("names", "notes"):
            counts += _shown_by(paid, floor, topic.removesuffix("s"))
        review = f"review_items_on_{topic}"
        by_topic[topic] = counts.assign(review_items=_extra(paid, floor, [review])[review])
    return by_topic


def harm_gap(extra: pd.DataFrame, prices: HarmPrices = DEFAULT_PRICES) -> MeanGap:
    """The mean extra harm and bill, in dollars. Below zero, the paid run is the better one.

    A bill that is not known is left out.
    """
    return mean_gap(list(prices.of(extra) + extra.get("usd", 0)))


def _shown_by(paid: pd.DataFrame, floor: pd.DataFrame, evidence: str) -> pd.DataFrame:
    names = {f"{harm}_by_{evidence}": harm for harm in HARMS[:2]}
    return _extra(paid, floor, [*names]).rename(columns=names)


def _extra(paid: pd.DataFrame, floor: pd.DataFrame, columns: list[str]) -> pd.DataFrame:
    ours, theirs = (f.groupby("packet")[columns].mean().fillna(0) for f in (paid, floor))
    return (ours - theirs).dropna().astype(float)
