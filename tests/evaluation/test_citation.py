import pytest

from roommap.errors import CallError
from roommap.evaluation.citation import Overlap, Thresholds, overlaps, quoted_lines

# Each line folds to ten characters.
PACKET = "HEAD\n\n  abcd   efghi\n  k-m 'p' st\n  abcd   zzzzz\n"


@pytest.mark.parametrize(
    ("quote", "line", "expected"),
    [
        ("abcd efghi", 3, (1, 1)),
        ("  abcd\t\u00a0efghi\n", 3, (1, 1)),
        ("k\u2013m \u2018p\u2019 st", 4, (1, 1)),
        ("efghi", 3, (0.5, 1)),
        ("efghi\nk-m", 3, (0.5, 5 / 9)),
        ("HEAD abcd efghi k-m", 3, (1, 10 / 19)),
        ("zzzzz", 3, (0, 0)),
    ],
)
def test_overlap_is_measured_on_folded_text(quote, line, expected):
    assert overlaps(quote, PACKET, [line]) == [expected]


def test_a_quote_that_occurs_twice_gets_its_better_place():
    assert overlaps("abcd", PACKET, [5, 4, 3]) == [(0.4, 1), (0, 0), (0.4, 1)]
    assert quoted_lines("abcd", PACKET) == [3, 5]


def test_a_place_that_overlaps_an_earlier_one_is_found():
    assert overlaps("ab ab", "ab\nab ab\n", [2]) == [(1, 1)]


@pytest.mark.parametrize("quote", ["", "  ", "abcd efghj", "ABCD EFGHI", "a.cd"])
def test_a_quote_that_is_not_in_the_packet_has_no_place(quote):
    assert overlaps(quote, PACKET, [3]) == []
    assert quoted_lines(quote, PACKET) == []


@pytest.mark.parametrize(
    ("overlap", "credit"), [((6 / 10, 3 / 10), True), ((0.59, 1), False), ((1, 0.29), False)]
)
def test_both_thresholds_must_be_reached(overlap, credit):
    assert Thresholds().met_by(Overlap(*overlap)) is credit


def test_a_threshold_given_in_per_cent_is_refused():
    with pytest.raises(CallError, match="between 0 and 1"):
        Thresholds(coverage_min=60)
