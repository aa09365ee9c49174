"""The runs on one corpus, of packets or of exports, and whether a model beats the free ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, Literal, TypeVar

from harness.corpora import AnyCorpus, items_of, unit_of
from report.study.arms import is_hosted, place_of
from report.study.telemetry import usd_an_item
from roommap.evaluation.comparison import why_not_comparable
from roommap.evaluation.corpus import Corpus
from roommap.evaluation.exports.corpus import ExportsCorpus
from roommap.evaluation.exports.scoring import HotelScores
from roommap.evaluation.exports.sets import SetsCorpus
from roommap.evaluation.scoring import Scores, merit_of
from roommap.evaluation.statistics import Paired
from roommap.evaluation.worth import Worth, worth_of

AnyScores = Scores | HotelScores
Conclusion = Literal["no_floor", "no_model", "free_wins", "unsettled", "model_wins"]
_Corpus_co = TypeVar("_Corpus_co", bound=AnyCorpus, covariant=True)
_Scores_co = TypeVar("_Scores_co", bound=AnyScores, covariant=True)


@dataclass(frozen=True)
class Contest(Generic[_Scores_co]):
    """A whole run with a model, against the best free arm on its corpus."""

    paid: _Scores_co
    floor: _Scores_co
    worth: Worth

    @property
    def test(self) -> Paired:
        return self.worth.comparison.test

    @property
    def is_won(self) -> bool:
        return self.worth.advice == "pay"

    @property
    def usd_an_extra_item(self) -> float | None:
        """The whole bill, divided by the extra items that it got right. None if there are none."""
        price, gain = usd_an_item(self.paid.run), self.test.difference
        return price / gain if price is not None and gain > 0 else None


@dataclass(frozen=True, eq=False)
class Lineup(Generic[_Corpus_co, _Scores_co]):
    name: str
    corpus: _Corpus_co
    history: Sequence[_Scores_co]
    """Every scored run that was not attacked, oldest first."""
    ceilings: Sequence[_Scores_co] = ()
    """Each arm's score when the key answers for the model. They are bounds, and no runs."""

    @property
    def unit(self) -> str:
        return unit_of(self.corpus)

    @property
    def size(self) -> int:
        corpus: AnyCorpus = self.corpus
        return len(corpus.packets if isinstance(corpus, Corpus) else items_of(corpus))

    @property
    def is_development_data(self) -> bool:
        """The built-in readers were developed on every generated corpus."""
        return self.unit != "set" and self.corpus.recipe is not None

    def reached(self, scores: AnyScores) -> int:
        return len({entry.packet_id for entry in scores.run.entries})

    def is_whole(self, scores: AnyScores) -> bool:
        return scores.run.status == "finished" and self.reached(scores) == self.size

    @cached_property
    def runs(self) -> list[_Scores_co]:
        """Every run with a model, and each free arm's latest whole run, or else its latest run."""
        made = (s for s in self.history if s.rows and not s.run.is_reference)
        ranked = sorted(made, key=self.is_whole)
        latest = {s.run.name if s.run.model else s.run.arm: s for s in ranked}
        return sorted(latest.values(), key=lambda scores: place_of(scores.run))

    @property
    def in_order(self) -> list[_Scores_co]:
        """Every run, sorted by arm. Unlike `runs`, it keeps older free runs and the references."""
        return sorted((s for s in self.history if s.rows), key=lambda scores: place_of(scores.run))

    @property
    def references(self) -> list[_Scores_co]:
        """Runs whose answers were gathered outside the product. The verdict never uses them."""
        return [scores for scores in self.in_order if scores.run.is_reference]

    @property
    def whole(self) -> list[_Scores_co]:
        return [scores for scores in self.runs if self.is_whole(scores)]

    @property
    def paid(self) -> list[_Scores_co]:
        return [scores for scores in self.runs if scores.run.model]

    @cached_property
    def floor(self) -> _Scores_co | None:
        """The best free arm. None if any is broken, since a model might then win by default."""
        free = [scores for scores in self.runs if not scores.run.model]
        broken = any(why_not_comparable(s.run, s.run) or not self.is_whole(s) for s in free)
        # On exports only `reader` reads names, so without it a model would win too easily.
        lacks_reader = self.unit != "packet" and all(s.run.arm != "reader" for s in free)
        return None if broken or lacks_reader else max(free, key=merit_of, default=None)

    @cached_property
    def contests(self) -> list[Contest[_Scores_co]]:
        """Wins first, then those that are not settled, and each kind by its score."""
        if (floor := self.floor) is None:
            return []
        held = [Contest(s, floor, worth_of(s, floor)) for s in self.whole if s.run.model]
        order = ["pay", "not settled", "do not pay"]
        return sorted(held, key=lambda one: (order.index(one.worth.advice), -merit_of(one.paid)))

    @property
    def conclusion(self) -> Conclusion:
        if not self.contests:
            return "no_model" if self.floor else "no_floor"
        if self.contests[0].is_won:
            return "model_wins"
        return "unsettled" if self.contests[0].worth.advice == "not settled" else "free_wins"

    @property
    def is_seal_broken(self) -> bool:
        """Whether the free check now answers otherwise than when this corpus was first scored."""
        corpus: AnyCorpus = self.corpus
        seal = corpus.seal if isinstance(corpus, SetsCorpus) else None
        latest = (scores.run for scores in self.runs if scores.run.arm == "reader")
        return any(seal and run.answers_sha256 != seal.answers_sha256 for run in latest)

    @property
    def has_hosted_run(self) -> bool:
        return any(is_hosted(scores.run) for scores in self.whole)


AnyLineup = Lineup[AnyCorpus, AnyScores]
PacketLineup = Lineup[Corpus, Scores]
HotelLineup = Lineup[ExportsCorpus | SetsCorpus, HotelScores]
