"""A corpus of exports: the generator's, and a user's own."""

import csv
import io
import shutil

import pytest
from written import HOTELS, copies

import roommap
from harness.arms import run_free_arm
from harness.field import write_field_corpus
from harness.generator.field.render import field_files
from harness.paths import DATA_DIR
from roommap.errors import CallError, DataError
from roommap.evaluation.exports.corpus import load_exports
from roommap.evaluation.exports.scoring import score_hotels
from roommap.records import BY_SEVERITY
from roommap.standard import load_standard

HEADER = "Property,Channel,Channel Code,Master Code"
PLAIN = [hotel | {"notes": [], "wrong_names": []} for hotel in copies(42)]


def scored(arm, folder):
    corpus = load_exports(folder)
    return score_hotels(run_free_arm(arm, "x", corpus, load_standard()), corpus)


def test_the_key_is_what_the_writer_labelled(folder):
    assert (folder / "known.csv").read_text("utf-8").splitlines()[1:] == [
        "D1,Expedia,2201,KGV,product_mismatch,name,open,",
        "D1,Booking.com,4102,TSV,product_mismatch,note,open,notes.csv:3",
        "D2,HRS,HR-12,DZS,product_mismatch,note,withdrawn,notes.csv:4",
        "D2,Booking.com,7101,TAG,tax_treatment_drift,column,open,",
    ]
    repoint = load_exports(folder).hotels["D1"].mapping_set.notes[1]
    assert (repoint.line, repoint.text) == (3, HOTELS[0]["notes"][1]["text"])


def test_every_class_is_planted_and_the_break_tests_find_just_those(tmp_path):
    write_field_corpus(PLAIN, 1, tmp_path)
    known = list(csv.DictReader(io.StringIO(field_files(PLAIN, 1)["known.csv"])))
    assert {row["class"] for row in known} == set(BY_SEVERITY) - {"none"}
    assert 14 <= 42 - len({row["property"] for row in known}) <= 18
    assert scored("rules", tmp_path).rate().k == 42


def test_the_seed_decides_the_files_and_another_corpus_is_not_overwritten(folder):
    assert field_files(PLAIN, 1) == field_files(PLAIN, 1) != field_files(PLAIN, 2)
    with pytest.raises(CallError, match="CORPUS_EXISTS"):
        write_field_corpus(PLAIN, 1, folder)


def test_line_ends_keep_the_hash_and_an_edit_makes_it_your_own(folder):
    before, path = load_exports(folder), folder / "mappings.csv"
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert (load_exports(folder).sha256, before.name) == (before.sha256, "field")
    path.write_bytes(path.read_bytes().replace(b"Family Suite", b"Family Loft"))
    assert load_exports(folder).name == "own"


def test_a_checks_own_lists_serve_as_the_key(tmp_path):
    own = shutil.copytree(DATA_DIR / "example", tmp_path / "own")
    files = {role: next(own.glob(f"{role}.*")) for role in ("crs", "pms", "mappings", "notes")}
    result = roommap.check(**files, out=tmp_path / "out")
    shutil.copy(tmp_path / "out/breaks.csv", own / "known.csv")
    shutil.copy(tmp_path / "out/suspects.csv", own / "known-suspects.csv")
    scores, found = scored("reader", own), result.findings.query("state == 'open'")
    assert scores.rate().k == 3
    assert scores.breaks("found").k == len(found) + len(result.suspects)
    assert scores.breaks("found", "note").k == 1


def test_a_key_may_be_typed_in_a_spreadsheet(folder):
    typed = f"{HEADER}\nd1,BDC,4102,tsv\n,,,\nD1,Expedia,,FAM\n".replace(",", ";")
    (folder / "known.csv").write_text(typed, "utf-16")
    assert [k.key[1:] for k in load_exports(folder).hotels["D1"].breaks] == [
        ("4102", "tsv"),
        ("fam", "fam"),
    ]
    assert scored("rules", folder).breaks("found").k == 1


def test_a_key_with_no_rows_says_that_every_hotel_is_clean(folder):
    (folder / "known.csv").write_text(f"{HEADER}\n")
    scores = scored("null", folder)
    assert (scores.rate().k, str(scores.breaks("found"))) == (2, "not measured")


def test_every_fault_of_a_key_is_reported_with_its_line(folder):
    rows = "D9,HRS,HR-12,DZS,\nD2,HRS,HR-99,DZS,\nD2,HRS,HR-12,DZS,hunch\nD2,HRS,,,\n"
    (folder / "known.csv").write_text(f"{HEADER},Evidence\n{rows}")
    with pytest.raises(DataError) as raised:
        load_exports(folder)
    assert [p.source for p in raised.value.problems] == [f"known.csv:{n}" for n in (2, 3, 4, 5)]


def test_a_key_without_its_columns_and_a_folder_without_exports_are_refused(folder):
    (folder / "known.csv").write_text("hotel,what\nD1,beds\n")
    with pytest.raises(DataError, match="must name the columns"):
        load_exports(folder)
    (folder / "mappings.csv").unlink()
    with pytest.raises(CallError, match="roommap init"):
        load_exports(folder)
