from random import Random

import pytest

from harness.training.examples import example_of, one_epoch
from harness.training.labelled import Labelled, training_split


@pytest.mark.parametrize(
    ("stale", "event", "involved"),
    [
        (["CH2"], "repoint", {"{ROOM}", "{CH2}"}),
        (["ALL"], "repoint_unnamed", {"{ROOM}", "{CH1}", "{CH2}"}),
        (["OTHERS"], "repoint_unnamed", {"{ROOM}"}),
    ],
)
def test_a_label_marks_the_codes_involved(stale, event, involved):
    note = Labelled("{ROOM2} {ROOM} {CH1} {CH2}", "repoint", stale, "clean", "plain")
    example = example_of(note)
    named = {name.code for name in example.masked().places}
    assert example.event == event
    assert {code for code in named if code.strip("{}") in example.involved} == involved


def test_an_epoch_is_seeded_and_leaves_no_placeholder_unmasked():
    notes = training_split()[0][::5]
    epoch = one_epoch(notes, Random(1))
    assert epoch == one_epoch(notes, Random(1))
    assert epoch != one_epoch(notes, Random(2))
    assert any(example.event == "several" for example in epoch)
    assert [example for example in epoch if "{" in example.masked().text] == []
