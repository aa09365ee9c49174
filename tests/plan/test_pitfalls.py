"""Small tables on which a reader that infers could pass in silence, or cry wolf."""

import tomllib

import pytest
from hotel import (
    cells_of,
    findings_of,
    for_properties,
    review_codes,
    saved,
    without_rows,
    write_exports,
)

import roommap
from roommap.init import init

CRS = "Room Code,Name,Max Occ\nKNG,King,2\nTWN,Twin,2\nFAM,Family,4\n"
MAP = (
    "Channel,Channel Room ID,Room Code,Max Occ\n"
    "Expedia,11,KNG,2\nExpedia,12,TWN,2\nExpedia,13,FAM,4\n"
)
WRONG = MAP.replace("FAM,4", "FAM,3")
SHEET = "Room ID,Room Code,Max Occ\n11,KNG,2\n12,TWN,2\n13,FAM,4\n"
GRID = (
    "Room Code,Room Name,Expedia ID,Booking.com ID\n"
    "KNG,King,11,21\nTWN,Twin,12,22\nFAM,Family,13,23\n"
)


def check(folder, options=None, **texts):
    texts.setdefault("crs", CRS)
    texts.setdefault("pms", texts["crs"])
    texts.setdefault("mappings", MAP)
    return roommap.check(reader="off", **options or {}, **write_exports(folder, **texts)).to_dict()


def found(result):
    return [(f["reason"], f["channel"], f["code"]) for f in findings_of(result)]


def plus(text, title, *cells):
    return "".join(f"{a},{b}\n" for a, b in zip(text.splitlines(), (title, *cells), strict=True))


def written(folder, files):
    for name, text in files.items():
        (folder / name).write_text(text)
    return [folder / name for name in files]


def book(folder, name, **sheets):
    saved(folder / name, **{key: cells_of(text) for key, text in sheets.items()})
    return folder / name


def init_files(folder, files):
    written(folder, files)
    init([folder], folder, None)
    return tomllib.loads((folder / "roommap.toml").read_text()).get("files", {})


# Silent passes and dropped rows


@pytest.mark.parametrize(
    "title", ["Own bathroom", "Online Check-in", "OTA Photos", "Web Discount", "Website Featured"]
)
def test_an_unrelated_yes_no_column_hides_no_unmapped_product(tmp_path, title):
    result = check(tmp_path, crs=plus(CRS, title, *"YYN"), mappings=without_rows(MAP, "FAM"))
    assert found(result) == [("no_mapping", "Expedia", "FAM")]


def test_a_wrong_max_occupancy_on_one_pair_row_is_a_break(tmp_path):
    crs = "Code,Kind,Max Occ,Meal\nKNG,room,2,\nFAM,room,4,\nBAR,rate,,RO\nADV,rate,,BB\n"
    mappings = (
        "Channel,Channel Room ID,Channel Rate ID,Room Code,Rate Code,Max Occupancy,Meal\n"
        "Expedia,11,71,KNG,BAR,2,RO\nExpedia,11,72,KNG,ADV,2,BB\n"
        "Expedia,13,71,FAM,BAR,4,RO\nExpedia,13,72,FAM,ADV,2,BB\n"
    )
    assert found(check(tmp_path, crs=crs, mappings=mappings)) == [("attribute", "Expedia", "13")]


def test_the_crs_code_column_beats_a_pms_code_column_that_fits_better(tmp_path):
    mappings = (
        "Channel,Channel Room ID,CRS Room Code,PMS Room Code,Max Occ\n"
        "Expedia,11,KNG,KNG,2\nExpedia,12,OLD,TWN,2\nExpedia,13,OLD2,FAM,4\n"
    )
    assert ("missing_from_crs", "Expedia", "12") in found(check(tmp_path, mappings=mappings))


@pytest.mark.parametrize(
    ("crs", "mappings"),
    [
        (("Property Code", "A1"), ("Property", "B2")),
        (("Hotel Name", "Seehof"), ("Hotel", "Berghof")),
    ],
)
def test_another_hotels_mappings_are_refused(tmp_path, crs, mappings):
    with pytest.raises(roommap.DataError):
        check(
            tmp_path,
            crs=for_properties(CRS, crs[1]).replace("Property", crs[0]),
            mappings=for_properties(MAP, mappings[1]).replace("Property", mappings[0]),
        )


