"""One line a mistake, in the order of harm."""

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
    review_of,
    sheet_of,
    suspects_of,
    without_rows,
    write_exports,
)

import roommap
from roommap.checking import checker
from roommap.names import Suspect
from roommap.notes import builtin
from roommap.notes.events import Concern

MASTER = """\
Room Code,Name,Max guests,Beds
KNG,King Room,2,1 king
TWN,Twin Room,2,2 singles
FAM,Family Room,4,2 doubles
"""
RIGHT = """\
Channel,Channel room ID,Channel room name,Room code,Beds
Expedia,21,King Room,KNG,1 king
Expedia,22,Twin Room,TWN,2 singles
Expedia,23,Family Room,FAM,2 doubles
"""
MISLINKED = edit(RIGHT, ",21,", "KNG", "TWN")
SWAPPED = edit(MISLINKED, ",22,", "TWN", "KNG")


def without_beds(mappings):
    return "".join(line.rpartition(",")[0] + "\n" for line in mappings.splitlines())


def check(folder, mappings, **more):
    return check_exports(folder, **({"crs": None, "pms": MASTER, "mappings": mappings} | more))


def summaries(result):
    return [problem["summary"] for problem in result["problems"]]


def text_of(path):
    book = openpyxl.load_workbook(path)
    shown = (sheet for sheet in book if sheet.sheet_state == "visible")
    return [str(cell) for sheet in shown for row in sheet.values for cell in row if cell]


@pytest.mark.parametrize("names", ["builtin", "off"])
def test_a_king_linked_to_the_twin_is_one_problem_about_the_wrong_row(tmp_path, names):
    result = check(tmp_path, MISLINKED, names=names)
    [problem] = result["problems"]
    assert problem["summary"] == (
        'Expedia sells "King Room" (21), but it is linked to TWN "Twin Room". '
        'It fits KNG "King Room", which Expedia lacks.'
    )
    assert len(problem["items"]) == len(findings_of(result)) == 4
    assert problem["items"][0] == "product_mismatch/PROPERTY/Expedia/room/21/TWN"
    assert (problem["state"], problem["decision"], problem["history"]) == ("open", None, None)


@pytest.mark.parametrize("mappings", [SWAPPED, without_beds(SWAPPED)], ids=["columns", "names"])
def test_a_swap_is_one_problem_and_never_nothing_to_do(tmp_path, mappings):
    assert summaries(check(tmp_path, mappings, out=tmp_path / "out")) == [
        'On Expedia, "King Room" (21) is linked to TWN "Twin Room", and "Twin Room" (22) to '
        'KNG "King Room". Each fits the other\'s room, so they seem swapped.'
    ]
    assert "nothing to do" not in " ".join(text_of(tmp_path / "out/breaks.xlsx"))


@pytest.mark.parametrize(
    ("tables", "summary"),
    [
        (
            {"crs": edit(CRS, "FLEX", "24h", "48h")},
            'FLEX has cancellation "48h" in the CRS, but WEB and GDS show cancellation "1 day".',
        ),
        (
            {"crs": edit(CRS, "KING", "1 king", "2 queens")},
            'KING has beds "2 queens" in the CRS, but beds "K" in the PMS. '
            "It is sold on WEB and GDS.",
        ),
        (
            {"crs": CRS + "LONG,rate,,,,RO,excl,24h,Y\n"},
            "The CRS sells rate LONG, but no channel carries it.",
        ),
        (
            {"mappings": MAPPINGS + "GDS,K2,F,KING,FLEX,2,K,garden,EP,net,24H,\n"},
            "GDS has 2 rooms linked to KING: room K and room K2.",
        ),
        (
            {"mappings": MAPPINGS + "GDS,X,F,OLD,FLEX\nGDS,Y,F,OLD,FLEX\nWEB,9,71,OLD,FLEX\n"},
            "GDS room X maps to OLD, which the CRS does not hold. "
            "The same goes for WEB and room Y.",
        ),
    ],
    ids=["master against channels", "master against all", "no channel", "duplicate", "old code"],
)
def test_one_cause_is_one_problem(tmp_path, tables, summary):
    assert summaries(check_exports(tmp_path, **tables)) == [summary]


def test_two_mistakes_stay_two_though_one_row_suits_the_missing_room(tmp_path):
    mappings = without_rows(edit(RIGHT, ",22,", "2 singles", "1 king"), ",21,")
    assert [len(each["items"]) for each in check(tmp_path, mappings)["problems"]] == [1, 1]


