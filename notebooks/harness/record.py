"""Record the committed free runs again, then store the notebooks' outputs. `make record` calls it.

Only runs that git tracks are replaced, so a run of your own is safe and any change can be undone.
"""

import os
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from harness.arms import FREE_ARMS, run_free_arm
from harness.ceilings import CEILINGS, ceilings_of, recorded_ceilings
from harness.corpora import committed_corpus, score_on
from harness.execute import KERNEL_CONFIG, find_notebook
from harness.injection.experiment import afresh
from harness.injection.name_attacks import record_name_attacks
from harness.kernel import QuietKernelManager
from harness.paths import HEADLINE_DIR, NOTEBOOKS_DIR, RESULTS_DIR
from harness.regression import Repetition
from roommap.errors import RoommapError
from roommap.evaluation.corpus import Corpus
from roommap.evaluation.exports.sets import load_sets
from roommap.evaluation.run_store import read_run, replace_run
from roommap.evaluation.runs import Run
from roommap.standard import Standard, load_standard


def tracked_free_runs(results_dir: Path) -> list[Run]:
    listed = subprocess.check_output(["git", "ls-files", "*/*.json"], cwd=results_dir, text=True)
    paths = (results_dir / name for name in listed.splitlines())
    return [read_run(path) for path in paths if path.stem in FREE_ARMS and path.exists()]


def repeated(record: Run, standard: Standard) -> Repetition:
    corpus = committed_corpus(record, standard)
    score_on(corpus, record, standard)  # Refuses a run on another corpus, or under other rules.
    if record.control_run_id and isinstance(corpus, Corpus):
        return Repetition(record, afresh(record, corpus, standard)[0])
    return Repetition(record, run_free_arm(record.arm, record.id, corpus, standard))


def record_again(records: Iterable[Run], results_dir: Path) -> Iterator[str]:
    """Replace each record that today's code does not reproduce exactly, and say what was done."""
    standard = load_standard()
    for record in records:
        repetition = repeated(record, standard)
        if repetition.is_exact:
            yield f"{record.name}: kept"
        else:
            replace_run(repetition.fresh, results_dir)
            yield f"Recorded again {repetition.account}"


def record_ceilings() -> None:
    corpus = load_sets(HEADLINE_DIR)
    recorded = {run.arm: run.entries for run in recorded_ceilings(corpus.sha256)}
    for ceiling in ceilings_of("headline", corpus, load_standard()):
        if ceiling.entries != recorded.get(ceiling.arm):
            replace_run(ceiling, RESULTS_DIR / CEILINGS)


def store_outputs(path: Path) -> None:
    """Execute a notebook with its defaults, in place. One that fails is left as it was."""
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(
        notebook,
        kernel_name="python3",
        kernel_manager_class=QuietKernelManager,
        config=KERNEL_CONFIG,
        record_timing=False,
        coalesce_streams=True,
    ).execute()
    notebook.metadata.pop("widgets", None)
    nbformat.write(notebook, path)


def main(names: Sequence[str]) -> int:
    """With names, only those notebooks are executed, and no run is recorded."""
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    try:
        notebooks = [*map(find_notebook, names)] or sorted(NOTEBOOKS_DIR.glob("*.ipynb"))
        for line in record_again([] if names else tracked_free_runs(RESULTS_DIR), RESULTS_DIR):
            print(line, flush=True)
        if not names:
            record_name_attacks()
            record_ceilings()
    except RoommapError as error:
        print(error, file=sys.stderr)
        return error.exit_code
    for path in notebooks:
        store_outputs(path)
        print(f"{path.name}: outputs stored", flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
