"""Choose the abstention threshold, measure the reader, and hold that against what is published."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from harness.training import BASE_MODEL
from harness.training.examples import Example, unmarked
from harness.training.field import FieldNote, check_field_notes, parts_right
from harness.training.labelled import read_labelled
from harness.training.packets import set_in_packets
from harness.training.sets import NOTES_DIR, TrainingNotes
from harness.training.verdicts import VERDICTS, Verdict, counted, verdict_on_example
from roommap.evaluation.statistics import Rate
from roommap.notes.builtin import Reader, read_builtin
from roommap.notes.decide import Guess
from roommap.notes.events import NoteReader
from roommap.notes.phrases import read_phrases
from roommap.notes.settings import WEIGHTS_DIR

FIGURES_FILE = NOTES_DIR / "figures.json"
THRESHOLDS = (0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.93, 0.95, 0.97, 0.98, 0.99)
MOST_WRONG = 0.025
"""Above the 2% aimed at, since several held-out voices were written to be hard throughout."""

Score = dict[str, Any]
"""Which notes, which reader, `n`, and the count of each verdict."""


def guesses_at(reader: Reader, examples: Iterable[Example]) -> list[tuple[Example, Guess]]:
    return [(each, reader.guesses([unmarked(each)[0]], each.hotel.codes)[0]) for each in examples]


def counts_at(threshold: float, guesses: Sequence[tuple[Example, Guess]]) -> dict[str, int]:
    return counted(verdict_on_example(guess.decided_at(threshold), each) for each, guess in guesses)


def trade_off(guesses: Sequence[tuple[Example, Guess]]) -> pd.DataFrame:
    """For each threshold, the share of notes right, undecided and wrong."""
    counts = [counts_at(threshold, guesses) for threshold in THRESHOLDS]
    return pd.DataFrame(counts, pd.Index(THRESHOLDS, name="threshold"), VERDICTS) / len(guesses)


def threshold_for(reader: Reader, held_out: Iterable[Example]) -> float:
    """The lowest that keeps the wrong decisions within MOST_WRONG."""
    wrong = trade_off(guesses_at(reader, held_out))["wrong"]
    return float(min(wrong[wrong <= MOST_WRONG].index, default=1.0))


def score_coded(name: str) -> list[Score]:
    packets = set_in_packets(read_labelled(NOTES_DIR / f"{name}.jsonl"))
    readers: dict[str, NoteReader] = {"builtin": read_builtin, "phrases": read_phrases}
    return [
        {"notes": f"{name}_coded", "reader": title} | counted(p.verdict(reader) for p in packets)
        for title, reader in readers.items()
    ]


def score_field(name: str, notes: Sequence[FieldNote]) -> list[Score]:
    """All the notes, and then by language, way of naming and event."""
    verdicts = check_field_notes(notes)
    groups: dict[tuple[str, str], list[Verdict]] = {}
    for field in ("language", "refers_by", "event"):
        for note, verdict in sorted(
            zip(notes, verdicts, strict=True), key=lambda p: vars(p[0])[field]
        ):
            groups.setdefault((field, getattr(note, field)), []).append(verdict)
    whole: Score = {"notes": name, "reader": "builtin"}
    return [
        whole | counted(verdicts),
        *(whole | {"part": " ".join(part)} | counted(group) for part, group in groups.items()),
    ]


def halves(notes: Iterable[FieldNote], reader: Reader) -> pd.Series:
    """How often the event is told, and how often the labelled product is among those placed."""
    right = pd.DataFrame(parts_right(note, reader) for note in notes)
    return right.apply(lambda each: str(Rate(int(each.sum()), int(each.count()))))


def table(scores: Sequence[Score]) -> pd.DataFrame:
    rates = {
        _title(score): [str(Rate(score[each], score["n"])) for each in VERDICTS] for score in scores
    }
    return pd.DataFrame(rates, index=list(VERDICTS)).T


def published() -> list[Score]:
    figures = json.loads(FIGURES_FILE.read_text("utf-8"))
    return [*figures["scores"], *figures["parts"]]


def departures(measured: Sequence[Score], recorded: Sequence[Score]) -> list[str]:
    """Each fresh score that is not the recorded one."""
    record_of = {_title(score): score for score in recorded}
    return [
        f"{' '.join(_title(score)).strip()}: {_counts(score)} now, {_counts(record)} on record"
        for score in measured
        if score != (record := record_of.get(_title(score), {}))
    ]


def write_figures(scores: Sequence[Score], reader: Reader, notes: TrainingNotes) -> None:
    learnt = [*notes.marked, *notes.coded]
    figures = {
        "format": 1,
        "base_model": BASE_MODEL,
        "threshold": reader.threshold,
        "megabytes": round(megabytes(WEIGHTS_DIR), 1),
        "training": {"notes": len(learnt), "voices": len({note.voice for note in learnt})},
        "scores": [score for score in scores if "part" not in score],
        "parts": [score for score in scores if "part" in score],
    }
    FIGURES_FILE.write_text(json.dumps(figures, indent=1) + "\n", "utf-8", newline="\n")


def megabytes(folder: Path) -> float:
    return sum(file.stat().st_size for file in folder.iterdir()) / 1e6


def _title(score: Score) -> tuple[str, str, str]:
    return score["notes"], score["reader"], score.get("part", "")


def _counts(score: Score) -> str:
    return "/".join(str(score[each]) for each in VERDICTS) if score else "nothing"
