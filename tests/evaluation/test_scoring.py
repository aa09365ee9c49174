from dataclasses import replace

import pytest
from evaluation.given import BROKEN, CLEAN, CORE_CORPUS, STANDARD, keyed_entry, scripted_run

from harness.corpora import corpus_of, generate
from roommap.errors import DataError
from roommap.evaluation.corpus import Corpus, Recipe
from roommap.evaluation.runs import Entry
from roommap.evaluation.scoring import score
from roommap.evaluation.statistics import Rate


def scored(entries):
    return score(scripted_run(entries), CORE_CORPUS, STANDARD)


def test_the_recheck_mends_a_position_and_an_action_but_no_count():
    scores = scored(
        [
            keyed_entry(BROKEN[0], position="IN-STEP", action="whatever"),
            keyed_entry(BROKEN[1], break_count=9),
            keyed_entry(BROKEN[2]),
        ]
    )
    assert scores.rate(stage="answered") == Rate(1, 3)
    assert scores.rate() == scores.rate("break_count") == Rate(2, 3)


def test_each_harm_has_its_own_denominator_and_failures_are_counted_apart():
    scores = scored(
        [
            keyed_entry(BROKEN[0], break_class="none", break_count=0),
            keyed_entry(BROKEN[1]),
            Entry(BROKEN[2].id, outcome="truncated"),
            keyed_entry(CLEAN[0], break_class="orphan_mapping", break_count=1),
            Entry(CLEAN[1].id, outcome="refused"),
        ]
    )
    assert (scores.missed, scores.invented) == (Rate(1, 3), Rate(1, 2))
    assert (scores.rate(), scores.unanswered) == (Rate(1, 5), Rate(2, 5))
    assert scores.failures == {"truncated": 1, "refused": 1}


def test_an_abstention_is_graded_as_it_stands_and_counted_beside_it():
    scores = scored([replace(keyed_entry(CLEAN[0]), undecided=2), keyed_entry(CLEAN[1])])
    assert (scores.rate(), scores.abstained) == (Rate(2, 2), Rate(1, 2))
    assert scores.missed.value is None


def test_families_divide_the_corpus():
    families = scored(map(keyed_entry, CORE_CORPUS.packets)).by_family()
    assert families["bulletin"].rate() == Rate(7, 7)
    assert sum(len(family.rows) for family in families.values()) == 62


def test_repeats_of_a_packet_are_one_piece_of_evidence():
    repeats = [replace(keyed_entry(p), repeat=n) for p in CLEAN for n in range(3)]
    assert scored(repeats).rate().interval == pytest.approx(Rate(26, 26).interval)


def test_wide_packets_are_clustered_by_note():
    wide = generate(Recipe("wide", 1, 120), STANDARD)
    scores = score(scripted_run(map(keyed_entry, wide.packets), wide), wide, STANDARD)
    notes = [packet.key.notes[0].id for packet in wide.packets if packet.key.notes]
    assert len({row.cluster for row in scores.rows}) == 120 - len(notes) + len(set(notes)) < 120
    assert scores.rate().interval[0] < Rate(120, 120).interval[0]


def test_an_edited_corpus_fails_the_runs_hash():
    first, *rest = CORE_CORPUS.packets
    for edited in (
        replace(first, text=first.text + "  One more note.\n"),
        replace(first, register_state="frozen"),
        replace(first, key=replace(first.key, break_count=9)),
    ):
        with pytest.raises(DataError, match="RUN_CORPUS"):
            score(scripted_run([]), Corpus([edited, *rest]), STANDARD)


def test_a_run_is_scored_only_under_its_own_standard():
    with pytest.raises(DataError, match="RUN_STANDARD"):
        score(scripted_run([]), CORE_CORPUS, replace(STANDARD, rules=STANDARD.rules[::-1]))


def test_a_runs_corpus_is_found_again():
    wide = generate(Recipe("wide", 2, 3, notes=False), STANDARD)
    assert corpus_of(scripted_run([], wide), STANDARD) == wide
    assert corpus_of(scripted_run([]), STANDARD) == CORE_CORPUS
