import pytest

from harness.training.labelled import Labelled, training_split
from harness.training.trial import set_in_packets
from roommap.notes.events import Repoint, Undecided


def test_a_reader_that_knows_the_labels_is_always_right():
    trials = set_in_packets(training_split()[1][::10])
    assert {trial.outcome_of(trial.reading) for trial in trials} == {"right"}


@pytest.fixture
def repoint():
    return set_in_packets([Labelled("{ROOM} {CH1}", "repoint", ["CH1"], "clean", "plain")])[0]


def test_too_many_stale_channels_are_wrong(repoint):
    everywhere = Repoint(repoint.reading.room, frozenset(repoint.mapping_set.live_channels))
    assert repoint.outcome(lambda notes, codes: [everywhere]) == "wrong"


def test_a_miss_is_wrong_and_an_abstention_is_not(repoint):
    assert repoint.outcome_of(None) == "wrong"
    assert repoint.outcome_of(Undecided("unsure")) == "undecided"
