"""Files as people and spreadsheets save them."""

import datetime
import re
import zipfile
from pathlib import Path

import pytest
from hotel import (
    CRS,
    FIXTURES,
    MAPPINGS,
    breaks_of,
    cells_of,
    check_exports,
    edit,
    findings_of,
    review_codes,
    review_of,
    rows_of,
    saved,
    without_columns,
)

from roommap import DataError
from roommap.inputs.tables import workbook
from roommap.inputs.tables.opening import read_sheets

BROKEN = edit(MAPPINGS, "WEB,12", "2 singles", "1 double")
HEADER, _, BODY = BROKEN.partition("\n")
TWO_CAPACITIES = f"{HEADER},Max Occ\n" + BODY.replace("\n", ",3\n")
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
        (without_columns(BROKEN, "Room Code", "Rate Code"), r'no column gives .*_code = "\?"'),
        ('<?xml version="1.0"?>\n<Rooms><Room Code="KING"/></Rooms>', "is XML or HTML, .* as CSV"),
        ('[{"code": "KING", "channel": "WEB"}]', "is JSON, .* as CSV"),
    ],
)
def test_a_table_that_cannot_be_used_says_why(tmp_path, content, expected):
    with pytest.raises(DataError, match=expected):
        check_exports(tmp_path, mappings=content)


@pytest.mark.parametrize(
    ("content", "code", "cause"),
    [
        (without_columns(BROKEN, "Rate Code"), "TABLE_COLUMN_MISSING", "rates were not checked"),
        (BROKEN.replace("GDS,T", ",T"), "TABLE_CELL", "'Channel' is blank"),
        (BROKEN.replace("GDS,T", "GDS,"), "TABLE_CELL", "'Channel Room ID' is blank"),
    ],
)
def test_what_fits_nothing_is_said_and_stops_nothing(tmp_path, content, code, cause):
    result = check_exports(tmp_path, mappings=content)
    [item] = review_of(result)
    assert (item["code"], breaks_of(result)) == (code, THE_BREAK)
    assert cause in item["message"]


def test_the_config_line_in_a_question_settles_it(tmp_path):
    [question] = review_of(check_exports(tmp_path, mappings=TWO_CAPACITIES))
    line = question["config_line"]
    assert [*question["choices"]] == ["Sleeps", "Max Occ", "none of them"]
    with pytest.raises(DataError, match="is unfinished"):
        check_exports(tmp_path, mappings=TWO_CAPACITIES, config=line)
    for config in (line.replace("?", "sleeps"), 'columns.mappings.occupancy = "Sleeps"'):
        result = check_exports(tmp_path, mappings=TWO_CAPACITIES, config=config)
        assert (breaks_of(result), review_of(result)) == (THE_BREAK, [])
    result = check_exports(tmp_path, mappings=TWO_CAPACITIES, config=line.replace("?", "Max Occ"))
    assert len(breaks_of(result)) == 4


def test_a_price_tier_is_not_capacity_and_is_listed_as_ignored(tmp_path):
    tiers = f"{HEADER},Occupancy,Adults included\n" + BODY.replace("\n", ",1,1\n")
    result = check_exports(tmp_path, mappings=tiers)
    assert breaks_of(result) == THE_BREAK
    assert result["inputs"][-1]["ignored_columns"] == ["Occupancy", "Adults included"]


def test_a_typed_note_keeps_its_commas(tmp_path):
    result = check_exports(tmp_path, notes="Note\nOne, two, three.\nTotal refit of KING.\n")
    assert "Product notes not read, as the reader is off: 2." in result["remarks"]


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


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (CRS.encode(), "plain text .* Rename it to end in .csv"),
        (b"\n<html><table><tr><td>Code</td></tr></table>", "HTML .* save it as .xlsx or CSV"),
        (bytes(range(256)), "cannot be opened"),
    ],
)
def test_a_file_that_is_no_workbook_says_what_it_is(tmp_path, content, cause):
    (tmp_path / "crs.xls").write_bytes(content)
    with pytest.raises(DataError, match=rf"crs\.xls: this .*{cause}"):
        check_exports(tmp_path, crs=tmp_path / "crs.xls")


def test_a_workbook_is_measured_unpacked(tmp_path, monkeypatch):
    monkeypatch.setattr(workbook, "MAX_TABLE_BYTES", 2**20)
    with zipfile.ZipFile(tmp_path / "crs.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet1.xml", " " * 2**21)
    with pytest.raises(DataError, match="limit of 1 MB"):
        check_exports(tmp_path, crs=tmp_path / "crs.xlsx")