def test_the_order_is_by_harm_with_access_first_and_sure_before_suspected(tmp_path):
    crs = """\
Code,Kind,Name,Beds,Tax
DBL,room,Standard Double,1 double,
ACC,room,Accessible Double,1 double,
KNG,room,King Garden,,
FAM,room,Family Room,2 doubles,
STE,room,Junior Suite,1 king,
SGL,room,Single Room,1 single,
BAR,rate,Flexible,,incl
"""
    mappings = """\
Channel,Channel Code,Kind,Name,Maps To,Beds,Tax
Agoda,1,room,Single Room,SGL,1 single,
Agoda,2,room,Single Room,SGL,1 single,
Agoda,3,rate,Flexible,BAR,,excl
Agoda,4,room,Twin Garden,KNG,,
Agoda,5,room,Family Room,FAM,1 king,
Agoda,6,room,Standard Double,DBL,1 double,
Agoda,7,room,Accessible Double,DBL,1 double,
"""
    result = check_exports(tmp_path, crs=crs, pms=None, mappings=mappings)
    lead = {each["id"]: each["code"] for each in findings_of(result) + suspects_of(result)}
    assert [(each["harm"], lead[each["items"][0]]) for each in result["problems"]] == [
        ("access", "7"),
        ("wrong_room", "5"),
        ("wrong_room", "4"),
        ("wrong_terms", "3"),
        ("not_on_sale", "STE"),
        ("housekeeping", "1"),
    ]


def suspecting(monkeypatch, reason, target=""):
    def raised(mapping_set):
        room = mapping_set.crs["room"]["KING"]
        said = ("unmapped_product", reason, "room", "GDS", "", target, (), room, "Look at GDS.")
        return [Suspect(*said, None, (), ())]

    monkeypatch.setattr(checker, "missing_pairs", raised)


def test_a_dark_channel_explains_the_gaps_that_it_leaves(tmp_path, monkeypatch):
    suspecting(monkeypatch, "channel_dark")
    mappings = without_rows(MAPPINGS, "GDS")
    result = check_exports(tmp_path, mappings=mappings, config='live_channels = ["WEB", "GDS"]')
    [problem] = (each for each in result["problems"] if each["summary"] == "Look at GDS.")
    assert set(problem["follow_ons"]) == {each["id"] for each in findings_of(result)} != set()


def test_a_suspect_of_an_unknown_kind_is_a_problem_and_never_reads_as_fixed(tmp_path, monkeypatch):
    suspecting(monkeypatch, "something_new", "KING")
    assert summaries(check_exports(tmp_path, out=tmp_path / "1")) == ["Look at GDS."]
    monkeypatch.undo()
    [gone] = check_exports(tmp_path, previous=tmp_path / "1")["closed_problems"]
    assert (gone["history"], gone["closure"]) == ("not_checked", "not_raised")


def test_a_note_stands_beside_the_problem_and_the_product_that_it_names(tmp_path):
    notes = "Note\nKNG relinked yesterday after the export\nPool closed in May\n"
    [problem] = check(tmp_path, MISLINKED, notes=notes, out=tmp_path / "out")["problems"]
    quoted = '"KNG relinked yesterday after the export" (notes.csv:2)'
    assert list(problem["notes"]) == [quoted]
    [row] = sheet_of(tmp_path / "out/breaks.xlsx", "Problems")
    assert row["What is wrong"].endswith(f"\nNote: {quoted}")
    lines = sheet_of(tmp_path / "out/breaks.xlsx", "Look up")
    assert {line["Code"]: line["Notes"] for line in lines} == {
        "KNG": quoted,
        "TWN": None,
        "FAM": None,
    }


def test_a_trackers_note_stands_only_beside_the_channel_that_it_is_about(tmp_path):
    notes = "Channel,Room,Remarks,Status\nAgoda,KNG,Mended yesterday,Closed\n"
    agoda = RIGHT.partition("\n")[2].replace("Expedia", "Agoda").replace("1 king", "1 single")
    result = check(tmp_path, RIGHT.replace("1 king", "2 queens") + agoda, notes=notes)
    assert {each["channels"][0]: list(each["notes"]) for each in result["problems"]} == {
        "Expedia": [],
        "Agoda": ['"Mended yesterday" (Agoda, closed, notes.csv:2)'],
    }


def test_a_notes_concern_ranks_as_a_suspected_wrong_room(tmp_path, monkeypatch):
    concern = Concern("room", "FAM", frozenset({"Expedia"}))
    monkeypatch.setattr(builtin, "read_builtin", lambda notes, _: [concern])
    [problem] = check(tmp_path, RIGHT, notes="Note\nGuests complain\n", reader="builtin")[
        "problems"
    ]
    assert (problem["harm"], problem["is_sure"]) == ("wrong_room", False)


