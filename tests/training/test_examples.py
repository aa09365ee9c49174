from random import Random

import pytest

from harness.training.examples import UNKNOWN, Example, Targets, unmarked
from harness.training.hotels import read_hotels
from harness.training.sets import NOTES_DIR, training_notes
from harness.training.variations import varied

HOTEL = read_hotels(NOTES_DIR / "field-development/hotels.json")["H1"]


@pytest.mark.parametrize(
    ("stale", "listed", "rest"),
    [({"HRS"}, True, False), ({"HRS", "Expedia", "Agoda"}, False, True)],
)
def test_a_label_is_laid_over_the_words(stale, listed, rest):
    text = "[queens](STQ) moved, unlike [TW2](STT): [BDC](Booking.com) new, [HRS](HRS) old"
    target = Targets([])(Example(text, HOTEL, "en", ("repoint",), "STQ", frozenset(stale)))
    words = [word.text for word in target.masked.words]
    answers = {"".join(words[i] for i in at): yes for at, yes in target.products + target.channels}
    assert answers == {" queens": True, " room z": False, " channel b": False, " channel c": True}
    assert (target.tags[0], target.tags[1]) == ("room", None)
    assert (target.may_be_listed, target.may_be_the_rest) == (listed, rest)


def test_a_round_is_seeded_and_marks_only_what_the_hotel_has():
    notes = training_notes()
    everything = (notes.marked + notes.coded)[::5]
    drawn = [list(varied(everything[::3], everything, Random(seed))) for seed in (1, 1, 2)]
    assert drawn[0] == drawn[1] != drawn[2]
    assert any(example.events == ("several",) for _, example in drawn[0])
    for _, example in drawn[0]:
        text, marks = unmarked(example)
        codes = example.hotel.codes
        assert "](" not in text
        known = {*codes.rooms, *codes.rates, *codes.channels, UNKNOWN}
        assert {name.code for mark in marks for name in mark.names} <= known
