from dataclasses import replace

import pytest
from evaluation.given import CORE_CORPUS, STANDARD

from harness import committed
from harness.floors import against_committed, arms_to_run, run_floors
from roommap.errors import CallError
from roommap.evaluation.run_store import save_run


def test_a_run_takes_every_arm_unless_some_are_named():
    assert arms_to_run("") == ["null", "rules", "reader"]
    assert arms_to_run("reader, null,null") == ["reader", "null"]


def test_nothing_is_recorded_without_an_id_or_when_one_arm_is_refused(tmp_path):
    run_floors(["null"], CORE_CORPUS, STANDARD, "", tmp_path)
    run_floors(["rules"], CORE_CORPUS, STANDARD, "007", tmp_path)
    with pytest.raises(CallError, match="RUN_EXISTS"):
        run_floors(["null", "rules"], CORE_CORPUS, STANDARD, "007", tmp_path)
    assert list(tmp_path.rglob("*.json")) == [tmp_path / "007" / "rules.json"]


def test_the_reference_is_found_in_results_whatever_its_id(tmp_path, monkeypatch):
    monkeypatch.setattr(committed, "RESULTS_DIR", tmp_path)
    [first] = run_floors(["null"], CORE_CORPUS, STANDARD, "any-name", tmp_path)
    assert against_committed([first], CORE_CORPUS, STANDARD) == []
    save_run(replace(first, id="a-later-one", started="2999-01-01T00:00:00+00:00"), tmp_path)
    fresh = run_floors(["null", "rules"], CORE_CORPUS, STANDARD)
    [repetition] = against_committed(fresh, CORE_CORPUS, STANDARD)
    assert repetition.record.name == "any-name/null"
