"""Two arms on the same packets, and the cases in which that comparison would mislead."""

from dataclasses import dataclass

from roommap.errors import DataError
from roommap.evaluation.frame import grade_column
from roommap.evaluation.grading import AnswerStage
from roommap.evaluation.runs import Run
from roommap.evaluation.scoring import ScoredRun
from roommap.evaluation.statistics import Paired, paired


@dataclass(frozen=True)
class RunComparison:
    """Two runs, and the paired test of the first against the second."""

    first: Run
    second: Run
    test: Paired

    @property
    def winner(self) -> Run | None:
        """None unless the gap is significant."""
        if not self.test.significant:
            return None
        return self.first if self.test.only_first > self.test.only_second else self.second

    @property
    def verdict(self) -> str:
        test, (low, high) = self.test, self.test.interval
        first, second = self.first.name, self.second.name
        items = f"{test.n} {self.first.unit}s"
        if self.winner is None:
            finding = f"These {items} do not settle whether {first} or {second} is better"
        else:
            side = "better" if self.winner is self.first else "worse"
            finding = f"On these {items} {first} is {side} than {second}"
        by_note = ""
        if test.clustered_p_value != test.p_value:
            by_note = f", and by note p = {test.clustered_p_value:.2g}"
        return (
            f"{finding}: {100 * test.difference:+.1f} points ({100 * low:+.1f} to "
            f"{100 * high:+.1f}), ahead on {test.only_first} and behind on {test.only_second}, "
            f"exact McNemar p = {test.p_value:.2g}{by_note}."
            f"{_failed_calls(self.first, first)}{_failed_calls(self.second, second)}"
        )


def _failed_calls(run: Run, name: str) -> str:
    failed = sum(entry.outcome == "failed" for entry in run.entries)
    return f" Calls that failed, and count against {name}: {failed}." if failed else ""


def why_not_comparable(first: Run, second: Run) -> str | None:
    if first.corpus_sha256 != second.corpus_sha256:
        return "they were run on different corpora"
    if not first.has_rules_of(second):
        return "they were run under different standards"
    for run in (first, second):
        if any(entry.attack for entry in run.entries):
            return f"{run.name} was run on attacked packets"
        # A baseline that crashed must not make the model look better.
        broken = run.status != "finished" or not all(entry.is_answered for entry in run.entries)
        if run.model is None and broken:
            return f"{run.name} is code, and did not answer every {run.unit}"
    if {e.packet_id for e in first.entries}.isdisjoint(e.packet_id for e in second.entries):
        return f"they have no {first.unit} in common"
    return None


def compare(
    first: ScoredRun, second: ScoredRun, measure: str = "right", stage: AnswerStage = "rechecked"
) -> RunComparison:
    """Compare two runs on the packets that both reached.

    A packet that was tried several times counts once, by the share of tries that were right.
    """
    if why := why_not_comparable(first.run, second.run):
        message = f"{first.run.name} and {second.run.name} cannot be compared: {why}"
        raise DataError.of("RUN_NOT_COMPARABLE", message)
    column = grade_column(measure, stage)
    ours, theirs = (s.frame.groupby(["cluster", "packet"])[column].mean() for s in (first, second))
    ahead = (ours - theirs).dropna()
    test = paired(zip(ahead.index.get_level_values("cluster"), map(float, ahead), strict=True))
    return RunComparison(first.run, second.run, test)
