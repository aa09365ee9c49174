import csv
import io
import random

import pytest
from hotel import (
    CRS,
    FIXTURES,
    MAPPINGS,
    PMS,
    breaks_of,
    check_exports,
    edit,
    findings_of,
    for_properties,
    review_codes,
    review_of,
    rows_of,
    without_columns,
    without_rows,
)

import roommap
from harness.corpora import generate
from roommap.evaluation.corpus import Recipe
from roommap.standard import load_standard

ATTRIBUTE_COLUMNS = ("Sleeps", "Beds", "View", "Board", "Tax", "Cancel")
CODES_ONLY = without_columns(MAPPINGS, *ATTRIBUTE_COLUMNS)
LISTINGS = without_columns(MAPPINGS, "Room Code", "Rate Code")


def test_the_awkward_set_gives_exactly_its_expected_findings():
    folder = FIXTURES / "awkward"
    result = roommap.check(
        crs=folder / "crs.xlsx", pms=folder / "pms_rooms.csv", mappings=folder / "channels.csv"
    ).to_dict()
    expected = list(csv.reader((folder / "expected.csv").read_text().splitlines()))[1:]
    assert breaks_of(result) == list(map(tuple, expected))
    assert [item["message"].split('"')[1] for item in review_of(result)] == ["101", "1-Mar"]


def test_three_vocabularies_for_one_hotel_are_in_step(tmp_path):
    result = check_exports(tmp_path)
    assert (result["status"], breaks_of(result)) == ("success", [])
    assert rows_of(result) == {"total": 5, "in_step": 5}
    assert "Not supplied, so not checked: PMS rates." in result["remarks"]


def test_one_wrong_bed_is_one_finding_however_many_rates_carry_it(tmp_path):
    result = check_exports(tmp_path, mappings=MAPPINGS.replace("1 King Bed", "2 Queen Beds"))
    assert [finding["source"] for finding in findings_of(result)] == ["mappings.csv:2"]
    assert rows_of(result) == {"total": 5, "in_step": 3, "break": 2}


@pytest.mark.parametrize(
    ("row", "expected", "review"),
    [
        ("GDS,K,FA,KING,FLEX,2,K,garden,EP,net,24H,Active", [], []),
        ("GDS,X,F,GONE,FLEX,2,K,garden,EP,net,24H,Expired", [], []),
        ("GDS,K,FA,KING,FLEX,2,K,garden,EP,net,48H,", [("inclusion_drift", "FA")], []),
        (
            "GDS,X,F,,FLEX,2,K,garden,EP,net,24H,Pending",
            [("orphan_mapping", "X")],
            ["STATUS_UNKNOWN"],
        ),
        (
            "GDS,X,F,,FLEX,2,K,garden,EP,net,24H,\nGDS,Y,F,,FLEX,2,K,garden,EP,net,24H,",
            [("orphan_mapping", "X"), ("orphan_mapping", "Y")],
            [],
        ),
        (
            "GDS,K2,F,KING,FLEX,2,K,garden,EP,net,24H,",
            [("duplicate_mapping", "K"), ("duplicate_mapping", "K2")],
            [],
        ),
        (
            "GDS,K,F,KING,MAR1,2,K,garden,CP,net,NRF,",
            [("duplicate_mapping", "F"), ("duplicate_mapping", "F")],
            [],
        ),
        ("GDS,K,M,KING,mar1 ,2,K,garden,CP,net,NRF,", [], ["CODE_NEAR_MISS"]),
        ("GDS,K,1.2E+11,KING,MAR1,2,K,garden,CP,net,NRF,", [], ["CODE_ROUNDED"]),
    ],
)
def test_one_more_pair_row(tmp_path, row, expected, review):
    result = check_exports(tmp_path, mappings=f"{MAPPINGS}{row}\n")
    assert [(found[0], found[2]) for found in breaks_of(result)] == expected
    assert review_codes(result) == review


def test_one_channel_room_on_two_crs_rooms_is_reviewed(tmp_path):
    result = check_exports(tmp_path, mappings=MAPPINGS.replace("GDS,T,", "GDS,K,"))
    assert (breaks_of(result), review_codes(result)) == ([], ["CODE_TWO_TARGETS"])


def test_a_target_with_two_likely_codes_is_an_orphan(tmp_path):
    crs = CRS + "00101,room,2,2 twins,city,,,,N\n"
    result = check_exports(tmp_path, crs=crs, mappings=edit(MAPPINGS, "WEB,12", "0101", "101"))
    assert ("orphan_mapping", "WEB", "12", "101") in breaks_of(result)
    assert review_codes(result) == ["CODE_AMBIGUOUS"]


def test_a_damaged_pms_code_is_compared_and_reviewed(tmp_path):
    result = check_exports(tmp_path, pms=PMS.replace("0101,2,2T", "101,2,D"))
    assert [found[0] for found in breaks_of(result)] == ["code_collision"] * 2
    assert review_codes(result) == ["CODE_NEAR_MISS"]


