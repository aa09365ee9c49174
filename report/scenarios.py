"""Step 09: a year of checks, for one hotel or ten thousand."""

import htpy as h
from htpy import Node

from report.charts import explore
from report.content import stated
from report.parts.figures import chart, choice, controls, number
from report.parts.formats import count, duration, usd_range
from report.parts.tables import table
from report.parts.text import below, data, fold, lead_figure, script, tag
from report.study import Study
from report.study.costs import REFERENCE, price_lists, price_range, profile_for, profiles
from report.study.prompts import size_of
from report.study.telemetry import hotels_in, latency
from roommap.llm.exchange import DEFAULT_MAX_TOKENS

_PROPERTIES = (1, 2, 3, 5, 8, 12, 20, 30, 50, 100, 200, 500, 1000, 2000, 5000, 10_000)
_RUNS = (1, 2, 4, 12, 26, 52, 104, 365)
_MOST_PROPERTIES, _MOST_RUNS = 1_000_000, 8760
"""Far more than any group has, and a run every hour."""
_WORKLOADS = {
    "One hotel, monthly": (1, 12),
    "A regional group, weekly": (50, 52),
    "A large brand, weekly": (1000, 52),
    "The largest groups, nightly": (10_000, 365),
}
_AT_FIRST = _WORKLOADS["A large brand, weekly"]


def lead(study: Study) -> Node:
    (properties, runs), profile = _AT_FIRST, profile_for(study.headline)
    return lead_figure(
        usd_range(price_range(profile, study.today), times=properties * runs),
        f"a year is what a hosted model would cost for {count(properties)} properties, each "
        f"checked {runs} times, at the tokens of {profile.basis}.",
    )


def calculator(study: Study) -> Node:
    lists, (properties, runs) = price_lists(study.today), _AT_FIRST
    held = {one.name: one for one in (profile_for(study.headline), *profiles(study))}
    prices = {
        name: {
            "basis": profile.basis,
            "calls": profile.calls,
            "checks": profile.items,
            "aCall": {one.model: one.per_call(profile) for one in lists},
        }
        for name, profile in held.items()
    }
    a_check = {name: {one.model: one.per_item(p) for one in lists} for name, p in held.items()}
    return [
        controls(
            "scenario",
            number("properties", "Properties", properties, _PROPERTIES, **_up_to(_MOST_PROPERTIES)),
            number("runs", "Runs a year", runs, _RUNS, **_up_to(_MOST_RUNS)),
            choice("model", "Price list", {one.model: one.model for one in lists}),
            choice("profile", "Tokens and calls as in", {name: name for name in held}),
        ),
        h.div(".bill", role="status")[
            h.p[h.strong("#bill"), h.span("#bill-unit")[" a year ", tag("arithmetic", "warn")]],
            h.p("#working"),
            h.p("#basis.remark"),
        ],
        chart(explore.yearly_bills(a_check), "The same workload on every price list."),
        data("prices", prices),
        script("costs"),
    ]


def workloads(study: Study) -> Node:
    floor = study.headline.floor
    time = floor and latency(floor)
    a_hotel = time.mean * time.n / hotels_in(floor) if floor and time else None
    ranges = {
        f"As {profile.name}": price_range(profile, study.today)
        for profile in (profile_for(study.headline), REFERENCE)
    }
    rows = (
        {
            "Workload": [name, " ", below(f"{count(properties)} \N{MULTIPLICATION SIGN} {runs}")],
            "Checks a year": count(properties * runs),
            **{heading: usd_range(prices, properties * runs) for heading, prices in ranges.items()},
            "The free check's time": duration(a_hotel and a_hotel * properties * runs),
        }
        for name, (properties, runs) in _WORKLOADS.items()
    )
    basis = profile_for(study.headline).basis
    about = f"From the cheapest price list to the dearest, first at the tokens of {basis}."
    return [h.p[about], table(rows)]


def context(study: Study) -> Node:
    size, local = size_of(study), stated("prices")["local"]
    hosted = ((one.model, one.context_window) for one in price_lists(study.today))
    limits = [(local["name"], local["context"], local["reply"])]
    limits += [(name, window, DEFAULT_MAX_TOKENS) for name, window in hosted if window]
    rows = (
        {
            "Model": name,
            "Context": count(window),
            "Kept for the reply": count(reply),
            "Mapping rows that fit": h.b[count(size.rows_within(window, reply))],
        }
        for name, window, reply in limits
    )
    fitting = [size.rows_within(window, reply) for _, window, reply in limits]
    return [
        h.p[
            f"An average core packet has {count(size.rows)} mapping rows. With its share of the "
            f"masters each brings about {count(size.tokens_a_row)} tokens, {size.basis}. "
            f"So from {count(min(fitting))} to {count(max(fitting))} rows fit in a prompt."
        ],
        fold("How many rows fit each model", table(rows)),
    ]


def _up_to(most: int) -> dict[str, str]:
    return {"min": "1", "max": str(most)}
