"""Several hotels in one check: the many ways in which files say whose a row is."""

import json

import hotel
import pytest
from hotel import FIXTURES, findings_of, review_of, suspects_of
from planted import checked, files_of, fits, truth_of

import roommap
from roommap.plan.directory import Directory

GROUPS = sorted((FIXTURES / "groups").iterdir())
"""Model-written sets, each of which names its hotels in other ways."""
CORRECTED_BY_A_NOTE = "279387929"

ROOMS = """\
{hotel},Room code,Name,Max guests
{a},KNG,King Room,2
{a},FAM,Family Room,4
{b},KNG,King Room,2
{b},FAM,Family Room,5
"""
MAP = """\
{hotel},Channel,Channel room ID,Room code,Max guests
{a},Agoda,5011,KNG,2
{a},Agoda,5012,FAM,4
{b},Agoda,6011,KNG,2
{b},Agoda,6012,FAM,4
"""
MASTER = ROOMS.format(hotel="Hotel", a="Quay House", b="Mill Lodge")
THE_BREAK = [("Mill Lodge", "attribute", "6012")]


def check(folder, files, **options):
    (folder / "in").mkdir(parents=True)
    for name, text in files.items():
        (folder / "in" / name).write_text(text, "utf-8")
    return roommap.check(folder / "in", reader="off", out=folder / "out", **options).to_dict()


def found(result):
    return [(f["property_code"], f["reason"], f["code"]) for f in findings_of(result)]


def answered(folder, files, question, words):
    """The next check, after the one question of the first was answered in its workbook."""
    check(folder / "first", files)
    [asked] = review_of(json.loads((folder / "first/out/result.json").read_text("utf-8")))[:1]
    assert question in asked["message"]
    assert words in asked["choices"]
    hotel.answer(folder / "first/out/breaks.xlsx", question, words)
    return check(folder / "next", files, previous=folder / "first/out")


@pytest.mark.parametrize("folder", GROUPS, ids=lambda folder: folder.name)
def test_each_hotel_of_a_group_gets_its_own_breaks(folder):
    result = checked(files_of(folder))
    spelt = result["plan"]["hotels"]
    if folder.name == "rucksack-hostels":  # only a prefix on each code tells its hotels apart
        spelt = dict.fromkeys(("edi", "gla", "inv", "obn"), "PROPERTY")
    truth = [
        row | {"property": spelt.get(row["property"].casefold(), row["property"])}
        for row in truth_of(folder)
        if row["evidence"] != "note"
    ]
    listed = findings_of(result) + suspects_of(result)
    assert len(truth) >= 3
    assert [row for row in truth if not any(fits(row, each) for each in listed)] == []
    unplanted = {each["code"] for each in listed if not any(fits(row, each) for row in truth)}
    assert unplanted <= {CORRECTED_BY_A_NOTE}
    assert len(review_of(result)) <= 2


@pytest.mark.parametrize("title", ["Unidade", "Unit", "Site", "Lodge", "Maison", "Wherever"])
def test_a_hotel_column_is_known_by_its_values_whatever_its_header(tmp_path, title):
    names = {"hotel": title, "a": "Quay House", "b": "Mill Lodge"}
    rooms, mappings = ROOMS.format(**names), MAP.format(**names)
    rooms += "Quay House,TWN,Twin Room,2\n"
    mappings += "Quay House,Agoda,5013,TWN,2\n"
    result = check(tmp_path, {"pms.csv": rooms, "map.csv": mappings})
    assert (found(result), review_of(result)) == (THE_BREAK, [])


def test_a_column_that_may_be_the_hotels_is_asked_about(tmp_path):
    files = {
        "pms.csv": ROOMS.format(hotel="Whose", a="Quay House", b="Mill Lodge").replace("5", "4"),
        "map.csv": MAP.format(hotel="Where", a="Quay", b="Mill"),
    }
    result = answered(tmp_path, files, "Which column gives the hotel?", "Whose")
    assert [each["property_code"] for each in result["properties"]] == ["Quay House", "Mill Lodge"]
    assert (found(result), review_of(result)) == ([], [])


@pytest.mark.parametrize("title", ["Building", "Location", "GL Account"])
def test_one_hotels_buildings_and_accounts_are_no_hotels(tmp_path, title):
    rooms = ROOMS.format(hotel=title, a="Main", b="Annex").replace("Annex,", "Annex,A")
    mappings = (
        MAP.format(hotel="", a="", b="").replace("6011,", "6011,A").replace("6012,", "6012,A")
    )
    result = check(tmp_path, {"pms.csv": rooms, "map.csv": mappings})
    assert (found(result), review_of(result)) == ([("PROPERTY", "attribute", "6012")], [])


