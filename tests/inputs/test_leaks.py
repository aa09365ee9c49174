"""Money that leaks though every row is in step."""

import pytest
from hotel import breaks_of, check_exports, for_properties, suspects_of, write_exports

import roommap

CRS = "Code,Kind,Name,Max guests\nKNG,room,King Room,2\nTWN,room,Twin Room,2\nBAR,rate,Flexible,\n"
MAP = """\
Channel,Kind,Channel code,Maps to,Status
Expedia,room,200111,KNG,Active
Expedia,room,200112,TWN,Active
Expedia,rate,81,BAR,Active
Agoda,room,5011,KNG,Active
Agoda,room,5012,TWN,Active
Agoda,rate,91,BAR,Active
"""
DARK = "".join(r.replace("Active", "Disabled") if "Agoda" in r else r for r in MAP.splitlines(True))


def check(folder, **texts):
    return check_exports(folder, **{"crs": CRS, "pms": None, "mappings": MAP} | texts)


def leaks_of(result):
    return [(s["reason"], s["channel"], s["code"] or s["target"]) for s in suspects_of(result)]


def test_a_hotel_that_goes_dark_is_one_suspect_until_it_is_back(tmp_path):
    found, previous = [], None
    for month, mappings in enumerate((MAP, DARK, DARK, MAP)):
        files = write_exports(tmp_path, crs=CRS, pms=None, mappings=mappings)
        result = roommap.check(**files, previous=previous, out=(previous := tmp_path / str(month)))
        found.append(leaks_of(result.to_dict()))
    assert found == [[], *[[("channel_dark", "Agoda", "")]] * 2, []]
    assert [each["history"] for each in result.to_dict()["closed"]] == ["fixed"]


def test_a_channel_that_was_never_seen_live_is_not_dark(tmp_path):
    assert leaks_of(check(tmp_path, mappings=DARK)) == []


def test_a_dark_channel_that_still_sells_has_orphans(tmp_path):
    result = check(tmp_path, mappings=DARK, listings="Channel,Room ID\nAgoda,5011\n")
    assert breaks_of(result) == [("orphan_mapping", "Agoda", "5011", "")]


@pytest.mark.parametrize("name", ["Staff Rate", "Corporate B&B", "Voice only", "Firmenrate"])
@pytest.mark.parametrize(
    ("channel", "leaks"),
    [("Expedia", [("private_rate", "Expedia", "82")]), ("Amadeus", []), ("", [])],
)
def test_a_private_rate_needs_no_mapping_and_must_not_be_public(tmp_path, name, channel, leaks):
    row = f"{channel},rate,82,PVT,Active\n" if channel else ""
    result = check(tmp_path, crs=f"{CRS}PVT,rate,{name},\n", mappings=MAP + row)
    assert leaks_of(result) == leaks
    assert "PVT" not in [found[3] for found in breaks_of(result)]


def test_a_rate_that_the_config_keeps_from_sale_must_not_be_public(tmp_path):
    result = check(tmp_path, config='channels.Agoda.not_for_sale = "BAR"')
    assert leaks_of(result) == [("private_rate", "Agoda", "91")]


def test_a_sisters_room_id_is_laid_to_the_hotel_whose_other_ids_are_unlike_it(tmp_path):
    second = MAP.replace("2001", "7774").replace("501", "888").replace("777412", "200112")
    mappings = for_properties(MAP, "A") + for_properties(second, "B").partition("\n")[2]
    [suspect] = suspects_of(check(tmp_path, crs=for_properties(CRS, "A", "B"), mappings=mappings))
    assert (suspect["property_code"], suspect["code"]) == ("B", "200112")


def test_ids_that_a_channel_gives_every_hotel_are_no_leak(tmp_path):
    group = {"crs": for_properties(CRS, *"ABC"), "mappings": for_properties(MAP, *"ABC")}
    assert leaks_of(check(tmp_path, **group)) == []


@pytest.mark.parametrize(
    ("row", "leaks"),
    [
        ("LFT,Loft,4,Y", [("pms_only", "", "LFT")]),
        ("LFT,Loft,4,N", []),
        ("PM,Posting Master,2,Y", []),
        ("MTG,Boardroom,,Y", []),
    ],
)
def test_a_guest_room_that_only_the_pms_holds(tmp_path, row, leaks):
    pms = f"Room Code,Name,Max guests,Active\nKNG,King Room,2,Y\nTWN,Twin Room,2,Y\n{row}\n"
    assert leaks_of(check(tmp_path, pms=pms)) == leaks


@pytest.mark.parametrize(
    ("wings", "leaks"),
    [("east west west EAST", [("other_column", "Agoda", "3")]), ("a b c d", [])],
    ids=["mostly agreeing", "about something else"],
)
def test_any_other_shared_column_is_compared_as_text(tmp_path, wings, leaks):
    crs = "Room Code,Wing\nKNG,East\nTWN,West\nFAM,East\nSGL,East\n"
    rows = zip(range(1, 5), ("KNG", "TWN", "FAM", "SGL"), wings.split(), strict=True)
    mappings = "Channel,Room ID,Room Code,Wing\n" + "".join(
        f"Agoda,{n},{c},{w}\n" for n, c, w in rows
    )
    assert leaks_of(check(tmp_path, crs=crs, mappings=mappings)) == leaks
