import shutil
from dataclasses import replace
from datetime import date
from pathlib import Path

import openpyxl
import pytest
from hotel import (
    CRS,
    FIXTURES,
    MAPPINGS,
    PMS,
    check_exports,
    edit,
    findings_of,
    review_of,
    saved,
    sheet_of,
    type_in,
)
from openpyxl.comments import Comment

import roommap
from roommap.checking.review_list import entries_of
from roommap.outputs import workbook
from roommap.records import ReviewItem

WRONG_BED = edit(MAPPINGS, "GDS,T", "TT", "D")
UNKNOWN_TERM = edit(WRONG_BED, "GDS,K", "24H", "General")


def typed(path, sheet, cells, row=2):
    """As a person would: under a title that is there, or else in a new column."""
    book = openpyxl.load_workbook(path)
    titles = [cell.value for cell in book[sheet][1]]
    for title, text in cells.items():
        titles += [] if title in titles else [title]
        book[sheet].cell(1, titles.index(title) + 1, title)
        book[sheet].cell(row, titles.index(title) + 1, text)
    book.save(path)


@pytest.fixture
def week(tmp_path):
    """Checks against the week before, and returns the workbook."""

    def check(number, mappings=UNKNOWN_TERM, **more):
        previous = tmp_path / str(number - 1) if number > 1 else None
        check_exports(
            tmp_path, mappings=mappings, previous=previous, out=tmp_path / str(number), **more
        )
        return tmp_path / str(number) / "breaks.xlsx"

    return check


def test_comments_and_added_columns_last_until_the_row_is_fixed_and_beyond(week):
    cells = {"Comment": "raised", "Owner": "Ana", "Due": date(2027, 1, 4), "Ticket": None}
    first = week(1)
    typed(first, "Breaks", cells)
    expected = {"Comment": "raised", "Owner": "Ana", "Due": "2027-01-04"}
    week(2)
    [row] = sheet_of(week(3), "Breaks")
    assert row.items() >= (expected | {"Ticket": None}).items()
    [row] = sheet_of(week(4, MAPPINGS), "Fixed")
    assert row.items() >= (expected | {"Outcome": "fixed"}).items()
    [row] = sheet_of(week(5), "Breaks")
    assert row.items() >= (expected | {"History": "reopened"}).items()
    assert "Ana" in (first.parents[1] / "5/breaks.csv").read_text("utf-8-sig")
    assert "Ana" in (first.parents[1] / "5/report.html").read_text("utf-8")


def test_a_cleared_cell_and_a_deleted_column_stay_away(week):
    typed(week(1), "Breaks", {"Comment": "raised", "Owner": "Ana"})
    book = openpyxl.load_workbook(second := week(2))
    book["Breaks"].delete_cols(book["Breaks"].max_column)
    book.save(second)
    typed(second, "Breaks", {"Comment": ""})
    [row] = sheet_of(week(3), "Breaks")
    assert (row["Comment"], "Owner" in row) == (None, False)


def test_columns_may_be_inserted_untitled_or_titled_as_the_checks_own(week):
    book = openpyxl.load_workbook(first := week(1))
    sheet = book["Breaks"]
    sheet.insert_cols(1)
    sheet["A2"], sheet["Z1"], sheet["Z2"] = "x", "Action", "ring them"
    sheet.insert_rows(1)
    sheet["B1"] = "Week 1"
    book.save(first)
    [row] = sheet_of(week(2), "Breaks")
    assert (row["Untitled"], row["Action"], row["Action (added)"]) == ("x", "LIST", "ring them")


def test_a_sheet_without_its_ids_is_refused_and_not_emptied(week):
    book = openpyxl.load_workbook(first := week(1))
    book["Breaks"].delete_cols(book["Breaks"].max_column - 1)
    book.save(first)
    with pytest.raises(roommap.DataError, match=r"Breaks.*Id column is gone"):
        week(2)


def test_a_review_item_keeps_its_comment_when_its_row_moves_and_when_it_is_settled(week):
    typed(week(1), "Needs review", {"Comment": "asked", "Owner": "Ben"})
    [row] = sheet_of(week(2, f"Week 2\n\n{UNKNOWN_TERM}"), "Needs review")
    assert (row["File and row"], row["Comment"], row["Owner"]) == ("mappings.csv:7", "asked", "Ben")
    [row] = sheet_of(week(3, WRONG_BED), "Fixed")
    assert (row["Outcome"], row["Comment"], row["Owner"]) == ("not_raised", "asked", "Ben")


