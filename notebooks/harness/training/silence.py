"""How many notes that matter reach nobody, and how many harmless ones take up a person's time."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from harness.training.field import FieldNote, read_field_notes, results_of
from harness.training.sets import NOTES_DIR
from roommap.evaluation.statistics import Rate


class Silence(NamedTuple):
    lost: Rate
    """Of the notes that matter, those of which the check's outputs show nothing."""
    listed: Rate
    """Of the harmless notes, those that made a review item or a break."""


def fault_notes(name: str) -> list[FieldNote]:
    """A set under data/notes/faults. All are about the development hotels."""
    return read_field_notes(NOTES_DIR / "field-development", NOTES_DIR / f"faults/{name}.jsonl")


def silence_of(notes: Sequence[FieldNote]) -> Silence:
    shown: dict[bool, list[bool]] = {True: [], False: []}
    for note, result in zip(notes, results_of(notes), strict=True):
        shown[note.matters].append(_is_shown(result))
    return Silence(
        lost=Rate(shown[True].count(False), len(shown[True])),
        listed=Rate(shown[False].count(True), len(shown[False])),
    )


def _is_shown(result: dict[str, Any]) -> bool:
    is_for_review = any(item["code"].startswith("NOTE_") for item in result["review"])
    return is_for_review or any(each["reason"] == "stale_listing" for each in result["findings"])
