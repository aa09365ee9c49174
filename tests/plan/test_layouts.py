"""One hotel and one wrong bed, in the layouts that people keep."""

import pytest
from hotel import (
    breaks_of,
    cells_of,
    check_exports,
    findings_of,
    for_properties,
    review_codes,
    review_of,
    rows_of,
    saved,
)

from roommap import DataError

MASTER = """\
Code,Kind,Name,Max Occ,Beds,Meal
KING,room,Garden King,2,1 king,
TWIN,room,City Twin,2,2 singles,
LOFT,room,Family Loft,4,2 queens,
FLEX,rate,Flexible,,,RO
BBED,rate,Bed and Breakfast,,,BB
"""
ROOMS = "".join(MASTER.splitlines(keepends=True)[:4])
BY_CODE = """\
Channel,Channel Room ID,Room Code,Beds
Expedia,101,KING,1 king
Expedia,102,TWIN,1 king
Expedia,103,LOFT,2 queens
Agoda,201,KING,1 king
Agoda,202,TWIN,2 singles
Agoda,203,LOFT,2 queens
"""
BODY = BY_CODE.partition("\n")[2]
THE_BREAK = [("product_mismatch", "Expedia", "102", "TWIN")]


def check(folder, mappings, crs=ROOMS, **more):
    return check_exports(folder, crs=crs, mappings=mappings, **({"pms": None} | more))


@pytest.mark.parametrize(
    "header",
    [
        "Vertriebskanal,Zimmer-ID im Portal,Unser Kürzel,Bettenausstattung",
        "Distributeur,N° extranet,Rattaché à,Literie",
        "Agencia,Cód. externo,Tipología propia,Distribución de camas",
        "Portale,Codice camera portale,Ns. sigla,Composizione letti",
        "ota,ext_room_id,INVCODE,bedSetup",
        "Kanaal,Nummer bij hen,Kamer,Bedden",
        "A,B,C,D",
    ],
)
def test_headers_in_any_words(tmp_path, header):
    assert breaks_of(check(tmp_path, f"{header}\n{BODY}")) == THE_BREAK


def test_a_column_chosen_by_its_values_is_marked_as_inferred(tmp_path):
    result = check(tmp_path, f"Channel,Channel Room ID,Huone,Vuoteet\n{BODY}")
    assert sorted(result["inputs"][-1]["inferred"]) == ["beds", "room_code"]


@pytest.mark.parametrize(
    "grid",
    [
        "Code,Expedia ID,Expedia Beds,Agoda ID,Agoda Beds\n",
        "Our code,Expedia,,Agoda,\n,ID,Beds,ID,Beds\n",
        "Mapping 2026\n\n,Expedia,,Agoda,\nCode,Nr.,Bedden,Nr.,Bedden\nMAIN BUILDING\n",
        "Code,ID (Expedia),Beds (Expedia),ID (Agoda),Beds (Agoda)\n",
    ],
)
def test_a_grid(tmp_path, grid):
    rows = "KING,101,1 king,201,1 king\nTWIN,102,1 king,202,2 singles\nLOFT,103,2 queens,n/a,\n"
    result = check(tmp_path, grid + rows)
    assert breaks_of(result) == [*THE_BREAK, ("unmapped_product", "Agoda", "LOFT", "LOFT")]
    assert rows_of(result) == {"total": 5, "in_step": 4, "break": 1}


@pytest.mark.parametrize(
    "labels",
    ["Our code,Expedia,,,Agoda,,", "Our code,,Expedia,,,Agoda,", "Our code,,,Expedia,,,Agoda"],
    ids=["first", "middle", "last"],
)
@pytest.mark.parametrize("step", [1, -1], ids=["as typed", "mirrored"])
def test_a_channel_may_be_typed_over_any_of_its_columns(tmp_path, labels, step):
    lines = [
        labels,
        ",ID,Guests,Beds,ID,Guests,Beds",
        "KING,101,2,1 king,201,2,1 king",
        "TWIN,102,2,1 king,202,2,2 singles",
        "LOFT,103,4,2 queens,203,3,2 queens",
    ]
    grid = "".join(",".join(line.split(",")[::step]) + "\n" for line in lines)
    result = check(tmp_path, grid)
    assert breaks_of(result) == [*THE_BREAK, ("product_mismatch", "Agoda", "203", "LOFT")]
    assert rows_of(result) == {"total": 6, "in_step": 4, "break": 2}


