"""What runs found and missed on a corpus of exports. Each count of faults leads to the board."""

import htpy as h
from htpy import Node

from report.parts.formats import count, counted, of
from report.parts.runs import handicaps, misses, named
from report.parts.tables import Row, table
from report.parts.text import below, rate, to_items
from report.study import AnyLineup, HotelLineup
from roommap.evaluation.exports.known import Evidence
from roommap.evaluation.exports.scoring import HotelScores

PLACES: dict[Evidence, str] = {"column": "In tables", "name": "In names", "note": "In notes"}
_BOARD_CAUSES = {
    "sent_to_review": "sent to review",
    "silently_missed": "silently missed",
    "false_alarms": "false alarm",
}
"""For a count in the tidy frame, the name of its filter on the board."""


def fault(
    lineup: AnyLineup, scores: HotelScores, column: str, text: str, evidence: Evidence | None = None
) -> Node:
    """A count that links to its hotels. `text` is a noun to count, or a phrase with `{}` in it."""
    total = int(scores.frame[f"{column}_by_{evidence}" if evidence else column].sum())
    said = counted(total, text) if "{}" not in text else text.format(count(total))
    return misses(total, said, lineup, scores, cause=_BOARD_CAUSES[column], where=evidence or "")


def faults(lineup: AnyLineup, scores: HotelScores, evidence: Evidence) -> Node:
    return [
        [fault(lineup, scores, "sent_to_review", "{} left for a person", evidence), ", "],
        [fault(lineup, scores, "silently_missed", "{} missed", evidence), ", "],
        fault(lineup, scores, "false_alarms", "false alarm", evidence),
    ]


def by_evidence(lineup: HotelLineup) -> Node:
    rows = (
        {"Breaks found by": named(scores.run)}
        | {
            place: [rate(scores.breaks("found", each)), below(faults(lineup, scores, each))]
            for each, place in PLACES.items()
        }
        for scores in lineup.runs
    )
    return table(rows, words=4)


def harm_counts(lineup: HotelLineup) -> Node:
    """The free check, each run with a model, each reference reading, and each ceiling."""
    runs = [*filter(None, [lineup.floor]), *lineup.paid, *lineup.references]
    rows = [_run(lineup, scores) for scores in runs]
    return table([*rows, *(_ceiling(lineup, scores) for scores in lineup.ceilings)])


def _run(lineup: HotelLineup, scores: HotelScores) -> Row:
    return {
        "Run": [named(scores.run), below(" ".join(handicaps(lineup, scores)))],
        "Breaks found": rate(scores.breaks("found")),
        "Missed": fault(lineup, scores, "silently_missed", "{}"),
        "False alarms": fault(lineup, scores, "false_alarms", "{}"),
        "To review": count(scores.frame["review_items"].sum()),
    }


def _ceiling(lineup: HotelLineup, scores: HotelScores) -> Row:
    """The board has no filter for a ceiling, so its counts list their hotels in place."""
    frame = scores.frame

    def listed(column: str) -> Node:
        items = list(frame["packet"][frame[column] > 0])
        return to_items(count(frame[column].sum()), lineup.name, items)

    return {
        "Run": h.span(".arm")[
            h.b[scores.run.arm], " ", h.small["its ceiling: a bound, and no run"]
        ],
        "Breaks found": of(scores.breaks("found")),
        "Missed": listed("silently_missed"),
        "False alarms": listed("false_alarms"),
        "To review": count(frame["review_items"].sum()),
    }