@pytest.mark.parametrize("title", ["Review Status", "Ticket Status"])
def test_a_closed_review_is_no_inactive_mapping(tmp_path, title):
    result = check(tmp_path, mappings=plus(WRONG, title, "Open", "Open", "Closed"))
    assert found(result) == [("attribute", "Expedia", "13")]


@pytest.mark.parametrize("title", ["Sunny Tours", "Sunny Tours Code", "GDS Code"])
def test_a_grid_loses_no_channel(tmp_path, title):
    result = check(tmp_path, mappings=plus(GRID, title, "S1", "", "S3"))
    assert [code for _, _, code in found(result)] == ["TWN"]


def test_a_grid_row_with_ids_and_no_target_is_no_footer(tmp_path):
    result = check(tmp_path, mappings=GRID + ",,14,24\n")
    assert sorted(found(result)) == [
        ("no_target", "Booking.com", "24"),
        ("no_target", "Expedia", "14"),
    ]


def test_a_grid_id_may_be_a_letter(tmp_path):
    grid = GRID.replace(",11,", ",K,").replace(",12,", ",T,").replace(",13,", ",F,")
    assert found(check(tmp_path, mappings=grid)) == []


def test_an_unmapped_id_in_letters_is_no_heading(tmp_path):
    text = (
        "Expedia Room ID,Room Code,Max Occ\nDELUXE,KNG,2\nTWINRM,TWN,2\nFAMILY,FAM,4\nPENTHOUSE,,\n"
    )
    result = check(tmp_path, mappings=written(tmp_path, {"Expedia.csv": text})[0])
    assert found(result) == [("no_target", "Expedia", "PENTHOUSE")]


@pytest.mark.parametrize("code", ["PENTHOUSE", "JR STE"])
def test_a_master_row_with_only_its_code_is_a_product(tmp_path, code):
    assert found(check(tmp_path, crs=f"{CRS}{code},,\n")) == [("no_mapping", "Expedia", code)]


def test_a_channel_called_key_travel_is_no_footer(tmp_path):
    assert ("no_target", "Key Travel", "21") in found(
        check(tmp_path, mappings=MAP + "Key Travel,21,,\n")
    )


@pytest.mark.parametrize(
    ("first", "breaks", "review"),
    [(11, ["11", "12", "13"], []), (91, [], ["LISTING_CHANNEL_UNKNOWN"])],
)
def test_a_catalogue_that_names_no_channel_goes_by_its_ids(tmp_path, first, breaks, review):
    text = "Channel Room ID,Status\n" + "".join(f"{first + n},Inactive\n" for n in range(3))
    result = check(tmp_path, listings=written(tmp_path, {"catalogue.csv": text})[0])
    assert ([code for _, _, code in found(result)], review_codes(result)) == (breaks, review)


def test_a_master_that_points_to_other_pms_codes_is_not_matched_by_name_in_silence(tmp_path):
    pms = "Room Code,Name,Max Occ\nK1,King,2\nT1,Twin,2\nF1,Family,4\n"
    result = check(tmp_path, crs=plus(CRS, "PMS Code", "K9", "T9", "F9"), pms=pms)
    assert review_codes(result) == ["COLUMN_MISSES_MASTER"]


def test_a_translation_to_a_code_that_the_pms_lacks_is_not_dropped_in_silence(tmp_path):
    crs, pms = plus(CRS, "PMS Code", "K1", "TWN", "FAM"), CRS.replace("KNG", "K1")
    result = check(tmp_path, crs=crs, pms=pms, config='[pms_codes]\nKNG = "K2"\n')
    assert found(result) == [("missing_from_pms", "Expedia", "11")]


def test_rows_past_the_200th_stacked_table_are_not_lost(tmp_path):
    table = (
        "Channel,Channel Room ID,Room Code,Max Occ,Extra{}\n"
        "Expedia,11,KNG,2,\nExpedia,12,TWN,2,\n\n"
    )
    with pytest.raises(roommap.DataError, match="more than 200 tables"):
        check(tmp_path, mappings="".join(map(table.format, range(201))))


# roommap init


def test_init_takes_a_catalogue_with_the_masters_names_for_a_catalogue(tmp_path):
    listed = "Room ID,Room Name,Status\n11,King,Active\n12,Twin,Inactive\n13,Family,Active\n"
    files = init_files(tmp_path, {"crs.csv": CRS, "mappings.csv": MAP, "expedia_rooms.csv": listed})
    assert files.get("listings") == ["expedia_rooms.csv"]