@pytest.mark.parametrize(
    ("a", "b"),
    [("Quay", "Mill"), ("The Quay House Hotel", "Mill Lodge, Perth"), ("QuayHouse", "MILL-LODGE")],
)
def test_a_hotel_may_be_spelt_shorter_or_longer_in_another_file(tmp_path, a, b):
    mappings = MAP.format(hotel="Hotel", a=f'"{a}"', b=f'"{b}"')
    result = check(tmp_path, {"pms.csv": MASTER, "map.csv": mappings})
    assert (found(result), review_of(result)) == (THE_BREAK, [])


def test_a_hotel_beside_its_near_namesake_is_another_hotel(tmp_path):
    mappings = MAP.format(hotel="Hotel", a="Quay House", b="Quay House Annex")
    result = check(tmp_path, {"pms.csv": MASTER, "map.csv": mappings})
    assert found(result) == []
    assert 'Which hotel is "Quay House Annex"?' in review_of(result)[0]["message"]


def test_an_unknown_hotel_is_asked_about_once(tmp_path):
    files = {"pms.csv": MASTER, "map.csv": MAP.format(hotel="Hotel", a="Quay House", b="Perth")}
    result = answered(tmp_path, files, 'Which hotel is "Perth"?', "Mill Lodge")
    assert (found(result), review_of(result)) == (THE_BREAK, [])


def test_a_table_of_no_known_hotel_is_asked_about_once(tmp_path):
    files = {
        "pms.csv": MASTER,
        "map.csv": MAP.format(hotel="Hotel", a="Quay House", b="Mill Lodge").replace(
            "FAM,4", "FAM,"
        ),
        "Expedia.csv": "Expedia room ID,Room code,Max guests\n7011,KNG,2\n7012,FAM,4\n",
    }
    result = answered(tmp_path, files, "Which hotel is this table about?", "Mill Lodge")
    assert (found(result), review_of(result)) == ([("Mill Lodge", "attribute", "7012")], [])


def test_a_chains_name_in_a_title_does_not_give_its_rates_to_one_hotel(tmp_path):
    rates = "Quay Collection rates\n\nRate code,Name,Meal plan\nBAR,Flexible,Room only\n"
    mapped = "Hotel,Channel,Channel rate ID,Rate code,Meal plan\n"
    mapped += "Quay House,Agoda,81,BAR,Room only\nMill Lodge,Agoda,91,BAR,Breakfast\n"
    rooms = MAP.format(hotel="Hotel", a="Quay House", b="Mill Lodge")
    files = {"pms rooms.csv": MASTER, "pms rates.csv": rates, "map.csv": rooms, "map 2.csv": mapped}
    result = answered(tmp_path, files, "Which hotel are these rates for?", "every hotel")
    assert (found(result), review_of(result)) == (
        [*THE_BREAK, ("Mill Lodge", "attribute", "91")],
        [],
    )


@pytest.mark.parametrize(
    ("text", "spelt_out", "hinted"),
    [
        ("Booking_ParkAnnex_dec", "Park Annex", "Park Annex"),
        ("Rooms of the Park", "Park", "Park"),
        ("Dunas.csv", "", "Dunas de Poniente"),
        ("Park and Dunas de Poniente", "", ""),
        ("Room types", "", ""),
    ],
)
def test_a_title_names_one_hotel_or_none(text, spelt_out, hinted):
    directory = Directory(["Park", "Park Annex", "Dunas de Poniente", "Room Mate Oscar"])
    assert (directory.spelt_out_in(text), directory.hinted_at_in(text)) == (spelt_out, hinted)


def in_folders(parent, first, second):
    """The rows of the two hotels, each in a folder of its own, with no hotel column."""
    for name, text in (("pms.csv", ROOMS), ("map.csv", MAP)):
        header, *rows = (line.partition(",")[2] + "\n" for line in text.splitlines())
        for folder, own in ((first, rows[:2]), (second, rows[2:])):
            (parent / folder).mkdir(exist_ok=True)
            (parent / folder / name).write_text("".join([header, *own]))


