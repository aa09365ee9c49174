from dataclasses import replace

import pytest

from harness.training.field import check_field_notes, read_field_notes
from harness.training.labelled import Labelled, read_labelled
from harness.training.packets import set_in_packets
from harness.training.sets import NOTES_DIR
from roommap.notes.events import Concern, Repoint, Undecided


def always(reading):
    return lambda notes, codes: [reading]


def test_a_reader_that_knows_the_labels_is_always_right():
    packets = set_in_packets(read_labelled(NOTES_DIR / "development.jsonl")[::5])
    assert {packet.verdict(always(packet.reading)) for packet in packets} == {"right"}


def test_a_miss_is_wrong_and_handing_over_to_a_person_is_not():
    [packet] = set_in_packets([Labelled("{ROOM} {CH1}", "repoint", ["CH1"], "clean", "plain")])
    room, everywhere = packet.reading.room, frozenset(packet.mapping_set.live_channels)
    assert packet.verdict(always(Repoint(room, everywhere))) == "wrong"
    assert packet.verdict(always(None)) == "wrong"
    assert packet.verdict(always(Undecided("unsure"))) == "undecided"
    assert packet.verdict(always(Concern("room", room, everywhere))) == "undecided"


@pytest.mark.parametrize(
    ("label", "verdict"),
    [
        ({}, "right"),
        ({"channels": ["HRS"]}, "wrong"),
        ({"code": "STT"}, "wrong"),
        ({"event": "concern"}, "wrong"),
        ({"text": "STQ is nu een andere kamer, maar Expedia toont nog de oude."}, "undecided"),
    ],
)
def test_a_field_note_is_judged_by_what_the_check_lists(label, verdict):
    text = "QN1 now stands for the rooms in the new wing, and Expedia still shows the old room."
    note = replace(read_field_notes(NOTES_DIR / "field-development")[0], text=text)
    assert (note.event, note.code, note.channels) == ("repoint", "STQ", ["Expedia"])
    assert check_field_notes([replace(note, **label)]) == [verdict]
