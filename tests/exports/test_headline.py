"""The committed headline corpus, its records, and what the home page says of them."""

import shutil
from dataclasses import replace
from datetime import date

import pytest

from harness.ceilings import recorded_ceilings
from harness.headline import key_agreement
from harness.paths import DATA_DIR, HEADLINE_DIR, RESULTS_DIR
from report.study import load_study
from report.study.lineup import Lineup
from roommap.evaluation.exports.scoring import score_hotels
from roommap.evaluation.exports.sets import load_sets
from roommap.evaluation.run_store import load_run, load_runs
from tests.site.scripted import said

CORPUS = load_sets(HEADLINE_DIR)
READER = score_hotels(load_run(RESULTS_DIR, "floors-headline", "reader"), CORPUS)


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    """Of the headline corpus alone, which is quick to score."""
    root = tmp_path_factory.mktemp("checkout")
    shutil.copytree(DATA_DIR, root / "data", ignore=shutil.ignore_patterns("train", "field"))
    for name in ("floors-headline", "reference-reading", "ceilings"):
        shutil.copytree(RESULTS_DIR / name, root / "results" / name)
    return load_study(root, date(2026, 12, 31))


def test_the_corpus_is_the_sealed_one_and_as_large_as_it_must_be():
    assert (CORPUS.name, len(CORPUS.sets)) == ("headline", 48)
    assert sum(len(each.breaks) for each in CORPUS.sets.values()) == 448
    assert [(rate.k, rate.n) for rate in key_agreement().values()] == [(448, 448), (468, 468)]


def test_a_reference_reading_stands_apart_and_is_no_hosted_run(study):
    assert (study.paid, study.headline.contests) == ([], [])
    assert "Hosted model: not measured" in said(study, "index", "verdict")
    harms = said(study, "06-evals", "harms")
    assert "hybrid a large model, reference reading" in harms
    assert "cascade its ceiling: a bound, and no run" in harms
    assert "no API, bill or timing" in harms


def test_only_a_changed_answer_breaks_the_seal():
    sealed = replace(CORPUS, seal=replace(CORPUS.seal, answers_sha256=READER.run.answers_sha256))

    def is_broken(**changes):
        scores = score_hotels(replace(READER.run, **changes), CORPUS)
        return Lineup("headline", sealed, [scores]).is_seal_broken

    silent = [replace(entry, listed=[]) for entry in READER.run.entries]
    assert not is_broken(settings={"weights_sha256": "other"})
    assert is_broken(entries=silent)


def test_no_recorded_run_beats_its_arms_ceiling():
    ceilings = {run.arm: score_hotels(run, CORPUS) for run in recorded_ceilings(CORPUS.sha256)}
    asked = [run for run in load_runs(RESULTS_DIR) if run.unit == "set" and run.arm in ceilings]
    assert asked
    for run in asked:
        found = score_hotels(run, CORPUS).breaks("found").k
        assert found <= ceilings[run.arm].breaks("found").k, run.name
