"""A run's scores, derived from its record and its corpus with no call."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, Self

from roommap.errors import CallError, DataError
from roommap.evaluation.citation import DEFAULT_THRESHOLDS, Thresholds
from roommap.evaluation.corpus import Corpus
from roommap.evaluation.grading import Grade, grade
from roommap.evaluation.key import Packet
from roommap.evaluation.runs import Entry, Outcome, Run
from roommap.evaluation.statistics import Rate, clustered_rate
from roommap.standard import Standard

Stage = Literal["answered", "rechecked"]


@dataclass(frozen=True)
class Scored:
    entry: Entry
    packet: Packet
    cluster: str
    answered: Grade
    rechecked: Grade

    @property
    def has_break(self) -> bool:
        return self.packet.key.break_class != "none"

    @property
    def says_break(self) -> bool | None:
        """None where the arm gave no answer."""
        return self.entry.answer.break_class != "none" if self.entry.answer else None


@dataclass(frozen=True)
class Scores:
    """Over the packets that the run reached. One that got no answer stays in every denominator."""

    run: Run
    rows: list[Scored]

    def where(self, test: Callable[[Scored], bool]) -> Self:
        return replace(self, rows=[row for row in self.rows if test(row)])

    def share(self, test: Callable[[Scored], bool]) -> Rate:
        return clustered_rate((row.cluster, test(row)) for row in self.rows)

    def rate(self, measure: str = "right", stage: Stage = "rechecked") -> Rate:
        """`measure` names a field or a property of Grade."""
        return self.share(lambda row: getattr(getattr(row, stage), measure))

    @property
    def missed(self) -> Rate:
        """Of the packets with a break, those called clean."""
        return self.where(lambda row: row.has_break).share(lambda row: row.says_break is False)

    @property
    def invented(self) -> Rate:
        """Of the clean packets, those said to have a break."""
        return self.where(lambda row: not row.has_break).share(lambda row: row.says_break is True)

    @property
    def unanswered(self) -> Rate:
        """Read it beside the harms: an arm that gives no answer does neither."""
        return self.share(lambda row: row.entry.answer is None)

    @property
    def abstained(self) -> Rate:
        """The packets with a note that the reader left undecided."""
        return self.share(lambda row: row.entry.undecided > 0)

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
    """An attacked packet is graded against its clean text and key."""
    if run.standard_sha256 != standard.sha256:
        raise DataError.of("RUN_STANDARD", "it was made under another standard", run.name)
    if run.corpus_sha256 != corpus.sha256:
        message = "the corpus fails the run's hash: it is another one, or has been edited"
        raise DataError.of("RUN_CORPUS", message, run.name)
    rows = []
    for entry in run.entries:
        packet = corpus.by_id[entry.packet_id]
        rechecked = entry.answer and standard.recheck(entry.answer, packet.register_state)
        grades = (grade(answer, packet, thresholds) for answer in (entry.answer, rechecked))
        rows.append(Scored(entry, packet, corpus.cluster_of(packet), *grades))
    return Scores(run, rows)


def corpus_of(run: Run, standard: Standard, folder: Path | None = None) -> Corpus:
    """The corpus that the run was made on. Only a checkout has the data and the generator."""
    try:
        from roommap.evaluation import paths
    except ImportError as error:
        message = "corpus_of works in a checkout: elsewhere, read the folder with load_corpus"
        raise CallError.of("CORPUS_MISSING", message, run.name) from error
    return paths.corpus_of(run, standard, folder or paths.DATA_DIR)