@pytest.mark.parametrize(
    ("name", "text", "role"),
    [
        ("Sabre SynXis CRS.csv", CRS, "crs"),
        ("amadeus_crs_rooms.csv", CRS, "crs"),
        ("pms_exp.csv", CRS, "pms"),
        ("pms.csv", plus(CRS, "External ID", "A1K", "A2T", "B4F"), "pms"),
    ],
    ids=["sabre", "amadeus", "exp", "external-id"],
)
def test_init_believes_a_file_named_crs_or_pms(tmp_path, name, text, role):
    assert init_files(tmp_path, {name: text, "mappings.csv": MAP}).get(role) == [name]


@pytest.mark.parametrize(
    ("name", "text", "role"),
    [
        ("notes.csv", "Note\nExpedia 13 closed.\n", "notes"),
        (
            "listings.csv",
            "Channel,Room Code,Status\nExpedia,11,Active\nExpedia,12,Inactive\n",
            "listings",
        ),
        ("Sunny Tours.csv", SHEET, "mappings"),
        ("Agoda.csv", SHEET + "14,FAM,3,x\n", "mappings"),
    ],
    ids=["short-note", "catalogue", "own-channel", "one-bad-row"],
)
def test_init_leaves_out_no_file_that_check_would_read(tmp_path, name, text, role):
    files = init_files(tmp_path, {"crs.csv": CRS, "pms.csv": CRS, "mappings.csv": MAP, name: text})
    assert name in files.get(role, [])


# False alarms


@pytest.mark.parametrize(
    "names",
    [
        ("Expedia", "Expedia Affiliate Network"),
        ("Booking.com", "Booking Button"),
        ("Restel", "Keytel"),
    ],
)
def test_two_channels_in_two_files_stay_two(tmp_path, names):
    files = {f"{n}.csv": MAP.replace("Expedia,1", f"{name},{n}") for n, name in enumerate(names, 1)}
    assert found(check(tmp_path, mappings=written(tmp_path, files))) == []


def test_two_sheets_of_one_workbook_stay_two_channels(tmp_path):
    sheets = {"Expedia": SHEET, "Expedia TAAP": SHEET.replace("\n1", "\n2")}
    assert found(check(tmp_path, mappings=book(tmp_path, "m.xlsx", **sheets))) == []


def test_a_grid_keeps_expedia_taap_beside_expedia(tmp_path):
    result = check(tmp_path, mappings=plus(GRID, "Expedia TAAP ID", "31", "", "33"))
    assert found(result) == [("no_mapping", "Expedia TAAP", "TWN")]


@pytest.mark.parametrize("role", ["crs", "pms", "pms_code", "listings"])
def test_an_error_cell_in_a_code_makes_no_orphan(tmp_path, role):
    text = {
        "pms_code": plus(CRS, "PMS Code", "K1", "T1", "#N/A"),
        "listings": "Channel,Room ID\nExpedia,11\nExpedia,12\nExpedia,#N/A\n",
    }.get(role, CRS.replace("FAM", "#REF!"))
    texts = {
        "crs": CRS,
        "pms": CRS,
        role.replace("pms_code", "crs"): book(tmp_path, "x.xlsx", S=text),
    }
    if role == "pms_code":
        texts["pms"] = "Room Code,Max Occ\nK1,2\nT1,2\nF1,4\n"
    assert found(check(tmp_path, **texts)) == []


def test_a_blank_property_cell_costs_only_its_row(tmp_path):
    mappings = for_properties(MAP, "A1", "B2").replace("A1,Expedia,12", ",Expedia,12")
    crs = for_properties(CRS, "A1", "B2")
    assert found(check(tmp_path, {"keep_going": True}, crs=crs, mappings=mappings)) == []


@pytest.mark.parametrize("code", ["TOTAL-FLEX", "REPORT", "PAGE"])
def test_a_mapped_code_in_a_two_column_master_is_no_footer(tmp_path, code):
    crs = f"Room Code,Max Occ\nKNG,2\nTWN,2\n{code},4\n"
    assert found(check(tmp_path, crs=crs, mappings=MAP.replace("FAM", code))) == []


def test_a_footer_spread_over_cells_is_no_channel(tmp_path):
    assert found(check(tmp_path, mappings=MAP + "Printed 01/02/2026,admin,,Page 1\n")) == []


