import shutil
from datetime import date

import pytest

from harness.paths import DATA_DIR
from report.study import load_study
from roommap.evaluation.run_store import save_run


@pytest.fixture
def root(tmp_path):
    """A checkout with the project's data and no runs."""
    shutil.copytree(DATA_DIR, tmp_path / "data", ignore=shutil.ignore_patterns("train", "headline"))
    return tmp_path


@pytest.fixture
def study_with(root):
    """Add runs to that checkout, and load all that it then holds."""

    def load(*runs):
        for run in runs:
            save_run(run, root / "results")
        return load_study(root, date(2026, 11, 5))

    return load