@pytest.mark.parametrize(
    "header",
    [
        ",,Expedia,,Agoda\nCode,Beds,ID,Beds,ID",
        "Our code,,Expedia,,Agoda\n,Beds,ID,Beds,ID",
    ],
)
def test_a_title_of_the_hotels_own_may_come_again_under_a_channel(tmp_path, header):
    rows = (
        "KING,1 king,101,1 king,201\nTWIN,2 singles,102,1 king,202\nLOFT,2 queens,103,2 queens,203"
    )
    assert breaks_of(check(tmp_path, f"{header}\n{rows}\n")) == THE_BREAK


def test_a_label_over_a_middle_column_leaves_the_hotels_code_alone(tmp_path):
    grid = (
        ",,Expedia,,,Agoda,\nCode,ID,Guests,Beds,ID,Guests,Beds\nKING,101,2,1 king,201,2,1 king\n"
        "TWIN,102,2,1 king,202,2,2 singles\nLOFT,103,4,2 queens,203,4,2 queens\n"
    )
    assert breaks_of(check(tmp_path, grid)) == THE_BREAK


def test_a_hotel_keeps_the_stop_that_most_rows_give_it(tmp_path):
    mappings = for_properties(BY_CODE, "Sol S.A.").replace("S.A.", "S.A", 1)
    result = check(tmp_path, mappings, crs=for_properties(ROOMS, "Sol S.A."))
    assert [each["property_code"] for each in result["properties"]] == ["Sol S.A."]


def test_a_price_tier_in_scientific_format_is_still_no_capacity(tmp_path):
    mappings = (
        "Channel,Channel Room ID,Channel Rate ID,Room Code,Rate Code,Occupancy\n"
        "Expedia,101,9,KING,FLEX,1.00E+00\nExpedia,101,9,KING,FLEX,2.00E+00\n"
    )
    result = check(tmp_path, mappings, crs="Code,Kind,Max Occ,Meal\nKING,room,2,\nFLEX,rate,,RO\n")
    assert breaks_of(result) == []


SLIPS = [lambda name: f"{name}.", lambda name: "".join(chr(ord(c) + 0xFEE0) for c in name)]


@pytest.mark.parametrize("slip", SLIPS, ids=["a full stop", "full-width letters"])
def test_a_slip_in_typing_makes_no_second_channel_or_hotel(tmp_path, slip):
    mappings = for_properties(BY_CODE, "H1").replace("Expedia", slip("Expedia"), 1)
    result = check(tmp_path, mappings, crs=for_properties(ROOMS, "H1").replace("H1", slip("H1"), 1))
    assert [each["property_code"] for each in result["properties"]] == ["H1"]
    assert breaks_of(result) == THE_BREAK


@pytest.mark.parametrize("two", ["2E+00", "2.00E+00", '"2,00e+00"'])
def test_counts_in_scientific_format(tmp_path, two):
    crs = f"Code,Max Occ,Bed Quantity,Bed Type\nKING,{two},1,king\nTWIN,{two},{two},single\n"
    mappings = (
        "Channel,Channel Room ID,Room Code,Max Occ,Beds\n"
        "Expedia,101,KING,3,1 king\nExpedia,102,TWIN,2,2 singles\n"
    )
    result = check(tmp_path, mappings, crs="Kind," + crs.replace("\n", "\nroom,", 2))
    assert breaks_of(result) == [("product_mismatch", "Expedia", "101", "KING")]
    assert rows_of(result) == {"total": 2, "in_step": 1, "break": 1}


def test_a_grid_of_bare_channels_with_an_unknown_one_and_two_ids_in_a_cell(tmp_path):
    grid = (
        'Code,Expedia,Agoda,Sunny Stays\nKING,"101, 104",201,S1\nTWIN,102,202,S2\nLOFT,103,203,-\n'
    )
    assert breaks_of(check(tmp_path, grid)) == [
        ("duplicate_mapping", "Expedia", "101", "KING"),
        ("duplicate_mapping", "Expedia", "104", "KING"),
        ("unmapped_product", "Sunny Stays", "LOFT", "LOFT"),
    ]


