"""The checkout's folders and corpora, under the name that 0.1.0 documented. Not in the wheel."""

import sys
from pathlib import Path

# An editable install of 0.1.0 has only src/ on its path.
sys.path.append(str(Path(__file__).resolve().parents[3] / "notebooks"))

from harness.corpora import corpus_of
from harness.paths import BUILD_DIR, DATA_DIR, NOTEBOOKS_DIR, RESULTS_DIR, ROOT

__all__ = ["BUILD_DIR", "DATA_DIR", "NOTEBOOKS_DIR", "RESULTS_DIR", "ROOT", "corpus_of"]
