"""A folder with no flag and no config, as an analyst keeps it."""

import json
import re

import openpyxl
import pytest
from hotel import breaks_of, cells_of, for_properties, review_codes, review_of, saved

import roommap

ROOMS = """\
Room Code,Name,Max guests,Beds
KNG,King Room,2,1 king
TWN,Twin Room,2,2 singles
FAM,Family Room,4,2 doubles
"""
RATES = "Rate Code,Name,Meal plan\nBAR,Flexible,Room only\nBNB,Bed and Breakfast,Breakfast\n"
MAP = """\
Channel,Channel room ID,Room code,Max guests
Agoda,5011,KNG,2
Agoda,5012,TWN,2
Agoda,5013,FAM,5
"""
AGODA = MAP.replace("Channel,", "").replace("Agoda,", "")
THE_BREAK = [("product_mismatch", "Agoda", "5013", "FAM")]
HOTELS = "Code,Name,City,Status\nQH,Quay House,Leith,Open\nML,Mill Lodge,Perth,Open\n"
LOG = """\
No,Date,Hotel,Channel,Room,Remarks,Status
1,2026-12-01,Quay House,Agoda,FAM,Asked Agoda to put the guests right on the family room,Open
2,2026-12-03,Mill Lodge,Agoda,KNG,New photographs are up and look fine to everyone,Closed
"""


def check(folder, files, **options):
    for name, content in files.items():
        if isinstance(content, dict):
            saved(folder / name, **{key: cells_of(text) for key, text in content.items()})
        else:
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return roommap.check(folder, reader="off", **options).to_dict()


def roles_of(result):
    return {t["sheet"] or t["file"]: t["role"] for t in result["plan"]["tables"]}


def plus(text, title, *cells):
    return "".join(f"{a},{b}\n" for a, b in zip(text.splitlines(), (title, *cells), strict=True))


def test_the_files_names_need_say_nothing(tmp_path):
    result = check(tmp_path, {"a.csv": ROOMS, "b.csv": MAP})
    assert (breaks_of(result), result["status"]) == (THE_BREAK, "success")
    assert roles_of(result) == {"a.csv": "pms", "b.csv": "mappings"}


def test_the_plan_gives_each_choice_its_evidence_and_runner_up(tmp_path):
    result = check(tmp_path, {"a.csv": ROOMS, "b.csv": plus(MAP, "Sleeps (adults)", *"224")})
    table = json.loads(json.dumps(result["plan"]))["tables"][1]
    assert "it points at the master's codes" in table["why"]["evidence"]
    assert table["why"]["runner_up"]
    [target] = (c["field"] for c in table["columns"] if c["title"] == "Room code")
    assert (target["chosen"], target["evidence"][0]) == ("room_code", "it holds the master's codes")


def test_one_workbook_may_hold_the_masters_and_a_sheet_for_each_channel(tmp_path):
    expedia = AGODA.replace("501", "702").replace("FAM,5", "FAM,4")
    sheets = {"Rooms": ROOMS, "Rates": RATES, "Agoda": AGODA, "Expedia": expedia}
    result = check(tmp_path, {"Channel mapping.xlsx": sheets})
    assert (breaks_of(result), review_codes(result)) == (THE_BREAK, [])
    assert list(roles_of(result).values()) == ["pms", "pms", "mappings", "mappings"]


def test_one_grid_may_be_the_master_too(tmp_path):
    grid = plus(plus(ROOMS, "Agoda ID", 5011, 5012, 5013), "Agoda max guests", *"225")
    result = check(tmp_path, {"rooms.csv": plus(grid, "Expedia ID", 7021, 7022, 7023)})
    assert breaks_of(result) == THE_BREAK


