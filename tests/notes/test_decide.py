from math import log

import pytest

from roommap.notes.belief import EVENTS, Belief, WordBelief
from roommap.notes.decide import best_guess
from roommap.notes.events import Codes, Concern, Correction, Naming, Repoint, RowName, Undecided
from roommap.notes.masking import Masker
from roommap.notes.mentions import mentions_in
from roommap.notes.naming import Directory

ROWS = (
    RowName("A1", "A-DBL", "room", "DBL"),
    RowName("A1", "A-FLX", "rate", "FLX"),
    RowName("A1", "777", "room", "TWN"),
    RowName("B2", "777", "room", "TWN"),
    RowName("B2", "B-DBL", "room", "DBL"),
    RowName("B2", "B-DBL2", "room", "DBL"),
)
NAMINGS = (
    Naming("room", "DBL", "", ("Garden Double",)),
    Naming("room", "TWN", "", ("Garden Twin",)),
)
CODES = Codes(("DBL", "TWN"), ("FLX",), ("A1", "B2", "C3"), ROWS, ("OFF",), NAMINGS)
TAGS = dict.fromkeys(("garden", "twins", "lofts"), "room") | {"fax": "channel"}


def guess(event, singled_out, bystanders="", rest=False, odds=1e12):
    """What comes of a model that singles out the first words, and not the others."""
    masked = Masker(CODES, ()).mask(f"{singled_out}, {bystanders}")
    words = []
    for word in masked.words:
        lean = log(odds) * (1 if word.at < len(singled_out) else -1)
        words.append(WordBelief(TAGS.get(word.text.strip()), lean, lean))
    belief = Belief({e: float(e == event) for e in EVENTS}, 40 if rest else -40, words)
    return best_guess(belief, mentions_in(masked, belief, Directory(CODES)), CODES, masked.rows)


@pytest.mark.parametrize(
    ("event", "singled_out", "bystanders", "reading"),
    [
        ("none", "DBL A1", "", None),
        ("repoint", "DBL A1", "B2 TWN fax", Repoint("DBL", frozenset({"A1"}))),
        ("repoint", "DBL A1 OFF", "", Repoint("DBL", frozenset({"A1"}))),
        ("repoint", "A-DBL", "", Repoint("DBL", frozenset({"A1"}))),
        ("repoint", "garden twins B2", "lofts", Repoint("TWN", frozenset({"B2"}))),
        ("repoint", "garden, TWN B2", "", Repoint("TWN", frozenset({"B2"}))),
        ("correction", "A-DBL", "B2", Correction(ROWS[0])),
        ("correction", "FLX A1", "", Correction(ROWS[1])),
        ("correction", "777 B2", "", Correction(ROWS[3])),
        ("correction", "B-DBL2", "", Correction(ROWS[5])),
        ("concern", "FLX A1 C3", "", Concern("rate", "FLX", frozenset({"A1", "C3"}))),
    ],
)
def test_a_belief_becomes_a_reading(event, singled_out, bystanders, reading):
    assert guess(event, singled_out, bystanders) == (reading, pytest.approx(1))


@pytest.mark.parametrize(
    ("spared", "bystanders", "stale"),
    [("", "", {"A1", "B2", "C3"}), ("B2", "", {"A1", "C3"}), ("B2", "A1", {"A1", "C3"})],
)
def test_channels_can_be_named_by_exclusion(spared, bystanders, stale):
    assert guess("repoint", f"DBL {spared}", bystanders, rest=True).reading == Repoint("DBL", stale)


@pytest.mark.parametrize(
    ("event", "singled_out", "why"),
    [
        ("repoint", "A1", "names no room or rate"),
        ("repoint", "garden A1", '"garden" could be DBL or TWN'),
        ("repoint", "lofts A1", "no known room"),
        ("repoint", "FLX A1", "FLX is a rate"),
        ("repoint", "DBL OFF", "no live channel"),
        ("repoint", "777", "no live channel"),
        ("repoint", "DBL A1 fax", '"fax" is not one of the known channels'),
        ("correction", "FLX B2", "one known row"),
        ("correction", "DBL B2", "one known row"),
        ("correction", "A-DBL B-DBL", "one known row"),
        ("several", "DBL A1", "more than one event"),
    ],
)
def test_what_the_tables_cannot_settle_is_undecided(event, singled_out, why):
    assert why in guess(event, singled_out).reading.why


def test_an_unknown_channel_that_is_spared_is_undecided():
    assert "fax" in guess("repoint", "DBL fax", rest=True).reading.why


def test_two_products_at_once_leave_no_confidence():
    assert guess("repoint", "DBL TWN A1").confidence == pytest.approx(0, abs=1e-6)


def test_passing_a_note_over_takes_more_certainty_than_an_event():
    belief = Belief(dict.fromkeys(EVENTS, 0.025) | {"none": 0.9}, 0, [])
    assert isinstance(best_guess(belief, [], CODES).decided_at(0.8), Undecided)


def test_doubt_about_each_mention_lowers_the_confidence():
    unsure = guess("repoint", "DBL A1", odds=9)
    assert unsure.confidence == pytest.approx(0.81)
    assert unsure.decided_at(0.8) == Repoint("DBL", frozenset({"A1"}))
    assert isinstance(unsure.decided_at(0.9), Undecided)
