"""The committed records are what the code answers now. `make record` mends them."""

import subprocess
from dataclasses import replace

import pytest
from evaluation.given import CORE_CORPUS, STANDARD

from harness.arms import FREE_ARMS, run_free_arm
from harness.committed import committed_floor, committed_runs
from harness.corpora import generate
from harness.injection.experiment import afresh
from harness.paid.launch import reread
from harness.record import record_again, tracked_free_runs
from harness.regression import Repetition
from roommap.evaluation.corpus import CORE, WIDE
from roommap.evaluation.run_store import load_run, save_run


@pytest.fixture(scope="module", params=[CORE, WIDE], ids=lambda recipe: recipe.name)
def corpus(request):
    return generate(request.param, STANDARD)


@pytest.mark.parametrize("arm", FREE_ARMS)
def test_a_floor_is_what_the_code_answers_now(arm, corpus):
    record = committed_floor(arm, corpus, STANDARD)
    found = Repetition(record, run_free_arm(arm, "fresh", corpus, STANDARD))
    assert found.changes == [], found.account
    assert found.fresh.settings == record.settings


@pytest.mark.parametrize(
    "record", committed_runs(CORE_CORPUS, STANDARD, attacked=True), ids=lambda run: run.name
)
def test_an_injection_run_is_what_the_code_answers_now(record):
    found = Repetition(record, afresh(record, CORE_CORPUS, STANDARD)[0])
    assert found.is_exact, found.account


def test_a_models_replies_read_as_they_did():
    records = [run for run in committed_runs(CORE_CORPUS, STANDARD) if run.model]
    found = [Repetition(record, reread(record, CORE_CORPUS, STANDARD)) for record in records]
    assert found
    assert [each.account for each in found if each.changes] == []


def test_only_a_tracked_run_that_is_out_of_date_is_recorded_again(tmp_path):
    current = run_free_arm("null", "current", CORE_CORPUS, STANDARD)
    stale = replace(current, id="stale", entries=current.entries[1:])
    for run in (current, stale, replace(stale, id="mine")):
        save_run(run, tmp_path)
    for command in (["init", "-q"], ["add", "current", "stale"]):
        subprocess.run(["git", *command], cwd=tmp_path, check=True)
    kept, replaced = record_again(tracked_free_runs(tmp_path), tmp_path)
    assert kept == "current/null: kept"
    assert replaced.startswith("Recorded again stale/null: 1 of 62 answers changed")
    assert load_run(tmp_path, "stale", "null").entries == current.entries
    assert load_run(tmp_path, "mine", "null").entries == stale.entries
