"""The wide corpus, and the property that it exists to test: the checker agrees with the key."""

import re
from dataclasses import replace
from random import Random

import pytest
from evaluation.given import STANDARD, keyed_answer

from harness.arms import check_packet
from harness.corpora import generate
from roommap.errors import CallError
from roommap.evaluation.corpus import Recipe
from roommap.evaluation.grading import grade
from roommap.notes.events import Correction, Repoint


def wide(seed, size, notes=True):
    return generate(Recipe("wide", seed, size, notes), STANDARD).packets


def shuffled(text, rng):
    """The same packet with the rows of each table in another order, under their column heads."""
    panels = [panel.split("\n") for panel in text.split("\n\n")]
    for panel in panels:
        if "MASTER" in panel[0] or panel[0] == "CHANNEL MAPPINGS":
            panel[2:] = rng.sample(panel[2:], len(panel) - 2)
    return "\n\n".join("\n".join(panel) for panel in panels)


def reader_by_label(packet):
    def read(texts, codes):
        (note,) = packet.key.notes
        if note.event == "repoint":
            return [Repoint(note.values["ROOM"], frozenset(note.stale))]
        if note.event == "correction":
            return [Correction(next(row for row in codes.rows if row.code == note.values["ROW"]))]
        return [None]

    return read


def assert_agrees_with_the_key(packet, reader):
    entry, findings, _ = check_packet(packet, STANDARD, reader)
    found = [(f.break_class, f.state, f.code, f.counted_row.line) for f in findings]
    keyed = [(f.break_class, f.state, f.code, f.line) for f in packet.key.findings]
    assert found == keyed, packet.id
    assert replace(entry.answer, why="") == keyed_answer(packet), packet.id


@pytest.mark.parametrize("seed", range(4))
def test_without_notes_the_checker_finds_exactly_what_was_planted(seed):
    for packet in wide(seed, 150, notes=False):
        assert not packet.key.notes
        assert_agrees_with_the_key(packet, reader=None)


@pytest.mark.parametrize("seed", range(4, 6))
def test_the_order_of_rows_changes_no_finding_and_no_grade(seed):
    rng = Random(seed)
    for packet in wide(seed, 100, notes=False):
        reordered = replace(packet, text=shuffled(packet.text, rng))
        assert reordered.text != packet.text
        entry, findings, _ = check_packet(reordered, STANDARD, None)
        found = sorted((finding.break_class, finding.code) for finding in findings)
        assert found == sorted((f.break_class, f.code) for f in packet.key.findings), packet.id
        assert grade(entry.answer, packet).right, packet.id


def test_given_the_meaning_of_each_note_the_checker_agrees_with_the_key():
    """So every error of the reader arm is an error of reading."""
    packets = wide(6, 200)
    assert {note.event for p in packets for note in p.key.notes} == {
        "repoint",
        "correction",
        "none",
    }
    for packet in packets:
        assert_agrees_with_the_key(packet, reader_by_label(packet))


def test_it_is_wide():
    packets = wide(7, 300, notes=False)
    channels = {len(re.search(r"Live channels +(.*)", p.text)[1].split(", ")) for p in packets}
    products = [len(re.findall(r"sell (yes|no)$", p.text, re.MULTILINE)) for p in packets]
    code_lengths = {len(re.search(r"SELLABLE\n  (\S+)", p.text)[1]) for p in packets}
    assert channels == {2, 3, 4, 5, 6}
    assert 30 < max(products) <= 40
    assert len(code_lengths) == 4
    assert len({p.key.break_class for p in packets}) == 8
    assert max(len({f.break_class for f in p.key.findings}) for p in packets) >= 3
    assert any(len({f.line for f in p.key.findings}) < len(p.key.findings) for p in packets)


def test_a_larger_corpus_extends_a_smaller_one_and_another_seed_differs():
    assert wide(8, 20)[:5] == wide(8, 5)
    assert wide(9, 5) != wide(8, 5)


@pytest.mark.parametrize(
    "recipe",
    [("broad", 1, 5), ("wide", 1, 0), ("wide", "1", 5), ("core", 1, 5), ("core", 1, 62, False)],
)
def test_a_recipe_that_cannot_be_made_is_refused(recipe):
    with pytest.raises(CallError, match="CORPUS_RECIPE"):
        Recipe(*recipe)
