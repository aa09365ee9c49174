"""Where the checkout keeps its data, so that a notebook works from any folder."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DATA_DIR = ROOT / "data"
FIELD_DIR = DATA_DIR / "field"
HEADLINE_DIR = DATA_DIR / "headline"
RESULTS_DIR = ROOT / "results"
NOTEBOOKS_DIR = ROOT / "notebooks"
BUILD_DIR = ROOT / "_build"
