"""Choose the abstention threshold, and measure the reader beside its rivals."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from harness.training import BASE_MODEL
from harness.training.labelled import NOTES_DIR, Labelled
from harness.training.ngrams import Ngrams
from harness.training.trial import OUTCOMES, Outcome, Trial
from roommap.evaluation.statistics import Rate
from roommap.notes.builtin import WEIGHTS_DIR, Reader
from roommap.notes.events import NoteReader, codes_of
from roommap.notes.phrases import read_phrases

FIGURES_FILE = NOTES_DIR / "figures.json"
THRESHOLDS = (0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.93, 0.95, 0.97, 0.98, 0.99, 0.995, 0.998)
MOST_WRONG = 0.0075
"""Well under the 2% aimed at, since a new voice may be harder than those held out."""
PROCESSOR_SLACK = 0.015
"""Processors round differently, which moves up to this share of notes across the threshold."""


def trade_off(reader: Reader, trials: Sequence[Trial]) -> pd.DataFrame:
    """For each threshold, the share of notes right, undecided and wrong."""
    guesses = [
        reader.guesses([trial.mapping_set.notes[0].text], codes_of(trial.mapping_set))[0]
        for trial in trials
    ]
    counts = [
        _counted(
            trial.outcome_of(guess.decided_at(threshold))
            for trial, guess in zip(trials, guesses, strict=True)
        )
        for threshold in THRESHOLDS
    ]
    return pd.DataFrame(counts, index=pd.Index(THRESHOLDS, name="threshold")) / len(trials)


def calibrated(reader: Reader, held_out: Sequence[Trial]) -> Reader:
    """The reader at the lowest threshold that keeps its wrong decisions within the margin."""
    wrong = trade_off(reader, held_out)["wrong"]
    return replace(reader, threshold=float(min(wrong[wrong <= MOST_WRONG].index, default=1.0)))


def rivals(
    builtin: Reader, notes: Sequence[Labelled], held_out: Sequence[Trial], seed: int
) -> dict[str, NoteReader]:
    ngrams = calibrated(replace(builtin, beliefs=Ngrams(notes, seed)), held_out)
    return {"builtin": builtin, "ngrams": ngrams, "phrases": read_phrases}


def measure(
    readers: Mapping[str, NoteReader], sets: Mapping[str, Sequence[Trial]]
) -> list[dict[str, Any]]:
    return [
        {"notes": set_name, "reader": name, "n": len(trials)}
        | _counted(trial.outcome(reader) for trial in trials)
        for set_name, trials in sets.items()
        for name, reader in readers.items()
    ]


def agree(measured: Sequence[dict[str, Any]], published: Sequence[dict[str, Any]]) -> bool:
    """Whether two measurements are as close as those of two processors."""
    return all(
        all(one[name] == other[name] for name in ("notes", "reader", "n"))
        and all(abs(one[each] - other[each]) <= PROCESSOR_SLACK * one["n"] for each in OUTCOMES)
        for one, other in zip(measured, published, strict=True)
    )


def table(scores: Sequence[dict[str, Any]]) -> pd.DataFrame:
    rates = {
        (score["notes"], score["reader"]): [str(Rate(score[each], score["n"])) for each in OUTCOMES]
        for score in scores
    }
    return pd.DataFrame(rates, index=list(OUTCOMES)).T


def write_figures(
    scores: Sequence[dict[str, Any]], reader: Reader, notes: Sequence[Labelled]
) -> None:
    figures = {
        "format": 1,
        "base_model": BASE_MODEL,
        "threshold": reader.threshold,
        "megabytes": round(megabytes(WEIGHTS_DIR), 1),
        "training": {"notes": len(notes), "voices": len({note.voice for note in notes})},
        "scores": scores,
    }
    FIGURES_FILE.write_text(json.dumps(figures, indent=1) + "\n", "utf-8")


def megabytes(folder: Path) -> float:
    return sum(file.stat().st_size for file in folder.iterdir()) / 1e6


def _counted(outcomes: Iterable[Outcome]) -> dict[str, Any]:
    listed = list(outcomes)
    return {outcome: listed.count(outcome) for outcome in OUTCOMES}
