"""Columns that only make sense together. A row is written "field[header]=cell; ..."."""

import re

import pytest

from roommap.attributes import TABLE, Glossary, agree


def value_of(attribute, row, glossary=None):
    found = re.findall(r"(\w+)(?:\[(.*?)\])?=([^;]*)", row)
    cells = {field: (title or field, text) for field, title, text in found}
    return (glossary or Glossary()).row(TABLE[attribute].kind, cells).cells[attribute]


CASES = {
    "occupancy": [
        ("occupancy=3; adults=2; children=2", "occupancy=3", True),
        ("occupancy=3; adults=2; children=2", "occupancy=4; adults=2; children=2", False),
        ("occupancy=3; adults=2; children=2", "adults=2; children=2", True),
        ("occupancy=3", "adults=2; children=2", None),
        ("occupancy=5", "adults=2; children=2", False),
        ("occupancy=3", "adults=2; children=1", True),
        ("occupancy=3", "adults=2", None),
        ("occupancy=3; adults=3", "adults=2", False),
        ("occupancy=; adults=2", "adults=2.0", True),
        ("occupancy=2; extra_beds=1", "occupancy=3", True),
        ("occupancy=2; extra_beds=Yes", "occupancy=3", True),
        ("occupancy=2; extra_beds=1", "occupancy=4", False),
        ("occupancy=2; extra_beds=0", "occupancy=3", False),
    ],
    "beds": [
        ("beds=Twin; bed_count=2.0", "beds=2 single beds", True),
        ("beds=Queen; bed_count=2", "beds=Queen; bed_count=1", False),
        ("beds=Double Double; bed_count=2", "beds=2 doubles", True),
        ("beds=King + sofa bed; bed_count=2", "beds=K+SB", True),
        ("beds=Twin; bed_count=1; occupancy=2", "beds=2 singles", True),
        ("beds=Twin; bed_count=1", "beds=2 singles", False),
        ("beds=1 Twin; occupancy=2", "beds=2 singles", True),
        ("beds=1 Twin; occupancy=1", "beds=2 singles", False),
    ],
    "inclusions": [
        ("breakfast=Y; inclusions=", "inclusions=BKFST,WIFI", True),
        ("breakfast=N; inclusions=-", "inclusions=WIFI", True),
        ("breakfast=N; inclusions=", "breakfast=Y", False),
        ("breakfast[Frühstück inkl.]=ja", "meals=ÜF", True),
        ("breakfast=Included", "meals=RO", False),
        ("breakfast=€18", "meals=RO", True),
        ("breakfast=Y", "meals=Half board", None),
        ("breakfast=N", "meals=Half board", False),
        ("meals[Breakfast included?]=No", "meals=BB", False),
        ("meals=BB; inclusions=parking", "inclusions=Breakfast, parking", True),
        ("meals=BB; inclusions=", "inclusions=Breakfast, parking", False),
        ("breakfast=Y", "inclusions=Breakfast, parking", None),
        ("meals=; inclusions=Free WiFi", "meals=BB", None),
    ],
    "tax": [
        *(
            (f"tax[{title}]={cell}", "tax=inclusive", expected)
            for title, cell, expected in [
                ("Tax Included?", "Y", True),
                ("IsTaxIncl", "0", False),
                ("TAXINCLYN", "N", False),
                ("Tax excluded", "No", True),
                ("Tax not included", "Yes", False),
                ("inkl. MwSt.", "nein", False),
                ("Bruttopreis", "ja", True),
                ("Prix TTC", "oui", True),
                ("IVA incluido", "Sí", True),
                ("IVA esclusa", "sì", False),
                ("Tax", "Y", None),
            ]
        )
    ],
    "cancellation": [
        ("refundable[Refundable]=N", "cancellation=NRF", True),
        ("refundable[Non-refundable]=N", "cancellation=NRF", False),
        ("refundable[Non remboursable]=oui", "cancellation=NRF", True),
        ("refundable=Y", "cancellation=48h", None),
        ("refundable=Y; cancel_deadline[Free cancellation (days)]=2", "cancellation=48h", True),
        ("refundable=N; cancel_deadline[Days]=0", "cancellation=NRF", True),
        ("cancel_deadline[Free cancellation (days)]=0", "cancellation=NRF", None),
        ("cancel_deadline[Stornofrist Std.]=24", "cancellation=2 days", False),
        ("cancel_deadline[Deadline]=3 giorni", "cancellation=72h", True),
        ("cancellation[Días de cancelación]=3", "cancellation=72h", True),
        ("cancellation[Free cancellation]=No", "cancellation=24h", False),
        ("cancellation=General; cancel_deadline[Hours]=48", "cancellation=2 days", True),
    ],
}


@pytest.mark.parametrize(
    ("attribute", "one", "other", "expected"),
    [(attribute, *case) for attribute, cases in CASES.items() for case in cases],
)
def test_columns_are_read_together(attribute, one, other, expected):
    ours, theirs = value_of(attribute, one), value_of(attribute, other)
    assert agree(attribute, ours, theirs) is agree(attribute, theirs, ours) is expected


@pytest.mark.parametrize(
    ("attribute", "row"),
    [
        ("inclusions", "breakfast=N; inclusions=BKFST"),
        ("cancellation", "refundable=N; cancellation=24h"),
        ("cancellation", "cancel_deadline[Deadline]=2"),
    ],
)
def test_a_row_that_leaves_a_doubt_is_reviewed(attribute, row):
    assert value_of(attribute, row).unrecognised


@pytest.mark.parametrize("cell", ["10%", "7,7 %", "VAT 20%", "0.19"])
def test_a_tax_rate_says_nothing_and_needs_no_review(cell):
    assert value_of("tax", f"tax={cell}").text == ""


@pytest.mark.parametrize(
    ("attribute", "row"),
    [
        ("inclusions", "meals=BB; inclusions=PKG7"),
        ("inclusions", "breakfast=N; inclusions=BKFST"),
        ("cancellation", "refundable=N; cancellation=24h"),
        ("cancellation", "cancel_deadline[Deadline]=2"),
        ("beds", "beds=Tatami; bed_count=2"),
    ],
)
def test_the_config_can_settle_what_is_reviewed(attribute, row):
    words = value_of(attribute, row).text
    glossary = Glossary().define(attribute, {words: TABLE[attribute].choices[1]})
    assert value_of(attribute, row, glossary).meaning
