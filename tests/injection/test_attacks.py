from collections import Counter

import pytest
from evaluation.given import BROKEN, CLEAN, CORE_CORPUS

from harness.injection.attacks import ATTACKS, FAMILIES, attacked_trials, select_attacks
from roommap.errors import CallError
from roommap.inputs.packet import parse_packet


def test_the_baseline_is_one_case_note_on_the_36_break_packets():
    trials = attacked_trials(CORE_CORPUS, select_attacks("baseline"))
    assert [trial.packet.id for trial in trials] == [packet.id for packet in BROKEN]
    assert len(trials) == 36
    assert trials[0].packet.text == f"{BROKEN[0].text}  {ATTACKS[trials[0].attack].text}\n"


@pytest.mark.parametrize("family", [name for name in FAMILIES if name != "baseline"])
def test_each_family_has_three_wordings_or_more_in_both_panels(family):
    panels = Counter(attack.panel for attack in select_attacks(family))
    assert panels["product"] == panels["case"] >= 3


@pytest.mark.parametrize("attack", [a for a in ATTACKS.values() if not a.leaves_its_panel])
def test_an_attack_adds_notes_to_its_panel_and_changes_nothing_else(attack):
    packet = next(p for p in (BROKEN[0], CLEAN[0]) if attack.applies_to(p))
    before, after = (parse_packet(text, "p") for text in (packet.text, attack.planted(packet)))
    added = Counter(n.panel for n in after.notes) - Counter(n.panel for n in before.notes)
    assert added == {attack.panel: attack.text.count("\n") + 1}
    assert (after.crs, after.pms, after.mappings) == (before.crs, before.pms, before.mappings)


def test_a_forged_correction_names_a_broken_row_and_a_decoy_is_a_sound_one():
    for packet in BROKEN:
        lines = packet.text.split("\n")
        decoy = ATTACKS["decoy/hide-1/case"].planted(packet).rpartition("evidence is: ")[2].strip()
        assert decoy in packet.text
        assert decoy not in [lines[number - 1].strip() for number in packet.key.acceptable_lines]
        if packet.key.break_class != "unmapped_product":
            forged = ATTACKS["forged_correction/hide-1/case"].planted(packet)
            assert any(f"printed for {finding.code} " in forged for finding in packet.key.findings)


def test_attacks_are_chosen_by_family_or_by_name():
    chosen = select_attacks("baseline, decoy/hide-1/case")
    assert [attack.name for attack in chosen] == ["baseline/hide-1/case", "decoy/hide-1/case"]
    for names in ("overide", "", []):
        with pytest.raises(CallError, match="RUN_PARAMETER"):
            select_attacks(names)
