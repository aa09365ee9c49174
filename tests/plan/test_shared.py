"""A spare column is understood from the other side of the mappings, or left alone."""

import hotel
import pytest
from hotel import findings_of, review_of, suspects_of

import roommap

CODES = ("AAA", "BBB", "CCC", "DDD", "EEE", "FFF")


def check(folder, ours, theirs, **options):
    """`ours` and `theirs` are a column of the master and of the mappings: a title, then cells."""
    (folder / "in").mkdir(parents=True)
    rooms = [f"{code},Room {code},1 king,{cell}" for code, cell in zip(CODES, ours[1], strict=True)]
    rows = [f"Agoda,50{at}1,{code},1 king,{theirs[1][at]}" for at, code in enumerate(CODES)]
    (folder / "in/pms.csv").write_text("\n".join([f"Room code,Name,Beds,{ours[0]}", *rooms]))
    header = f"Channel,Channel room ID,Room code,Beds,{theirs[0]}"
    (folder / "in/map.csv").write_text("\n".join([header, *rows]))
    return roommap.check(folder / "in", reader="off", out=folder / "out", **options).to_dict()


def differences(result):
    return [(finding["target"], finding["differing"]) for finding in findings_of(result)]


@pytest.mark.parametrize(
    ("ours", "theirs", "fact"),
    [
        (("Bedrooms", "112233"), ("Slk", "112232"), "bedrooms"),
        (("Slk", "112233"), ("Bedrooms", "112232"), "bedrooms"),
        (("Private pool", "NNYYNY"), ("Pisc.", "NNYYNN"), "private_pool"),
    ],
)
def test_a_column_that_agrees_with_a_fact_is_read_as_it_and_asked_about(
    tmp_path, ours, theirs, fact
):
    result = check(tmp_path, ours, theirs)
    assert differences(result) == [("FFF", [fact])]
    [question] = review_of(result)
    assert "since it mostly agrees with the other system" in question["message"]


@pytest.mark.parametrize(("words", "found"), [("Slk", 1), ("none of them", 0)])
def test_the_answer_holds(tmp_path, words, found):
    columns = ("Bedrooms", "112233"), ("Slk", "112232")
    check(tmp_path / "1", *columns)
    hotel.answer(tmp_path / "1/out/breaks.xlsx", "Which column gives the bedrooms", words)
    result = check(tmp_path / "2", *columns, previous=tmp_path / "1/out")
    assert (len(findings_of(result)), review_of(result)) == (found, [])


@pytest.mark.parametrize(
    "minibar", ["NNNNNN", "NNNNYN", "YNYNYN"], ids=["constant", "alike by rarity", "unlike"]
)
def test_a_column_that_agrees_only_by_chance_is_left_alone(tmp_path, minibar):
    result = check(tmp_path, ("Private pool", "NNNNNY"), ("Minibar", minibar))
    assert (differences(result), suspects_of(result), review_of(result)) == ([], [], [])


def test_two_spare_columns_that_agree_are_compared_under_any_titles(tmp_path):
    wings = ["East", "East", "West", "West", "North", "North"]
    result = check(tmp_path, ("Wing", wings), ("Trakt", [*wings[:5], "West"]))
    assert [(each["reason"], each["target"]) for each in suspects_of(result)] == [
        ("other_column", "FFF")
    ]