def test_a_review_items_id_holds_no_file_name_or_row_number(tmp_path):
    split = MAPPINGS.replace("WEB,12,71", "WEB,11,73")
    ids = []
    for name, title in (("week 1 (final).csv", ""), ("week 2.csv", "Mappings\n\n")):
        (tmp_path / name).write_text(title + split)
        [item] = review_of(check_exports(tmp_path, mappings=tmp_path / name))
        assert name in item["message"]
        ids.append(item["id"])
    assert ids[0] == ids[1]


def test_edits_in_a_handed_on_workbook_and_in_the_whole_are_both_kept(week):
    first = week(1, split_by="channel")
    typed(first, "Breaks", {"Comment": "sent on"})
    typed(first.with_name("breaks-GDS.xlsx"), "Breaks", {"Comment": "mending"})
    [row] = sheet_of(week(2), "Breaks")
    assert sorted(row["Comment"].splitlines()) == ["mending", "sent on"]


def test_a_comment_in_the_csv_is_carried_with_no_guard_added_twice(week, tmp_path):
    listed = week(1).with_name("breaks.csv")
    header, row = listed.read_text("utf-8-sig").splitlines()
    listed.write_text(f"{header},Owner\n{row},@ana\n")
    listed = week(2).with_name("breaks.csv")
    listed.write_text(listed.read_text("utf-8-sig") + "\n")
    [found] = findings_of(check_exports(tmp_path, mappings=WRONG_BED, previous=listed.parent))
    assert found["added"] == {"Owner": "@ana"}


def test_information_takes_a_comment(week):
    masters = {"crs": CRS + "ATTC,room,1,1 twin,city,,,,N\n", "pms": PMS + "ATTC,2,K,CITY\n"}
    typed(week(1, MAPPINGS, **masters), "Needs review", {"Comment": "retired"})
    [row] = sheet_of(week(2, MAPPINGS, **masters), "Needs review")
    assert (row["Code"], row["Comment"]) == ("INFORMATION", "retired")


def test_columns_added_to_a_workbook_of_the_release_are_carried(tmp_path):
    stored, awkward = (
        shutil.copytree(FIXTURES / "check-format-1", tmp_path / "1"),
        FIXTURES / "awkward",
    )
    typed(stored / "breaks.xlsx", "Breaks", {"Cause": "a refit"})
    typed(stored / "breaks.xlsx", "Needs review", {"Comment": "asked"})
    result = roommap.check(
        crs=awkward / "crs.xlsx",
        pms=awkward / "pms_rooms.csv",
        mappings=awkward / "channels.csv",
        config=stored / "config.toml",
        previous=stored,
    )
    first = result.findings.iloc[0]
    assert (first["comment"], first["Cause (added)"]) == ("Raised with the channel", "a refit")
    assert list(result.review["comment"]).count("asked") == 1


def test_an_unknown_value_is_one_item_whatever_its_hint_and_property():
    released = ReviewItem("VALUE_UNRECOGNISED", "a.csv:2", 'The view value "Nice" is not known.')
    today = replace(released, message=f"{released.message} Add this line.", config_line="a = ?")
    other = replace(today, message=today.message.replace("Nice", "Fine"))
    ids = [entries_of([each])[0].id for each in (("A", released), ("B", today), ("B", other))]
    assert ids[0] == ids[1] != ids[2]


def problem_comment(path):
    return [row["Comment"] for row in sheet_of(path, "Problems") if row["Look in"]]


@pytest.mark.parametrize("name", ["breaks - checked.xlsx", "Copy of list (1).XLSX"])
def test_a_workbook_is_known_by_its_content_whatever_it_and_its_sheet_are_called(week, name):
    first = week(1, WRONG_BED)
    book = openpyxl.load_workbook(first)
    book["Problems"]["H2"] = "ring Ana"
    book["Problems"].title = "To do"
    book.save(first.with_name(name))
    saved(first.with_name("budget.xlsx"), Costs=[["Id", "Comment"], ["7", "not ours"]])
    first.with_name("~$breaks.xlsx").write_bytes(b"a lock")
    second = week(2, WRONG_BED)
    assert problem_comment(second) == ["ring Ana"]
    assert sheet_of(second, "Needs review") == []


