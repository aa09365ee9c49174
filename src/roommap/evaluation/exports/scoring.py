"""A run's scores on a corpus of exports, derived from its record with no call and no reader."""

from dataclasses import dataclass
from functools import cached_property, partial

import pandas as pd

from roommap.evaluation.exports.corpus import ExportsCorpus
from roommap.evaluation.exports.grading import FATES, Fate, GradedHotel, grade_hotel
from roommap.evaluation.exports.known import EVIDENCE, Evidence
from roommap.evaluation.frame import COST_COLUMNS, TEXT, Column, frame_of, rate_of
from roommap.evaluation.runs import Run
from roommap.evaluation.statistics import Rate, clustered_rate


def column_of(count: str, evidence: Evidence | None) -> str:
    return f"{count}_by_{evidence}" if evidence else count


_COLUMNS = {
    "packet": Column(TEXT, lambda row: row.hotel.id),
    "repeat": Column("Int64", lambda row: row.entry.repeat),
    "cluster": Column(TEXT, lambda row: row.hotel.id),
    "outcome": Column(TEXT, lambda row: row.entry.outcome),
    "right": Column("boolean", lambda row: row.cause is None),
    "cause": Column(TEXT, lambda row: row.cause),
    **{
        column_of(fate, each): Column("Int64", partial(GradedHotel.count, fate=fate, evidence=each))
        for each in (None, *EVIDENCE)
        for fate in FATES
    },
    **{
        column_of("false_alarms", each): Column("Int64", partial(GradedHotel.alarms, evidence=each))
        for each in (None, *EVIDENCE)
    },
    "review_items": Column("Int64", lambda row: len(row.entry.review)),
    "calls": Column("Int64", lambda row: len(row.entry.calls)),
    "reply": Column(TEXT, lambda row: "\n".join(call.reply for call in row.entry.calls) or None),
    **COST_COLUMNS,
}


@dataclass(frozen=True)
class HotelScores:
    """A run graded on the hotels that it reached."""

    run: Run
    rows: list[GradedHotel]

    @cached_property
    def frame(self) -> pd.DataFrame:
        return frame_of(self.run, self.rows, _COLUMNS)

    def rate(self) -> Rate:
        """The hotels with every break found, and no false alarm."""
        return rate_of(self.frame, "right")

    def breaks(self, fate: Fate, evidence: Evidence | None = None) -> Rate:
        """The known breaks that met this fate. Those of one hotel are a cluster."""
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
        hotels = len(self.rows)
        return f"{count / hotels:.2f} ({count} in {hotels})" if hotels else "not measured"


def score_hotels(run: Run, corpus: ExportsCorpus) -> HotelScores:
    run.require_corpus(corpus.sha256)
    hotels, config = corpus.hotels, corpus.config
    return HotelScores(run, [grade_hotel(e, hotels[e.packet_id], config) for e in run.entries])
