"""A run's figures against their alarm bands."""

from collections.abc import Callable

import htpy as h
from htpy import Node

from report.parts.formats import count, counted, duration, percent, usd
from report.parts.runs import named, record
from report.parts.text import below, remark, specimen, tag, to_card
from report.study.history import Checkpoint, Gauge, Series, Unit

_FORMATS: dict[Unit, Callable[[float], str]] = {
    "share": percent,
    "tokens": count,
    "seconds": duration,
    "usd": usd,
}


def panel(series: Series) -> Node:
    latest = series.latest
    return h.section[
        h.h3[named(latest.scores.run)],
        remark(
            f"{series.corpus} corpus, {counted(len(series.steps), 'run')} ",
            not latest.before and tag("too little history"),
        ),
        h.dl[[_reading(gauge) for gauge in latest.gauges]],
    ]


def deviation(corpus: str, step: Checkpoint) -> Node:
    changed = "; ".join(step.changed) or "nothing on record, so look to the code or the provider"
    return specimen(
        record(step.scores.run),
        h.ul[
            [
                h.li[_state(one), f" {one.name}: ", _value(one), f", against {_band(one)}"]
                for one in step.deviations
            ]
        ],
        h.p[h.b["What changed since the run before: "], f"{changed}."],
        [
            h.p[h.b[f"{title}:"], [[" ", to_card(corpus, item)] for item in items]]
            for title, items in (("Lost", step.lost), ("Gained", step.gained))
            if items
        ],
    )


def _reading(gauge: Gauge) -> Node:
    rate = gauge.figure.rate
    return h.div[
        h.dt[gauge.name],
        h.dd[
            h.small[f"{rate.k}/{rate.n} "] if rate else None,
            _value(gauge),
            gauge.band and [" ", _state(gauge), below(_band(gauge))],
        ],
    ]


def _value(gauge: Gauge) -> Node:
    return h.b[_FORMATS[gauge.figure.unit](gauge.figure.value)]


def _band(gauge: Gauge) -> str:
    ends = dict.fromkeys(map(_FORMATS[gauge.figure.unit], gauge.band or ()))
    return f"a band of {' to '.join(ends)}"


def _state(gauge: Gauge) -> Node:
    return tag(gauge.state, {"alarm": "bad", "better": "good"}.get(gauge.state, "plain"))