def test_a_catalogue_id_that_lost_its_zero_is_not_two_orphans(tmp_path):
    listings = "Channel,Room ID\nExpedia,11\nExpedia,12\nExpedia,13\n"
    assert found(check(tmp_path, mappings=MAP.replace(",11,", ",011,"), listings=listings)) == []


def test_two_config_tables_for_one_channel_both_count(tmp_path):
    config = '[channels.Expedia]\nnot_for_sale = ["FAM"]\n[channels.EXP]\ntax = "inclusive"\n'
    assert found(check(tmp_path, mappings=without_rows(MAP, "FAM"), config=config)) == []


# Read otherwise, or refused


@pytest.mark.parametrize("title", ["PMS Room Code", "PMS Room Type"])
def test_a_crs_keyed_by_its_pms_code_keeps_its_finding_ids(tmp_path, title):
    result = check(tmp_path, crs=CRS.replace("Room Code", title), pms=CRS, mappings=WRONG)
    assert [f["id"] for f in findings_of(result)] == [
        "product_mismatch/PROPERTY/Expedia/room/13/FAM"
    ]


def test_a_grid_of_one_channel_may_have_an_empty_cell(tmp_path):
    grid = "Room Code,Room Name,Expedia ID\nKNG,King,11\nTWN,Twin,\nFAM,Family,13\n"
    assert found(check(tmp_path, mappings=grid)) == [("no_mapping", "Expedia", "TWN")]


def test_a_completed_status_hint_settles_a_status_that_ends_in_a_dot(tmp_path):
    mappings = plus(MAP, "Status", "Active", "Active", "Pend.")
    result = check(tmp_path, mappings=mappings, config='synonyms.status."Pend." = "inactive"\n')
    assert result["rows"]["ignored"] == 1


def test_a_status_code_in_the_config_does_not_turn_round_a_column_headed_inactive(tmp_path):
    mappings = plus(MAP, "Inactive", "0", "0", "1")
    config = 'synonyms.status = {"0" = "inactive", "1" = "active"}\n'
    assert check(tmp_path, mappings=mappings, config=config)["rows"]["ignored"] == 1


# Extremes


def test_the_last_day_as_of(tmp_path):
    assert check(tmp_path, {"as_of": "9999-12-31"})["status"] == "success"


def test_a_nul_in_a_configs_path_is_bad_input(tmp_path):
    [config] = written(tmp_path, {"c.toml": '[files]\ncrs = "a\\u0000.csv"\nmappings = "m.csv"\n'})
    with pytest.raises(roommap.RoommapError) as raised:
        roommap.check(config=config, reader="off")
    assert raised.value.problems[0].code == "INPUT_CONFIG"


def test_a_rate_derived_at_any_remove_needs_no_mapping(tmp_path):
    chain = "".join(f"Expedia,{100 + n},{99 + n if n else ''}\n" for n in range(5))
    result = check(
        tmp_path,
        crs="Rate Code,Meal\nBAR,RO\n",
        mappings="Channel,Channel Rate ID,Rate Code,Meal\nExpedia,100,BAR,RO\n",
        listings=f"Channel,Rate ID,Parent Rate ID\n{chain}Expedia,201,202\nExpedia,202,201\n",
    )
    assert [code for _, _, code in found(result)] == ["201", "202"]


def test_a_heading_over_the_channels_terms_hides_none_of_them(tmp_path):
    crs = "Rate Code,Name,Tax\nBAR,Flexible,IVA incluído\nNRF,Saver,IVA incluído\n"
    mappings = (
        "No canal,,No CRS,Condições no canal,\n"
        "Canal,ID,Código,Regime,IVA incluído\n"
        "Expedia,5011,BAR,,Sim\nExpedia,5012,NRF,,Não\n"
    )
    result = check(tmp_path, crs=crs, mappings=mappings)
    assert found(result) == [("attribute", "Expedia", "5012")]


def test_guests_per_unit_are_no_hotels(tmp_path):
    crs = (
        "Abbreviation,Units,Max guests per unit\n"
        "MX8,4,1\nMX4,13,1\nFM6,6,1\nTWN,13,2\nKNG,6,2\nFAM,10,4\n"
    )
    mappings = WRONG + "Expedia,14,MX8,1\nExpedia,15,MX4,1\nExpedia,16,FM6,1\n"
    assert found(check(tmp_path, crs=crs, mappings=mappings)) == [("attribute", "Expedia", "13")]
