"""Step 02: the stations that a check passes, and the failures that runs recorded at each."""

from collections.abc import Iterator
from typing import Any

import htpy as h
from htpy import Node

from report.content import stated
from report.parts.formats import counted, words
from report.parts.runs import to_misses
from report.parts.text import fold, lead_figure, to_items
from report.study import Study


def lead(study: Study) -> Node:
    every = stated("stations")["stations"]
    marked = sum(bool([*_failures(study, station)]) for station in every)
    return lead_figure(
        counted(len(every), "station"),
        "stand between a hotel's files and their grade, and only one of them can reach a network. "
        f"Runs have recorded failures at {marked} of them.",
    )


def stations(study: Study) -> Node:
    return h.ol(".stations")[[_station(study, each) for each in stated("stations")["stations"]]]


def _station(study: Study, station: dict[str, Any]) -> Node:
    failures = [h.li[each] for each in _failures(study, station)]
    return h.li(class_={"marked": bool(failures)})[
        h.h3[station["name"]],
        h.p[station["does"], " ", h.code[station["module"]]],
        fold("Failures recorded here", h.ul[failures]) if failures else None,
    ]


def _failures(study: Study, station: dict[str, Any]) -> Iterator[Node]:
    for lineup in study.lineups:
        for scores in lineup.runs:
            frame, where = scores.frame, f"in {scores.run.name}"
            for outcome in station.get("outcomes", ()):
                if items := list(frame["packet"][frame["outcome"] == outcome]):
                    said = f"{len(items):,} of {len(frame):,} {words(outcome)} {where}"
                    yield to_items(said, lineup.name, items)
            if station.get("grades") and (wrong := int((~frame["right"]).sum())):
                said = f"{wrong:,} of {len(frame):,} not fully right {where}"
                yield to_misses(said, lineup, scores)
