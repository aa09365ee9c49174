from dataclasses import replace

from harness.training.silence import fault_notes, silence_of
from roommap.evaluation.statistics import Rate


def test_a_note_counts_by_its_label_and_by_what_the_check_shows():
    shown = fault_notes("development")[0]
    silent = replace(shown, text="The lift was serviced today.")
    harmless = [replace(note, event="none") for note in (shown, silent, silent)]
    assert silence_of([shown, silent, *harmless]) == (Rate(1, 2), Rate(1, 3))


def test_the_sealed_notes_are_seldom_lost_or_listed_for_nothing():
    lost, listed = silence_of(fault_notes("sealed"))
    assert lost.k <= 0.02 * lost.n
    assert listed.k <= 0.2 * listed.n