def test_a_tracker_is_read_as_notes_and_its_hotels_tab_joins_names_to_codes(tmp_path):
    files = {
        "pms.csv": for_properties(ROOMS, "QH", "ML"),
        "map.csv": for_properties(MAP.replace("501", "1"), "QH", "ML"),
        "My tracker.xlsx": {"Hotels": HOTELS, "Log": LOG},
    }
    result = check(tmp_path, files)
    assert (roles_of(result)["Hotels"], roles_of(result)["Log"]) == (None, "notes")
    assert (len(breaks_of(result)), review_codes(result)) == (2, [])
    [log] = (each for each in result["inputs"] if each["role"] == "notes")
    assert log["columns"].keys() == {"date", "property", "channel", "room_code", "note", "progress"}


@pytest.mark.parametrize(
    ("name", "content", "code", "cause"),
    [
        ("log.csv", LOG.replace("Quay House", "QH"), "TABLE_PROPERTY_UNKNOWN", "Mill Lodge"),
        ("log.csv", "Note\nThe lift is out until March.\n", "TABLE_PROPERTY_MISSING", "several"),
        ("rates.xml", "<Rates/>", "TABLE_UNREADABLE", "this is XML"),
        ("rates.json", '[{"code": "BAR"}]', "TABLE_UNREADABLE", "this is JSON"),
        ("rates.xlsx", b"\0\1\2", "TABLE_UNREADABLE", "cannot be opened"),
        ("Expedia.csv", "", "TABLE_EMPTY", "empty"),
        ("more.csv", for_properties(MAP, "XX"), "TABLE_PROPERTY_UNKNOWN", "XX"),
        (
            "pms 2.csv",
            for_properties(ROOMS.replace(",2,1", ",3,1"), "ML"),
            "TABLE_CODE_REPEATED",
            "KNG",
        ),
    ],
)
def test_a_fault_in_a_file_that_was_only_found_goes_to_a_person(
    tmp_path, name, content, code, cause
):
    files = {
        "pms.csv": for_properties(ROOMS, "QH", "ML"),
        "map.csv": for_properties(MAP.replace("501", "1"), "QH", "ML"),
    }
    result = check(tmp_path, files | {name: content})
    [item] = review_of(result)
    assert (len(breaks_of(result)), item["code"]) == (2, code)
    assert cause in item["message"]


def test_a_file_that_is_named_and_cannot_be_opened_is_an_error(tmp_path):
    check(tmp_path, {"a.csv": ROOMS, "b.csv": MAP, "c.xlsx": b"\0"})
    with pytest.raises(roommap.DataError, match=r"c\.xlsx: .*cannot be opened"):
        roommap.check(*tmp_path.iterdir())


@pytest.mark.parametrize(("only", "lacking"), [(ROOMS, "a mapping table"), (MAP, "own rooms")])
def test_with_no_master_or_no_mapping_it_says_which_is_lacking(tmp_path, only, lacking):
    with pytest.raises(roommap.DataError, match=f"none of the files holds .*{lacking}"):
        check(tmp_path, {"export.csv": only})


def test_other_files_and_an_earlier_checks_outputs_are_passed_over_and_named(tmp_path):
    (folder := tmp_path / "in").mkdir()
    check(folder, {"a.csv": ROOMS, "b.csv": MAP}, out=tmp_path / "out")
    earlier = {path.name: path.read_bytes() for path in (tmp_path / "out").iterdir()}
    result = check(folder, earlier | {"logo.png": b"\x89PNG", "~$a.xlsx": b"\0"})
    assert (breaks_of(result), review_codes(result)) == (THE_BREAK, [])
    passed_over = {each["name"] for each in result["inputs"] if each["role"] == "passed over"}
    assert passed_over == {*earlier, "logo.png"}


def test_a_flag_beside_a_folder_wins(tmp_path):
    check(tmp_path, {"a.csv": ROOMS, "b.csv": MAP})
    assert roles_of(check(tmp_path, {}, crs=tmp_path / "a.csv"))["a.csv"] == "crs"


@pytest.mark.parametrize(
    ("name", "text"), [("r.csv", "Property,State\nQH,frozen\n"), ("r.json", '{"QH": "frozen"}')]
)
def test_a_register_in_the_folder_is_used(tmp_path, name, text):
    files = {"a.csv": for_properties(ROOMS, "QH"), "b.csv": MAP, name: text}
    assert check(tmp_path, files)["properties"][0]["register_state"] == "frozen"


