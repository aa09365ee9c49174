import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import roommap
from roommap.attributes import GAP, TABLE, Glossary

SMOKING = """
from roommap.attributes.words import VOCABULARY, by_spelling

TABLE["smoking"] = Definition(
    kind="room",
    break_class="product_mismatch",
    read=by_spelling(VOCABULARY["smoking"]).get,
    choices=("smoking", "non-smoking"),
)
"""
DUTCH = '[smoking]\nsmoking = ["roken"]\nnon-smoking = ["rookvrij"]\n'
CHECK = """
from roommap.attributes import Glossary
from roommap.breaks import find_breaks
from roommap.checking.coverage import Coverage
from roommap.names import read_names
from roommap.records import Mapping, MappingSet, Product

def says(text):
    return Glossary().row("room", {"smoking": ("Smoking", text)})

def master(text):
    return {"room": {"DBL": Product("DBL", "room", says(text), True, "master.csv", 2)}}

row = Mapping("OTA", "1", "room", "DBL", says("Roken"), "mappings.csv", 2)
hotel = MappingSet("H", master("rookvrij"), master("smoking"), ("OTA",), [row])
coverage = Coverage()
coverage.add(hotel, read_names(hotel))
print(*(f"{found.break_class}:{found.differing[0]}" for found in find_breaks(hotel)))
print(coverage.take_tally()["channel", "smoking", "differs"])
"""


def test_a_new_attribute_is_one_entry_and_a_new_language_one_file(tmp_path):
    package = tmp_path / "roommap"
    shutil.copytree(Path(roommap.__file__).parent, package, ignore=shutil.ignore_patterns("*.onnx"))
    table = package / "attributes/table.py"
    table.write_text(table.read_text().replace("\nATTRIBUTES:", f"{SMOKING}\nATTRIBUTES:"))
    (package / "resources/vocabulary/nl.toml").write_text(DUTCH)
    said = subprocess.check_output([sys.executable, "-c", CHECK], cwd=tmp_path, text=True)
    assert said.split() == ["product_mismatch:smoking", "code_collision:smoking", "1"]


@pytest.mark.parametrize("attribute", TABLE)
def test_each_choice_in_a_hint_is_understood_and_its_gap_is_refused(attribute):
    assert all(Glossary().value(attribute, each).meaning for each in TABLE[attribute].choices)
    with pytest.raises(ValueError, match=f"not a known {attribute} value"):
        Glossary().define(attribute, {"Premium": GAP})
