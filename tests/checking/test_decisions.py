"""Decisions that are typed once in the workbook, and hold until the values change."""

import shutil
from datetime import date

import pytest
from hotel import (
    MAPPINGS,
    answer,
    check_exports,
    edit,
    findings_of,
    for_properties,
    problems_of,
    review_codes,
    review_of,
    sheet_of,
    type_in,
    without_rows,
)

from roommap.notes import builtin
from roommap.notes.events import Correction, RowName, Undecided

WRONG_BED = edit(MAPPINGS, "GDS,T", "TT", "D")
MISPRINT = "The beds for T are a misprint"
REMARK = "Somebody should look at the king"


@pytest.fixture
def month(tmp_path, monkeypatch):
    """Checks against the month before. The workbook is the result's "book"."""

    def reader(notes, _):
        readings = {MISPRINT: Correction(RowName("GDS", "T", "room", "0101"))}
        return [readings.get(text, Undecided("it is unclear")) for text in notes]

    monkeypatch.setattr(builtin, "read_builtin", reader)

    def check(number, mappings=WRONG_BED, **more):
        out, previous = tmp_path / str(number), tmp_path / str(number - 1)
        options = {"previous": previous if number > 1 else None, "as_of": date(2027, number, 1)}
        result = check_exports(
            tmp_path, mappings=mappings, out=out, reader="builtin", **(options | more)
        )
        return result | {"book": out / "breaks.xlsx"}

    return check


def standing(result):
    return [(each["state"], each["decision"], each["history"]) for each in result["problems"]]


ROOMS = """\
Room Code,Name,Beds,View
KNG,King Room,1 king,garden
TWN,Twin Room,2 singles,garden
FAM,Family Room,2 doubles,sea
"""
LISTINGS = """\
Channel,Room ID,Room Name,Room Code,Beds,View
Expedia,21,King Room,KNG,1 king,garden
Expedia,22,Twin Room,TWN,2 singles,garden
Expedia,23,Family Room,FAM,2 doubles,sea
"""


def test_three_months_of_an_estate_through_the_workbook_alone(month):
    hotels = ("ASH", "BAY", "COVE", "DALE")
    right = for_properties(LISTINGS, *hotels)
    tables = {"crs": None, "pms": for_properties(ROOMS, *hotels)}
    tables["notes"] = f"Property,Note\nDALE,{REMARK}\n"

    def exported(*mistakes):
        mappings = right
        for mistake in mistakes:
            mappings = edit(mappings, *mistake)
        return mappings

    mislinked = "ASH,Expedia,21", "KNG", "TWN"
    renamed = "BAY,Expedia,23", "Family Room", "Single Room"
    oversold = "COVE,Expedia,21", "garden", "sea"
    rebedded = "DALE,Expedia,22", "2 singles", "2 queens"
    unknown = [(f"{hotel},Expedia,23", "2 doubles", "cosy") for hotel in ("ASH", "COVE")]
    lasting = [renamed, oversold, *unknown]

    def to_look_at(result):
        """What a person has not yet ruled on: by hotel, its state."""
        rows = sheet_of(result["book"], "Problems")
        return sorted((row["Hotel"], row["State"]) for row in rows if not row["Decision"])

    first = month(1, exported(mislinked, rebedded, *lasting), **tables)
    assert [hotel for hotel, _ in to_look_at(first)] == [
        *("ASH", "ASH, COVE", "BAY", "COVE", "DALE", "DALE")
    ]
    type_in(first["book"], "It fits KNG", Decision="confirmed", Comment="ticket 42")
    answer(first["book"], "Single Room", "not a problem")
    type_in(first["book"], 'view "sea"', Decision="accepted", Until="2027-02-15")
    answer(first["book"], "2 queens", "confirmed")
    answer(first["book"], "cosy", "2 doubles")
    answer(first["book"], REMARK, "not a problem")

    second = month(2, exported(mislinked, *lasting), **tables)
    assert to_look_at(second) == []
    assert second["status"] == "success"
    [still_open] = problems_of(second)
    assert (still_open["decision"], still_open["comment"]) == ("confirmed", "ticket 42")
    assert [(p["property_code"], p["history"]) for p in second["closed_problems"]] == [
        ("DALE", "fixed")
    ]

    third = month(3, exported(rebedded, *lasting), **tables)
    assert to_look_at(third) == [("COVE", "reopened"), ("DALE", "reopened")]
    assert "until 2027-02-15, which has passed" in str(sheet_of(third["book"], "Problems"))
    assert sorted(p["decision"] for p in problems_of(third, "decided")) == [
        "2 doubles",
        *["not a problem"] * 2,
    ]
    fixed = {row["Id"]: row for row in sheet_of(third["book"], "Fixed")}[still_open["id"]]
    assert (fixed["Outcome"], fixed["Comment"]) == ("fixed", "ticket 42")


def test_one_decision_closes_every_break_of_the_problem_and_all_lapse_together(month):
    tables = {"crs": None, "pms": ROOMS}
    mislinked = edit(LISTINGS, ",21,", "KNG", "TWN")
    answer(month(1, mislinked, **tables)["book"], "It fits", "Not a problem")
    second = month(2, mislinked, **tables)
    assert [each["state"] for each in findings_of(second)] == ["waived"] * 4
    refitted = mislinked.replace("1 king", "2 kings")
    [lapsed] = month(3, refitted, crs=None, pms=ROOMS.replace("1 king", "2 kings"))["problems"]
    assert (lapsed["state"], lapsed["history"]) == ("open", "reopened")
    assert lapsed["lapse"] == 'It was marked "not a problem", but the values have changed since.'