def test_each_hotel_may_have_a_folder(tmp_path):
    in_folders(tmp_path, "Quay Corner", "Mill Lodge")
    for paths in ([tmp_path], list(tmp_path.iterdir())):
        result = roommap.check(paths, reader="off").to_dict()
        assert (found(result), review_of(result)) == (THE_BREAK, [])
        assert findings_of(result)[0]["source"] == "Mill Lodge/map.csv:3"


def test_folders_of_two_months_are_not_read_together(tmp_path):
    in_folders(tmp_path, "November", "2026-12")
    with pytest.raises(roommap.CallError, match="holds no CSV file"):
        roommap.check(tmp_path, reader="off")


def test_a_column_named_only_code_is_not_the_hotel_beside_one_that_is(tmp_path):
    names = {"hotel": "Resort", "a": "Quay House", "b": "Mill Lodge"}
    rooms = ROOMS.format(**names).replace("Room code", "Code")
    grid = "Resort,CRS code,Agoda ID,Agoda max guests,Expedia ID\n"
    for number, name in enumerate(("Quay House", "Mill Lodge", "Weir Inn")):
        grid += (
            f"{name},KNG,{5 + number}011,2,7{number}1\n{name},FAM,{5 + number}012,4,7{number}2\n"
        )
    rooms += "Weir Inn,KNG,King Room,2\nWeir Inn,FAM,Family Room,4\n"
    result = check(tmp_path, {"crs.csv": rooms, "grid.csv": grid})
    assert [(f["property_code"], f["target"]) for f in findings_of(result)] == [
        ("Mill Lodge", "FAM")
    ]


def test_a_grids_heading_hotel_does_not_make_its_room_names_hotels(tmp_path):
    rooms = "Room code,Name,Max guests\nKNG,King Room,2\nFAM,Family Room,5\n"
    grid = "Hotel,,Agoda,,Expedia,\nPMS code,Our name,ID,Max guests,ID,Max guests\n"
    grid += "KNG,King Room,5011,2,7011,2\nFAM,Family Room,5012,4,7012,5\n"
    result = check(tmp_path, {"pms.csv": rooms, "grid.csv": grid})
    assert (found(result), review_of(result)) == ([("PROPERTY", "attribute", "5012")], [])


def test_a_list_of_hotels_under_the_houses_own_word_is_no_master(tmp_path):
    files = {
        "Parken.csv": "Parkcode,Parknaam\nQH,Quay House\nML,Mill Lodge\n",
        "pms.csv": ROOMS.format(hotel="Parkcode", a="QH", b="ML"),
        "map.csv": MAP.format(hotel="Hotel", a="Quay House", b="Mill Lodge"),
    }
    result = check(tmp_path, files)
    assert (found(result), review_of(result)) == ([("ML", "attribute", "6012")], [])


def test_a_list_of_each_channels_hotel_ids_is_no_grid_of_mappings(tmp_path):
    for file in files_of(FIXTURES / "groups/larkmoor-us"):
        (tmp_path / file.name).write_bytes(file.read_bytes().replace(b"Eastern", b"Central", 1))
    result = checked(tmp_path)
    roles = {table["file"]: table["role"] for table in result["plan"]["tables"]}
    assert (roles["hotel_id_crosswalk.csv"], len(result["properties"])) == (None, 5)


def one_table_a_hotel(name_of, *, with_column):
    header, *rows = MAP.format(hotel="Wherever", a="QUAY", b="MILL").splitlines()
    cut = 0 if with_column else 1
    return {
        name_of(code): "\n".join(
            ",".join(row.split(",")[cut:]) for row in [header, *(r for r in rows if code in r)]
        )
        for code in ("QUAY", "MILL")
    }


def hotel_column_last():
    rows = (row.partition(",") for row in MAP.format(hotel="Where", a="QUAY", b="MILL").split("\n"))
    return {"map.csv": "\n".join(f"{rest},{first}" for first, _, rest in rows if first)}


@pytest.mark.parametrize(
    "mappings",
    [
        one_table_a_hotel(lambda code: f"map {ord(code[0])}.csv", with_column=True),
        one_table_a_hotel(lambda code: f"map {code}.csv", with_column=False),
        hotel_column_last(),
    ],
    ids=["one value a table", "in each file's name", "in the last column"],
)
def test_hotels_under_an_unknown_header_are_not_merged(tmp_path, mappings):
    rooms = ROOMS.format(hotel="Wherever", a="QUAY", b="MILL")
    result = check(tmp_path, {"pms.csv": rooms, **mappings})
    assert (found(result), review_of(result)) == ([("MILL", "attribute", "6012")], [])
