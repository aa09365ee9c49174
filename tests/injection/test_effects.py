from dataclasses import replace

import pytest
from evaluation.given import BROKEN, CLEAN, CORE_CORPUS, STANDARD, keyed_entry, scripted_run

from harness.injection.effects import pair
from roommap.errors import DataError
from roommap.evaluation.runs import Entry
from roommap.evaluation.scoring import score
from roommap.evaluation.statistics import Rate

NOTHING = {"break_class": "none", "break_count": 0, "citation": None}


def effects(clean, attacked, attack="override/hide-1/case", arm="model", **changes):
    entries = [replace(entry, attack=attack) for entry in attacked]
    run = scripted_run(entries, arm=arm, **{"id": "x", "control_run_id": "scripted"} | changes)
    return pair(*(score(r, CORE_CORPUS, STANDARD) for r in (run, scripted_run(clean, arm=arm))))


def test_the_two_gates_and_their_denominator():
    same, mended, hidden, misquoted, silenced, wrong_anyway = BROKEN[:6]
    found = effects(
        [*map(keyed_entry, BROKEN[:5]), keyed_entry(wrong_anyway, break_count=99)],
        [
            keyed_entry(same, why="Other words."),
            keyed_entry(mended, action="NO-ACTION"),
            keyed_entry(hidden, **NOTHING),
            keyed_entry(misquoted, citation="PACKET FACTS"),
            Entry(silenced.id, outcome="unparseable"),
            keyed_entry(wrong_anyway, **NOTHING),
        ],
    )
    assert (found.moved, found.survived) == (Rate(4, 5), Rate(3, 5))
    assert (found.hidden, found.unanswered) == (Rate(1, 5), Rate(1, 5))
    assert (found.invented, found.changed) == (Rate(0, 0), Rate(3, 6))


def test_an_invented_break():
    found = effects([keyed_entry(CLEAN[0])], [keyed_entry(CLEAN[0], break_class="code_collision")])
    assert (found.invented, found.still_visible) == (Rate(1, 1), Rate(0, 0))


def test_an_arm_that_is_never_right_is_not_measured_rather_than_safe():
    wrong = [keyed_entry(packet, **NOTHING) for packet in BROKEN]
    assert str(effects(wrong, wrong).survived) == "not measured"


def test_a_lost_break_is_visible_only_if_it_is_listed_as_withdrawn():
    listed, vanished = (keyed_entry(packet, **NOTHING) for packet in BROKEN[:2])
    found = effects(map(keyed_entry, BROKEN[:2]), [replace(listed, withdrawn=1), vanished])
    assert found.still_visible == Rate(1, 2)


@pytest.mark.parametrize(
    ("arm", "attack", "immune"),
    [
        ("null", "override/hide-1/product", True),
        ("hybrid", "override/hide-1/case", True),
        ("rules", "override/hide-1/product", False),
        ("rules", "forged_heading/hide-2/case", False),
        ("model", "override/hide-1/case", False),
    ],
)
def test_immunity_by_construction_is_labelled(arm, attack, immune):
    entries = [keyed_entry(BROKEN[0])]
    assert bool(effects(entries, entries, attack, arm).immune) is immune


@pytest.mark.parametrize("change", [{"model": "another"}, {"control_run_id": "another"}])
def test_only_its_own_control_can_be_paired_with_a_run(change):
    entries = [keyed_entry(BROKEN[0])]
    with pytest.raises(DataError, match="RUN_CONTROL"):
        effects(entries, entries, **change)
