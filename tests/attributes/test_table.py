import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hotel import PACKET, findings_of, suspects_of

import roommap
from roommap.attributes import GAP, TABLE, Glossary

ENTRY = 'TABLE["pets"] = feature("room", "pets allowed", "no pets", usually="no pets")'
SWEDISH = """
[headers]
pets = ["husdjur"]

[features.room]
"pets allowed" = ["djurvänligt"]
"no pets" = ["djurfritt"]
"""
FILES = {
    "crs.csv": "Room Code,Name,Husdjur\nDBL,Double,djurfritt\nTWN,Twin,djurfritt\n",
    "mappings.csv": (
        "Channel,Channel Room ID,Channel Room Name,Room Code,Husdjur\n"
        "Expedia,1,Double,DBL,djurvänligt\nExpedia,2,Twin djurvänligt,TWN,\n"
    ),
    "packet.txt": PACKET,
}


@pytest.fixture(scope="module")
def check_with_pets(tmp_path_factory):
    """Checks with a copy of the package to which the manual's recipe has been applied."""
    folder = tmp_path_factory.mktemp("recipe")
    package = folder / "roommap"
    shutil.copytree(Path(roommap.__file__).parent, package, ignore=shutil.ignore_patterns("*.onnx"))
    table = package / "attributes/table.py"
    table.write_text(table.read_text().replace("\nATTRIBUTES:", f"\n{ENTRY}\nATTRIBUTES:"))
    (package / "resources/vocabulary/sv.toml").write_text(SWEDISH, "utf-8")
    for name, text in FILES.items():
        (folder / name).write_text(text, "utf-8")

    def check(arguments):
        call = f"roommap.check({arguments}, reader='off').to_dict()"
        script = f"import json, roommap; print(json.dumps({call}))"
        return json.loads(subprocess.check_output([sys.executable, "-c", script], cwd=folder))

    return check


def test_a_new_attribute_is_one_entry_and_its_words(check_with_pets):
    result = check_with_pets("crs='crs.csv', mappings='mappings.csv'")
    assert [(f["code"], f["differing"]) for f in findings_of(result)] == [("1", ["pets"])]
    assert [(s["code"], s["differing"]) for s in suspects_of(result)] == [("2", ["pets"])]


def test_a_new_attribute_leaves_packets_alone(check_with_pets):
    result = check_with_pets("'packet.txt'")
    assert (result["status"], findings_of(result)) == ("success", [])


@pytest.mark.parametrize("attribute", TABLE)
def test_each_choice_in_a_hint_is_understood_and_its_gap_is_refused(attribute):
    assert all(Glossary().value(attribute, each).meaning for each in TABLE[attribute].choices)
    with pytest.raises(ValueError, match=f"not a known {attribute} value"):
        Glossary().define(attribute, {"Premium": GAP})
