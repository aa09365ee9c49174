import csv
import json

import openpyxl
import pytest
from hotel import (
    breaks_of,
    check_exports,
    findings_of,
    rows_of,
    suspects_of,
    without_rows,
    write_exports,
)

import roommap
from roommap.cli import main

CRS = """\
Code,Kind,Name
KING,room,King Garden
TWIN,room,Twin Sea View
SUIT,room,Junior Suite
FLEX,rate,Flexible Room Only
SAVE,rate,Non-refundable with Breakfast
"""
ROOMS = {
    "KING": "King Room with Garden View",
    "TWIN": "Twin Room with Sea View",
    "SUIT": "Junior Suite",
}
RATES = {"FLEX": "Flexible, no meals", "SAVE": "Prepaid, breakfast included"}
RIGHT = "Channel,Room ID,Room Name,Room Code,Rate ID,Rate Name,Rate Code\n" + "".join(
    f'{channel},{room[0]}1,{room_name},{room},{rate[0]}7,"{rate_name}",{rate}\n'
    for channel in ("Expedia", "Agoda")
    for room, room_name in ROOMS.items()
    for rate, rate_name in RATES.items()
)
WRONG = RIGHT.replace("Expedia,K1,King Room with Garden View", "Expedia,K1,Sea View Twin")


def check(folder, mappings, **more):
    return check_exports(folder, **({"crs": CRS, "pms": None, "mappings": mappings} | more))


def test_names_that_agree_count_as_checked(tmp_path):
    result = check(tmp_path, RIGHT)
    assert (result["status"], rows_of(result)) == ("success", {"total": 12, "in_step": 12})
    [names] = (
        r for r in result["coverage"] if (r["against_crs"], r["attribute"]) == ("channel", "name")
    )
    assert (names["agrees"], names["differs"]) == (24, 0)


def test_a_suspect_asks_for_review_and_changes_no_answer(tmp_path):
    result = check(tmp_path, WRONG)
    [suspect] = suspects_of(result)
    keys = ("class", "reason", "channel", "code", "target", "source", "resembles")
    assert [suspect[key] for key in keys] == [
        "product_mismatch",
        "name",
        "Expedia",
        "K1",
        "KING",
        "mappings.csv:2",
        "TWIN",
    ]
    assert "King Garden" in suspect["message"]
    assert (result["status"], result["properties"][0]["rule"]) == ("review_required", "RM-14")
    assert rows_of(result) == {"total": 12, "in_step": 10, "not_compared": 2}


def test_fail_on_breaks_ignores_suspects_and_names_can_be_off(tmp_path):
    paths = write_exports(tmp_path, crs=CRS, mappings=WRONG)
    flags = [
        "check",
        f"--crs={paths['crs']}",
        f"--mappings={paths['mappings']}",
        "--fail-on-breaks",
    ]
    for names, count in (("builtin", 1), ("off", 0)):
        assert main([*flags, f"--names={names}", f"--out={tmp_path / names}"]) == 0
        assert len(suspects_of(json.loads((tmp_path / names / "result.json").read_text()))) == count


def test_an_orphan_says_what_its_name_resembles(tmp_path):
    result = check(
        tmp_path,
        RIGHT.replace(
            "Agoda,T1,Twin Room with Sea View,TWIN", "Agoda,T1,Twin Room with Sea View,OLD"
        ),
    )
    orphan = findings_of(result)[0]
    assert (orphan["target"], orphan["resembles"]) == ("OLD", "TWIN")


def test_one_missing_pair_is_a_suspect_and_a_thin_channel_is_not(tmp_path):
    lacking = without_rows(RIGHT, "Agoda,S1,Junior Suite,SUIT,S7")
    result = check(tmp_path, lacking)
    [suspect] = suspects_of(result)
    assert (suspect["reason"], suspect["channel"], suspect["target"]) == (
        "pair_missing",
        "Agoda",
        "SUIT",
    )
    assert "SAVE" in suspect["message"]
    assert breaks_of(result) == []
    assert (
        suspects_of(
            check(tmp_path, without_rows(lacking, "Agoda,T1,Twin Room with Sea View,TWIN,S7"))
        )
        == []
    )


@pytest.mark.parametrize("name", ["=1+1 <b>Twin Sea View</b>", "Twin Sea View " + "x" * 30_000])
def test_a_suspect_is_in_every_output_as_text(tmp_path, name):
    out = tmp_path / "out"
    paths = write_exports(
        tmp_path,
        crs=CRS,
        pms=None,
        mappings=RIGHT.replace("Expedia,K1,King Room with Garden View", f"Expedia,K1,{name}"),
    )
    result = roommap.check(**paths, out=out)
    assert list(result.suspects["code"]) == ["K1"]
    [row] = csv.DictReader((out / "suspects.csv").read_text("utf-8-sig").splitlines())
    assert row["resembles"] == "TWIN"
    assert not row["channel_says"].startswith("=")
    cells = next(openpyxl.load_workbook(out / "breaks.xlsx")["Suspects"].iter_rows(min_row=2))
    assert {cell.data_type for cell in cells if cell.value} == {"s"}
    page = (out / "report.html").read_text("utf-8")
    assert "Twin Sea View" in page
    assert "<b>Twin" not in page


def test_a_suspect_has_history_and_comments(tmp_path):
    check(tmp_path, WRONG, out=tmp_path / "first")
    book = openpyxl.load_workbook(tmp_path / "first/breaks.xlsx")
    book["Suspects"].cell(2, book["Suspects"].max_column, "Asked the channel")
    book.save(tmp_path / "first/breaks.xlsx")

    def again(mappings, **more):
        result = check(tmp_path, mappings, previous=tmp_path / "first", **more)
        return [
            (each["history"], each["comment"]) for each in suspects_of(result) + result["closed"]
        ]

    assert again(WRONG) == [("still_open", "Asked the channel")]
    assert again(WRONG.replace("Expedia", "Expedia.com")) == [("still_open", "Asked the channel")]
    assert again(RIGHT) == [("fixed", "Asked the channel")]
    assert again(RIGHT, names="off") == [("not_checked", "Asked the channel")]


def test_a_waived_suspect_needs_no_review(tmp_path):
    [suspect] = suspects_of(check(tmp_path, WRONG))
    result = check(
        tmp_path, WRONG, waivers=f"id,reason,expiry\n{suspect['id']},Renamed,2099-01-01\n"
    )
    assert (result["status"], rows_of(result)["waived"]) == ("success", 2)
