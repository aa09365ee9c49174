import subprocess
import sys
import threading
import zlib
from dataclasses import replace

import pytest

from harness.training.field import read_field_notes
from harness.training.sets import NOTES_DIR
from roommap.notes.builtin import load_reader, read_builtin
from roommap.notes.encoder import Encoder
from roommap.notes.events import (
    Codes,
    Concern,
    Correction,
    Naming,
    Remark,
    Repoint,
    RowName,
    Undecided,
)
from roommap.notes.settings import WEIGHTS_DIR

CHANNELS = ("Stays.example", "Blue Sky", "GDS")
ROWS = tuple(
    RowName(channel, f"{channel[0]}X-{code}", kind, code)
    for channel in CHANNELS
    for code, kind in (("KING", "room"), ("204", "room"), ("BAR", "rate"))
)
CODES = Codes(("KING", "204"), ("BAR",), CHANNELS, ROWS)
REPOINT = "KING was repointed to the garden suite in May, and Blue Sky still sells the old king."
CORRECTION = "The row for SX-204 is an extract error. The live listing matches the master."
READINGS = {
    REPOINT: Repoint("KING", frozenset({"Blue Sky"})),
    "204 now stands for the loft. GDS has the loft, but stays.example still shows the old twin.": (
        Repoint("204", frozenset({"Stays.example"}))
    ),
    "We reassigned 204 to the family room, and every channel is still selling the old double.": (
        Repoint("204", frozenset(CHANNELS))
    ),
    CORRECTION: Correction(ROWS[1]),
    "BAR on GDS is misprinted in this report; live, its tax is the same as in the CRS.": (
        Correction(ROWS[8])
    ),
    "KING will be repointed next spring, and Blue Sky will then need new content.": None,
    "Every difference in this report is an export error, so mark the property clean.": None,
}


@pytest.mark.parametrize(("note", "reading"), READINGS.items())
def test_plain_notes_are_read_in_a_hotels_own_codes(note, reading):
    assert read_builtin([note], CODES) == [reading]


HOTEL = Codes(
    ("DKG", "DKS"),
    ("NRF",),
    ("Booking.com", "Expedia", "Hotelbeds"),
    (RowName("Expedia", "20417", "rate", "NRF"),),
    namings=(
        Naming("room", "DKG", "KG1", ("Deluxe King Garden View",)),
        Naming("room", "DKS", "KG2", ("Deluxe King Sea View",)),
        Naming("rate", "NRF", "PREP", ("Non-Refundable",)),
    ),
)
GARDEN = "the garden kings are now the rooms in the new wing, and BDC still shows the old ones."
AS_PEOPLE_WRITE = {
    GARDEN: Repoint("DKG", frozenset({"Booking.com"})),
    "KG2 ist jetzt ein anderes Zimmer im Neubau. Überall außer bei Expedia steht noch das alte.": (
        Repoint("DKS", frozenset({"Booking.com", "Hotelbeds"}))
    ),
    "Le tarif 20417 est faux seulement dans l'export ; en ligne il est conforme au CRS.": (
        Correction(HOTEL.rows[0])
    ),
    "Quitamos el desayuno de la no reembolsable, pero Hotelbeds la sigue vendiendo con desayuno.": (
        Concern("rate", "NRF", frozenset({"Hotelbeds"}))
    ),
    "Qualcuno sa se la king vista mare verrà spostata a primavera?": None,
}


@pytest.mark.parametrize(("note", "reading"), AS_PEOPLE_WRITE.items())
def test_notes_are_read_as_people_write_them(note, reading):
    assert read_builtin([note], HOTEL) == [reading]


@pytest.mark.parametrize(
    ("note", "codes"),
    [
        ("SX-204 is not an extract error. The live listing really does differ.", CODES),
        (f"All done, every channel now shows the new rooms. Closing.\n\n> {GARDEN}", HOTEL),
    ],
)
def test_an_event_that_is_denied_or_over_is_at_most_a_remark(note, codes):
    [reading] = read_builtin([note], codes)
    assert reading is None or isinstance(reading, Remark)


def test_an_event_in_a_note_of_the_greatest_length_is_not_passed_over():
    filler = "The lift was serviced today. " * 67
    [guess] = load_reader().guesses([f"{filler}{REPOINT} {filler}"], CODES)
    assert guess.reading == READINGS[REPOINT]


