"""How the notes readers score on labelled notes, as their evaluation recorded it."""

import json
from dataclasses import dataclass
from pathlib import Path

from roommap.evaluation.statistics import Rate


@dataclass(frozen=True)
class NoteScore:
    notes: str
    reader: str
    right: Rate
    undecided: Rate
    wrong: Rate


def note_scores(root: Path) -> list[NoteScore]:
    """The sealed sets first, since they are the ones to believe. Empty if nothing is recorded."""
    path = root / "data/notes/figures.json"
    rows = json.loads(path.read_text("utf-8"))["scores"] if path.exists() else []
    scores = [
        NoteScore(
            row["notes"],
            row["reader"],
            *(Rate(row[name], row["n"]) for name in ("right", "undecided", "wrong")),
        )
        for row in rows
    ]
    return sorted(scores, key=lambda score: not score.notes.startswith("sealed"))


def sealed_score(root: Path) -> NoteScore | None:
    scores = note_scores(root)
    return next((s for s in scores if (s.notes, s.reader) == ("sealed", "builtin")), None)