@pytest.mark.parametrize("name", ["file:map.csv", "~map.csv", "map.gz.csv"])
def test_a_files_name_is_only_a_name(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    Path(name).write_text(BROKEN)
    assert breaks_of(check_exports(tmp_path, mappings=Path(name))) == THE_BREAK


def test_a_table_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(2**30 + 1)
    with pytest.raises(DataError, match="limit of 1 GB"):
        check_exports(tmp_path, crs=tmp_path / "big.csv")


ROOMS = [["Room Type", "Max Occ", "Beds"], ["KING", 2, "K"], ["0101", 2, "2T"]]
RATES = [["Rate Code", "Channel", "Meal"], ["FLEX", "all", "RO"], ["MAR1", "all", "BB"]]


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("Parameters", [["Filter", "Value"], ["Room Type", "All"], ["Printed by", "a clerk"]]),
        ("Change log", [["Date", "Room Type", "Status"], ["May", "OLD", "Active"]]),
        ("Room features", [["Code", "Description"], ["BAL", "Balcony"]]),
        ("Policies", [["Code", "Cancellation"], ["P1", "24h"]]),
        ("Inventory", [["Room Type", "Count"], ["0101", 10]]),
        ("Hotel", [["Property", "Name", "Status"], ["A", "Test Quay", "Open"]]),
    ],
)
def test_a_sheet_that_is_neither_is_named_and_changes_nothing(tmp_path, name, rows):
    saved(tmp_path / "crs.xlsx", **{name: rows}, Rooms=ROOMS, Rates=RATES)
    result = check_exports(tmp_path, crs=tmp_path / "crs.xlsx", mappings=BROKEN)
    assert breaks_of(result) == THE_BREAK
    assert [table["name"] for table in result["inputs"][:2]] == [
        "crs.xlsx[Rooms]",
        "crs.xlsx[Rates]",
    ]
    assert result["inputs"][0]["skipped_sheets"] == [name]


def test_a_sheet_named_rates_is_never_passed_over_unsaid(tmp_path):
    saved(tmp_path / "crs.xlsx", Rooms=ROOMS, Rates=[["Floor", "Size"], [1, 20]])
    item = review_of(check_exports(tmp_path, crs=tmp_path / "crs.xlsx"))[0]
    assert (item["code"], item["source"]) == ("TABLE_COLUMN_MISSING", "crs.xlsx[Rates]:1")


@pytest.mark.parametrize(
    "footer",
    [
        *("Total,2 room types", "Total rooms,2,Sellable,2", "Total (2)", "Rows: 2", "Sum,,4"),
        *("Number of rooms,2", "Confidential", "Run by,a clerk", ",,4", "----,----"),
        "Printed,2026-01-01,by,a clerk",
    ],
)
def test_a_footer_is_no_product(tmp_path, footer):
    result = check_exports(tmp_path, crs=f"{CRS}{footer}\n", mappings=f"{MAPPINGS}{footer}\n")
    assert (result["status"], breaks_of(result)) == ("success", [])
    assert result["inputs"][0]["skipped_rows"] == [6]


@pytest.mark.parametrize("code", ["2 rooms", "Total", "SUM"])
def test_a_product_is_no_footer(tmp_path, code):
    result = check_exports(tmp_path, crs=f"{CRS}{code},room,4,2 queens,sea,,,,Y\n")
    assert breaks_of(result) == [("unmapped_product", "GDS, WEB", code, code)]


def test_a_channel_may_be_called_total(tmp_path):
    codes_only = "Channel,Channel Code,Room Code\nTotal Travel,1,KING\nTotal Travel,2,GONE\n"
    found = breaks_of(check_exports(tmp_path, mappings=codes_only))
    assert found[0] == ("orphan_mapping", "Total Travel", "2", "GONE")


def test_two_tables_in_one_file_are_both_read(tmp_path):
    rooms = "Room Code,Beds,View,\nKING,K,garden,\n0101,2T,city,\n"
    rates = "Rate Code,Meal,Tax,Cancel\nFLEX,RO,net,24h\nMAR1,BB,gross,NRF\n"
    result = check_exports(tmp_path, crs=f"Rooms\n{rooms}\nRates\n{rates}", mappings=BROKEN)
    assert [found[2] for found in breaks_of(result)] == ["12", "72", "M"]


@pytest.mark.parametrize(
    "ids",
    [
        "Channel Code,OTA Room Type,OTA Rate Plan Code,PMS Room Code,PMS Rate Code",
        "OTA,External Room Code,External Rate Code,Maps To Room,Mapped Rate Code",
    ],
)
def test_other_header_spellings(tmp_path, ids):
    header = ids + HEADER.partition("Rate Code")[2].replace("Sleeps", "Max Guests (persons)")
    assert breaks_of(check_exports(tmp_path, mappings=f"{header}\n{BODY}")) == THE_BREAK