def test_each_hotel_may_have_files_of_its_own(tmp_path):
    files = {
        "Quay rooms.csv": ROOMS,
        "Quay links.csv": MAP,
        "Mill rooms.csv": ROOMS.replace(",4,", ",5,"),
    }
    result = check(tmp_path, files | {"Mill links.csv": MAP.replace("501", "602")})
    counts = {each["property_code"]: each["break_count"] for each in result["properties"]}
    assert counts == {"Quay": 1, "Mill": 0}


def test_a_catalogue_with_no_mappings_is_listed_for_its_own_hotels(tmp_path):
    listed = "Property,Room ID,Room name\nQH,5011,King Room\nQH,5012,Twin Room\n"
    result = check(tmp_path, {"pms.csv": for_properties(ROOMS, "QH", "ML"), "Agoda.csv": listed})
    assert [each["property_code"] for each in result["properties"]] == ["QH"]
    assert [found[2:] for found in breaks_of(result)] == [("5011", ""), ("5012", "")]


@pytest.mark.parametrize(
    ("title", "cells"),
    [
        ("Source", ["Email", "Phone", "Email"]),
        ("Agent", ["Desk", "Desk", "Night"]),
        ("Channel", "YNY"),
        ("rateType", "010"),
    ],
)
def test_a_column_is_not_taken_for_the_channel_or_the_tax(tmp_path, title, cells):
    result = check(tmp_path, {"pms.csv": ROOMS, "Agoda.csv": plus(AGODA, title, *cells)})
    assert breaks_of(result) == THE_BREAK
    assert result["inputs"][1]["ignored_columns"] == [title]


def test_meeting_rooms_are_no_room_types(tmp_path):
    meeting = "Room Code,Name,Capacity\nMR1,Boardroom,12\nMR2,Garden Hall,80\n"
    result = check(tmp_path, {"pms.xlsx": {"Rooms": ROOMS, "Meeting rooms": meeting}, "m.csv": MAP})
    assert (breaks_of(result), result["inputs"][0]["skipped_sheets"]) == (
        THE_BREAK,
        ["Meeting rooms"],
    )


@pytest.mark.parametrize("off", ["No Update", "Disabled", "Updates disabled"])
def test_words_for_a_link_that_is_off(tmp_path, off):
    result = check(
        tmp_path, {"pms.csv": ROOMS, "m.csv": plus(MAP, "Status", "Active", "Active", off)}
    )
    assert (result["rows"]["ignored"], review_codes(result)) == (1, [])


@pytest.mark.parametrize(
    ("file", "channel"),
    [("GDS-C.csv", "GDS-C"), ("Sunny Tours 2026-12.csv", "Sunny Tours"), ("OTA-B.csv", "OTA-B")],
)
def test_a_channel_goes_by_its_whole_name(tmp_path, file, channel):
    result = check(tmp_path, {"pms.csv": ROOMS, file: AGODA})
    assert (breaks_of(result)[0][1], review_codes(result)) == (channel, [])


def test_a_header_may_stand_under_any_number_of_lines(tmp_path):
    titles = "".join(f"Line {number} of the report's parameters\n" for number in range(80))
    assert breaks_of(check(tmp_path, {"pms.csv": titles + ROOMS, "m.csv": MAP})) == THE_BREAK


def test_tables_may_stand_side_by_side(tmp_path):
    rows = zip(ROOMS.splitlines(), [*RATES.splitlines(), ",,"], strict=True)
    master = "".join(f"{room},,{rate}\n" for room, rate in rows).replace("Room Code", "Code")
    rates = "Channel,Channel rate ID,Rate code,Meal plan\nAgoda,81,BAR,BB\nAgoda,82,BNB,BB\n"
    result = check(tmp_path, {"pms.csv": master, "m.csv": MAP, "n.csv": rates})
    assert breaks_of(result) == [*THE_BREAK, ("inclusion_drift", "Agoda", "81", "BAR")]


