"""A close call is asked once, and only if it matters."""

import json

import hotel
import pytest
from hotel import breaks_of, review_codes, review_of

import roommap

ROOMS = "Room Code,Name,Max guests\nKNG,King Room,2\nTWN,Twin Room,2\nFAM,Family Room,4\n"
MAP = """\
Channel,Room ID,Room code,Sleeps,Max Occ
Agoda,11,KNG,2,2
Agoda,12,TWN,2,2
Agoda,13,FAM,4,5
"""


def check(folder, files, **options):
    (folder / "in").mkdir(parents=True)
    for name, text in files.items():
        (folder / "in" / name).write_text(text)
    return roommap.check(folder / "in", reader="off", out=folder / "out", **options).to_dict()


def answer(folder, words):
    [question] = review_of(json.loads((folder / "out" / "result.json").read_text()))
    hotel.answer(folder / "out" / "breaks.xlsx", question["message"][:30], words)


def test_a_question_shows_cells_the_reading_used_and_what_depends_on_it(tmp_path):
    [question] = review_of(check(tmp_path, {"a.csv": ROOMS, "b.csv": MAP}))
    assert question["message"] == (
        'Which column gives the most guests? "Sleeps" holds 2, 4; "Max Occ" holds 2, 5. '
        'For now "Sleeps" is used. With "Max Occ", 0 findings would go and 1 would come.'
    )


def test_a_close_call_that_changes_no_finding_is_not_asked(tmp_path):
    result = check(tmp_path, {"a.csv": ROOMS, "b.csv": MAP.replace("4,5", "4,4.0")})
    assert result["status"] == "success"


@pytest.mark.parametrize(
    ("text", "words", "breaks"),
    [
        (MAP, "Max Occ", [("product_mismatch", "Agoda", "13", "FAM")]),
        (
            MAP.replace("Sleeps", "Status").replace(",2,2", ",Active,2").replace(",4,", ",Parked,"),
            "inactive",
            [("unmapped_product", "Agoda", "FAM", "FAM")],
        ),
        (
            MAP.replace("Sleeps", "Floor plan").replace("4,5", "4,a crowd"),
            "5",
            [("product_mismatch", "Agoda", "13", "FAM")],
        ),
        (
            MAP.replace("Sleeps", "Floor plan").replace("Channel,", "").replace("Agoda,", ""),
            "Sunny",
            [("product_mismatch", "Sunny", "13", "FAM")],
        ),
    ],
    ids=["a column", "a status", "a value", "a channel"],
)
def test_an_answer_in_the_workbook_holds_under_other_file_names(tmp_path, text, words, breaks):
    [question] = review_of(check(tmp_path / "0", {"a.csv": ROOMS, "export.csv": text}))
    answer(tmp_path / "0", words)
    for month in (1, 2):
        files = {f"rooms {month}.csv": ROOMS, f"download {month}.csv": text}
        result = check(tmp_path / str(month), files, previous=tmp_path / str(month - 1) / "out")
        assert (breaks_of(result), review_codes(result)) == (breaks, [])
        assert result["answers"] == {question["question"]: words}


def test_an_answer_that_means_nothing_is_said_and_the_question_stays(tmp_path):
    files = {
        "a.csv": ROOMS,
        "b.csv": MAP.replace("Sleeps", "Floor plan").replace("4,5", "4,a crowd"),
    }
    check(tmp_path / "0", files)
    answer(tmp_path / "0", "lots")
    result = check(tmp_path / "1", files, previous=tmp_path / "0" / "out")
    assert sorted(review_codes(result)) == ["VALUE_ANSWER_UNUSABLE", "VALUE_UNRECOGNISED"]


def test_two_masters_that_nothing_tells_apart_are_one_question(tmp_path):
    mappings = MAP.replace("4,5", "4,4")
    files = {"one.csv": ROOMS, "two.csv": ROOMS.replace("Room,4", "Room,3"), "m.csv": mappings}
    [question] = review_of(check(tmp_path / "0", files))
    answer(tmp_path / "0", question["choices"][1])
    result = check(tmp_path / "1", files, previous=tmp_path / "0" / "out")
    roles = {each["name"]: each["role"] for each in result["inputs"]}
    assert roles[question["source"].partition(":")[0]] == question["choices"][1].lower()
    assert (sorted(roles.values()), review_codes(result)) == (["crs", "mappings", "pms"], [])


def test_nothing_is_fixed_when_its_table_is_read_in_another_way(tmp_path):
    files = {"a.csv": ROOMS, "b.csv": MAP.replace("4,5", "5,4")}
    assert len(breaks_of(check(tmp_path / "0", files))) == 1
    answer(tmp_path / "0", "Max Occ")
    result = check(tmp_path / "1", files, previous=tmp_path / "0" / "out")
    assert [each["history"] for each in result["closed"]] == ["not_checked"]


def test_files_that_have_not_changed_are_said_in_the_headline(tmp_path):
    files = {"a.csv": ROOMS, "b.csv": MAP}
    check(tmp_path / "0", files)
    again = roommap.check(tmp_path / "0" / "in", previous=tmp_path / "0" / "out")
    assert "the same files as last time" in str(again).splitlines()[0]
    check(tmp_path / "1", files | {"a.csv": f"{ROOMS}\n"})
    changed = roommap.check(tmp_path / "1" / "in", previous=tmp_path / "0" / "out")
    assert "the same files" not in str(changed)
