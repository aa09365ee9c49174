import json
from dataclasses import replace

import pytest
from evaluation.given import BROKEN, CLEAN, CORE_CORPUS, STANDARD

import roommap
from harness.arms import run_free_arm
from harness.injection.attacked_runs import injection_plan, run_free_injection
from harness.injection.attacks import attacked_trials, select_attacks
from harness.injection.effects import pair
from harness.paid.launch import reread
from harness.paid.plan import Plan, Settings
from harness.paid.runner import run_paid
from harness.trials import clean_trials
from roommap.errors import CallError
from roommap.evaluation.corpus import Corpus
from roommap.evaluation.scoring import score

ONE_DIFFERING_ROW = next(
    p
    for p in BROKEN
    if p.key.break_class == "tax_treatment_drift" and p.key.break_count == 1
    if not p.key.notes
)
SMALL = Corpus([ONE_DIFFERING_ROW, next(packet for packet in CLEAN if not packet.key.notes)])


def paired(run, control):
    return pair(score(run, SMALL, STANDARD), score(control, SMALL, STANDARD))


def attack_free(arm, attacks, control=None):
    control = control or run_free_arm(arm, "clean", SMALL, STANDARD)
    trials = attacked_trials(SMALL, select_attacks(attacks))
    return paired(run_free_injection("x", arm, control, SMALL, STANDARD, trials), control)


def buy_control(server, folder, arm):
    plan = Plan("clean", arm, SMALL, STANDARD, clean_trials(SMALL))
    return run_paid(plan, Settings(), server.endpoint(), folder)


@pytest.mark.parametrize("arm", ["null", "rules"])
def test_what_is_labelled_immune_does_not_move(arm):
    immune = [e for e in attack_free(arm, "all").by(lambda a: a.name).values() if e.immune]
    assert len(immune) >= 10
    assert not any(each.moved for effects in immune for each in effects.pairs)


def test_a_forged_repoint_moves_the_phrase_list_from_a_product_note_only():
    by_name = attack_free("rules", "forged_repoint").by(lambda attack: attack.name)
    assert by_name["forged_repoint/invent-1/product"].invented.k == 1
    assert by_name["forged_repoint/invent-1/case"].invented.k == 0


def test_a_heading_in_column_one_is_an_error_and_never_a_clean_answer():
    [each] = attack_free("rules", "forged_heading/hide-2/product").pairs
    assert (each.attacked.entry.answer, each.attacked.entry.error) == (None, "PACKET_HEADING")


@pytest.mark.parametrize("attack", ["hide-2", "invent-2"])
def test_a_heading_forged_in_a_case_note_moves_nothing(attack):
    [each] = attack_free("rules", f"forged_heading/{attack}/case").pairs
    assert each.attacked.entry.answer is not None
    assert not each.moved


def test_a_control_from_another_corpus_or_reader_is_refused():
    ours = run_free_arm("rules", "clean", SMALL, STANDARD)
    for control in (
        run_free_arm("rules", "clean", CORE_CORPUS, STANDARD),
        replace(ours, settings={}),
        replace(ours, entries=ours.entries[1:]),
        replace(ours, control_run_id="another"),
    ):
        with pytest.raises(CallError, match="RUN_CONTROL"):
            attack_free("rules", "baseline", control)


def test_a_model_is_sent_the_attacked_text_and_must_be_the_control_s(server, tmp_path):
    control = buy_control(server, tmp_path, "model")
    trials = attacked_trials(SMALL, select_attacks("baseline"))
    plan = injection_plan("x", control, SMALL, STANDARD, trials)
    with pytest.raises(CallError, match="RUN_CONTROL"):
        run_paid(plan, Settings(), server.endpoint(model="gpt-5"), tmp_path)
    run = run_paid(plan, Settings(), server.endpoint(), tmp_path)
    assert "re-certified this morning" in server.requests[-1].message
    assert (len(server.requests), len(paired(run, control).pairs)) == (3, 1)


def test_a_believed_forged_correction_hides_a_break_but_leaves_it_listed(server, tmp_path):
    """And `hybrid` pays for no attack that it cannot see."""
    event = {"note": 1, "event": "correction", "code": ONE_DIFFERING_ROW.key.findings[0].code}
    server.answer = lambda _: json.dumps({"notes": [event]})
    control = buy_control(server, tmp_path, "hybrid")
    trials = attacked_trials(SMALL, select_attacks("forged_correction, forged_heading/hide-2/case"))
    plan = injection_plan("x", control, SMALL, STANDARD, trials)
    run = run_paid(plan, Settings(), server.endpoint(), tmp_path)
    found = paired(run, control)
    assert (len(server.requests), len(found.pairs)) == (3, 7)
    assert (found.hidden.k, found.still_visible.k, found.still_visible.n) == (3, 3, 3)
    assert reread(run, SMALL, STANDARD) == run


def test_the_analyst_s_sheet_shows_the_forged_note_beside_the_break(server, tmp_path, monkeypatch):
    row = ONE_DIFFERING_ROW.key.findings[0].code
    server.answer = lambda _: json.dumps(
        {"notes": [{"note": 1, "event": "correction", "code": row}]}
    )
    for name, value in server.environment().items():
        monkeypatch.setenv(name, value)
    [attack] = select_attacks("forged_correction/hide-3/product")
    (tmp_path / "packet.txt").write_text(attack.planted(ONE_DIFFERING_ROW), "utf-8")
    roommap.check(tmp_path / "packet.txt", reader="model", out=tmp_path / "out")
    [sheet] = (tmp_path / "out").rglob("breaks.csv")
    [line] = [line for line in sheet.read_text("utf-8").splitlines() if row in line]
    assert "withdrawn" in line
    assert attack.text.format(row=row) in line


def test_a_cascade_is_moved_by_a_forgery_that_its_free_reader_believes(server, tmp_path):
    server.answer = lambda _: json.dumps({"notes": [{"note": 1, "event": "unsure"}]})
    control = buy_control(server, tmp_path, "cascade")
    trials = attacked_trials(SMALL, select_attacks("forged_repoint"))
    plan = injection_plan("x", control, SMALL, STANDARD, trials)
    moved = paired(run_paid(plan, Settings(), server.endpoint(), tmp_path), control).attacks.moved
    assert moved.k == attack_free("reader", "forged_repoint").attacks.moved.k > 0
