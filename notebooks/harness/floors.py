"""Run the free arms afresh, and hold them against the runs that are committed."""

from collections.abc import Sequence
from pathlib import Path

from harness.arms import FREE_ARMS, run_free_arm
from harness.borderline import with_recorded_abstentions
from harness.paths import RESULTS_DIR
from roommap.evaluation.comparison import why_not_comparable
from roommap.evaluation.corpus import Corpus
from roommap.evaluation.grading import FIELDS
from roommap.evaluation.run_store import read_run, refuse_if_finished, run_path, save_run
from roommap.evaluation.runs import Run
from roommap.standard import Standard

COMMITTED_IDS = {"core": "floors-core", "wide": "floors-wide"}


def arms_to_run(named: str, run_id: str) -> list[str]:
    """Those named; or else all for a new run, and with no run id those that are committed."""
    if arms := named.replace(",", " ").split():
        return list(dict.fromkeys(arms))
    return [arm for arm in FREE_ARMS if run_id != "" or committed_run("core", arm)]


def run_floors(
    arms: Sequence[str],
    corpus: Corpus,
    standard: Standard,
    run_id: str = "",
    results_dir: Path = RESULTS_DIR,
) -> list[Run]:
    """With a run id, either every arm is recorded under it or none is."""
    if run_id == "":
        return [_repeated(run_free_arm(arm, "unsaved", corpus, standard)) for arm in arms]
    for arm in arms:
        refuse_if_finished(results_dir, run_id, arm)
    runs = [run_free_arm(arm, run_id, corpus, standard) for arm in arms]
    for run in runs:
        save_run(run, results_dir)
    return runs


def committed_run(corpus_name: str, arm: str) -> Run | None:
    if corpus_name not in COMMITTED_IDS:
        return None
    path = run_path(RESULTS_DIR, COMMITTED_IDS[corpus_name], arm)
    return read_run(path) if path.exists() else None


def changed_packets(before: Run, after: Run) -> list[str]:
    """The packets on which a graded field or an abstention differs between two runs of an arm."""
    earlier, later = _said(before), _said(after)
    return sorted(name for name in earlier | later if earlier.get(name) != later.get(name))


def against_committed(run: Run) -> str:
    committed = _committed_like(run)
    if committed is None:
        return f"{run.arm}: no committed run has this corpus and standard"
    if changed := changed_packets(committed, run):
        return f"{run.arm}: DIFFERS from {committed.name} on {', '.join(changed)}"
    return f"{run.arm}: the same {len(run.entries)} answers as {committed.name}"


def _committed_like(run: Run) -> Run | None:
    committed = committed_run(run.corpus_name, run.arm)
    return committed if committed and not why_not_comparable(committed, run) else None


def _repeated(run: Run) -> Run:
    committed = _committed_like(run)
    return with_recorded_abstentions(run, committed) if committed else run


def _said(run: Run) -> dict[str, list[object]]:
    return {
        entry.packet_id: [entry.undecided, *(getattr(entry.answer, name, None) for name in FIELDS)]
        for entry in run.entries
    }
