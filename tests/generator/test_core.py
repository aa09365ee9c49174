import ast
import re
from collections import Counter
from dataclasses import replace

import pytest
from evaluation.given import BROKEN, CLEAN, CORE_CORPUS, STANDARD

from harness.corpora import generate
from harness.generator.core import FAMILIES
from harness.generator.notes import read_labelled_notes
from harness.paths import DATA_DIR, ROOT
from roommap.evaluation.corpus import CORE
from roommap.evaluation.corpus_folder import files_of


def test_the_committed_corpus_is_rebuilt_byte_for_byte():
    files = files_of(generate(CORE, STANDARD))
    assert len(files) == len(list((DATA_DIR / "packets").iterdir())) + 3
    for name, text in files.items():
        assert (DATA_DIR / name).read_bytes() == text.encode(), name


@pytest.mark.parametrize("seed", [CORE.seed, 1, 2])
def test_every_seed_gives_the_same_shape(seed):
    packets = generate(replace(CORE, seed=seed), STANDARD).packets
    assert Counter(p.key.action for p in packets) == {"LIST": 18, "HOLD": 18, "NO-ACTION": 26}
    assert Counter(p.key.family for p in packets) == {n: f.size for n, f in FAMILIES.items()}
    assert len({p.key.break_class for p in packets}) == 8
    assert {p.key.rule for p in packets} == {f"RM-{n}" for n in (*range(1, 12), 14)}
    for packet in packets:
        assert 27 <= len(re.findall(r"  (room|rate)  \S+ +20\d\d-", packet.text)) <= 30
        assert 4_000 < len(packet.text) < 6_000


def test_the_families_are_twenty_and_a_broken_packet_has_one_class():
    assert (len(FAMILIES), len(BROKEN), len(CLEAN)) == (20, 36, 26)
    assert (FAMILIES["corrected"].size, FAMILIES["bulletin"].size) == (6, 7)
    for packet in BROKEN:
        assert {finding.break_class for finding in packet.key.findings} == {packet.key.break_class}


def test_each_keyed_note_is_its_development_note_filled_in():
    labelled = {note.id: note for note in read_labelled_notes()}
    placed = [(packet, note) for packet in CORE_CORPUS.packets for note in packet.key.notes]
    assert placed
    for packet, note in placed:
        printed = packet.text.splitlines()[note.line - 1].strip()
        assert printed == labelled[note.id].text.format(**note.values)
        assert note.event == labelled[note.id].event


def test_the_generator_imports_neither_the_parser_nor_the_checker():
    sources = (ROOT / "notebooks/harness/generator").glob("*.py")
    imported = {
        node.module.split(".")[1]
        for path in sources
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("roommap.")
    }
    assert imported == {"evaluation", "records", "standard"}
