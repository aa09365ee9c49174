"""The runs on a corpus of exports, by what became of each kind of break."""

from collections.abc import Callable

from htpy import Node

from report.parts.formats import words
from report.parts.runs import by_run, misses
from report.parts.text import below, rate
from report.study import HotelLineup
from roommap.evaluation.exports.grading import FATES, Fate
from roommap.evaluation.exports.known import EVIDENCE, Evidence
from roommap.evaluation.exports.scoring import HotelScores

_Cell = Callable[[HotelScores], Node]


def by_evidence(lineup: HotelLineup) -> Node:
    rows: list[tuple[Node, _Cell]] = []
    for evidence in (None, *EVIDENCE):
        where = below(f"shown by a {evidence}" if evidence else "of all breaks")
        rows += [([words(f).capitalize(), " ", where], _fate(lineup, f, evidence)) for f in FATES]
        cause = below(f"caused by a {evidence}" if evidence else "of any cause")
        rows += [(["False alarms a hotel ", cause], _false_alarms(lineup, evidence))]
    rows += [("Review items a hotel", lambda s: s.per_hotel(int(s.frame["review_items"].sum())))]
    return by_run(lineup.runs, rows)


def _fate(lineup: HotelLineup, fate: Fate, evidence: Evidence | None) -> _Cell:
    def cell(scores: HotelScores) -> Node:
        met = scores.breaks(fate, evidence)
        count = 0 if fate == "found" else met.k
        return misses(count, rate(met), lineup, scores, cause=words(fate), where=evidence or "")

    return cell


def _false_alarms(lineup: HotelLineup, evidence: Evidence | None) -> _Cell:
    def cell(scores: HotelScores) -> Node:
        count = scores.false_alarms(evidence)
        text = scores.per_hotel(count)
        return misses(count, text, lineup, scores, cause="false alarm", where=evidence or "")

    return cell
