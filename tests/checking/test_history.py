import openpyxl
import pytest
from hotel import (
    CRS,
    MAPPINGS,
    PMS,
    check_exports,
    edit,
    findings_of,
    for_properties,
    review_codes,
    without_columns,
    without_rows,
)

from roommap import DataError

WRONG_BED = edit(MAPPINGS, "GDS,T", "TT", "D")
UNSELLABLE = edit(CRS, "MAR1", ",Y", ",N")
WRONG_PMS = PMS.replace("2T", "D")


def second_check(tmp_path, first, second):
    check_exports(tmp_path, out=tmp_path / "first", **first)
    return check_exports(tmp_path, previous=tmp_path / "first", **second)


def closed_as(result):
    return {gone["history"] for gone in result["closed"]}


@pytest.mark.parametrize(
    ("now", "expected"),
    [
        ("Moved down\n\n" + WRONG_BED.replace(",D,", ",1 full bed,"), ["still_open"]),
        (WRONG_BED.replace(",D,", ",K,"), ["changed"]),
        (edit(WRONG_BED, "GDS,K", "net", "gross"), ["still_open", "new"]),
    ],
)
def test_a_break_is_followed_by_its_id_and_its_meaning(tmp_path, now, expected):
    result = second_check(tmp_path, {"mappings": WRONG_BED}, {"mappings": now})
    assert [finding["history"] for finding in findings_of(result)] == expected
    assert result["closed"] == []


@pytest.mark.parametrize(
    "first",
    [
        {"mappings": WRONG_BED},
        {"pms": WRONG_PMS},
        {"crs": UNSELLABLE},
        {"mappings": without_rows(MAPPINGS, "WEB,12")},
        {"mappings": MAPPINGS + "GDS,K2,F,KING,FLEX,2,K,garden,EP,net,24H,\n"},
    ],
)
def test_a_mended_break_is_fixed(tmp_path, first):
    assert closed_as(second_check(tmp_path, first, {})) == {"fixed"}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"mappings": WRONG_BED}, {"mappings": without_columns(WRONG_BED, "Beds")}),
        ({"mappings": WRONG_BED}, {"mappings": WRONG_BED.replace(",D,", ",,")}),
        ({"mappings": WRONG_BED}, {"mappings": WRONG_BED.replace(",D,", ",cosy,")}),
        ({"mappings": WRONG_BED}, {"mappings": without_rows(WRONG_BED, "GDS")}),
        ({"mappings": WRONG_BED}, {"config": 'property = "Another"'}),
        (
            {"mappings": without_rows(MAPPINGS, "GDS,T")},
            {"mappings": without_rows(MAPPINGS, "GDS")},
        ),
        ({"pms": WRONG_PMS}, {"pms": without_columns(WRONG_PMS, "Bed Type")}),
        ({"pms": without_rows(PMS, "0101")}, {"pms": "Rate Code\nFLEX\nMAR1\n"}),
        ({"crs": UNSELLABLE}, {"crs": without_columns(UNSELLABLE, "Active")}),
        ({"crs": UNSELLABLE}, {"crs": without_rows(CRS, "rate")}),
        ({"crs": UNSELLABLE}, {"crs": edit(CRS, "MAR1", ",Y", ",Foo")}),
        ({"mappings": WRONG_BED}, {"mappings": WRONG_BED.replace("GDS,T", "GDS,t")}),
        (
            {"listings": "Channel,Room ID\nGDS,X\nWEB,11\n"},
            {"listings": "Channel,Room ID\nWEB,11\n"},
        ),
    ],
)
def test_what_was_not_looked_at_again_never_reads_as_fixed(tmp_path, first, second):
    assert closed_as(second_check(tmp_path, first, second)) == {"not_checked"}


@pytest.mark.parametrize(
    ("role", "table", "row"),
    [("mappings", MAPPINGS, "GDS,K2,F,KING,FLEX,2,K,garden,EP,net,24H,"), ("crs", CRS, "STE,room")],
    ids=["mappings", "crs"],
)
def test_a_missing_file_never_reads_as_fixed(tmp_path, role, table, row):
    (tmp_path / "a.csv").write_text(table)
    (tmp_path / "b.csv").write_text(f"{table.splitlines()[0]}\n{row}\n")
    both = [tmp_path / "a.csv", tmp_path / "b.csv"]
    result = second_check(tmp_path, {role: both}, {role: both[:1]})
    assert closed_as(result) == {"not_checked"}


def test_a_vanished_column_and_a_new_value_are_drift(tmp_path):
    now = without_columns(MAPPINGS, "View").replace("1 day", "one night")
    result = second_check(tmp_path, {}, {"mappings": now})
    assert [(item["code"], item["message"].split('"')[1]) for item in result["drift"]] == [
        ("DRIFT_COLUMN", "View"),
        ("DRIFT_VALUE", "1 night"),
    ]
    assert "DRIFT_COLUMN" in review_codes(result)


def test_a_comment_outlasts_a_check_that_missed_its_property(tmp_path):
    def group(*codes):
        tables = {"crs": CRS, "pms": PMS, "mappings": WRONG_BED}
        return {name: for_properties(text, *codes) for name, text in tables.items()}

    check_exports(tmp_path, out=tmp_path / "1", **group("A", "B"))
    book = openpyxl.load_workbook(tmp_path / "1/breaks.xlsx")
    book["Breaks"].cell(3, book["Breaks"].max_column, "- ticket 0042")
    book.save(tmp_path / "1/breaks.xlsx")
    check_exports(tmp_path, out=tmp_path / "2", previous=tmp_path / "1", **group("A"))
    check_exports(tmp_path, out=tmp_path / "3", previous=tmp_path / "2", **group("A", "B"))
    result = check_exports(tmp_path, previous=tmp_path / "3", **group("A", "B"))
    assert [(f["history"], f["comment"]) for f in findings_of(result)] == [
        ("still_open", ""),
        ("still_open", "- ticket 0042"),
    ]


@pytest.mark.parametrize(
    "stored", ["{", "[]", '{"format": 2}', '{"format": 1, "status": "failed"}']
)
def test_an_unusable_previous_result_is_an_error(tmp_path, stored):
    (tmp_path / "result.json").write_text(stored)
    with pytest.raises(DataError, match="INPUT_PREVIOUS"):
        check_exports(tmp_path, previous=tmp_path)
