"""The verdict on a corpus of exports: your own if it has been run, or else the field corpus."""

from dataclasses import dataclass
from functools import cached_property

from harness.arms import free_settings
from report.labels import is_hosted, place_of
from roommap.evaluation.exports.corpus import ExportsCorpus
from roommap.evaluation.exports.scoring import HotelScores
from roommap.evaluation.worth import Worth, worth_of

_OUTCOMES = {"pay": "model_wins", "do not pay": "free_wins", "not settled": "unsettled"}


@dataclass(frozen=True)
class ExportsVerdict:
    corpus: ExportsCorpus
    history: list[HotelScores]
    """Oldest first."""

    @cached_property
    def arms(self) -> list[HotelScores]:
        """Of the runs that reached every hotel, each paid one and the latest of each free arm."""
        whole = (scores for scores in self.history if scores not in self.partial)
        latest = {s.run.name if s.run.model else s.run.arm: s for s in whole}
        return sorted(latest.values(), key=lambda scores: place_of(scores.run))

    @cached_property
    def partial(self) -> list[HotelScores]:
        return [
            scores
            for scores in self.history
            if scores.run.status != "finished"
            or {row.hotel.id for row in scores.rows} != self.corpus.hotels.keys()
        ]

    @cached_property
    def floor(self) -> HotelScores | None:
        """The best free arm. Without `reader` there is none, as beating the others is too easy."""
        free = [scores for scores in self.arms if not scores.run.model]
        return _best(free) if any(scores.run.arm == "reader" for scores in free) else None

    @cached_property
    def challenger(self) -> HotelScores | None:
        return _best([scores for scores in self.arms if scores.run.model])

    @cached_property
    def worth(self) -> Worth | None:
        return worth_of(self.challenger, self.floor) if self.challenger and self.floor else None

    @property
    def outcome(self) -> str:
        if self.worth:
            return _OUTCOMES[self.worth.advice]
        return "no_model" if self.floor else "no_floor"

    @property
    def hosted(self) -> bool:
        return any(is_hosted(scores.run) for scores in self.arms)

    @property
    def has_older_readers(self) -> bool:
        """Whether the built-in readers have changed since their run."""
        runs = (scores.run for scores in self.arms if scores.run.arm == "reader")
        return any(run.settings != free_settings("reader", self.corpus) for run in runs)


def _best(runs: list[HotelScores]) -> HotelScores | None:
    return max(runs, key=lambda scores: scores.rate().value or 0, default=None)
