import pytest
from hotel import PACKET

from roommap.answers import explain
from roommap.breaks import find_breaks
from roommap.checking.review import review_of
from roommap.inputs.packet import parse_packet
from roommap.names import NameReport
from roommap.notes.events import Concern, Repoint
from roommap.notes.tracker import read_notes

NOTED = parse_packet(PACKET.replace("PRODUCT NOTES\n", "PRODUCT NOTES\n  Some words.\n"), "p.txt")


def checked(reading):
    readings = read_notes(NOTED, lambda notes, codes: [reading])
    findings = find_breaks(NOTED, readings)
    return findings, review_of(NOTED, findings, readings, NameReport())


def test_a_concern_is_a_review_item_and_no_break():
    findings, [item] = checked(Concern("room", "KING", frozenset({"WEB", "GDS"})))
    assert findings == []
    assert (item.code, item.source) == ("NOTE_CONCERN", "p.txt:40")
    assert "room KING on GDS, WEB" in item.message
    assert "Some words." in item.message


@pytest.mark.parametrize(("code", "channels"), [("LOFT", {"WEB"}), ("KING", {"FAX"}), ("KING", ())])
def test_a_concern_that_cannot_be_placed_is_undecided(code, channels):
    _, [item] = checked(Concern("room", code, frozenset(channels)))
    assert item.code == "NOTE_UNDECIDED"


def test_a_break_that_rests_on_a_note_alone_says_so():
    [finding], _ = checked(Repoint("KING", frozenset({"WEB"})))
    assert explain(NOTED, finding).endswith("this break rests on the note alone.")