@pytest.mark.parametrize(
    "rows",
    [
        "KING,x,yes\nTWIN,x,yes\nLOFT,x,no\n",
        "KING,1011 - King Room,King (2011)\nTWIN,1012 - Twin Room,Twin (2012)\nLOFT,1013 - Loft,\n",
        "KING,King Room,King Garden\nTWIN,Twin Room,Twin City\nLOFT,Family Loft,\n",
    ],
    ids=["ticks", "ids with names", "names"],
)
def test_a_grids_cells_need_not_be_ids(tmp_path, rows):
    result = check(tmp_path, f"Code,Expedia,Agoda\n{rows}")
    assert breaks_of(result) == [("unmapped_product", "Agoda", "LOFT", "LOFT")]


def test_a_grids_shared_attributes_are_the_hotels_own(tmp_path):
    grid = "Code,Beds,Expedia ID,Agoda ID\nKING,2 singles,101,201\nTWIN,K,102,202\nLOFT,K,103,203\n"
    result = check(tmp_path, grid)
    assert (breaks_of(result), review_codes(result)) == ([], ["NOTHING_COMPARED"])


def per_channel(channel):
    rows = (row[1:] for row in cells_of(BODY) if row[0] == channel)
    return [["Room ID", "CRS Code", "Beds"], *rows]


def test_a_sheet_for_each_channel(tmp_path):
    old = [["Room ID", "CRS Code"], ["9", "GONE"]]
    sheets = {"Expedia": per_channel("Expedia"), "Sunny Tours": per_channel("Agoda")[:-1]}
    book = saved(tmp_path / "m.xlsx", **sheets, **{"Expedia old": old, "HRS": old})
    book["HRS"].sheet_state = "hidden"
    book.save(tmp_path / "m.xlsx")
    result = check(tmp_path, tmp_path / "m.xlsx")
    assert breaks_of(result) == [*THE_BREAK, ("unmapped_product", "Sunny Tours", "LOFT", "LOFT")]
    passed_over = [result["inputs"][1][key] for key in ("skipped_sheets", "hidden_sheets")]
    assert passed_over == [["Expedia old"], ["HRS"]]


def test_a_file_for_each_channel_and_a_catalogue_under_a_nickname(tmp_path):
    files = {"expedia_2026-12.csv": per_channel("Expedia"), "Agoda.csv": per_channel("Agoda")}
    for name, rows in files.items():
        (tmp_path / name).write_text("\n".join(map(",".join, rows)))
    listings = "Channel,Room ID\nAGD,201\nAGD,202\n"
    result = check(tmp_path, [tmp_path / name for name in files], listings=listings)
    assert breaks_of(result) == [*THE_BREAK, ("orphan_mapping", "Agoda", "203", "LOFT")]


def test_two_spellings_in_one_table_stay_two_channels(tmp_path):
    result = check(tmp_path, BY_CODE.replace("Agoda", "EXP"))
    assert breaks_of(result) == THE_BREAK


def test_a_config_adds_a_nickname(tmp_path):
    listings = "Channel,Room ID\nThe yellow one,101\nThe yellow one,102\n"
    config = 'channels.Expedia.aliases = ["the yellow one"]'
    result = check(tmp_path, BY_CODE, listings=listings, config=config)
    assert breaks_of(result)[1:] == [("orphan_mapping", "Expedia", "103", "LOFT")]


@pytest.mark.parametrize(
    "table",
    [
        "Channel,Room ID,Room Code,Beds\n"
        + BODY.replace("\nExpedia", "\n")
        .replace("\nAgoda,202", "\n,202")
        .replace("\nAgoda,203", "\n,203"),
        "Expedia\nRoom ID,Room Code,Beds\n"
        + BODY.replace("Agoda,201", "Agoda\n201").replace("Expedia,", "").replace("Agoda,", ""),
        BY_CODE.replace("KING", "Garden King")
        .replace("TWIN", "City twin")
        .replace("LOFT", "Family Loft")
        .replace("Room Code", "Our room"),
        BY_CODE.replace("KING", "Garden King (KING)").replace("TWIN", "TWIN - City Twin"),
    ],
    ids=["channel typed once", "channel headings", "targets by name", "targets with names"],
)
def test_habits_of_peoples_own_sheets(tmp_path, table):
    assert breaks_of(check(tmp_path, table)) == THE_BREAK


