"""The home page's table of what a model would save, at prices that the reader can change."""

from collections.abc import Iterator
from dataclasses import asdict

import htpy as h
from htpy import Node

from report.parts.figures import controls, number
from report.parts.formats import of, usd, usd_range
from report.parts.runs import handicaps, plainly_named
from report.parts.tables import Row, table
from report.parts.text import absent, below, data, script
from report.study import HotelLineup, Study
from report.study.arms import arm_of
from report.study.prospects import Prospect, prospects_of
from roommap.evaluation.exports.harm import DEFAULT_PRICES, HARMS, harm_gap
from roommap.evaluation.statistics import ALPHA, SIGN_FLIP_STEPS, student

_TITLES = ("A break missed, $", "A false alarm, $", "An item to review, $")
_STOPS = (0, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)
_MOST = "1000000"
_HOTELS_PRICED = 1000
"""One hotel costs a fraction of a cent, which is hard to read."""


def priced_harms(study: Study, lineup: HotelLineup) -> Node:
    prices = zip(asdict(DEFAULT_PRICES).items(), _TITLES, strict=True)
    fields = (
        number(name, title, usd, _STOPS, min="0", max=_MOST, step="any")
        for (name, usd), title in prices
    )
    return [
        controls("harm-prices", *fields),
        table(_row(study, lineup, each) for each in prospects_of(lineup)),
        data("sign-flip", {"steps": SIGN_FLIP_STEPS, "alpha": ALPHA}),
        script("harms"),
    ]


def _row(study: Study, lineup: HotelLineup, prospect: Prospect) -> Row:
    run = prospect.scores.run
    name = "a model that never erred" if prospect.kind == "ceiling" else plainly_named(run)
    return {
        "If you add": [name, " ", below(" ".join(_conditions(lineup, prospect)))],
        "Breaks found": of(prospect.scores.breaks("found")),
        f"Price to check {_HOTELS_PRICED:,} hotels": _price(study, prospect),
        "Change in harm, a hotel": _change(prospect),
    }


def _conditions(lineup: HotelLineup, prospect: Prospect) -> Iterator[str]:
    yield f"{arm_of(prospect.scores.run).model_is.capitalize()}."
    if prospect.kind != "ceiling":
        yield from handicaps(lineup, prospect.scores)


def _price(study: Study, prospect: Prospect) -> Node:
    if (bill := prospect.scores.run.usd) and prospect.kind == "run":
        a_hotel = bill / len(prospect.scores.rows) * len(prospect.extra) / prospect.hotels
        return usd(a_hotel * _HOTELS_PRICED)
    listed = prospect.usd_a_hotel(study.today)
    return (
        [usd_range(listed, times=_HOTELS_PRICED), " ", below("estimate, if hosted")]
        if listed
        else absent()
    )


def _change(prospect: Prospect) -> Node:
    """At the default prices. harms.js works the same sums again from the data attributes."""
    extra = prospect.extra
    gap, scale = harm_gap(extra), len(extra) / prospect.hotels
    is_bound = prospect.kind == "ceiling"
    finding = "not settled" if not gap.significant else "better" if gap.mean < 0 else "worse"
    spread = " to ".join(_signed(end * scale) for end in gap.interval) if gap.n > 1 else ""
    counts = extra.reindex(columns=[*HARMS, "usd"], fill_value=0).to_json(orient="values")
    for_the_script: dict[str, str | int] = {
        "data-extra": counts,
        "data-hotels": prospect.hotels,
        "data-bound": is_bound,
        "data-t": str(student(max(1, gap.n - 1))),
    }
    return h.span(".rate.harm", for_the_script)[
        h.b[_signed(gap.mean * scale)],
        " ",
        h.small["at best" if is_bound else f"{finding}, {spread}".rstrip(", ")],
    ]


def _signed(amount: float) -> str:
    cents = f"{abs(amount):.2f}"
    sign = "" if cents == "0.00" else "+" if amount > 0 else "\N{MINUS SIGN}"
    return f"{sign}${cents}"
