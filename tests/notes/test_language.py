import json

from harness.training.examples import unmarked
from harness.training.sets import NOTES_DIR, training_notes
from roommap.notes.builtin import read_builtin
from roommap.notes.events import Codes
from roommap.notes.language import is_foreign
from roommap.notes.masking import Masker


def test_a_note_in_another_language_is_undecided():
    lines = (NOTES_DIR / "other-languages.jsonl").read_text("utf-8").splitlines()
    notes = [json.loads(line)["text"].format(ROOM="DK", RATE="BB", CH1="Expedia") for line in lines]
    readings = read_builtin(notes, Codes(("DK",), ("BB",), ("Expedia",), ()))
    assert len(notes) == 50
    assert {reading.why for reading in readings} == {
        "it seems to be in a language that the reader lacks"
    }


def test_hardly_any_note_in_the_five_languages_seems_foreign():
    notes = training_notes().held_out
    masked = (Masker(note.hotel.codes, ()).mask(unmarked(note)[0]) for note in notes)
    assert sum(map(is_foreign, masked)) <= len(notes) / 200
