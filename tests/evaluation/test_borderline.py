from dataclasses import replace

import pytest

from harness.borderline import with_recorded_abstentions
from harness.floors import changed_packets, committed_run


@pytest.mark.parametrize(
    ("arm", "changed", "abstentions", "left"),
    [
        pytest.param("reader", 3, 1, 0, id="a few abstentions"),
        pytest.param("reader", 4, 1, 4, id="too many"),
        pytest.param("reader", 1, 0, 1, id="another decision"),
        pytest.param("rules", 1, 1, 1, id="an arm without a model"),
    ],
)
def test_only_a_few_abstentions_of_the_reader_are_excused(arm, changed, abstentions, left):
    record = committed_run("core", arm)
    altered = [
        replace(entry, undecided=abstentions, answer=replace(entry.answer, break_count=99))
        for entry in record.entries[:changed]
    ]
    fresh = replace(record, entries=altered + record.entries[changed:])
    assert len(changed_packets(record, with_recorded_abstentions(fresh, record))) == left
