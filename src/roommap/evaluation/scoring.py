"""A run's scores, computed from its record and its corpus without calling a model."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Protocol, Self

import pandas as pd

from roommap.errors import DataError
from roommap.evaluation.citation import DEFAULT_THRESHOLDS, Thresholds
from roommap.evaluation.corpus import Corpus
from roommap.evaluation.exports.harm import DEFAULT_PRICES
from roommap.evaluation.frame import COLUMNS, RUN_COLUMNS, frame_of, grade_column, rate_of
from roommap.evaluation.grading import AnswerStage, Scored, grade
from roommap.evaluation.runs import Outcome, Run
from roommap.evaluation.statistics import Rate, clustered_rate
from roommap.standard import Standard


class ScoredRun(Protocol):
    """A run with its part of the tidy frame, whether it is of packets or of hotels."""

    @property
    def run(self) -> Run: ...

    @property
    def frame(self) -> pd.DataFrame: ...


@dataclass(frozen=True)
class Scores:
    """A run graded on the packets that it reached. An unanswered packet counts as wrong."""

    run: Run
    rows: list[Scored]

    @cached_property
    def frame(self) -> pd.DataFrame:
        return frame_of(self.run, self.rows)

    def where(self, test: Callable[[Scored], bool]) -> Self:
        return replace(self, rows=[row for row in self.rows if test(row)])

    def rate(self, measure: str = "right", stage: AnswerStage = "rechecked") -> Rate:
        """`measure` names a field or a property of Grade."""
        return rate_of(self.frame, grade_column(measure, stage))

    @property
    def missed(self) -> Rate:
        """Of the packets with a break, those called clean."""
        return rate_of(self.frame, "missed")

    @property
    def invented(self) -> Rate:
        """Of the clean packets, those said to have a break."""
        return rate_of(self.frame, "invented")

    @property
    def unanswered(self) -> Rate:
        """The packets with no usable answer. They count as neither missed nor invented breaks."""
        return rate_of(self.frame, "unanswered")

    @property
    def abstained(self) -> Rate:
        """The packets with a note that the reader left undecided."""
        return rate_of(self.frame, "abstained")

    def share(self, test: Callable[[Scored], bool]) -> Rate:
        """A rate for which the frame has no column."""
        return clustered_rate((row.cluster, test(row)) for row in self.rows)

    @property
    def failures(self) -> Counter[Outcome]:
        return Counter(row.entry.outcome for row in self.rows if row.entry.outcome != "answered")

    def by_family(self) -> dict[str, Self]:
        families: dict[str, list[Scored]] = {}
        for row in self.rows:
            families.setdefault(row.packet.key.family, []).append(row)
        return {name: replace(self, rows=rows) for name, rows in sorted(families.items())}


def score(
    run: Run, corpus: Corpus, standard: Standard, thresholds: Thresholds = DEFAULT_THRESHOLDS
) -> Scores:
    """Grade every entry. An attacked packet is graded against its clean text and key."""
    if not run.has_rules_of(standard):
        raise DataError.of("RUN_STANDARD", "it was made under another standard", run.name)
    run.require_corpus(corpus.sha256)
    rows = []
    for entry in run.entries:
        packet = corpus.by_id[entry.packet_id]
        rechecked = entry.answer and standard.recheck(entry.answer, packet.register_state)
        before = grade(entry.answer, packet, thresholds)
        after = before if rechecked == entry.answer else grade(rechecked, packet, thresholds)
        rows.append(Scored(entry, packet, corpus.cluster_of(packet), before, after))
    return Scores(run, rows)


def merit_of(scores: ScoredRun) -> float:
    """A number for ranking runs on one corpus, where higher is better.

    On packets it is the share fully right. On exports it is the mean harm, negated.
    """
    if scores.run.unit == "packet":
        return rate_of(scores.frame, "right").value or 0
    return -float(DEFAULT_PRICES.of(scores.frame).mean())


def tidy_frame(runs: Iterable[ScoredRun]) -> pd.DataFrame:
    """Any set of scored runs as one frame, in the order given."""
    frames = [scores.frame for scores in runs]
    return (
        pd.concat(frames, ignore_index=True)
        if frames
        else pd.DataFrame(columns=[*RUN_COLUMNS, *COLUMNS])
    )
