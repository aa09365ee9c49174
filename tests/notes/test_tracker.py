import pytest

from roommap.attributes import NOTHING_SAID
from roommap.notes.builtin import read_builtin
from roommap.notes.events import Concern, Correction, Remark, Repoint, RowName, Undecided
from roommap.notes.tracker import read_notes
from roommap.records import Mapping, MappingSet, Note, Product

ROOM = Product("DLXV", "room", NOTHING_SAID, True, "pms", 1, False, "Deluxe King River View")
ROW = Mapping("Expedia", "2", "room", "DLXV", NOTHING_SAID, "map", 2)
REPOINT = Repoint("DLXV", frozenset({"Expedia"}))
CONCERN = Concern("room", "DLXV", frozenset({"Expedia"}))


def reading_of(reader, text, **columns):
    notes = [Note(text, "product", "log.csv", 2, **columns)]
    master, channels = {"room": {"DLXV": ROOM}}, ("Expedia", "Agoda")
    hotel = MappingSet("LONSB", master, {}, channels, [ROW], notes=notes)
    [(_, reading)] = read_notes(hotel, reader)
    return reading


@pytest.mark.parametrize(
    ("text", "about", "progress", "is_listed"),
    [
        ("Scaffolding up until March.", "DLXV", "open", True),
        ("Scaffolding up until March.", "the annexe rooms", "open", True),
        ("Scaffolding outside every DLXV.", "", "open", True),
        ("Scaffolding up until March.", "", "open", False),
        ("Scaffolding up until March.", "DLXV", "closed", False),
        ("Scaffolding up until March.", "DLXV", "", False),
    ],
)
def test_an_open_remark_about_a_product_is_listed_whatever_it_says(
    text, about, progress, is_listed
):
    reading = reading_of(lambda notes, codes: [None], text, about=about, progress=progress)
    assert isinstance(reading, Remark) == is_listed


@pytest.mark.parametrize(
    ("read_as", "progress", "becomes"),
    [
        (REPOINT, "open", Repoint),
        (REPOINT, "closed", Undecided),
        (CONCERN, "closed", Concern),
        (Undecided("unclear"), "closed", Undecided),
        (Remark("a fault?"), "closed", type(None)),
    ],
)
def test_a_closed_note_makes_no_break_and_no_remark(read_as, progress, becomes):
    assert type(reading_of(lambda notes, codes: [read_as], "Text.", progress=progress)) is becomes


@pytest.mark.parametrize(
    "event",
    [Correction(RowName("Expedia", "2", "room", "DLXV")), Repoint("DLXV", frozenset({"Agoda"}))],
)
def test_an_event_that_touches_no_row_is_listed(event):
    assert isinstance(reading_of(lambda notes, codes: [event], "Text."), Remark)


def test_the_reader_sees_the_room_and_the_channel_that_only_the_cells_give():
    text = "Listed twice."
    assert reading_of(read_builtin, text) is None
    assert reading_of(read_builtin, text, about="DLXV", channel="Expedia") is not None