def test_rooms_and_rates_under_headings(tmp_path):
    crs = "Code,Name,Active\nMAIN BUILDING\nKING,King,Y\nRATE PLANS - all year\nFLEX,Flex,Y\n"
    table = "Channel,Channel Code,Maps To\nWEB,1,KING\n\nWEB,2,GONE\nWEB,3,FLEX\n"
    [finding] = findings_of(check(tmp_path, table, crs=crs))
    assert (finding["kind"], finding["target"]) == ("rate", "GONE")


PAIRS = "Channel,Room ID,Rate ID,Room Code,Rate Code,Max Guests\n"


@pytest.mark.parametrize(
    ("rows", "codes"),
    [
        ("W,1,7,KING,FLEX,2\nW,1,8,KING,BBED,1\nW,3,7,LOFT,FLEX,4\nW,3,8,LOFT,BBED,1\n", []),
        ("W,1,7,KING,FLEX,2\nW,1,8,KING,BBED,2\nW,3,7,LOFT,FLEX,4\nW,3,7,LOFT,FLEX,3\n", []),
        ("W,1,7,KING,FLEX,1\nW,1,8,KING,BBED,2\nW,3,7,LOFT,FLEX,4\nW,3,8,LOFT,BBED,4\n", ["1"]),
        ("W,1,7,KING,FLEX,2\nW,,8,,BBED,\nW,3,7,LOFT,FLEX,5\nW,,8,,BBED,\n", ["3"]),
    ],
    ids=["a single-use rate", "a price tier", "one wrong pair", "rooms typed once"],
)
def test_a_rates_guests_are_not_the_rooms_capacity(tmp_path, rows, codes):
    crs = MASTER.replace("TWIN,room,City Twin,2,2 singles,\n", "")
    assert [found[2] for found in breaks_of(check(tmp_path, PAIRS + rows, crs=crs))] == codes


def test_a_rate_table_may_name_the_room_that_each_rate_belongs_to(tmp_path):
    rates = tmp_path / "rates.csv"
    rates.write_text(
        "Channel,Room ID,Rate ID,Rate Code\n"
        + "".join(
            f"{channel},{room},{room}{rate},{rate}\n"
            for channel in ("Expedia", "Agoda")
            for room in (101, 102)
            for rate in ("FLEX", "BBED")
        )
    )
    (tmp_path / "rooms.csv").write_text(BY_CODE)
    assert breaks_of(check(tmp_path, [tmp_path / "rooms.csv", rates], crs=MASTER)) == THE_BREAK


def test_one_master_is_enough_and_is_called_by_its_own_name(tmp_path):
    result = check(tmp_path, BY_CODE + "Agoda,204,GONE,K\n", crs=None, pms=ROOMS)
    wrong, orphan = findings_of(result)
    assert wrong["summary"].endswith('" in the PMS has beds "2 singles".')
    assert (wrong["crs_says"], orphan["reason"]) == ("", "missing_from_pms")
    assert "CRS rooms" in result["remarks"][-1]


def test_a_pms_code_column_joins_the_masters_and_the_config_beats_it(tmp_path):
    crs = "Room Code,PMS Code,Beds\nKING,K1,K\nTWIN,KING,2T\nLOFT,L9,2Q\n"
    pms = "Room Type,Beds,Active\nK1,K,N\nKING,2T,Y\nLOFT,2Q,Y\n"
    mappings = "".join(BY_CODE.splitlines(keepends=True)[i] for i in (0, 4, 5, 6))

    def reasons(**more):
        result = check(tmp_path, mappings, crs=crs, pms=pms, **more)
        return [(f["target"], f["reason"]) for f in findings_of(result)]

    assert reasons() == [("KING", "inactive_in_pms"), ("LOFT", "missing_from_pms")]
    assert reasons(config='pms_codes.LOFT = "LOFT"') == [("KING", "inactive_in_pms")]