def test_a_hidden_row_is_live_and_counted(tmp_path):
    book = saved(tmp_path / "m.xlsx", Links=cells_of(MAP))
    book["Links"].row_dimensions[4].hidden = True
    book.save(tmp_path / "m.xlsx")
    result = check(tmp_path, {"pms.csv": ROOMS})
    assert (breaks_of(result), result["inputs"][1]["hidden_rows"]) == (THE_BREAK, 1)


def test_a_struck_row_that_changes_no_finding_is_said_and_not_asked(tmp_path):
    book = saved(
        tmp_path / "pms.xlsx",
        Rooms=cells_of(plus(f"{ROOMS}OLD,Attic,1,1 single\n", "Active", *"YYYN")),
    )
    book["Rooms"]["A5"].font = openpyxl.styles.Font(strike=True)
    book.save(tmp_path / "pms.xlsx")
    result = check(tmp_path, {"m.csv": MAP})
    assert (review_codes(result), result["inputs"][0]["retired_rows"]) == ([], [5])


# Field names from the vendors' published interfaces. The rows are invented.
VENDORS_MASTERS = {
    "Cloudbeds": "roomTypeNameShort,roomTypeName,maxGuests,roomTypeID,isPrivate,isVirtual",
    "Mews": "ShortName,Name,Capacity,Ordering,IsActive,IsDeleted",
    "OPERA": "roomType,shortDescription,maximumOccupancy,sequence,sellable,pseudo",
    "RMS": "code,name,maxOccupantsPerCategory,id,availableToIbe,inactive",
}
VENDORS_MAPPINGS = {
    "Expedia": "channel,resourceId,partnerCode,maxOccupancy.total",
    "Mews": "channel,externalIdentifier,spaceTypeCode,capacity",
    "OPERA": "bookingChannelCode,channelRoomType,roomType,maxOccupancy",
}


@pytest.mark.parametrize("mappings", VENDORS_MAPPINGS)
@pytest.mark.parametrize("master", VENDORS_MASTERS)
def test_vendors_field_names(tmp_path, master, mappings):
    rows = (
        ",".join([*row[:3], f"{500 + n}", "true", "false"])
        for n, row in enumerate(cells_of(ROOMS)[1:])
    )
    files = {
        "a.csv": "\n".join([VENDORS_MASTERS[master], *rows]),
        "b.csv": f"{VENDORS_MAPPINGS[mappings]}\n{MAP.partition(chr(10))[2]}",
    }
    result = check(tmp_path, files)
    assert (breaks_of(result), review_codes(result)) == (THE_BREAK, [])


def test_ids_that_a_data_frame_wrote_with_a_point_are_still_the_ids(tmp_path):
    named = plus(re.sub(r"(501\d)", r"\1.0", MAP), "Name", "King", "Twin", "Family")
    [found] = breaks_of(check(tmp_path, {"a.csv": ROOMS, "b.csv": named}))
    assert found[2] == "5013.0"


def test_a_master_that_cannot_be_read_is_the_only_fault_named(tmp_path):
    with pytest.raises(roommap.DataError) as refusal:
        check(tmp_path, {"a.csv": "", "b.csv": for_properties(MAP, "QH")})
    assert [each.code for each in refusal.value.problems] == ["TABLE_MISSING", "TABLE_EMPTY"]


def test_a_list_of_closures_is_not_taken_for_waivers(tmp_path):
    closures = "ID,Reason,End date\n1,Refit,2027-02-01\n2,,\n"
    result = check(tmp_path, {"a.csv": ROOMS, "b.csv": MAP, "c.csv": closures})
    assert (roles_of(result)["c.csv"], breaks_of(result)) == (None, THE_BREAK)