def test_what_cannot_be_told_is_neither_a_break_nor_a_pass(tmp_path):
    mappings = edit(MAPPINGS.replace("1 day", "General"), "GDS,K", "garden", "")
    result = check_exports(tmp_path, mappings=mappings)
    assert rows_of(result) == {"total": 5, "in_step": 2, "not_compared": 3}
    [item] = review_of(result)
    tally = {row["attribute"]: row for row in result["coverage"] if row["against_crs"] == "channel"}
    assert (tally["cancellation"]["unrecognised"], tally["view"]["blank"]) == (2, 1)

    config = item["message"].partition("config line: ")[2].replace("?", "24h")
    assert check_exports(tmp_path, mappings=mappings, config=config)["status"] == "success"


@pytest.mark.parametrize(
    ("mappings", "review"),
    [
        (CODES_ONLY, ["NOTHING_COMPARED"] * 2),
        (MAPPINGS.replace("Active", "Inactive"), ["NO_LIVE_CHANNEL"]),
    ],
)
def test_nothing_checked_never_reads_as_clean(tmp_path, mappings, review):
    result = check_exports(tmp_path, mappings=mappings)
    assert (review_codes(result), result["complete"], result["rows"]["in_step"]) == (
        review,
        False,
        0,
    )


def test_listings_supply_attributes_status_and_unmapped_products(tmp_path):
    listings = edit(edit(LISTINGS, "GDS,T", "TT", "K"), "WEB,11,72", "Active", "Closed")
    listings += "WEB,13,71,2,1 double,City view,Room only,Excluded,1 day,Active\n"
    result = check_exports(tmp_path, mappings=CODES_ONLY, listings=listings)
    assert breaks_of(result) == [
        ("product_mismatch", "GDS", "T", "0101"),
        ("orphan_mapping", "WEB", "13", ""),
        ("orphan_mapping", "WEB", "72", "MAR1"),
    ]
    assert rows_of(result) == {"total": 5, "in_step": 3, "break": 2}
    assert list(findings_of(result)[0]["sources"][:2]) == ["mappings.csv:6", "listings.csv:6"]


@pytest.mark.parametrize(
    ("change", "config", "before"),
    [
        ({"mappings": MAPPINGS.replace("net", "gross")}, '[channels.gds]\ntax = "gross"', 2),
        ({"pms": PMS.replace("KING", "K1")}, '[pms_codes]\nKING = "K1"', 2),
        ({"crs": CRS + "CORP1,rate,,,,RO,excl,24h,Y\n"}, 'not_for_sale = ["CORP*"]', 1),
        ({"mappings": without_rows(MAPPINGS, "72")}, '[channels.WEB]\nnot_for_sale = "MAR1"', 1),
        ({"mappings": without_rows(MAPPINGS, "GDS,T")}, 'live_channels = ["web"]', 2),
    ],
)
def test_the_config_removes_a_false_alarm(tmp_path, change, config, before):
    assert len(breaks_of(check_exports(tmp_path, **change))) == before
    assert breaks_of(check_exports(tmp_path, config=config, **change)) == []


@pytest.mark.parametrize(
    "config",
    [
        "propery = 'A'",
        "[columns.crs]\ncod = 'x'",
        "[synonyms.tax]\nI = 'maybe'",
        "property = 7",
        "[",
    ],
)
def test_a_mistyped_config_is_an_error(tmp_path, config):
    with pytest.raises(roommap.DataError, match=r"config\.toml.*INPUT_CONFIG"):
        check_exports(tmp_path, config=config)


def test_pseudo_rooms_and_house_use_rates_need_no_mapping(tmp_path):
    crs = CRS.replace("Active", "Active,Name") + "PM,room,,,,,,,Y,\nHSE,rate,,,,,,,Y,House Use\n"
    pms = PMS.replace("View", "View,Pseudo") + "PM,,,,Y\n"
    assert breaks_of(check_exports(tmp_path, crs=crs, pms=pms)) == []


def test_a_code_held_twice_is_an_error_only_if_the_rows_differ(tmp_path):
    assert check_exports(tmp_path, pms=PMS + "KING,2,1 king,garden\n")["status"] == "success"
    with pytest.raises(roommap.DataError, match=r"KING .* at pms\.csv:2 and pms\.csv:4"):
        check_exports(tmp_path, pms=PMS + "KING,2,2Q,garden\n")


def test_a_group_is_checked_property_by_property(tmp_path):
    result = check_exports(
        tmp_path,
        crs=for_properties(CRS, "A", "B", "C"),
        pms=edit(for_properties(PMS, "a", "B"), "B,KING", "K,", "Q,"),
        mappings=for_properties(MAPPINGS, "C", "B", "A"),
        register="Property,State\nA,certified\nB,frozen\n",
    )
    answers = [(p["property_code"], p["break_count"], p["rule"]) for p in result["properties"]]
    assert answers == [("A", 0, "RM-14"), ("B", 2, "RM-1"), ("C", 0, "RM-2")]
    assert review_codes(result) == ["MASTER_MISSING"]
    assert "Breaks that the register holds back (action HOLD): 2." in result["remarks"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"crs": for_properties(CRS, "A", "B")}, "pms.csv: the exports hold several properties"),
        ({"register": "A,certified\n"}, "a register needs the property's code"),
    ],
)
def test_a_table_must_say_whose_it_is(tmp_path, change, cause):
    with pytest.raises(roommap.DataError, match=cause):
        check_exports(tmp_path, **change)


