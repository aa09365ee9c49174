"""A run's scores on a corpus of exports, computed from its record without running any reader."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from operator import methodcaller

import pandas as pd

from roommap.evaluation.exports.corpus import ExportsCorpus
from roommap.evaluation.exports.grading import FATES, Fate, Graded, GradedHotel, grade_hotel
from roommap.evaluation.exports.harm import TOPICS, Topic
from roommap.evaluation.exports.known import EVIDENCE, Evidence
from roommap.evaluation.exports.revetting import vetted_afresh
from roommap.evaluation.exports.set_grading import GradedSet, grade_set
from roommap.evaluation.exports.sets import SetsCorpus
from roommap.evaluation.frame import COST_COLUMNS, TEXT, FrameColumn, frame_of, rate_of
from roommap.evaluation.runs import Entry, Run
from roommap.evaluation.statistics import Rate, clustered_rate


def column_of(count: str, evidence: Evidence | None) -> str:
    return f"{count}_by_{evidence}" if evidence else count


def _columns_moved_by(entry: Entry) -> Topic:
    if any(not key.startswith("synonyms.") for key in entry.answers):
        return "tables"
    return "values" if entry.answers else "notes"


_COLUMNS = {
    "packet": FrameColumn(TEXT, lambda row: row.entry.packet_id),
    "repeat": FrameColumn("Int64", lambda row: row.entry.repeat),
    "cluster": FrameColumn(TEXT, lambda row: row.entry.packet_id),
    "outcome": FrameColumn(TEXT, lambda row: row.entry.outcome),
    "right": FrameColumn("boolean", lambda row: row.cause is None),
    "cause": FrameColumn(TEXT, lambda row: row.cause),
    **{
        column_of(fate, each): FrameColumn("Int64", partial(Graded.count, fate=fate, evidence=each))
        for each in (None, *EVIDENCE)
        for fate in FATES
    },
    **{
        column_of("false_alarms", each): FrameColumn("Int64", partial(Graded.alarms, evidence=each))
        for each in (None, *EVIDENCE)
    },
    "review_items": FrameColumn("Int64", lambda row: len(row.entry.review)),
    **{
        f"review_items_on_{topic}": FrameColumn("Int64", methodcaller("review_on", topic))
        for topic in TOPICS
    },
    "columns_moved_by": FrameColumn(TEXT, lambda row: _columns_moved_by(row.entry)),
    "hotels": FrameColumn("Int64", lambda row: row.hotels),
    "hotels_right": FrameColumn("Int64", lambda row: row.hotels_right),
    "calls": FrameColumn("Int64", lambda row: len(row.entry.calls)),
    "reply": FrameColumn(
        TEXT, lambda row: "\n".join(call.reply for call in row.entry.calls) or None
    ),
    **COST_COLUMNS,
}


@dataclass(frozen=True)
class HotelScores:
    """A run graded on the hotels, or the sets, that it reached."""

    run: Run
    rows: Sequence[GradedHotel | GradedSet]

    @cached_property
    def frame(self) -> pd.DataFrame:
        return frame_of(self.run, self.rows, _COLUMNS)

    def rate(self) -> Rate:
        """The hotels, or the sets, with every break found and no false alarm."""
        return rate_of(self.frame, "right")

    def hotels_right(self) -> Rate:
        """The share of hotels that are fully right. The hotels of one set are a cluster."""
        return clustered_rate(
            (row.entry.packet_id, number < row.hotels_right)
            for row in self.rows
            for number in range(row.hotels)
        )

    def breaks(self, fate: Fate, evidence: Evidence | None = None) -> Rate:
        """The share of known breaks with this fate. Those of one hotel or set are a cluster."""
        return clustered_rate(
            (hotel, met == fate)
            for met in FATES
            for hotel in self.frame["cluster"].repeat(
                self.frame[column_of(met, evidence)].to_list()
            )
        )

    def false_alarms(self, evidence: Evidence | None = None) -> int:
        return int(self.frame[column_of("false_alarms", evidence)].sum())

    def per_hotel(self, count: int) -> str:
        hotels = sum(row.hotels for row in self.rows)
        return f"{count / hotels:.2f} ({count} in {hotels})" if hotels else "not measured"


def score_hotels(run: Run, corpus: ExportsCorpus | SetsCorpus) -> HotelScores:
    run.require_corpus(corpus.sha256)
    if isinstance(corpus, SetsCorpus):
        return HotelScores(run, [grade_set(e, corpus.sets[e.packet_id]) for e in run.entries])
    tries = ((entry, corpus.hotels[entry.packet_id]) for entry in run.entries)
    graded = [grade_hotel(vetted_afresh(e, hotel), hotel, corpus.config) for e, hotel in tries]
    return HotelScores(run, graded)
