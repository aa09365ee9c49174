"""The runs in results/, which the notebooks compute again and compare with."""

from harness.corpora import AnyCorpus
from harness.paths import RESULTS_DIR
from roommap.evaluation.run_store import load_runs
from roommap.evaluation.runs import Run
from roommap.standard import Standard


def committed_runs(corpus: AnyCorpus, standard: Standard, *, attacked: bool = False) -> list[Run]:
    """The finished runs on this corpus and under these rules, oldest first."""
    return [
        run
        for run in load_runs(RESULTS_DIR)
        if run.status == "finished"
        and run.corpus_sha256 == corpus.sha256
        and run.has_rules_of(standard)
        and attacked == (run.control_run_id is not None)
    ]


def committed_floor(arm: str, corpus: AnyCorpus, standard: Standard) -> Run | None:
    """A free arm's oldest run, so that a later one of your own does not become the reference."""
    return next((run for run in committed_runs(corpus, standard) if run.arm == arm), None)
