from dataclasses import replace

import pytest
from evaluation.given import BROKEN, CORE_CORPUS, STANDARD, keyed_entry, scripted_run

from harness import arms
from harness.floors import against_committed, run_floors
from harness.regression import TOLERANCE, Repetition
from roommap.evaluation.scoring import score
from roommap.notes.builtin import load_reader

THRESHOLD = load_reader().threshold
DECIDED = replace(keyed_entry(BROKEN[0]), confidences=[THRESHOLD + 0.001])
MISSED = keyed_entry(BROKEN[0], break_class="none", break_count=0)


def repetition(*fresh, **changes):
    return Repetition(scripted_run([DECIDED]), scripted_run(fresh, **changes))


def test_a_changed_fresh_answer_is_reported_and_scored_as_it_came(monkeypatch):
    """A reader that abstains on every note: no recorded answer may cover for it."""
    timid = replace(load_reader(), threshold=2)
    monkeypatch.setattr(arms, "load_reader", lambda: timid)
    [fresh] = run_floors(["reader"], CORE_CORPUS, STANDARD)
    [found] = against_committed([fresh], CORE_CORPUS, STANDARD)
    assert score(fresh, CORE_CORPUS, STANDARD).by_family()["repoint"].rate().k == 0
    assert found.verdict.startswith("DIFFERS")
    assert f"{len(found.changes)} of 62 answers changed" in found.account


def test_a_change_that_rounding_explains_is_tolerated_and_still_reported():
    found = repetition(replace(MISSED, undecided=1, confidences=[THRESHOLD - 0.001]))
    assert found.verdict == "within tolerance of scripted/model"
    assert f"1 of 1 answers changed\n  {BROKEN[0].id}: was" in found.account


@pytest.mark.parametrize(
    "fresh",
    [
        [replace(MISSED, undecided=1, confidences=[THRESHOLD - TOLERANCE])],
        [replace(MISSED, undecided=1, confidences=[THRESHOLD + 0.002])],
        [replace(MISSED, confidences=[THRESHOLD - 0.001])],
        [replace(MISSED, undecided=1)],
        [replace(DECIDED, withdrawn=1)],
        [replace(DECIDED, answer=replace(DECIDED.answer, citation="another line"))],
        [],
    ],
    ids=["far", "no crossing", "no abstention", "no confidence", "withdrawn", "quote", "absent"],
)
def test_any_other_change_is_a_difference(fresh):
    assert repetition(*fresh).verdict == f"DIFFERS from scripted/model on {BROKEN[0].id}"


def test_other_weights_are_a_difference_even_with_the_same_answers():
    assert "in its settings" in repetition(DECIDED, settings={"weights_sha256": "new"}).verdict
