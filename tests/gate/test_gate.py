"""The gate passes the real corpora, stands apart from the package, and can fail."""

import ast
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.gate.key import DATA, check_corpus, read_jsonl

ROOT = DATA.parent
# Run in a subprocess, so that these tests import nothing from the package either.
BUILD_WIDE = """
import pathlib, sys
from harness.corpora import generate
from roommap.evaluation.corpus import Recipe
from roommap.evaluation.corpus_folder import write_corpus
from roommap.standard import load_standard

wide = generate(Recipe("wide", int(sys.argv[2]), 620), load_standard())
write_corpus(wide, pathlib.Path(sys.argv[1]))
"""


def run_gate(*arguments):
    # -S hides every installed package, roommap among them.
    command = [sys.executable, "-S", "-m", "tests.gate", *arguments]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)


@pytest.fixture
def corpus(tmp_path):
    """A copy of the core corpus that a test may damage."""
    shutil.copytree(DATA / "packets", tmp_path / "packets")
    for name in ("gold.jsonl", "properties.json"):
        shutil.copy(DATA / name, tmp_path)
    return tmp_path


def write_key(corpus, rows):
    (corpus / "gold.jsonl").write_text("".join(json.dumps(r) + "\n" for r in rows), "utf-8")


def edit_key(corpus, packet_id, **fields):
    rows = read_jsonl(corpus / "gold.jsonl")
    write_key(corpus, [row | fields if row["packet_id"] == packet_id else row for row in rows])


def edit_packet(corpus, packet_id, line, old, new):
    path = corpus / "packets" / f"{packet_id}.txt"
    lines = path.read_text("utf-8").split("\n")
    assert old in lines[line - 1]
    lines[line - 1] = lines[line - 1].replace(old, new)
    path.write_text("\n".join(lines), "utf-8")


def test_the_core_corpus_passes_and_the_gate_says_what_it_took_on_trust():
    notes = sum(len(row["notes"]) for row in read_jsonl(DATA / "gold.jsonl"))
    result = run_gate()
    assert result.returncode == 0, result.stdout + result.stderr
    assert "Key rows derived: 62. Disagreements: 0." in result.stdout
    assert "cannot derive what a note means" in result.stdout
    assert f"development.jsonl: {notes} (" in result.stdout


@pytest.mark.parametrize("seed", ["20260903", "7"])
def test_a_wide_corpus_passes(tmp_path, seed):
    subprocess.run([sys.executable, "-c", BUILD_WIDE, tmp_path, seed], check=True)
    verdict = check_corpus(tmp_path)
    assert verdict.disagreements == []
    assert verdict.rows_derived == 620


def test_the_gate_imports_only_itself_and_the_standard_library():
    imported = set()
    for path in Path(__file__).parent.glob("*.py"):
        if path.name.startswith("test_"):
            continue
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                imported.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.level != 1:
                imported.add(node.module or "..")
    assert "json" in imported
    assert {name.partition(".")[0] for name in imported} <= sys.stdlib_module_names


@pytest.mark.parametrize(
    ("field", "wrong"),
    [
        ("break_class", "code_collision"),
        ("break_count", 2),
        ("position", "SELLING-WRONG-PRODUCT"),
        ("action", "LIST"),
        ("citation", "Opened ahead of the winter rate load."),
        ("rule", "RM-3"),
        ("primary_line", 63),
        ("acceptable_lines", [81]),
        ("findings", []),
        ("notes", [{"id": 37, "line": 81, "event": "repoint", "stale": ["OTA-B"]}]),
        ("property_code", "CY-1030"),
        ("register_state", "certified"),
    ],
)
def test_a_corrupted_key_field_is_named(corpus, field, wrong):
    edit_key(corpus, "RTM-1014", **{field: wrong})
    (disagreement,) = check_corpus(corpus).disagreements
    assert disagreement.startswith(f"RTM-1014: {field}: the key says {wrong!r}")


