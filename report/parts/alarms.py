"""A run's figures beside their usual range, and what changed when one left it."""

from collections.abc import Callable

import htpy as h
from htpy import Node

from report.parts.formats import count, duration, percent, usd
from report.parts.runs import record
from report.parts.text import fold, tag, to_card
from report.study.history import Checkpoint, Gauge, Unit

_FORMATS: dict[Unit, Callable[[float], str]] = {
    "share": percent,
    "tokens": count,
    "seconds": duration,
    "usd": usd,
}
_TONES = {"alarm": "bad", "better": "good"}


def reading(gauge: Gauge) -> Node:
    shown = _FORMATS[gauge.figure.unit]
    ends = dict.fromkeys(map(shown, gauge.band or ()))  # A range with no width is one figure.
    return h.div[
        gauge.state in _TONES and [tag(gauge.state, _TONES[gauge.state]), " "],
        [f"{gauge.name}: ", h.b[shown(gauge.figure.value)]],
        f", usually {' to '.join(ends)}" if ends else None,
    ]


def deviation(corpus: str, step: Checkpoint) -> Node:
    changed = "; ".join(step.changed) or "nothing on record, so look to the code or the provider"
    state = "alarm" if step.alarms else "better"
    return fold(
        [tag(state, _TONES[state]), f" {step.scores.run.name}"],
        map(reading, step.deviations),
        h.p[h.b["What changed since the run before: "], f"{changed}. ", record(step.scores.run)],
        [
            h.p[h.b[f"{title}:"], [[" ", to_card(corpus, item)] for item in items]]
            for title, items in (("Lost", step.lost), ("Gained", step.gained))
            if items
        ],
    )