def test_the_picture_marks_each_cell_and_remembers_earlier_links(tmp_path):
    mappings = RIGHT + "Agoda,7,,KNG,\n"
    check(tmp_path, mappings.replace("21,King Room,KNG", "21,King Room,TWN"), out=tmp_path / "1")
    check(tmp_path, mappings, previous=tmp_path / "1", out=tmp_path / "2")
    lines = {row["Code"]: row for row in sheet_of(tmp_path / "2/breaks.xlsx", "Look up")}
    mark, listing, earlier = lines["KNG"]["Expedia"].splitlines()
    assert (mark, listing) == ("\u2713 in step", "21: King Room | 1 king")
    assert earlier.endswith("21 was linked to TWN.")
    assert lines["KNG"]["Agoda"] == "? not compared\n7\nCould not tell: beds."
    assert lines["FAM"]["Agoda"].startswith("\u2717 problem P-")
    assert lines["KNG"]["PMS says"] == "King Room | 2 | 1 king"


def test_a_catalogue_with_no_mappings_gets_candidates(tmp_path):
    master = "Room Code,Name,Beds\nACC,Accessible Double,1 double\nSTD,Standard Double,1 double\n"
    catalogue = (
        "Channel,Room ID,Room Name,Beds\n"
        "Agoda,7,Standard Double Room,1 double\nAgoda,8,Penthouse,2 kings\n"
    )
    result = check(tmp_path, None, pms=master, listings=catalogue, out=tmp_path / "out")
    standard, penthouse = sheet_of(tmp_path / "out/breaks.xlsx", "Candidates")
    assert standard["Fits best"].startswith('STD "Standard Double"\nFor: ')
    assert penthouse["Fits best"] == "No product fits it."
    assert summaries(result)[0] == (
        'Agoda sells "Standard Double Room" (7), but it is linked to nothing. '
        'It fits STD "Standard Double", which Agoda lacks.'
    )


def test_people_read_your_hotel_and_a_pms_is_never_called_the_crs(tmp_path):
    paths = write_exports(tmp_path, crs=None, pms=MASTER, mappings=MISLINKED)
    result = roommap.check(**paths, out=tmp_path / "out")
    cells = [*text_of(tmp_path / "out/breaks.xlsx"), *str(result).splitlines()]
    worded = [text for text in cells if "/room/" not in text and "Not supplied" not in text]
    assert [text for text in worded if "PROPERTY" in text or "CRS" in text] == []
    assert {"your hotel", "PMS code"} <= set(cells)
    assert list(result.problems["property_code"]) == ["PROPERTY"]


def test_a_question_is_asked_once_and_shows_at_each_hotel_that_has_the_spelling(tmp_path):
    mappings = for_properties(MAPPINGS, *"ABC")
    for hotel in "AC":
        mappings = edit(mappings, f"{hotel},GDS,K", "24H", "General")
    masters = {"crs": for_properties(CRS, *"ABC"), "pms": for_properties(PMS, *"ABC")}
    out = tmp_path / "out"
    result = check_exports(tmp_path, **masters, mappings=mappings, split_by="property", out=out)
    assert [list(each["properties"]) for each in result["problems"] + review_of(result)] == [
        ["A", "C"]
    ] * 2
    lists = {hotel: sheet_of(out / f"breaks-{hotel}.xlsx", "Problems") for hotel in "ABC"}
    assert {hotel: [row["Hotel"] for row in rows] for hotel, rows in lists.items()} == {
        "A": ["A"],
        "B": [],
        "C": ["C"],
    }


@pytest.mark.parametrize("row", ["LW2210", "lw 2210", "LW-02210", "LW-2201", "Lakeside West"])
def test_a_slip_in_the_register_is_no_success(tmp_path, row):
    tables = {"pms": for_properties(MASTER, "LW-2210"), "register": f"Hotel,State\n{row},certified"}
    result = check(tmp_path, for_properties(MISLINKED, "LW-2210"), **tables)
    [item] = review_of(result)
    assert (result["status"], item["code"]) == ("review_required", "REGISTER_UNMATCHED")
    assert f'"{row}"' in item["message"]
    assert ("slip for LW-2210" in item["message"]) == (row != "Lakeside West")


def test_a_hotel_that_the_register_leaves_out_is_no_slip(tmp_path):
    hotels = ("LW-2210", "LW-2211")
    register = "Hotel,State\nLW-2210,certified\nNB-7,frozen\n"
    tables = {"pms": for_properties(MASTER, *hotels), "register": register}
    assert check(tmp_path, for_properties(MISLINKED, *hotels), **tables)["status"] == "success"
