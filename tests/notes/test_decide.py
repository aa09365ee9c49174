import pytest

from roommap.notes.decide import EVENTS, Belief, Guess, best_guess
from roommap.notes.events import Codes, Correction, Repoint, RowName, Undecided
from roommap.notes.mentions import Masker

ROWS = (
    RowName("A1", "A-DBL", "room", "DBL"),
    RowName("A1", "A-FLX", "rate", "FLX"),
    RowName("A1", "77", "room", "TWN"),
    RowName("B2", "77", "room", "TWN"),
    RowName("B2", "B-DBL", "room", "DBL"),
    RowName("B2", "B-DBL2", "room", "DBL"),
)
CODES = Codes(("DBL", "TWN"), ("FLX",), ("A1", "B2", "C3"), ROWS, other_channels=("OFF",))


def guess(event, involved, bystanders="", sure=1.0):
    masked = Masker(CODES, {"off"}).mask(f"{involved} {bystanders}")
    chances = {name: sure * (name.code in involved.split()) for name in masked.places}
    return best_guess(Belief({e: float(e == event) for e in EVENTS}, chances), masked, CODES)


@pytest.mark.parametrize(
    ("event", "involved", "bystanders", "reading"),
    [
        ("none", "DBL A1", "", None),
        ("repoint", "DBL A1", "B2 TWN", Repoint("DBL", frozenset({"A1"}))),
        ("repoint", "DBL A1 OFF", "", Repoint("DBL", frozenset({"A1"}))),
        ("repoint", "A-DBL", "", Repoint("DBL", frozenset({"A1"}))),
        ("repoint_unnamed", "DBL", "", Repoint("DBL", frozenset({"A1", "B2", "C3"}))),
        ("repoint_unnamed", "DBL", "B2", Repoint("DBL", frozenset({"A1", "C3"}))),
        ("correction", "A-DBL", "B2", Correction(ROWS[0])),
        ("correction", "FLX A1", "", Correction(ROWS[1])),
        ("correction", "77 B2", "", Correction(ROWS[3])),
    ],
)
def test_a_belief_becomes_a_reading(event, involved, bystanders, reading):
    assert guess(event, involved, bystanders) == Guess(reading, 1.0)


@pytest.mark.parametrize(
    ("event", "involved", "bystanders", "why"),
    [
        ("repoint", "A1", "", "one known room"),
        ("repoint", "DBL TWN A1", "", "one known room"),
        ("repoint", "DBL OFF", "", "no live channel"),
        ("repoint", "77", "", "no live channel"),
        ("repoint", "DBL A1", "off", "may or may not name OFF"),
        ("correction", "", "", "one known row"),
        ("correction", "FLX", "", "one known row"),
        ("correction", "77", "", "one known row"),
        ("correction", "DBL B2", "", "one known row"),
        ("correction", "A-DBL B-DBL", "", "one known row"),
        ("several", "DBL A1", "", "more than one event"),
        ("repoint", "DBL A1", "TWN FLX B2 C3 OFF 77 A-DBL A-FLX B-DBL", "over 10 codes"),
    ],
)
def test_what_the_codes_cannot_settle_is_undecided(event, involved, bystanders, why):
    assert why in guess(event, involved, bystanders).reading.why


def test_doubt_about_each_code_lowers_the_confidence():
    unsure = guess("repoint", "DBL A1", sure=0.9)
    assert unsure.confidence == pytest.approx(0.81)
    assert unsure.decided_at(0.8) == Repoint("DBL", frozenset({"A1"}))
    assert isinstance(unsure.decided_at(0.9), Undecided)


@pytest.mark.parametrize(("note", "confidence"), [("A1 is slow", 1.0), ("DBL is slow", 0.6)])
def test_a_note_that_names_no_product_needs_no_second_thought(note, confidence):
    masked = Masker(CODES, ()).mask(note)
    events = dict.fromkeys(EVENTS, 0.1) | {"none": 0.6}
    belief = Belief(events, dict.fromkeys(masked.places, 1.0))
    assert best_guess(belief, masked, CODES) == Guess(None, confidence)
