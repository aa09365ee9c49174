"""What 0.1.0 documented and stored. That release wrote every file in fixtures/release-0.1.0/."""

import json
import subprocess
import sys
from dataclasses import replace

import pytest
from evaluation.given import CORE_CORPUS, STANDARD
from hotel import FIXTURES
from msgspec import structs

from harness.arms import run_free_arm
from harness.corpora import corpus_of
from harness.paths import ROOT
from roommap.errors import DataError
from roommap.evaluation.comparison import compare
from roommap.evaluation.run_store import load_run, replace_run
from roommap.evaluation.scoring import score
from roommap.standard import load_standard

RELEASE = FIXTURES / "release-0.1.0"
SCORES = json.loads((RELEASE / "scores.json").read_text("utf-8"))


def stored(name):
    return load_run(RELEASE / "results", *name.split("/"))


def test_the_check_example():
    command = [sys.executable, RELEASE / "check-example.txt"]
    status, heads, first, *_ = subprocess.check_output(command, cwd=ROOT, text=True).splitlines()
    assert (status, heads.split()) == ("review_required", ["class", "channel", "code"])
    assert first.split() == ["0", "product_mismatch", "OTA-A", "7710"]


@pytest.mark.parametrize("name", SCORES)
def test_a_record_scores_as_it_did(name):
    run = stored(name)
    standard = load_standard(RELEASE / "own-standard.toml" if run.id == "own-standard" else None)
    folder = [RELEASE / "own-corpus"] if run.id == "own-corpus" else []
    scores = score(run, corpus_of(run, standard, *folder), standard)
    repoints = scores.by_family().get("repoint")
    rates = [
        *(scores.rate(), scores.rate(stage="answered"), scores.rate("strictly_right")),
        *(scores.missed, scores.invented, scores.unanswered, scores.abstained),
        repoints and repoints.rate(),
    ]
    assert [*map(str, rates)] == SCORES[name]


@pytest.mark.parametrize("name", SCORES)
def test_a_record_opens_whole(name, tmp_path):
    written = replace_run(stored(name), tmp_path)
    assert written.read_bytes() == (RELEASE / "results" / f"{name}.json").read_bytes()


def test_rewording_the_standard_leaves_old_and_new_runs_scored_and_comparable():
    reworded = replace(STANDARD, name="RMS-2027", scope="Compare them.", refusals=[], notes={})
    runs = stored("floors-core/rules"), run_free_arm("null", "new", CORE_CORPUS, STANDARD)
    old, new = (score(run, corpus_of(run, reworded), reworded) for run in runs)
    assert str(old.rate()) == SCORES["floors-core/rules"][0]
    later = replace(new, run=replace(new.run, standard_sha256=reworded.sha256))
    assert compare(old, later).winner == old.run


def test_changing_a_rule_leaves_neither_scored():
    first, *rest = STANDARD.rules
    changed = replace(STANDARD, rules=[structs.replace(first, action="LIST"), *rest])
    for run in stored("floors-core/rules"), run_free_arm("null", "new", CORE_CORPUS, STANDARD):
        with pytest.raises(DataError, match="RUN_STANDARD"):
            score(run, CORE_CORPUS, changed)