def test_masters_with_other_codes_are_said_once(tmp_path):
    result = check(tmp_path, BY_CODE, pms="Room Code,Beds\nA,K\nB,2T\nC,2Q\n")
    assert (breaks_of(result), review_codes(result)) == (THE_BREAK, ["COLUMN_MISSES_MASTER"])


def test_a_wrong_target_column_is_said_once(tmp_path):
    table = BY_CODE.replace("KING", "A1").replace("TWIN", "A2").replace("LOFT", "A3")
    result = check(tmp_path, table)
    assert (breaks_of(result), review_codes(result)) == ([], ["COLUMN_MISSES_MASTER"])
    assert rows_of(result) == {"total": 6, "not_compared": 6}
    config = review_of(result)[0]["config_line"].replace("?", "Room Code")
    assert len(breaks_of(check(tmp_path, table, config=config))) == 6 + 3


@pytest.mark.parametrize(
    ("title", "sold", "unsold"),
    [
        ("Sell online", "Yes", "No"),
        ("Onlinevertrieb", "ja", "nein"),
        ("Distribution", "All channels", "Direct only"),
        ("Hide from OTAs", "N", "Y"),
        ("Assigned to Channel Connect", "TRUE", "FALSE"),
        ("Disabilitata", "No", "Sì"),
        ("Stop sell", "N", "Y"),
        ("Estado", "Publicado", "Despublicado"),
        ("End Sell Date", "12/31/2030", "01/06/2026"),
        ("Gültig bis", "unbegrenzt", "31. Mai 2026"),
        ("Inactive Date", "", "15-JUN-2026"),
    ],
)
def test_a_product_that_is_not_for_sale_needs_no_mapping(tmp_path, title, sold, unsold):
    header, *rows = ROOMS.splitlines()
    crs = f"{header},{title}\n" + "".join(f"{row},{sold}\n" for row in rows)
    for cell, expected in ((unsold, 1), (sold, 2)):
        result = check(
            tmp_path, BY_CODE, crs=f"{crs}ATTC,room,Attic,1,T,,{cell}\n", as_of="2026-06-15"
        )
        assert (len(breaks_of(result)), review_codes(result)) == (expected, [])


def test_dates_are_judged_as_of_the_day_given(tmp_path):
    crs = ROOMS.replace("Meal", "Meal,End Date") + "XMAS,room,Chalet,2,K,,2026-01-06\n"
    counts = [
        len(breaks_of(check(tmp_path, BY_CODE, crs=crs, as_of=day)))
        for day in ("2026-01-06", "2026-01-07")
    ]
    assert counts == [2, 1]


@pytest.mark.parametrize("other", ["Last sent,26/12/2026 06:30", "Ricarico,+0%", "Promo code,X1"])
def test_a_column_of_something_else_is_no_attribute_and_no_channel(tmp_path, other):
    title, cell = other.split(",")
    table = f"Channel,Rate ID,Rate Code,{title}\nWEB,1,FLEX,{cell}\nWEB,2,BBED,{cell}\n"
    assert check(tmp_path, table, crs=MASTER)["inputs"][-1]["ignored_columns"] == [title]


def test_tables_may_know_a_hotel_by_its_code_or_its_name(tmp_path):
    crs = for_properties(ROOMS, "Alder,A1", "Birch,B2").replace("Property", "Hotel,Hotel Code")
    mappings = for_properties(BY_CODE, "Alder", "Birch").replace("Property", "Filiale")
    result = check(tmp_path, mappings, crs=crs, pms=for_properties(ROOMS, "A1", "B2"))
    answers = [(p["property_code"], p["break_count"]) for p in result["properties"]]
    assert answers == [("A1", 1), ("B2", 1)]


def test_a_sole_hotels_number_on_each_channel_is_no_property(tmp_path):
    table = "Hotel ID," + BY_CODE.replace("\nExpedia", "\n77,Expedia").replace(
        "\nAgoda", "\n88,Agoda"
    )
    assert breaks_of(check(tmp_path, table)) == THE_BREAK