def exports_of(packets, rng):
    """The packets' tables as three shuffled CSV files, cut from the text alone."""
    attributes = ["Max Occ", "Beds", "View", "Inclusions", "Tax", "Cancellation"]
    headers = {
        "crs": ["Property", "Kind", *attributes, "Code", "Sellable"],
        "pms": ["Property", "Kind", *attributes, "Code"],
        "mappings": [
            "Property",
            "Kind",
            *attributes,
            "Channel",
            "Channel Code",
            "Maps To",
            "Status",
        ],
    }
    tables = {name: [] for name in headers}
    for packet in packets:
        live = packet.text.partition("Live channels")[2].partition("\n")[0].strip().split(", ")
        for panel in packet.text.split("\n\n"):
            heading, *lines = panel.splitlines()
            for line in lines[1:] if "MASTER" in heading or "MAPPINGS" in heading else ():
                cells = [cell.strip() for cell in line.split("  ") if cell.strip()]
                said = next(cell for cell in cells if "|" in cell).split(" | ")
                said = [text.replace("1 twin", "1 single") for text in said]  # or it may be two
                kind = "room" if said[0].startswith("occ") else "rate"
                row = [
                    packet.property_code,
                    kind,
                    *(said + [""] * 3 if kind == "room" else [""] * 3 + said),
                ]
                if "MAPPINGS" in heading:
                    tables["mappings"].append([*row, *cells[:2], cells[3], cells[0] in live])
                else:
                    tables[heading[:3].lower()].append([*row, cells[0], *cells[3:]])
    texts = {}
    for name, rows in tables.items():
        text = io.StringIO()
        csv.writer(text).writerows([headers[name], *rng.sample(rows, len(rows))])
        texts[name] = text.getvalue()
    return texts


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_mapping_set_gives_the_same_findings_as_a_packet_and_as_exports(tmp_path, seed):
    packets = generate(Recipe("wide", seed, 60, notes=False), load_standard()).packets
    for packet in packets:
        (tmp_path / f"{packet.id}.txt").write_text(packet.text)
    as_packets = roommap.check(tmp_path, reader="off").to_dict()
    as_exports = check_exports(tmp_path, **exports_of(packets, random.Random(seed)))

    def essence(result):
        return sorted((f["id"], f["reason"], f["channel"]) for f in findings_of(result))

    assert len(essence(as_packets)) > 50
    assert essence(as_exports) == essence(as_packets)
    assert as_exports["rows"] == as_packets["rows"]


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"listings": edit(LISTINGS, "GDS,T", "TT", "K")}, "LISTING_DIFFERS"),
        ({"listings": LISTINGS.replace("GDS", "GDS.com")}, "LISTING_CHANNEL_UNKNOWN"),
        ({"config": "channels.Nowhere.tax = 'net'"}, "CONFIG_UNMATCHED"),
        ({"config": "columns.pms.tax = 'Stuer'"}, "CONFIG_UNMATCHED"),
        ({"mappings": MAPPINGS.replace(",0101", ",'0101")}, "CODE_NEAR_MISS"),
    ],
)
def test_what_looks_like_a_slip_is_reviewed_and_raises_no_break(tmp_path, change, code):
    result = check_exports(tmp_path, **change)
    assert (breaks_of(result), review_codes(result)) == ([], [code])


def test_placeholders_for_no_mapping(tmp_path):
    rows = "GDS,X,F,-,FLEX\nGDS,Y,F,(not mapped),FLEX,,,,,,,Unmapped\n"
    rows += "GDS,,,KING,,,,,,,,Not mapped\n"
    result = check_exports(tmp_path, mappings=MAPPINGS + rows)
    assert [(f["code"], f["reason"]) for f in findings_of(result)] == [
        ("X", "no_target"),
        ("Y", "no_target"),
    ]
    assert rows_of(result) == {"total": 8, "in_step": 5, "break": 2, "ignored": 1}


def test_a_posting_masters_attributes_need_no_review(tmp_path):
    crs, pms = CRS + "PM,room,0,none,,,,,N\n", PMS + "PM,0,none,\n"
    assert check_exports(tmp_path, crs=crs, pms=pms)["status"] == "success"


def test_keep_going_passes_over_the_property_of_an_overlong_row(tmp_path):
    mappings = edit(for_properties(MAPPINGS, "A", "B"), "B,GDS,T", "TT", "twin, twin")
    group = {"crs": for_properties(CRS, "A", "B"), "pms": for_properties(PMS, "A", "B")}
    result = check_exports(tmp_path, mappings=mappings, keep_going=True, **group)
    assert [(e["code"], e["property_code"]) for e in result["errors"]] == [
        ("TABLE_ROW_TOO_LONG", "B")
    ]
    assert rows_of(result) == {"total": 10, "in_step": 5, "not_compared": 5}