def test_a_released_workbook_is_known_under_another_name(tmp_path):
    stored = shutil.copytree(FIXTURES / "check-format-1", tmp_path / "1")
    (stored / "breaks.xlsx").rename(stored / "mine.xlsx")
    typed(stored / "mine.xlsx", "Breaks", {"State": "Waived"})
    awkward = FIXTURES / "awkward"
    tables = {"crs": "crs.xlsx", "pms": "pms_rooms.csv", "mappings": "channels.csv"}
    paths = {role: awkward / name for role, name in tables.items()}
    result = roommap.check(**paths, config=stored / "config.toml", previous=stored)
    assert result.findings["comment"][0] == "Raised with the channel"
    assert '"Waived" in row 2' in " ".join(result.review["message"])


def test_a_channels_reply_is_added_to_our_comment_and_it_cannot_decide(week):
    type_in(week(1, WRONG_BED), "GDS", Comment="our secret")
    ours = week(2, WRONG_BED, split_by="channel").with_name("breaks-GDS.xlsx")
    returned = shutil.copy(ours, ours.with_name("breaks-GDS (1).xlsx"))
    typed(returned, "Problems", {"Comment": "mended", "Decision": "accepted"})
    third = week(3, WRONG_BED)
    assert problem_comment(third) == ["our secret\nmended"]
    assert {row["Decision"] for row in sheet_of(third, "Problems")} == {None}
    assert '"accepted"' in sheet_of(third, "Needs review")[0]["What to settle"]


THREAD = (
    "[Threaded comment]\n\nYour version of Excel allows you to read this threaded comment. "
    "Learn more: https://go.microsoft.com/fwlink/?linkid=870924\n\nComment:\n    see mail"
)


@pytest.mark.parametrize("text", ["see mail", THREAD])
def test_an_excel_note_becomes_part_of_the_comment(week, text):
    book = openpyxl.load_workbook(first := week(1, WRONG_BED))
    book["Problems"]["C2"].comment = Comment(text, "Ana")
    book["Problems"]["H2"] = "asked"
    book.save(first)
    assert problem_comment(week(2, WRONG_BED)) == ["asked\nsee mail"]


def test_text_that_cannot_be_carried_is_quoted_with_its_place(week):
    book = openpyxl.load_workbook(first := week(1, WRONG_BED))
    book["Problems"]["E2"] = "Waived"
    book["Problems"]["C5"] = "a row of my own"
    book["Look up"]["D2"] = "this is the loft"
    book["Summary"]["A1"].comment = Comment("good month", "Ana")
    book.create_sheet("Mine")["B2"] = "ring Ben"
    book.save(first)
    first.with_name("locked.xlsx").write_bytes(b"not a workbook")
    said = " ".join(row["What to settle"] for row in sheet_of(week(2, WRONG_BED), "Needs review"))
    for expected in (
        '[Problems] was not carried: "Waived" in row 2. The State column',
        '[Problems] was not carried: "a row of my own" in row 5',
        '[Look up] was not carried: "this is the loft" in row 2',
        '[Summary] was not carried: "good month" in row 1',
        '[Mine] was not carried: "ring Ben" in row 2',
        "locked.xlsx was not carried",
    ):
        assert expected in said


def test_a_workbook_too_large_to_seal_whole_still_carries_and_clears(week, monkeypatch):
    monkeypatch.setattr(workbook, "_MOST_CELLS_SEALED", 0)
    type_in(week(1, WRONG_BED), "GDS", Comment="asked")
    second = week(2, WRONG_BED)
    assert problem_comment(second) == ["asked"]
    type_in(second, "GDS", Comment=None)
    assert problem_comment(week(3, WRONG_BED)) == [None]


@pytest.mark.parametrize("inside", [".", "1"])
def test_previous_may_be_a_zip_of_the_folder(week, tmp_path, inside):
    type_in(week(1, WRONG_BED), "GDS", Decision="accepted")
    root = tmp_path / "1" if inside == "." else tmp_path
    zipped = shutil.make_archive(tmp_path / "project", "zip", root, inside)
    result = check_exports(tmp_path, mappings=WRONG_BED, previous=Path(zipped))
    assert [problem["decision"] for problem in result["problems"]] == ["accepted"]


@pytest.mark.parametrize("content", [b"not a zip", b"PK\x05\x06" + bytes(18)])
def test_a_zip_that_holds_no_check_is_refused(tmp_path, content):
    (tmp_path / "project.zip").write_bytes(content)
    with pytest.raises(roommap.DataError, match=r"zip.*INPUT_PREVIOUS"):
        check_exports(tmp_path, previous=tmp_path / "project.zip")