def test_waivers_in_the_folder_are_used(tmp_path):
    waivers = "Id,Reason,Expiry\nproduct_mismatch/*,Agreed with the channel,2999-01-01\n"
    result = check(tmp_path, {"a.csv": ROOMS, "b.csv": MAP, "c.csv": waivers})
    assert result["rows"]["waived"] == 1


def test_a_long_id_stays_struck_beside_a_negative_number_and_an_empty_struck_cell(tmp_path):
    rows = cells_of(plus(MAP, "Markup", *"000"))
    rows[3][1], rows[1][4] = 46416701, -5
    book = saved(tmp_path / "m.xlsx", Links=rows)
    for cell in ("B4", "B9"):
        book["Links"][cell].font = openpyxl.styles.Font(strike=True)
    book.save(tmp_path / "m.xlsx")
    assert check(tmp_path, {"pms.csv": ROOMS})["inputs"][1]["retired_rows"] == [4]


def test_notes_typed_in_a_text_file_keep_their_first_line_and_their_commas(tmp_path):
    notes = "From May, KNG is sold with two beds.\n\nAsked Agoda, twice, about the FAM photos.\n"
    result = check(tmp_path, {"a.csv": ROOMS, "b.csv": MAP, "to do.txt": notes})
    [read] = (each for each in result["inputs"] if each["role"] == "notes")
    assert (read["rows"], read["ignored_columns"], review_codes(result)) == (2, [], [])


def test_a_new_channels_catalogue_beside_mapped_ones_gets_candidates_and_no_breaks(tmp_path):
    (folder := tmp_path / "in").mkdir()
    listed = "Room ID,Room name\n70011,King Room\n70012,Twin Room\n"
    files = {"a.csv": ROOMS, "b.csv": MAP, "Expedia.csv": listed}
    assert breaks_of(check(folder, files, out=tmp_path / "out")) == THE_BREAK
    rows = [
        str(row)
        for row in openpyxl.load_workbook(tmp_path / "out/breaks.xlsx")["Candidates"].values
    ]
    assert any("70012" in row and "TWN" in row for row in rows)


@pytest.mark.parametrize("title", ["Distribué en ligne", "Venta en línea", "Vende online"])
def test_a_room_that_is_not_sold_online_needs_no_mapping(tmp_path, title):
    rooms = plus(ROOMS + "DAY,Day Room,2,1 king\n", title, *"YYYN")
    assert breaks_of(check(tmp_path, {"pms.csv": rooms, "map.csv": MAP})) == THE_BREAK


@pytest.mark.parametrize("name", ["Day use (pseudo)", "Séjour propriétaire (usage interne)"])
def test_a_name_may_say_anywhere_that_its_room_is_never_sold(tmp_path, name):
    files = {"pms.csv": f"{ROOMS}DAY,{name},2,1 king\n", "map.csv": MAP}
    assert breaks_of(check(tmp_path, files)) == THE_BREAK


@pytest.mark.parametrize("title", ["Supplier Code", "Contract Ref"])
def test_a_spare_column_of_codes_is_the_channels_whatever_its_header(tmp_path, title):
    mappings = MAP.replace("Channel room ID", title).replace("501", "AG-")
    result = check(tmp_path, {"pms.csv": ROOMS, "map.csv": mappings})
    assert breaks_of(result) == [("product_mismatch", "Agoda", "AG-3", "FAM")]


def test_dated_sentences_are_notes_under_any_headers(tmp_path):
    log = "Data;Setor;Texto livre\n01/12/2026;Reservas;A piscina fecha em janeiro para as obras\n"
    result = check(tmp_path, {"pms.csv": ROOMS, "map.csv": MAP, "x.csv": log})
    assert roles_of(result)["x.csv"] == "notes"


def test_a_thin_row_among_full_ones_is_no_footer(tmp_path):
    rates = """\
Rate code,Name,Meal plan,Cancellation,Mon,Tue,Wed,Thu
BB,Flexible with breakfast,B&B,48 hours,X,X,X,X
NR,Prepaid with breakfast,B&B,48 hours,X,X,X,X
RO,Flexible room only,Room only,48 hours,X,,,
HB,Half board,HB,48 hours,X,X,X,X
"""
    result = check(tmp_path, {"pms.csv": ROOMS, "pms rates.csv": rates, "map.csv": MAP})
    assert [table["left_out"] for table in result["plan"]["tables"]] == [{}] * 3


