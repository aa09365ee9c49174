"""Fixtures are answers that a model read off the packets, with no code run and the key unseen."""

import pytest

from tests.gate.key import DATA, read_jsonl

FIXTURES = read_jsonl(DATA / "fixtures.jsonl")
KEY = {row["packet_id"]: row for row in read_jsonl(DATA / "gold.jsonl")}
FIELDS = ("break_class", "break_count", "position", "action", "acceptable_lines")


def test_each_family_has_one_fixture():
    covered = [KEY[fixture["packet_id"]]["family"] for fixture in FIXTURES]
    assert len(covered) == 20
    assert sorted(covered) == sorted({row["family"] for row in KEY.values()})


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda fixture: fixture["packet_id"])
def test_the_key_agrees_with_the_fixture(fixture):
    keyed = KEY[fixture["packet_id"]]
    assert [keyed[f] for f in FIELDS] == [fixture[f] for f in FIELDS], fixture["reason"]
