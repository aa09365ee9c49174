import pytest

from roommap.notes.belief import EVENTS, Belief, WordBelief
from roommap.notes.builtin import read_builtin
from roommap.notes.events import Codes, Naming, Remark, Undecided, is_abstention
from roommap.notes.faults import signs_in
from roommap.notes.masking import Masker
from roommap.notes.mentions import mentions_in
from roommap.notes.naming import Directory

NAMINGS = (
    Naming("room", "STT", "", ("Standard Twin",)),
    Naming("room", "JRS", "", ("Junior Suite",)),
    Naming("rate", "BFX", "", ("Best Flexible",)),
)
CODES = Codes(("STT", "JRS"), ("BFX",), ("Booking.com", "Expedia"), (), namings=NAMINGS)
FAULT = "Die Junior Suite ist bei Booking doppelt angelegt."


@pytest.mark.parametrize(
    ("note", "signs"),
    [
        ("STT is there twice on Expedia.", {"fault", "channel"}),
        ("La fiche de la JRS est corrigée.", {"selling", "settled"}),
        ("STT hasn't been fixed.", {"fault"}),
        ("No, STT is fixed.", {"settled"}),
        ("Will the report list JRS?", {"supposed", "extract", "question"}),
        ("Best Flexible goes up on Friday.", set()),
    ],
)
def test_signs_are_found_in_the_words_around_the_names(note, signs):
    masked = Masker(CODES, ()).mask(note)
    untagged = Belief(dict.fromkeys(EVENTS, 0.2), 0, [WordBelief(None, 0, 0)] * len(masked.words))
    assert signs_in(masked, mentions_in(masked, untagged, Directory(CODES))) == signs


@pytest.mark.parametrize(
    "note",
    [
        FAULT,
        "Standard Twin has been created twice on Expedia.",
        "On Expedia the Junior Suite is drawing the price of the Standard Twin.",
        "BFX is meant for members, but anyone can book it on Booking.",
        "Booking promises a jacuzzi in the Junior Suite. It was taken out last year.",
        pytest.param("The lift was serviced today. " * 50 + FAULT, id="long"),
    ],
)
def test_a_fault_that_the_model_was_not_taught_is_not_passed_over(note):
    assert read_builtin([note], CODES) != [None]


@pytest.mark.parametrize(
    "note",
    [
        "The lift is broken again.",
        "The Standard Twins will get new kettles next week.",
        "Checked the Junior Suite on Expedia, and all is correct.",
    ],
)
def test_a_harmless_note_is_passed_over(note):
    assert read_builtin([note], CODES) == [None]


def test_a_language_model_is_not_given_the_chance_to_dismiss_a_remark():
    readings = [Remark("a fault?"), Undecided("an event?")]
    assert list(filter(is_abstention, readings)) == [Undecided("an event?")]
