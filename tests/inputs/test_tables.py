"""Files as people and spreadsheets save them."""

import datetime
import zipfile

import openpyxl
import pytest
from hotel import CRS, MAPPINGS, breaks_of, check_exports, edit, findings_of, review_codes, rows_of

from roommap import DataError
from roommap.inputs.tables import workbook

BROKEN = edit(MAPPINGS, "WEB,12", "2 singles", "1 double")
HEADER, _, BODY = BROKEN.partition("\n")
THE_BREAK = [("product_mismatch", "WEB", "12", "0101")]


@pytest.mark.parametrize(
    ("content", "row"),
    [
        (BROKEN.replace(",", ";"), 4),
        (BROKEN.replace(",", "\t").encode("utf-16"), 4),
        (BROKEN.replace(",", "|"), 4),
        (BROKEN.replace(",", ", "), 4),
        (BROKEN.replace("\n", ",\n"), 4),
        (BROKEN.replace("\n", "\r"), 4),
        ("\ufeff" + BROKEN.replace("\n", "\r\n"), 4),
        (("Café export\n" + BROKEN).encode("cp1252"), 5),
        ("sep=;\n" + BROKEN.replace(",", ";"), 5),
        ('"Mappings,\nall channels"\nChannel,all\n\n' + BROKEN, 7),
        (f"{HEADER.upper().replace(' ', '_')}\n{BODY}", 4),
        (f"{HEADER}\n\n,,,\n  \n{BODY}\n\n", 7),
        (f"{HEADER}\n{HEADER}\n{BODY}", 5),
        (BROKEN + "Total,5\n", 4),
        (BROKEN + "\n5 rows\nExported by the channel manager on 3 August\n", 4),
        (BROKEN.replace("WEB,11,72", "web ,11,72").replace(",Active", ","), 4),
    ],
)
def test_another_way_of_saving_gives_the_same_break(tmp_path, content, row):
    result = check_exports(tmp_path, mappings=content)
    assert breaks_of(result) == THE_BREAK
    assert findings_of(result)[0]["source"] == f"mappings.csv:{row}"
    assert (result["status"], rows_of(result)) == (
        "success",
        {"total": 5, "in_step": 4, "break": 1},
    )


@pytest.mark.parametrize("code", ["NA", "None", "1E2", "0", "null", "TRUE", "TOTAL"])
def test_every_cell_is_text(tmp_path, code):
    broken = edit(MAPPINGS, "GDS,K", "net", "gross").replace("FLEX", code)
    result = check_exports(tmp_path, crs=CRS.replace("FLEX", code), mappings=broken)
    assert breaks_of(result) == [("tax_treatment_drift", "GDS", "F", code)]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("", "mappings.csv: .*TABLE_EMPTY"),
        (HEADER + "\n", "no rows.*TABLE_EMPTY"),
        (bytes(range(256)), "TABLE_UNREADABLE"),
        (BROKEN + 'GDS,"K', "mappings.csv:7: a quotation mark"),
        (BROKEN.replace("1 King Bed", "King, large"), "(?s)csv:2: the row has 13.*csv:3: the row"),
        (
            BROKEN.replace("Channel,", "Kanal,"),
            r"Kanal, Channel Room ID.*\[columns.mappings\] channel =",
        ),
        (BROKEN.replace("Rate Code", "Tarif"), r"no rate code column.*rate_code ="),
        (BROKEN.replace("View", "Max Occ"), "'Sleeps' and 'Max Occ'.*occupancy = \"Sleeps\""),
        (BROKEN.replace("GDS,T", ",T"), "mappings.csv:6: 'Channel' is blank"),
        (BROKEN.replace("GDS,T", "GDS,"), "mappings.csv:6: 'Channel Room ID' is blank"),
    ],
)
def test_a_table_that_cannot_be_used_says_why(tmp_path, content, expected):
    with pytest.raises(DataError, match=expected):
        check_exports(tmp_path, mappings=content)


def test_the_config_line_in_the_error_settles_it(tmp_path):
    config = '[columns.mappings]\nchannel = "Kanal"'
    result = check_exports(tmp_path, mappings=BROKEN.replace("Channel,", "Kanal,"), config=config)
    assert breaks_of(result) == THE_BREAK


def test_a_price_tier_is_not_capacity_and_is_listed_as_ignored(tmp_path):
    tiers = f"{HEADER},Occupancy,Adults included\n" + BODY.replace("\n", ",1,1\n")
    result = check_exports(tmp_path, mappings=tiers)
    assert breaks_of(result) == THE_BREAK
    assert result["inputs"][-1]["ignored_columns"] == ["Occupancy", "Adults included"]


def test_a_typed_note_keeps_its_commas(tmp_path):
    result = check_exports(tmp_path, notes="Note\nOne, two, three.\nTotal refit of KING.\n")
    assert "Product notes not read, as the reader is off: 2." in result["remarks"]


def saved(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return book


def test_a_workbook_with_a_cover_numbers_dates_and_merged_cells(tmp_path):
    saved(
        tmp_path / "crs.xlsx",
        Cover=[["Prepared for the spring review"], ["Version", 2]],
        Rooms=[["Title"], [], ["Code", "Beds"], ["KING", "K"], ["0101", "2T"], ["Total", 2]],
        Rates=[["Code", "Tax Included"], ["FLEX", False], ["MAR1", "No"]],
    )
    rows = [line.split(",") for line in BROKEN.splitlines()]
    rows[3][1], rows[5][4], rows[2][0] = 46416701, datetime.date(2026, 3, 1), None
    book = saved(tmp_path / "m.xlsx", Export=rows)
    book["Export"].merge_cells("A2:A3")
    book.save(tmp_path / "m.xlsx")

    result = check_exports(tmp_path, crs=tmp_path / "crs.xlsx", mappings=tmp_path / "m.xlsx")
    assert breaks_of(result) == [("product_mismatch", "WEB", "46416701", "0101")]
    assert findings_of(result)[0]["source"] == "m.xlsx[Export]:4"
    assert review_codes(result) == ["CODE_NEAR_MISS"]


def test_a_file_that_is_no_workbook_is_named(tmp_path):
    (tmp_path / "crs.xlsx").write_text(CRS)
    with pytest.raises(DataError, match=r"crs\.xlsx: this cannot be opened"):
        check_exports(tmp_path, crs=tmp_path / "crs.xlsx")


def test_a_workbook_is_measured_unpacked(tmp_path, monkeypatch):
    monkeypatch.setattr(workbook, "MAX_TABLE_BYTES", 2**20)
    with zipfile.ZipFile(tmp_path / "crs.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet1.xml", " " * 2**21)
    with pytest.raises(DataError, match="limit of 1 MB"):
        check_exports(tmp_path, crs=tmp_path / "crs.xlsx")


def test_a_table_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(2**30 + 1)
    with pytest.raises(DataError, match="limit of 1 GB"):
        check_exports(tmp_path, crs=tmp_path / "big.csv")
