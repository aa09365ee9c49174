"""The settings that training saves beside the weights. Reading them does not load the model."""

from functools import cache
from pathlib import Path

import msgspec

WEIGHTS_DIR = Path(__file__).parents[1] / "resources" / "reader"
SETTINGS_FILE = "settings.json"


class Settings(msgspec.Struct, frozen=True):
    threshold: float
    """The confidence below which the reader leaves a note undecided."""
    ordinary_words: frozenset[str]
    """Words seen in the training notes. Since "king" is one, the code KING must match in case."""


@cache
def load_settings(folder: Path = WEIGHTS_DIR) -> Settings:
    return msgspec.json.decode((folder / SETTINGS_FILE).read_bytes(), type=Settings)
