from dataclasses import replace

import pytest
from evaluation.given import BROKEN, CORE_CORPUS, STANDARD, keyed_entry, scripted_run

from harness.floors import against_committed, run_floors
from harness.regression import Repetition
from roommap.evaluation.scoring import score
from roommap.notes import builtin

DECIDED = keyed_entry(BROKEN[0])
MISSED = keyed_entry(BROKEN[0], break_class="none", break_count=0)


def repetition(*fresh, **changes):
    return Repetition(scripted_run([DECIDED]), scripted_run(fresh, **changes))


def test_a_changed_fresh_answer_is_reported_and_scored_as_it_came(monkeypatch):
    """A reader that abstains on every note: no recorded answer may cover for it."""
    timid = replace(builtin.load_reader(), threshold=2)
    monkeypatch.setattr(builtin, "load_reader", lambda: timid)
    [fresh] = run_floors(["reader"], CORE_CORPUS, STANDARD)
    [found] = against_committed([fresh], CORE_CORPUS, STANDARD)
    assert score(fresh, CORE_CORPUS, STANDARD).by_family()["repoint"].rate().k == 0
    assert not found.is_exact
    assert f"{len(found.changes)} of 62 answers changed" in found.account


@pytest.mark.parametrize(
    "fresh",
    [
        [MISSED],
        [replace(DECIDED, undecided=1)],
        [replace(DECIDED, withdrawn=1)],
        [replace(DECIDED, answer=replace(DECIDED.answer, citation="another line"))],
        [],
    ],
    ids=["answer", "abstention", "withdrawn", "quote", "absent"],
)
def test_any_change_is_a_difference(fresh):
    found = repetition(*fresh)
    assert not found.is_exact
    assert f"answers changed\n  {BROKEN[0].id}: was" in found.account


def test_other_weights_are_a_difference_even_with_the_same_answers():
    assert repetition(DECIDED).is_exact
    found = repetition(DECIDED, settings={"weights_sha256": "new"})
    assert not found.is_exact
