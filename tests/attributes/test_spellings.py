import tomllib
from itertools import combinations
from pathlib import Path

import pytest

from roommap.attributes import Glossary, agree

MEANINGS = {
    attribute: [line.split(" | ") for line in lines]
    for attribute, lines in tomllib.loads(
        Path(__file__).with_name("spellings.toml").read_text("utf-8")
    ).items()
}
GLOSSARY = Glossary()


def verdict(attribute, one, other):
    return agree(attribute, GLOSSARY.value(attribute, one), GLOSSARY.value(attribute, other))


@pytest.mark.parametrize("attribute", MEANINGS)
def test_spellings_of_one_meaning_agree(attribute):
    misread = {
        other: GLOSSARY.value(attribute, other).meaning
        for plain, *others in MEANINGS[attribute]
        for other in others
        if verdict(attribute, plain, other) is not True
    }
    assert misread == {}


@pytest.mark.parametrize("attribute", MEANINGS)
def test_spellings_of_two_meanings_differ(attribute):
    confused = [
        (one, theirs[0])
        for pair in combinations(MEANINGS[attribute], 2)
        for ours, theirs in (pair, pair[::-1])
        for one in ours
        if verdict(attribute, one, theirs[0]) is not False
    ]
    assert confused == []


@pytest.mark.parametrize(
    ("attribute", "one", "other", "expected"),
    [
        ("beds", "2 lits 2 places", "2 doubles", True),
        ("beds", "2 lits 2 places + 4 lits 1 place", "2 doubles + 4 singles", True),
        ("beds", "2 letti a una piazza", "2 singles", True),
        ("beds", "1 cama de 2 plazas", "1 double", True),
        ("beds", "2,00 Queen", "2 queens", True),
        ("beds", "2.0 Queen", "1 queen", False),
        ("beds", "1 king bed (cot on request)", "1 king", True),
        ("beds", "2 single beds (extra bed on request)", "2 singles", True),
        ("cancellation", "48 hour window", "2 days", True),
        ("inclusions", "BFST,DINR", "half board", True),
        ("occupancy", "2,00", "2", True),
        ("inclusions", "BB non-ref", "breakfast", True),
        ("inclusions", "Prepay, breakfast, non-refundable", "breakfast", True),
        ("inclusions", "ÜF nicht stornierbar", "breakfast", True),
        ("inclusions", "Flexible", "breakfast", None),
        ("inclusions", "M.P.", "half board", True),
        ("inclusions", "MAPAI", "half board", True),
        ("tax", "TTC hors taxe de séjour", "inclusive", True),
        ("cancellation", "n. stornierbar", "NRF", True),
        ("cancellation", "Free cancellation until 26/12/2026 18:00", "24h", None),
        ("cancellation", "Free cancellation before 6 PM on December 26, 2026", "24h", None),
        ("cancellation", "Kostenlos stornierbar bis 26. Dezember, 18 Uhr", "48h", None),
        ("cancellation", "Free cancellation until 26 Dec 18:00", "NRF", False),
        ("beds", "King bed sofa bed", "1 king + 1 sofa bed", True),
        ("beds", "1 double (2 singles)", "2 singles", None),
        ("beds", "Doppelbett (Schlafsofa)", "1 double", None),
        ("beds", "Twin Double", "2 doubles", None),
        ("view", "Full or partial sea view", "sea", None),
        ("inclusions", "Breakfast available", "room only", None),
        ("inclusions", "Breakfast available for a fee", "room only", True),
        ("inclusions", "Breakfast €0", "breakfast", True),
        ("cancellation", "Free until 6pm on 26/12", "24h", None),
        ("cancellation", "Check-in 15:00", "24h", None),
    ],
)
def test_remarks_dates_and_clipped_words(attribute, one, other, expected):
    assert verdict(attribute, one, other) is expected


@pytest.mark.parametrize(
    "text",
    [
        *("1 large double bed", "1 grand lit double", "1 cama doble grande"),
        *("1 großes Doppelbett", "letto matrimoniale large"),
    ],
)
def test_a_large_double_is_an_american_queen_and_a_british_king(text):
    others = ("1 queen", "1 king", "1 double", "2 singles")
    assert [verdict("beds", text, other) for other in others] == [True, True, False, False]


@pytest.mark.parametrize("text", ["26/12/2026 06:30", "2026-12-26T18:00:00", "26.12.26 18h"])
def test_a_timestamp_is_no_deadline(text):
    assert GLOSSARY.value("cancellation", text).unrecognised
