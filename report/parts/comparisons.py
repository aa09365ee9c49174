"""Paired tests, as a table."""

from collections.abc import Iterable

import htpy as h
from htpy import Node

from report.parts.formats import p_value, points
from report.parts.runs import named
from report.parts.tables import Row, table
from report.parts.text import below, tag
from roommap.evaluation.comparison import RunComparison


def paired_tests(comparisons: Iterable[RunComparison], otherwise: str) -> Node:
    return table(map(_row, comparisons), words=3, otherwise=otherwise)


def _row(comparison: RunComparison) -> Row:
    test, finding = comparison.test, tag("not settled")
    if comparison.winner:
        finding = tag("better", "good") if test.difference > 0 else tag("worse", "bad")
    interval = " to ".join(map(points, test.interval))
    by_note = test.clustered_p_value != test.p_value
    return {
        "Run": named(comparison.first),
        "Against": named(comparison.second),
        "Finding": finding,
        "Ahead on": test.only_first,
        "Behind on": test.only_second,
        "Points": h.span(".rate")[h.b[points(test.difference)], " ", h.small[interval]],
        "Exact McNemar": [
            p_value(test.p_value),
            by_note and below(f"by note, {p_value(test.clustered_p_value)}"),
        ],
    }
