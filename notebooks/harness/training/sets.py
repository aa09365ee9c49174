"""The model-labelled notes under data/notes, and which voices are held out of training."""

from typing import NamedTuple

from harness.paths import DATA_DIR
from harness.training.examples import Example, read_examples
from harness.training.hotels import read_hotels
from harness.training.labelled import example_of, read_labelled

NOTES_DIR = DATA_DIR / "notes"
HELD_OUT_VOICES = (
    *("finance-controller", "front-desk-log", "second-language-asian", "staff-newsletter"),
    *("understated-british", "en-guest-relations-casefile", "en-t2-reply-all-threads"),
    *("de-t2-nachtportier-uebergabe", "es-reservas-rioplatense", "fr-t3-proprietaire"),
    "it-revenue-manager",
)


class TrainingNotes(NamedTuple):
    marked: list[Example]
    """In five languages, beside hotels, and naming things as people do."""
    coded: list[Example]
    """In English, and naming things by code."""
    held_out: list[Example]
    """Whole voices of both sorts. They are not learnt, and they set the threshold."""


def training_notes() -> TrainingNotes:
    hotels = read_hotels(NOTES_DIR / "train-marked/hotels.json")
    marked = [
        note
        for file in sorted(NOTES_DIR.glob("train-marked/*.jsonl"))
        for note in read_examples(file, hotels)
    ]
    coded = [
        example_of(note)
        for file in sorted(NOTES_DIR.glob("train/*.jsonl"))
        for note in read_labelled(file)
    ]
    return TrainingNotes(
        [note for note in marked if note.voice not in HELD_OUT_VOICES],
        [note for note in coded if note.voice not in HELD_OUT_VOICES],
        [note for note in (*marked, *coded) if note.voice in HELD_OUT_VOICES],
    )