def test_a_status_with_an_unknown_word_is_asked_about_and_not_ignored(tmp_path):
    result = check(tmp_path, {"pms.csv": ROOMS, "map.csv": plus(MAP, "Zorp active", *"YYN")})
    assert (breaks_of(result), review_codes(result)) == (THE_BREAK, ["TABLE_QUESTION"])


def test_channels_and_statuses_down_the_side_are_no_turned_grid(tmp_path):
    mappings = ",,Ours,Theirs,\nChannel,Status,Room code,Channel room ID,Max guests\n"
    for at, channel in enumerate(("Agoda", "Expedia")):
        for number, (code, guests) in enumerate((("KNG", 2), ("TWN", 2), ("FAM", 5 - at)), 1):
            mappings += f"{channel},Published,{code},{5 + at}01{number},{guests}\n"
    assert breaks_of(check(tmp_path, {"pms.csv": ROOMS, "map.csv": mappings})) == THE_BREAK


def test_a_little_known_channels_file_beside_others_is_no_second_master(tmp_path):
    other = "Product Ref,Sold As,Hotel code,Max guests,Beds\nFJ1,Lagoon King,KNG,2,1 king\n"
    other += "FJ2,Lagoon Twin,TWN,2,2 singles\nFJ3,Lagoon Family,FAM,6,2 doubles\n"
    result = check(tmp_path, {"pms.csv": ROOMS, "Agoda.csv": AGODA, "Helloworld.csv": other})
    assert breaks_of(result) == [*THE_BREAK, ("product_mismatch", "Helloworld", "FJ3", "FAM")]


def test_a_column_of_ticks_beside_the_channels_ids_is_no_channel(tmp_path):
    grid = "Room code,Agoda ID,Agoda max guests,Expedia ID,Photos done\n"
    grid += "KNG,5011,2,7011,Y\nTWN,5012,2,7012,N\nFAM,5013,5,7013,Y\n"
    assert breaks_of(check(tmp_path, {"pms.csv": ROOMS, "grid.csv": grid})) == THE_BREAK


def test_a_start_date_in_spanish_closes_no_product(tmp_path):
    rooms = plus(ROOMS, "Fecha de inicio", *["2020-01-15"] * 3)
    assert breaks_of(check(tmp_path, {"pms.csv": rooms, "map.csv": MAP})) == THE_BREAK


def with_subfolders(folder, *names):
    for name in names:
        (folder / name).mkdir(parents=True)
        (folder / name / "Agoda.csv").write_text(MAP)


def test_a_folder_of_exports_beside_the_files_is_not_dropped_in_silence(tmp_path):
    with_subfolders(tmp_path, "channels", "other/tour operators", "2026-11", ".hidden")
    check(tmp_path, {"a.csv": ROOMS, "b.csv": MAP}, out=tmp_path / "checks/first")
    result = roommap.check(tmp_path, reader="off").to_dict()
    assert [(each["code"], each["source"]) for each in result["review"]] == [
        ("FOLDER_UNREAD", "channels"),
        ("FOLDER_UNREAD", "other/tour operators"),
    ]
    assert result["status"] == "review_required"


def test_a_refusal_names_the_folder_that_was_not_read_and_giving_it_is_the_cure(tmp_path):
    with_subfolders(tmp_path, "channels")
    (tmp_path / "a.csv").write_text(ROOMS)
    with pytest.raises(roommap.DataError, match='The folder "channels" was not read'):
        roommap.check(tmp_path, reader="off")
    result = roommap.check(tmp_path, tmp_path / "channels", reader="off").to_dict()
    assert (result["rows"]["total"], review_codes(result)) == (len(MAP.splitlines()) - 1, [])
