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
    sheet_of,
    without_columns,
    without_rows,
    write_exports,
)

import roommap
from roommap import DataError
from roommap.notes import builtin
from roommap.notes.events import Repoint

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


def closures(result):
    return [(gone["history"], gone["closure"]) for gone in result["closed"]]


@pytest.mark.parametrize(
    ("first", "second", "closure"),
    [
        (WRONG_BED, without_rows(WRONG_BED, "GDS,T"), "row_deleted"),
        (WRONG_BED, edit(WRONG_BED, "GDS,T", "Active", "Inactive"), "row_deleted"),
        (edit(MAPPINGS, "WEB,12", "1 day", "48h"), without_rows(MAPPINGS, "WEB,12"), "row_deleted"),
        (WRONG_BED, edit(WRONG_BED, "GDS,T", "0101", "GONE"), "superseded"),
        (MAPPINGS + "WEB,13,71,OLD,FLEX\n", MAPPINGS + "WEB,13,71,OLDER,FLEX\n", "superseded"),
    ],
    ids=["deleted", "switched off", "one pair of several", "orphaned", "orphaned again"],
)
def test_a_row_that_is_gone_or_wrong_anew_says_so_once(tmp_path, first, second, closure):
    later = {"mappings": second, "out": tmp_path / "second"}
    assert closures(second_check(tmp_path, {"mappings": first}, later)) == [
        ("not_checked", closure)
    ]
    assert sheet_of(tmp_path / "second/breaks.xlsx", "Fixed")[0]["Outcome"] == closure
    assert check_exports(tmp_path, mappings=second, previous=tmp_path / "second")["closed"] == []


SUITE = CRS + "SUIT,room,2,K,sea,,,,Y\n"
ORPHAN = MAPPINGS + "GDS,S,F,OLD,FLEX,2,K,sea,EP,net,24H,\n"


@pytest.mark.parametrize(
    ("first", "second", "closure"),
    [
        ({"mappings": ORPHAN}, {"mappings": ORPHAN.replace("OLD", "0101")}, "superseded"),
        (
            {"mappings": ORPHAN},
            {"mappings": ORPHAN.replace("OLD,FLEX,2,K,sea", "SUIT,FLEX,,,"), "crs": SUITE}
            | {"pms": PMS + "SUIT,2,K,SEA\n"},
            "relinked",
        ),
        (
            {"pms": WRONG_PMS},
            {"mappings": MAPPINGS.replace("0101", "TWIN"), "pms": WRONG_PMS + "TWIN,2,2T,CITY\n"}
            | {"crs": CRS + "TWIN,room,2,2 twins,city,,,,Y\n"},
            "relinked",
        ),
        ({"crs": SUITE}, {"crs": SUITE.replace("sea,,,,Y", "sea,,,,N")}, "row_deleted"),
        (
            {"mappings": without_rows(MAPPINGS, "WEB,12")},
            {"mappings": edit(MAPPINGS, "WEB,12", "2 singles", "1 king")},
            "superseded",
        ),
        (
            {"mappings": edit(MAPPINGS, "GDS,K", "net,24H", "gross,48H")},
            {"mappings": edit(MAPPINGS, "GDS,K", "24H", "48H")},
            "superseded",
        ),
    ],
    ids=[
        *("orphan to the wrong room", "orphan to a room unseen", "collision left behind"),
        *("unmapped made inactive", "unmapped mapped wrongly", "one of a row's two breaks"),
    ],
)
def test_fixed_means_that_the_row_was_compared_and_has_no_finding(tmp_path, first, second, closure):
    assert set(closures(second_check(tmp_path, first, second))) == {("not_checked", closure)}


def test_a_product_deleted_from_the_master_is_not_fixed(tmp_path):
    result = second_check(tmp_path, {"crs": CRS + "SUIT,room,2,K,sea,,,,Y\n"}, {})
    assert closures(result) == [("not_checked", "row_deleted")]


def test_nothing_is_fixed_against_the_pms_when_the_crs_is_missing(tmp_path):
    result = second_check(tmp_path, {"crs": without_rows(CRS, "0101")}, {"crs": None})
    assert closed_as(result) == {"not_checked"}


REPOINT = "KING is now the loft, and GDS still shows the old room"


@pytest.mark.parametrize(
    ("note", "mappings", "closure"),
    [
        (f"{REPOINT} (chased again on Monday)", MAPPINGS, "note_changed"),
        ("Loft swap for king: no news", MAPPINGS, "note_changed"),
        ("Pool closed in May", MAPPINGS, "note_deleted"),
        ("Pool closed in May", edit(MAPPINGS, "GDS,K", "garden", "garden view"), "mended"),
    ],
)
def test_a_changed_note_alone_mends_nothing(tmp_path, monkeypatch, note, mappings, closure):
    def reader(notes, _):
        return [Repoint("KING", frozenset({"GDS"})) if text == REPOINT else None for text in notes]

    monkeypatch.setattr(builtin, "read_builtin", reader)
    first = {"reader": "builtin", "notes": f'Note\n"{REPOINT}"\n'}
    second = {"reader": "builtin", "notes": f'Note\n"{note}"\n', "mappings": mappings}
    history = "fixed" if closure == "mended" else "not_checked"
    assert closures(second_check(tmp_path, first, second)) == [(history, closure)]


def test_only_open_breaks_count_as_still_open(tmp_path):
    tables = {
        "mappings": edit(WRONG_BED, "GDS,K", "net", "gross"),
        "waivers": "id,reason,expiry\ntax*,Agreed,2999-01-01\n",
    }
    check_exports(tmp_path, **tables, out=tmp_path / "first")
    result = roommap.check(**write_exports(tmp_path, **tables), previous=tmp_path / "first")
    assert "Problems since the previous check: 1 still open." in str(result)


@pytest.mark.parametrize(("beds", "history"), [(",D,", "still_open"), (",K,", "changed")])
def test_a_respelt_channel_keeps_its_history(tmp_path, beds, history):
    crs = CRS + "SUIT,room,2,K,sea,,,,Y\n"
    first = {"crs": crs, "mappings": WRONG_BED.replace("GDS", "BDC")}
    second = {"crs": crs, "mappings": WRONG_BED.replace("GDS", "booking.com").replace(",D,", beds)}
    result = second_check(tmp_path, first, second)
    assert [found["history"] for found in findings_of(result)] == [history, "still_open"]
    assert result["closed"] == []


def test_a_missing_channel_is_not_taken_for_its_namesake(tmp_path):
    both = WRONG_BED.replace("GDS", "BDC").replace("WEB", "Booking.com")
    result = second_check(tmp_path, {"mappings": both}, {"mappings": without_rows(both, "BDC")})
    assert closures(result) == [("not_checked", "not_compared")]
