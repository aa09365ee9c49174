"""Paired tests, as a table whose counts lead to the hotels or packets that they count."""

from collections.abc import Iterable

import htpy as h
from htpy import Node

from report.parts.formats import p_value, points
from report.parts.runs import misses, named
from report.parts.tables import Row, table
from report.parts.text import below, tag
from report.study import AnyLineup, AnyScores
from roommap.evaluation.comparison import compare


def paired_tests(lineup: AnyLineup, pairs: Iterable[tuple[AnyScores, AnyScores]]) -> Node:
    rows = (_row(lineup, first, second) for first, second in pairs)
    return table(rows, words=2, otherwise="There are not two whole runs to compare.")


def _row(lineup: AnyLineup, first: AnyScores, second: AnyScores) -> Row:
    comparison = compare(first, second)
    test, finding = comparison.test, tag("not settled")
    if comparison.winner:
        finding = tag("better", "good") if test.difference > 0 else tag("worse", "bad")
    interval = " to ".join(map(points, test.interval))
    by_note = test.clustered_p_value != test.p_value
    return {
        "Run": named(first.run),
        "Against": named(second.run),
        "Ahead on": _ahead(test.only_first, lineup, first, second),
        "Behind on": _ahead(test.only_second, lineup, second, first),
        "Points": h.span(".rate")[h.b[points(test.difference)], " ", h.small[interval]],
        "Finding": [
            finding,
            below(p_value(test.p_value)),
            by_note and below(f"by note, {p_value(test.clustered_p_value)}"),
        ],
    }


def _ahead(count: int, lineup: AnyLineup, right: AnyScores, wrong: AnyScores) -> Node:
    return misses(count, count, lineup, wrong, right=right.run.name)
