import pytest

from roommap.inputs.near_misses import NearMisses


@pytest.mark.parametrize(
    ("written", "code", "cause"),
    [
        ("bar", "BAR", "letter case"),
        ("BAR ", "BAR", "stray space"),
        ("BAR", "B AR\xa0", "stray space"),
        ("BAR.", "BAR", "stray punctuation"),
        ("bar ;", "BAR", "stray punctuation"),
        ("\uff22\uff21\uff32", "BAR", "full-width letters"),
        ("101", "0101", "number"),
        ("0101", "101", "number"),
        ("1.00E+02", "1E2", "number"),
        ("100", "1E2", "number"),
        ("1.23457E+11", "123456789012", "number"),
        ("1-Mar", "MAR1", "date"),
        ("Dec-45", "DEC45", "date"),
        ("2026-03-01", "MAR1", "date"),
        ("02/09/2026", "SEPT2", "date"),
        ("2-Jan", "1-2", "date"),
    ],
)
def test_damage_is_traced_to_its_code(written, code, cause):
    likely = NearMisses([code, "OTHER", "202", "APR7"]).likely(written)
    assert list(likely) == [code]
    assert cause in likely[code]


@pytest.mark.parametrize(
    ("written", "code"),
    [
        *(("JSUI", "JSTE"), ("MAR01", "MAR1"), ("00101", "0101"), ("2-Mar", "MAR1")),
        *(("M²", "M2"), ("DBL.ST", "DBLST"), (".", ";")),
    ],
)
def test_a_merely_similar_code_is_no_near_miss(written, code):
    assert NearMisses([code]).likely(written) == {}
