from dataclasses import replace

import pytest
from evaluation.given import CORE_CORPUS, STANDARD

from harness.corpora import generate
from harness.floors import (
    against_committed,
    arms_to_run,
    changed_packets,
    committed_run,
    run_floors,
)
from roommap.errors import CallError
from roommap.evaluation.corpus import WIDE


@pytest.mark.parametrize("name", ["core", "wide"])
def test_the_committed_floors_are_what_the_code_answers_now(name):
    """Refreshing a notebook's outputs cannot hide a change from this."""
    corpus = CORE_CORPUS if name == "core" else generate(WIDE, STANDARD)
    runs = run_floors(arms_to_run("", run_id=""), corpus, STANDARD)
    assert len(runs) >= 2
    for run in runs:
        committed = committed_run(name, run.arm)
        assert (committed.corpus_sha256, committed.settings) == (run.corpus_sha256, run.settings)
        assert changed_packets(committed, run) == []


def test_a_changed_answer_is_named():
    run = committed_run("core", "rules")
    first, *rest = run.entries
    changed = replace(run, entries=[replace(first, answer=replace(first.answer, action="")), *rest])
    assert against_committed(changed) == "rules: DIFFERS from floors-core/rules on RTM-1001"


def test_a_new_run_takes_every_arm_unless_some_are_named():
    assert arms_to_run("", "007") == ["null", "rules", "reader"]
    assert arms_to_run("reader, null,null", "007") == ["reader", "null"]


def test_nothing_is_recorded_without_an_id_or_when_one_arm_is_refused(tmp_path):
    run_floors(["null"], CORE_CORPUS, STANDARD, "", tmp_path)
    run_floors(["rules"], CORE_CORPUS, STANDARD, "007", tmp_path)
    with pytest.raises(CallError, match="RUN_EXISTS"):
        run_floors(["null", "rules"], CORE_CORPUS, STANDARD, "007", tmp_path)
    assert list(tmp_path.rglob("*.json")) == [tmp_path / "007" / "rules.json"]
