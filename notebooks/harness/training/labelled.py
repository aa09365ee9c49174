"""The model-labelled notes under data/notes, and which voices are held out of training."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from harness.paths import DATA_DIR

NOTES_DIR = DATA_DIR / "notes"
HELD_OUT_VOICES = (
    "finance-controller",
    "front-desk-log",
    "second-language-asian",
    "staff-newsletter",
    "understated-british",
)


@dataclass(frozen=True)
class Labelled:
    """A note with placeholders, such as {ROOM} and {CH1}, where a property's codes would be."""

    text: str
    event: Literal["repoint", "correction", "none"]
    stale: Sequence[str]
    """Placeholders; or ALL; or OTHERS, which is every channel that the note does not name."""
    setting: Literal["clean", "discrepant"]
    kind: str
    voice: str = ""

    def stale_among(self, placeholders: Iterable[str]) -> frozenset[str]:
        return frozenset(
            name
            for name in placeholders
            if name in self.stale
            or "ALL" in self.stale
            or ("OTHERS" in self.stale and f"{{{name}}}" not in self.text)
        )


def read_labelled(path: Path) -> list[Labelled]:
    return [Labelled(**json.loads(line)) for line in path.read_text("utf-8").splitlines()]


def training_split(notes_dir: Path = NOTES_DIR) -> tuple[list[Labelled], list[Labelled]]:
    """The notes to learn from, and those of the voices that set the threshold."""
    files = sorted((notes_dir / "train").glob("*.jsonl"))
    notes = [note for file in files for note in read_labelled(file)]
    return (
        [note for note in notes if note.voice not in HELD_OUT_VOICES],
        [note for note in notes if note.voice in HELD_OUT_VOICES],
    )