def test_a_decision_outlasts_new_spellings_and_a_month_without_its_hotel(month):
    answer(month(1, WRONG_BED.replace("GDS", "BDC"))["book"], "BDC", "accepted")
    respelt = WRONG_BED.replace("GDS", "Booking.com").replace(",D,", ",1 full bed,")
    assert standing(month(2, respelt)) == [("decided", "accepted", "still_open")]
    month(3, MAPPINGS, config='property = "Another"')
    assert standing(month(4, respelt)) == [("decided", "accepted", "still_open")]


def test_a_decision_is_undone_by_clearing_it(month):
    answer(month(1)["book"], "GDS", "accepted")
    answer(month(2)["book"], "GDS", None)
    assert standing(month(3)) == [("open", None, "reopened")]
    assert standing(month(4)) == [("open", None, "still_open")]


def test_a_channel_that_joins_a_decided_problem_is_asked_about_alone(month):
    answer(month(1)["book"], "GDS", "accepted")
    result = month(2, edit(WRONG_BED, "WEB,12", "2 singles", "1 double"))
    assert standing(result) == [("open", None, "new"), ("decided", "accepted", "still_open")]
    assert [list(each["channels"]) for each in result["problems"]] == [["WEB"], ["GDS"]]


def test_a_problem_keeps_its_id_and_comment_when_its_first_row_is_mended(month):
    first = month(1, edit(WRONG_BED, "WEB,12", "2 singles", "1 double"))
    type_in(first["book"], "GDS", Comment="both asked")
    [problem] = month(2)["problems"]
    assert (problem["id"], problem["comment"]) == (first["problems"][0]["id"], "both asked")


def test_a_withdrawal_is_ended_by_a_decision_and_reopens_when_its_note_goes(month):
    notes = f"Note\n{MISPRINT}\n"
    first = month(1, notes=notes)
    assert (review_codes(first), len(first["problems"])) == (["NOTE_WITHDRAWAL"], 1)
    answer(first["book"], "only the export", "not a problem")
    second = month(2, notes=notes)
    assert (second["status"], review_codes(second)) == ("success", [])
    [problem] = month(3)["problems"]
    assert (problem["history"], problem["lapse"]) == (
        *("reopened", "The note that withdrew it has gone."),
    )


def test_confirming_a_withdrawn_break_counts_it_again(month):
    notes = f"Note\n{MISPRINT}\n"
    answer(month(1, notes=notes)["book"], "only the export", "confirmed")
    [hotel] = month(2, notes=notes)["properties"]
    assert (hotel["action"], hotel["findings"][0]["state"]) == ("LIST", "open")


@pytest.mark.parametrize("by", ["finding", "problem"])
def test_a_waiver_is_an_accepted_decision_and_reopens_when_it_goes(month, by):
    [problem] = month(1)["problems"]
    id_ = problem["id"] if by == "problem" else problem["items"][0]
    second = month(2, waivers=f"id,reason,expiry\n{id_},Agreed,2999-01-01\n")
    assert standing(second) == [("decided", "accepted", "still_open")]
    assert standing(third := month(3)) == [("open", None, "reopened")]
    assert "waiver" in third["problems"][0]["lapse"]


@pytest.mark.parametrize("between", [MAPPINGS, without_rows(MAPPINGS, "GDS,T")])
def test_a_break_that_comes_back_is_reopened_however_long_it_was_away(month, between):
    [first] = month(1)["problems"]
    month(2, between)
    month(3, MAPPINGS)
    result = month(4)
    assert [(p["id"], p["history"]) for p in result["problems"]] == [(first["id"], "reopened")]
    assert findings_of(result)[0]["history"] == "reopened"


@pytest.mark.parametrize(
    ("cells", "said"),
    [
        ({"Decision": "Waived"}, '"Waived" in row 2. The choices there are "confirmed"'),
        ({"Decision": "accepted", "Until": "01/02/2028"}, "as YYYY-MM-DD"),
        ({"Until": "2028-01-01"}, "needs a decision"),
    ],
)
def test_what_is_no_decision_is_reported_and_closes_nothing(month, cells, said):
    type_in(month(1)["book"], "GDS", **cells)
    result = month(2)
    [item] = review_of(result)
    assert item["code"] == "TYPED_NOT_CARRIED"
    assert said in item["message"]
    assert problems_of(result, "decided") == []
    assert review_codes(month(3)) == []


def test_two_lists_that_disagree_decide_nothing(month):
    book = month(1)["book"]
    answer(shutil.copy(book, book.with_name("Ana.xlsx")), "GDS", "accepted")
    answer(book, "GDS", "confirmed")
    result = month(2)
    assert [each["decision"] for each in result["problems"]] == [None] * 3
    assert "differently" in review_of(result)[0]["message"]


@pytest.mark.parametrize(("beds", "decision"), [(",D,", "accepted"), (",K,", None)])
def test_a_list_that_comes_back_a_month_late_decides_only_what_it_showed(month, beds, decision):
    late = month(1)["book"]
    mappings = WRONG_BED.replace(",D,", beds)
    type_in(month(2, mappings)["book"], "GDS", Comment="chased")
    returned = shutil.copy(late, month(3, mappings)["book"].with_name("late.xlsx"))
    type_in(returned, "GDS", Decision="accepted", Comment="by design")
    result = month(4, mappings)
    [problem] = (each for each in result["problems"] if each["channels"])
    assert (problem["decision"], problem["comment"]) == (decision, "chased\nby design")
    assert review_codes(result) == ([] if decision else ["TYPED_NOT_CARRIED"])
