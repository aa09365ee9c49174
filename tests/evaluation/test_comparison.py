from dataclasses import replace

import pytest
from evaluation.given import CORE_CORPUS, STANDARD, keyed_entry, scripted_run

from roommap.errors import DataError
from roommap.evaluation.comparison import compare
from roommap.evaluation.runs import Entry
from roommap.evaluation.scoring import score

PACKETS = CORE_CORPUS.packets


def arm(name, wrong=0, packets=PACKETS):
    entries = [keyed_entry(packet, break_count=9) for packet in packets[:wrong]]
    entries += map(keyed_entry, packets[wrong:])
    return score(scripted_run(entries, arm=name), CORE_CORPUS, STANDARD)


def test_six_wins_and_no_loss_name_a_winner_from_either_side():
    ahead, behind = arm("model"), arm("rules", wrong=6)
    assert compare(ahead, behind).winner == compare(behind, ahead).winner == ahead.run
    assert (
        "scripted/model is better than scripted/rules: +9.7 points"
        in compare(ahead, behind).verdict
    )
    assert (
        "scripted/rules is worse than scripted/model: -9.7 points" in compare(behind, ahead).verdict
    )


@pytest.mark.parametrize("wrong", [0, 5])
def test_a_gap_that_is_not_significant_is_unsettled(wrong):
    comparison = compare(arm("model"), arm("rules", wrong))
    assert comparison.winner is None
    assert "do not settle whether scripted/model or scripted/rules is better" in comparison.verdict


def test_a_partial_run_is_compared_on_the_packets_that_it_reached():
    test = compare(arm("model", packets=PACKETS[:4]), arm("rules", wrong=30)).test
    assert (test.n, test.only_first) == (4, 4)


def test_a_repeated_packet_counts_once():
    once = arm("model", wrong=2)
    thrice = replace(once, rows=once.rows * 3)
    assert compare(thrice, arm("rules")).test == compare(once, arm("rules")).test


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"corpus_sha256": "other"}, "different corpora"),
        ({"standard_sha256": "other"}, "different standards"),
        ({"entries": [replace(keyed_entry(PACKETS[0]), attack="override")]}, "attacked packets"),
        ({"entries": []}, "no packet in common"),
        ({"model": None, "entries": [Entry(PACKETS[0].id, outcome="failed")]}, "is code, and"),
        ({"model": None, "status": "partial"}, "is code, and"),
    ],
)
def test_a_comparison_that_would_mislead_is_refused(change, cause):
    other = arm("rules")
    with pytest.raises(DataError, match=cause):
        compare(arm("model"), replace(other, run=replace(other.run, **change)))