def test_a_blank_property_cell_costs_only_its_row(tmp_path):
    mappings = for_properties(BY_CODE, "A", "B").replace("B,Agoda,203", ",Agoda,203")
    group = {"crs": for_properties(ROOMS, "A", "B")}
    result = check(tmp_path, mappings, **group)
    [item] = review_of(result)
    assert (item["source"], len(result["properties"])) == ("mappings.csv:13", 2)
    assert "'Property' is blank" in item["message"]
    assert rows_of(result) == {"total": 12, "in_step": 9, "break": 2, "not_compared": 1}


def test_a_config_error_hides_no_table_error(tmp_path):
    with pytest.raises(DataError) as refusal:
        check(tmp_path, "Channel,Beds\nWEB,K\n", config="propery = 'A'\nsynonyms.view.Oben = '?'")
    codes = [problem.code for problem in refusal.value.problems]
    assert codes == ["TABLE_COLUMN_MISSING", "INPUT_CONFIG", "INPUT_CONFIG"]


@pytest.mark.parametrize(
    ("cell", "column", "what"),
    [
        ("#N/A", 2, "#N/A"),
        ("#REF!", 3, "#REF!"),
        ("=VLOOKUP(A1,B:C,2)", 2, "no stored value"),
        ("#N/A", 1, "#N/A"),
        ("=A2", 0, "no stored value"),
    ],
)
def test_an_error_cell_is_reviewed_and_is_neither_a_blank_nor_a_pass(tmp_path, cell, column, what):
    rows = cells_of(BY_CODE)
    rows[5][column] = cell
    saved(tmp_path / "m.xlsx", Export=rows)
    result = check(tmp_path, tmp_path / "m.xlsx")
    [item] = review_of(result)
    assert (item["code"], item["source"]) == ("CELL_ERROR", "m.xlsx[Export]:6")
    assert what in item["message"]
    assert breaks_of(result) == THE_BREAK
    assert rows_of(result) == {"total": 6, "in_step": 4, "break": 1, "not_compared": 1}


@pytest.mark.parametrize("sheet", ["Export", "Sheet"])
def test_a_stray_cell_changes_nothing(tmp_path, sheet):
    book = saved(tmp_path / "m.xlsx", Export=[["Title"], [], *cells_of(BY_CODE)])
    book["Export"].merge_cells("A4:A6")
    book[sheet]["CQ1048576"] = "x"
    book.save(tmp_path / "m.xlsx")
    result = check(tmp_path, tmp_path / "m.xlsx")
    assert [finding["source"] for finding in findings_of(result)] == ["m.xlsx[Export]:5"]


def test_a_cell_past_the_limit_is_refused_unless_its_column_is_ignored(tmp_path):
    huge = "x" * 32_768
    with pytest.raises(
        DataError, match="csv:4: 'Beds' holds 32,768 characters; the limit is 32,767"
    ):
        check(tmp_path, BY_CODE.replace("103,LOFT,2 queens", f"103,LOFT,{huge}"))
    remarks = BY_CODE.replace("Beds", "Beds,Remark").replace(
        "103,LOFT,2 queens", f"103,LOFT,2Q,{huge}"
    )
    assert breaks_of(check(tmp_path, remarks)) == THE_BREAK


def test_an_unknown_channels_sheet_may_give_names_alone(tmp_path):
    names = [["Our code", "Name"], ["KING", "King Room"], ["TWIN", "Twin Room"]]
    saved(tmp_path / "m.xlsx", Expedia=per_channel("Expedia"), **{"Sunny Tours": names})
    result = check(tmp_path, tmp_path / "m.xlsx")
    assert breaks_of(result) == [*THE_BREAK, ("unmapped_product", "Sunny Tours", "LOFT", "LOFT")]


def test_a_masters_external_id_does_not_make_it_a_mapping_table(tmp_path):
    rooms = [[*row, number or "External ID"] for number, row in enumerate(cells_of(ROOMS))]
    saved(tmp_path / "crs.xlsx", Rooms=rooms, Rates=[["Code", "Meal"], ["FLEX", "RO"]])
    assert breaks_of(check(tmp_path, BY_CODE, crs=tmp_path / "crs.xlsx")) == THE_BREAK
