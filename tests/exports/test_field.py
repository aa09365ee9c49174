"""The committed field corpus, its record, and whether a model could win on it."""

import pytest
from evaluation.given import STANDARD
from written import perfect_model, poor_model

from harness import field
from harness.arms import FREE_ARMS, run_free_arm
from harness.generator.field.render import field_files
from harness.paid.plan import Settings, plan_for
from harness.paid.runner import run_paid
from harness.paths import FIELD_DIR, RESULTS_DIR
from harness.regression import Repetition
from roommap.evaluation.exports.corpus import load_exports
from roommap.evaluation.exports.scoring import score_hotels
from roommap.evaluation.run_store import load_run, load_runs
from roommap.evaluation.worth import worth_of
from roommap.llm.instructions import built_in_instructions

WRITTEN = field.read_lines()
CORPUS = load_exports(FIELD_DIR)


def recorded(arm, run_id="floors-field"):
    return score_hotels(load_run(RESULTS_DIR, run_id, arm), CORPUS)


def test_the_exports_are_what_the_seed_makes_and_no_note_is_used_twice():
    assert field.differing_files(field_files(WRITTEN, CORPUS.recipe.seed), FIELD_DIR) == []
    notes = [note["text"] for hotel in WRITTEN for note in hotel["notes"]]
    assert len(set(notes)) == len(notes) > len(CORPUS.hotels) >= 200


@pytest.mark.parametrize("arm", FREE_ARMS)
def test_a_floor_is_what_the_code_lists_now(arm):
    found = Repetition(recorded(arm).run, run_free_arm(arm, "fresh", CORPUS, STANDARD))
    assert found.changes == [], found.account


def test_an_old_runs_self_contradicting_replies_are_vetted_out():
    """Counted apart from this code: vetting them takes granite from 152 hotels to 161."""
    assert recorded("cascade", "granite-field").rate().k == 161


def test_no_committed_run_measures_its_token_cap():
    runs = [run for run in load_runs(RESULTS_DIR) if run.model]
    assert runs
    for run in runs:
        called = [entry for entry in run.entries if entry.tokens]
        assert sum(entry.outcome == "truncated" for entry in called) <= 0.05 * len(called), run.name


@pytest.mark.parametrize(
    ("arm", "answer", "advice"),
    [
        ("cascade", perfect_model(WRITTEN), "pay"),
        ("hybrid", perfect_model(WRITTEN), "pay"),
        ("cascade", poor_model, "do not pay"),
    ],
    ids=["perfect cascade", "perfect hybrid", "poor cascade"],
)
def test_a_perfect_model_is_worth_a_price_and_a_poor_one_is_not(
    server, tmp_path, arm, answer, advice
):
    server.answer = answer
    plan = plan_for("scripted", arm, CORPUS, STANDARD, built_in_instructions())
    run = run_paid(plan, Settings(max_tokens=100), server.endpoint(), tmp_path)
    worth = worth_of(score_hotels(run, CORPUS), recorded("reader"))
    assert worth.advice == advice
    if advice == "pay":
        assert worth.usd_an_extra_break == pytest.approx(run.usd / worth.extra_breaks)
        assert worth.usd_an_extra_break > 0
