import pytest
from hotel import (
    CRS,
    MAPPINGS,
    PMS,
    check_exports,
    edit,
    findings_of,
    for_properties,
    sheet_of,
    write_exports,
)

import roommap

NAMED = {
    "crs": "Code,Kind,Name,Beds\nKING,room,King Garden,1 king\n",
    "pms": "Room Type,Name,Beds\nKING,Garden King,K\n",
    "mappings": "Channel,Room ID,Room Name,Room Code,Beds\nWEB,11,Garden Room,KING,2 singles\n",
}
WRONG_BED = edit(MAPPINGS, "GDS,T", "TT", "D")


def group(mappings, *codes):
    tables = {"crs": CRS, "pms": PMS, "mappings": mappings}
    return {name: for_properties(text, *codes) for name, text in tables.items()}


def printed(folder, **texts):
    return str(roommap.check(**write_exports(folder, **texts)))


def test_a_break_has_names_beside_its_codes(tmp_path):
    check_exports(tmp_path, **NAMED, out=tmp_path / "out")
    [row] = sheet_of(tmp_path / "out/breaks.xlsx", "Breaks")
    assert row["What is wrong"] == (
        'WEB room 11 "Garden Room" shows beds "2 singles", '
        'but KING "King Garden" in the CRS has beds "1 king".'
    )
    assert row["PMS says"] == "Garden King | K"


def test_a_break_cites_every_row_and_the_masters(tmp_path):
    [found] = findings_of(check_exports(tmp_path, mappings=MAPPINGS.replace("1 King Bed", "2Q")))
    assert found["sources"] == ("mappings.csv:2", "mappings.csv:3", "crs.csv:2", "pms.csv:2")


def test_breaks_with_one_cause_stand_together_and_count_once(tmp_path):
    masters = {"crs": edit(CRS, "KING", "1 king", "2 queens"), "pms": PMS.replace(",K,", ",2Q,")}
    mappings = MAPPINGS.replace("2 singles", "1 double")
    result = check_exports(tmp_path, **masters, mappings=mappings, out=tmp_path / "out")
    assert (result["open_breaks"], result["open_causes"]) == (3, 2)
    rows = sheet_of(tmp_path / "out/breaks.xlsx", "Breaks")
    assert [row["Channel code"] for row in rows] == ["11", "K", "12"]
    assert [str(row["Cause"])[:22] for row in rows] == [*["One cause for 2 breaks"] * 2, "None"]


def test_channels_that_also_differ_from_each_other_have_a_cause_each(tmp_path):
    mappings = edit(WRONG_BED, "WEB,12", "2 singles", "2 queens")
    assert check_exports(tmp_path, mappings=mappings)["open_causes"] == 2


@pytest.mark.parametrize(
    ("tables", "headline"),
    [
        ({}, "No open problems."),
        ({"mappings": WRONG_BED}, "1 open problem."),
        ({"pms": PMS.replace("2T", "D")}, "1 open problem."),
        (
            {"mappings": edit(MAPPINGS, "GDS,T", "TT", "")},
            "No open problems. 1 mapping row could not be compared.",
        ),
        (group(MAPPINGS, *"ABC"), "No open problems at any of 3 hotels."),
        (group(WRONG_BED, *"AB"), "2 open problems across both hotels."),
    ],
)
def test_the_headline_is_what_a_person_would_say(tmp_path, tables, headline):
    assert printed(tmp_path, **tables).splitlines()[0] == headline


def test_an_action_is_explained_beside_its_break(tmp_path):
    tables = group(WRONG_BED, "A", "B") | {"register": "A,certified\nB,frozen\n"}
    check_exports(tmp_path, **tables, out=tmp_path / "out")
    listed, held = (row["Meaning"] for row in sheet_of(tmp_path / "out/breaks.xlsx", "Breaks"))
    assert listed.endswith("LIST: the breaks are to be worked now.")
    assert held.endswith("as the register says frozen.")


def test_each_property_gets_a_workbook_of_its_own_under_a_safe_name(tmp_path):
    out = tmp_path / "out"
    check_exports(tmp_path, **group(WRONG_BED, "../A", "B:1", "b?1"), split_by="property", out=out)
    assert {
        path.name: [row["Property"] for row in sheet_of(path, "Breaks")]
        for path in tmp_path.rglob("*.xlsx")
    } == {
        "breaks.xlsx": ["../A", "B:1", "b?1"],
        "breaks-.._A.xlsx": ["../A"],
        "breaks-B_1.xlsx": ["B:1"],
        "breaks-b_1 (2).xlsx": ["b?1"],
    }


def test_an_unmapped_product_is_in_the_workbook_of_each_channel_that_lacks_it(tmp_path):
    tables = {
        "crs": CRS + "SUIT,room,2,1 king,sea,,,,Y\n",
        "mappings": WRONG_BED.replace("GDS", '"Beds, S.L."'),
    }
    check_exports(tmp_path, **tables, split_by="channel", out=tmp_path / "out")
    [row] = sheet_of(tmp_path / "out/breaks-WEB.xlsx", "Breaks")
    assert row["What is wrong"] == "The CRS sells room SUIT, but it has no mapping on WEB."
    assert len(sheet_of(tmp_path / "out/breaks-Beds_S.L..xlsx", "Breaks")) == 2


def test_a_split_by_anything_else_is_refused(tmp_path):
    with pytest.raises(roommap.CallError, match="property or channel"):
        check_exports(tmp_path, split_by="owner")
