"""Charts and controls, as a page holds them."""

from collections.abc import Sequence

import htpy as h
from htpy import Node

from report.charts.explore import Spec
from report.charts.fixed import Picture
from report.parts.text import data, script


def picture(drawn: Picture, description: str) -> Node:
    return h.figure[
        h.picture[
            h.source(media="(max-width: 640px)", srcset=drawn.narrow),
            h.img(src=drawn.wide, alt=description),
        ],
        h.figcaption[description],
    ]


def chart(spec: Spec, description: str) -> Node:
    """A page can hold only one. Later scripts set its parameters by calling `steer`."""
    return [
        h.figure[h.div("#chart"), h.figcaption[description]],
        data("chart-spec", spec),
        h.script(defer=True, src="_generated/files/vega.js"),
        script("chart"),
    ]


def controls(name: str, *fields: Node) -> Node:
    """The values come from the page's address, so the browser must not restore older ones."""
    return h.form(".controls", id=name, autocomplete="off")[fields]


def choice(name: str, title: str, options: dict[str, str]) -> Node:
    listed = (h.option(value=value)[text] for value, text in options.items())
    return h.label[title, h.select(name=name)[listed]]


def number(name: str, title: str, value: float, stops: Sequence[float], **limits: str) -> Node:
    """Any number within the limits can be typed, and the slider moves from stop to stop."""
    typed = h.input(limits, type="number", required=True, name=name, value=str(value))
    slider = {"type": "range", "data-for": name, "data-stops": str([*stops]), "aria-label": title}
    return h.div[h.label(".number")[title, typed], h.input(slider, max=len(stops) - 1)]
