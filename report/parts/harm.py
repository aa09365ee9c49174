"""What a model would save or cost, at prices for the three harms that the reader can change."""

from collections.abc import Iterator
from dataclasses import asdict

import htpy as h
import pandas as pd
from htpy import Node

from report.parts.figures import controls, number
from report.parts.formats import count, counted, of, usd, usd_range
from report.parts.runs import handicaps, named
from report.parts.tables import Row, table
from report.parts.text import absent, below, data, remark, script
from report.study import HotelLineup, Study
from report.study.prospects import Prospect, prospects_of
from roommap.evaluation.exports.harm import DEFAULT_PRICES, HARMS, TOPICS, harm_gap
from roommap.evaluation.exports.scoring import HotelScores
from roommap.evaluation.statistics import ALPHA, SIGN_FLIP_STEPS, student

_TITLES = ("A break missed, $", "A false alarm, $", "An item to review, $")
_STOPS = (0, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)


def priced_harms(study: Study, lineup: HotelLineup) -> Node:
    if not (prospects := prospects_of(lineup)):
        return None
    prices = zip(asdict(DEFAULT_PRICES).items(), _TITLES, strict=True)
    fields = (
        number(name, title, usd, _STOPS, min="0", step="any") for (name, usd), title in prices
    )
    floor = prospects[0].floor
    free: Row = {
        "": named(floor.run),
        **_counts(floor),
        "Price a hotel": "free",
        "Change in harm": None,
    }
    return [
        controls("harm-prices", *fields),
        table([free, *(_row(study, lineup, each) for each in prospects)]),
        h.h3["Where the change in harm comes from"],
        table(
            {"": _name(each)}
            | {topic.title(): change(each, each.by_topic[topic]) for topic in TOPICS}
            for each in prospects
        ),
        remark(
            "Harm is the three counts times their prices, plus any bill. Each figure is its change "
            f"for a hotel, against the free check on the same {lineup.unit}s, with a 95% interval. "
            "Better or worse is by a paired test, which an outlier sways less than the interval. "
            "With no bill, a price is arithmetic on hosted price lists, before any reasoning."
        ),
        data("sign-flip", {"steps": SIGN_FLIP_STEPS, "alpha": ALPHA}),
        script("harms"),
    ]


def change(prospect: Prospect, extra: pd.DataFrame) -> Node:
    """At the default prices. The script works the same sums again from `data-extra`."""
    gap, scale = harm_gap(extra), len(extra) / prospect.hotels
    rows = extra.reindex(columns=[*HARMS, "usd"], fill_value=0).to_json(orient="values")
    is_bound = prospect.kind == "ceiling"
    finding = "not settled" if not gap.significant else "better" if gap.mean < 0 else "worse"
    spread = " to ".join(_signed(end * scale) for end in gap.interval) if gap.n > 1 else ""
    facts: dict[str, str | int] = {
        "data-extra": rows,
        "data-hotels": prospect.hotels,
        "data-bound": is_bound,
    }
    return h.span(".rate.harm", facts, data_t=str(student(max(1, gap.n - 1))))[
        h.b[_signed(gap.mean * scale)],
        " ",
        h.small["at best" if is_bound else f"{finding}, {spread}".rstrip(", ")],
    ]


def _signed(amount: float) -> str:
    cents = f"{abs(amount):.2f}"
    return f"{'' if cents == '0.00' else '+' if amount > 0 else chr(0x2212)}${cents}"


def _name(prospect: Prospect) -> Node:
    run = prospect.scores.run
    if prospect.kind == "ceiling":
        return h.span(".arm")[h.b[run.arm], " ", h.small["its ceiling: a bound, and no run"]]
    return named(run, with_id=False)


def _row(study: Study, lineup: HotelLineup, prospect: Prospect) -> Row:
    return {
        "": [_name(prospect), below(" ".join(_held_back(lineup, prospect)))],
        **_counts(prospect.scores),
        "Price a hotel": _price(study, prospect),
        "Change in harm": change(prospect, prospect.extra),
    }


def _held_back(lineup: HotelLineup, prospect: Prospect) -> Iterator[str]:
    if prospect.kind == "run":
        yield from handicaps(lineup, prospect.scores)
        if not lineup.is_whole(prospect.scores):
            same = prospect.floor.frame.set_index("packet").loc[prospect.extra.index]
            found, alarms = (int(same[name].sum()) for name in ("found", "false_alarms"))
            yield f"There the free check finds {found}, with {counted(alarms, 'false alarm')}."


def _counts(scores: HotelScores) -> dict[str, Node]:
    missed, alarms, review = (count(scores.frame[name].sum()) for name in HARMS)
    found = of(scores.breaks("found"))
    return {"Found": found, "Missed": missed, "False alarms": alarms, "To review": review}


def _price(study: Study, prospect: Prospect) -> Node:
    if (bill := prospect.scores.run.usd) and prospect.kind == "run":
        return usd(bill / len(prospect.scores.rows) * len(prospect.extra) / prospect.hotels)
    listed = prospect.usd_a_hotel(study.today)
    return usd_range(listed) if listed else absent()
