from dataclasses import replace

import pytest
from evaluation.given import CORE_CORPUS, STANDARD, of_family

from harness import arms
from harness.arms import check_packet, free_entry, free_settings, run_free_arm
from roommap.errors import CallError, DataError
from roommap.evaluation.corpus import Corpus
from roommap.evaluation.scoring import score
from roommap.evaluation.statistics import Rate
from roommap.notes.builtin import read_builtin
from roommap.notes.events import Undecided


def scored(arm):
    return score(run_free_arm(arm, "test", CORE_CORPUS, STANDARD), CORE_CORPUS, STANDARD)


def test_the_null_floor_is_the_clean_packets():
    scores = scored("null")
    assert scores.rate() == scores.rate(stage="answered") == Rate(26, 62)
    assert (scores.missed, scores.invented) == (Rate(36, 36), Rate(0, 26))


def test_the_rules_floor_errs_only_where_there_is_a_note():
    without_notes = scored("rules").where(lambda row: not row.packet.key.notes)
    assert without_notes.rate("strictly_right").value == 1


def test_an_undecided_note_changes_nothing_and_is_counted():
    packet = of_family("corrected")
    entry = check_packet(packet, STANDARD, lambda notes, codes: [Undecided("unsure")]).entry
    assert (entry.answer.break_class, entry.undecided, entry.withdrawn) == (
        "product_mismatch",
        1,
        0,
    )
    assert set(entry.seconds) == {"parse", "notes", "tests"}


def test_a_packet_that_cannot_be_parsed_stops_the_run():
    broken = replace(CORE_CORPUS.packets[0], text="garbage")
    with pytest.raises(DataError, match="RTM-1001"):
        run_free_arm("rules", "test", Corpus([broken]), STANDARD)


def test_a_paid_arm_is_not_a_free_one():
    with pytest.raises(CallError, match="null, rules, reader"):
        run_free_arm("model", "test", CORE_CORPUS, STANDARD)


def test_other_weights_give_the_reader_another_hash(tmp_path, monkeypatch):
    monkeypatch.setattr(arms, "WEIGHTS_DIR", tmp_path)
    (tmp_path / "encoder.onnx").write_bytes(b"first")
    before = free_settings("reader")
    (tmp_path / "encoder.onnx").write_bytes(b"second")
    assert free_settings("reader")["weights_sha256"] != before["weights_sha256"]


@pytest.mark.parametrize("family", ["repoint", "corrected", "bulletin"])
def test_the_reader_arm_reads_as_the_check_does(family):
    packet = of_family(family)
    entry = free_entry("reader", packet, STANDARD)
    checked = check_packet(packet, STANDARD, read_builtin).entry
    assert replace(entry, seconds={}) == replace(checked, seconds={})