@pytest.mark.parametrize(
    ("line", "old", "new", "break_class"),
    [
        (49, "occ 4", "occ 3", "product_mismatch"),
        (49, "2 queens", "1 king", "product_mismatch"),
        (49, "sea", "city", "product_mismatch"),
        (15, "sell yes", "sell no", "product_mismatch"),
        (32, "2 queens", "1 king", "code_collision"),
        (54, "tax inclusive", "tax exclusive", "tax_treatment_drift"),
        (41, "tax inclusive", "tax exclusive", "tax_treatment_drift"),
        (54, "half board", "room only", "inclusion_drift"),
        (41, "non-ref", "24h", "inclusion_drift"),
        (15, "CLFM", "GONE", "orphan_mapping"),
        (32, "CLFM", "GONE", "orphan_mapping"),
        (24, "sell yes", "sell no", "orphan_mapping"),
        (59, "OTA-B", "GDS-C", "duplicate_mapping"),
        (19, "sell no", "sell yes", "unmapped_product"),
    ],
)
def test_a_break_written_into_a_clean_packet_is_found(corpus, line, old, new, break_class):
    edit_packet(corpus, "RTM-1030", line, old, new)
    expected = f"RTM-1030: break_class: the key says 'none', the gate {break_class!r}"
    assert expected in check_corpus(corpus).disagreements


@pytest.mark.parametrize(
    ("packet_id", "line", "old", "new", "expected"),
    [
        ("RTM-1055", 69, "occ 1", "occ 2", "break_count: the key says 2, the gate 1"),
        ("RTM-1028", 9, "TMC-G", "TMC-G, OTA-A", "break_count: the key says 0, the gate 2"),
        ("RTM-1014", 81, "OTA-A", "OTA-B", "acceptable_lines: the key says [63, 81], the gate [73"),
        ("RTM-1059", 79, "MTF-LFQN", "OAA-LFQN", "break_count: the key says 0, the gate 1"),
        ("RTM-1059", 18, "sell yes", "sell no", "break_count: the key says 0, the gate 3"),
        ("RTM-1059", 79, "MTF-LFQN", "MTF-GONE", "line 79: the correction names 0 rows"),
        ("RTM-1014", 81, "still offers", "no longer offers", "line 81: worded like 0 labelled"),
        ("RTM-1030", 1, "RTM-1030", "RTM-1031", "packet_id: the key says 'RTM-1030'"),
        ("RTM-1030", 49, "2026-03-14", "", "line 49: 5 cells, not 6"),
        ("RTM-1030", 49, " | sea", "", "line 49: not a room or a rate with three attributes"),
        ("RTM-1030", 16, "CLSG", "CLFM", "line 16: the CRS lists CLFM twice"),
        ("RTM-1030", 82, "CASE", "PRODUCT", "line 82: neither a new heading nor"),
    ],
)
def test_a_corrupted_packet_is_named(corpus, packet_id, line, old, new, expected):
    edit_packet(corpus, packet_id, line, old, new)
    found = check_corpus(corpus).disagreements
    assert any(text.startswith(f"{packet_id}: {expected}") for text in found), found


def test_a_property_dropped_from_the_register_is_held(corpus):
    path = corpus / "properties.json"
    register = json.loads(path.read_text("utf-8"))
    del register["CY-1030"]
    path.write_text(json.dumps(register), "utf-8")
    expected = "RTM-1030: rule: the key says 'RM-14', the gate 'RM-2'"
    assert expected in check_corpus(corpus).disagreements


def test_packets_and_key_rows_must_pair_off(corpus):
    _, second, *rest = read_jsonl(corpus / "gold.jsonl")
    write_key(corpus, [second, second, *rest])
    (corpus / "packets" / "RTM-1003.txt").unlink()
    assert check_corpus(corpus).disagreements == [
        "RTM-1001: key rows 0, packets 1",
        "RTM-1002: key rows 2, packets 1",
        "RTM-1003: key rows 1, packets 0",
    ]


def test_an_empty_corpus_does_not_pass(corpus):
    shutil.rmtree(corpus / "packets")
    write_key(corpus, [])
    assert check_corpus(corpus).disagreements == ["the corpus is empty"]


def test_the_command_prints_each_disagreement_and_exits_1(corpus):
    edit_key(corpus, "RTM-1001", break_count=9)
    edit_key(corpus, "RTM-1030", action="HOLD")
    result = run_gate(corpus)
    assert result.returncode == 1
    assert result.stdout.splitlines()[:3] == [
        "RTM-1001: break_count: the key says 9, the gate 1",
        "RTM-1030: action: the key says 'HOLD', the gate 'NO-ACTION'",
        "Key rows derived: 62. Disagreements: 2.",
    ]
    assert "cannot derive what a note means" in result.stdout


def test_the_command_exits_2_on_a_folder_that_is_no_corpus(tmp_path):
    result = run_gate(tmp_path)
    assert result.returncode == 2
    assert "properties.json" in result.stderr
