"""Step 02: the stations that a check passes, and what the runs recorded going wrong at each."""

from collections import Counter
from typing import Any

import htpy as h
from htpy import Node

from report.content import stated
from report.parts.formats import counted, words
from report.parts.runs import record
from report.parts.text import absent, lead_figure, remark
from report.study import AnyScores, Study


def lead(study: Study) -> Node:
    every = stated("stations")["stations"]
    marked = sum(bool(_marks(study, station)) for station in every)
    return lead_figure(
        counted(len(every), "station"),
        "stand between a hotel's files and their grade, and only one of them can reach a network. "
        f"Runs have recorded trouble at {marked} of them.",
    )


def stations(study: Study) -> Node:
    return h.ol(".stations")[[_station(study, each) for each in stated("stations")["stations"]]]


def _station(study: Study, station: dict[str, Any]) -> Node:
    marks = _marks(study, station)
    where = remark(h.code[station["module"]], f" for {station['arms']}")
    return h.li(class_={"marked": bool(marks)})[
        h.div[h.h3[station["name"]], h.p[station["does"]], where],
        h.ul[marks or h.li[absent("No failure recorded")]],
    ]


def _marks(study: Study, station: dict[str, Any]) -> list[Node]:
    return [
        h.li[
            h.b[f"{count:,} of {len(scores.rows):,}"],
            f" {words(event)} ",
            h.small[record(scores.run)],
        ]
        for lineup in study.lineups
        for scores in lineup.runs
        for event, count in _events(scores).items()
        if count and event in station.get("events", ())
    ]


def _events(scores: AnyScores) -> dict[str, int]:
    frame = scores.frame
    answered = frame[frame["outcome"] == "answered"]
    events = {**Counter(frame["outcome"]), "answered_wrongly": int((~answered["right"]).sum())}
    if scores.run.unit == "packet":
        events["note_undecided"] = int(answered["abstained"].sum())
        events["mended_by_the_recheck"] = int(
            (answered["right"] > answered["right_as_answered"]).sum()
        )
    return events