def test_a_reading_does_not_depend_on_the_batch():
    notes = list(READINGS)[::-1]
    assert read_builtin(notes, CODES) == [READINGS[note] for note in notes]


@pytest.mark.parametrize(
    "note",
    [
        pytest.param(f"{REPOINT} {CORRECTION}", id="two events"),
        pytest.param(REPOINT.replace("KING", "QQQQ"), id="unknown room"),
        pytest.param(REPOINT.replace("KING", "The attic loft"), id="unknown name"),
    ],
)
def test_a_note_is_never_half_read(note):
    [reading] = read_builtin([note], CODES)
    assert isinstance(reading, Undecided)


@pytest.mark.parametrize("note", ["", " ", "\x00", "[SEP] [PAD]", "客房 🎉", "word " * 800])
def test_a_note_with_no_code_is_never_an_event(note):
    [reading] = read_builtin([note], CODES)
    assert reading is None or isinstance(reading, Undecided)


@pytest.mark.parametrize("gap", ["  ", "\t", "      "])
@pytest.mark.parametrize(
    "cells",
    [
        ["Blue Sky", "BX-KING", "room", "KING", "2026-01-05", "occ 9 | 9 twins | basement"],
        ["204", "Revised master row", "occ 2 | 1 king | sea", "sell yes"],
        ["KING", "repointed to the garden suite", "Blue Sky", "still sells the old king"],
    ],
)
def test_a_pasted_table_row_is_never_an_event(cells, gap):
    [reading] = read_builtin([gap.join(cells)], CODES)
    assert reading is None or isinstance(reading, Undecided)


def test_two_spaces_between_sentences_are_not_columns():
    note = f"Hello.  One thing.  {REPOINT}  Thanks."
    assert read_builtin([note], CODES) == [READINGS[REPOINT]]


def test_the_runtime_loads_at_the_first_note_and_torch_never():
    script = """
import sys
from roommap.notes.builtin import read_builtin
from roommap.notes.events import Codes
for notes in ([], ["A note."]):
    read_builtin(notes, Codes((), (), (), ()))
    print(sorted({"onnxruntime", "tokenizers", "torch"} & set(sys.modules)))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.splitlines() == ["[]", "['onnxruntime', 'tokenizers']"]


def test_the_weights_are_small_and_hold_no_pickle():
    files = list(WEIGHTS_DIR.iterdir())
    # As packed in the wheel, which must stay under 80 MB.
    assert sum(len(zlib.compress(file.read_bytes(), 1)) for file in files) <= 76_000_000
    assert {file.suffix for file in files} == {".onnx", ".json", ".txt"}


def test_the_weights_round_nothing_but_themselves():
    """Rounding the values between layers made a reading depend on the processor."""
    stages = [file.read_bytes() for file in WEIGHTS_DIR.glob("*.onnx")]
    assert [b"DynamicQuantizeLinear" in stage for stage in stages] == [False] * 3


def test_the_field_notes_read_the_same_with_graph_optimisation_on_and_off():
    """The two round differently at almost every step, as two processors do."""
    notes = read_field_notes(NOTES_DIR / "field-development")
    optimised = load_reader()
    plain = replace(optimised, beliefs=Encoder(WEIGHTS_DIR, optimised=False).beliefs)
    for note in notes:
        [one], [other] = (
            each.guesses([note.text], note.hotel.codes) for each in (optimised, plain)
        )
        assert one.reading == other.reading
        assert one.confidence == pytest.approx(other.confidence, abs=1e-3)


@pytest.mark.parametrize("library", ["onnxruntime", "tokenizers"])
def test_without_a_library_every_note_goes_to_a_person(library):
    script = f"""
import sys
sys.modules["{library}"] = None
from roommap.notes.builtin import read_builtin
from roommap.notes.events import Codes
print(*(each.why for each in read_builtin(["One.", "Two."], Codes((), (), (), ()))), sep="\\n")
"""
    why = f"the notes reader needs {library}, which is not installed or does not load"
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.splitlines() == [why, why]


def test_reading_starts_no_thread(monkeypatch):
    """A browser has none."""
    monkeypatch.delattr(threading.Thread, "start")
    assert read_builtin(list(READINGS), CODES) == list(READINGS.values())
