"""What training leaves beside the weights, and can be read without running the model."""

from functools import cache
from pathlib import Path

import msgspec

WEIGHTS_DIR = Path(__file__).parents[1] / "resources" / "reader"
SETTINGS_FILE = "settings.json"


class Settings(msgspec.Struct, frozen=True):
    threshold: float
    """The confidence below which the reader leaves a note undecided."""
    ordinary_words: frozenset[str]
    """Words seen in the training notes. A code such as KING is masked only in its own case."""


@cache
def load_settings(folder: Path = WEIGHTS_DIR) -> Settings:
    return msgspec.json.decode((folder / SETTINGS_FILE).read_bytes(), type=Settings)
