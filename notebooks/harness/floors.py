"""What the floors notebook does with its parameters."""

from collections.abc import Sequence
from pathlib import Path

from harness.arms import FREE_ARMS, run_free_arm
from harness.committed import committed_floor
from harness.corpora import AnyCorpus
from harness.paths import RESULTS_DIR
from harness.regression import Repetition
from roommap.evaluation.run_store import refuse_if_finished, save_run
from roommap.evaluation.runs import Run
from roommap.standard import Standard


def arms_to_run(named: str) -> list[str]:
    """Those named, with commas or spaces between, or else all."""
    return list(dict.fromkeys(named.replace(",", " ").split() or FREE_ARMS))


def run_floors(
    arms: Sequence[str],
    corpus: AnyCorpus,
    standard: Standard,
    run_id: str = "",
    results_dir: Path = RESULTS_DIR,
) -> list[Run]:
    """Run each arm. With a run id, either every arm is recorded under it or none is."""
    if run_id == "":
        return [run_free_arm(arm, "fresh", corpus, standard) for arm in arms]
    for arm in arms:
        refuse_if_finished(results_dir, run_id, arm)
    runs = [run_free_arm(arm, run_id, corpus, standard) for arm in arms]
    for run in runs:
        save_run(run, results_dir)
    return runs


def against_committed(
    runs: Sequence[Run], corpus: AnyCorpus, standard: Standard
) -> list[Repetition]:
    """Each run beside its arm's record. One with no record but its own is left out."""
    pairs = ((committed_floor(run.arm, corpus, standard), run) for run in runs)
    return [Repetition(record, run) for record, run in pairs if record and record != run]