@pytest.mark.parametrize(
    "table",
    [
        "Channel,Channel Room ID,Maps To,Beds\nWEB,11,KING,K\nWEB,12,0101,D\n",
        "Channel,Channel Code,Kind,Room Code,Rate Code,Beds\n"
        "WEB,11,room,KING,,K\nWEB,12,room,0101,,D\n",
        "Channel,Code,Type,Room Code,Beds,Occupancy (default)\n"
        "WEB,11,Suite,KING,K,1\nWEB,12,Room,0101,D,1\n",
        "Channel,Code,Room Code,Bed Count,Bed Type\nWEB,11,KING,1,King\nWEB,12,0101,1,Twin\n",
    ],
    ids=["room ids", "two target columns", "a type that is no kind", "a count of beds"],
)
def test_other_layouts(tmp_path, table):
    assert breaks_of(check_exports(tmp_path, mappings=table)) == THE_BREAK


def test_meals_and_other_inclusions_add_up(tmp_path):
    crs = CRS.replace("Active", "Active,Inclusions").replace("NRF,Y", "NRF,Y,Parking")
    mappings = edit(MAPPINGS, "GDS,T", "CP", "BB + parking")
    result = check_exports(tmp_path, crs=crs, mappings=mappings)
    assert breaks_of(result) == [("inclusion_drift", "WEB", "72", "MAR1")]


def test_every_status_column_has_a_say(tmp_path):
    crs = CRS.replace("Active", "Active,Status,End Date")
    crs += "OLD,rate,,,,,,,Y,Inactive\nXMAS,rate,,,,,,,Y,Active,2019-12-31\n"
    crs += "FLEX,rate,,,,RO,excl,24h,N\n"
    assert breaks_of(check_exports(tmp_path, crs=crs)) == []


@pytest.mark.parametrize("number_format", ["yyyy-mm-dd", "[h]:mm", "dd/mm/yyyy hh:mm"])
@pytest.mark.parametrize("id_", [1234567, 46416701, 200616960123])
def test_a_long_id_in_a_cell_with_a_dates_format_is_that_id(tmp_path, id_, number_format):
    book = saved(tmp_path / "m.xlsx", Export=cells_of(BROKEN))
    book["Export"]["B4"], book["Export"]["B4"].number_format = id_, number_format
    book.save(tmp_path / "m.xlsx")
    result = check_exports(tmp_path, mappings=tmp_path / "m.xlsx")
    assert breaks_of(result) == [("product_mismatch", "WEB", str(id_), "0101")]


@pytest.mark.parametrize("omitted", [r' r="[A-Z]+\d+"', r' r="[A-Z]*\d+"', r' r="[C-F]\d+"'])
def test_cells_need_not_give_their_address(tmp_path, omitted):
    book = saved(tmp_path / "whole.xlsx", Export=cells_of(BROKEN))
    book["Export"]["A900000"] = "x"
    book.save(tmp_path / "whole.xlsx")
    with (
        zipfile.ZipFile(tmp_path / "whole.xlsx") as whole,
        zipfile.ZipFile(tmp_path / "m.xlsx", "w") as bare,
    ):
        for name in whole.namelist():
            bare.writestr(name, re.sub(omitted, "", whole.read(name).decode()))
    assert breaks_of(check_exports(tmp_path, mappings=tmp_path / "m.xlsx")) == THE_BREAK


@pytest.mark.parametrize("error", ["#N/A", "#REF!", "#NV", "#DIV/0!", "Err:502"])
def test_an_errors_text_in_a_csv_file_is_an_error_cell(tmp_path, error):
    result = check_exports(tmp_path, mappings=edit(BROKEN, "GDS,T", "0101", error))
    assert (breaks_of(result), review_codes(result)) == (THE_BREAK, ["CELL_ERROR"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["Price €", "m²", "Café", "£"])
def test_a_lone_letter_outside_ascii_is_read_as_it_was_saved(tmp_path, text, encoding):
    (tmp_path / "a.csv").write_bytes(f"Code,Name,{text}\nA,b,5\n".encode(encoding))
    assert read_sheets(tmp_path / "a.csv", "a.csv")[0].row(0) == ["Code", "Name", text]


@pytest.mark.parametrize("name", ["rooms.xlsx", "rooms.ods"])
def test_a_workbook_with_a_password_is_said_to_have_one(name):
    with pytest.raises(DataError, match="protected by a password"):
        workbook.read_workbook(FIXTURES / "locked" / name, name)
