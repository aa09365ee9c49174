"""Step 07: the price of a check, and of one more right answer."""

from importlib.metadata import version

import htpy as h
from htpy import Node

from report.charts import fixed
from report.parts import verdict
from report.parts.figures import picture
from report.parts.formats import count, usd, usd_range, words
from report.parts.runs import named, price
from report.parts.tables import Row, table
from report.parts.text import absent, below, empty, lead_figure, tag
from report.study import AnyLineup, AnyScores, Study, telemetry
from report.study.costs import (
    REFERENCE,
    measured_profile,
    price_lists,
    price_range,
    profile_for,
    profiles,
)


def lead(study: Study) -> Node:
    for lineup in study.lineups:
        for contest in lineup.contests:
            if amount := telemetry.usd_an_item(contest.paid.run):
                return lead_figure(
                    usd(amount),
                    [f"a {lineup.unit} is what ", named(contest.paid.run)],
                    " cost, by its recorded tokens and tariff. The free arms make no call.",
                )
    profile = profile_for(study.headline)
    return lead_figure(
        usd_range(price_range(profile, study.today), times=1000),
        f"is what a hosted model would cost for 1,000 checks, at the tokens of {profile.name}. "
        "That is arithmetic on published prices: no run here sent a bill.",
    )


def measured(study: Study) -> Node:
    rows = (_measured(lineup, scores) for lineup, scores in study.paid)
    return table(rows, otherwise="Not measured: no model run has recorded a call.")


def lists(study: Study) -> Node:
    held, kinds = price_lists(study.today), ("Input", "Cached input", "Output")
    return [
        h.p[
            tag("arithmetic", "warn"),
            f" Dollars a million tokens, as genai-prices {version('genai-prices')} lists them for "
            f"{study.today}.",
        ],
        table(
            {"Price list": [one.model, " ", h.small[one.provider]]}
            | dict(zip(kinds, map(usd, one.per_million), strict=True))
            for one in held
        ),
        h.p[
            "So 1,000 checks would cost this, at each run's own tokens and calls. The outside run "
            f"made one call a check, of {count(REFERENCE.input)} input tokens "
            f"({count(REFERENCE.cached)} cached) and {count(REFERENCE.output)} output tokens "
            f"({count(REFERENCE.reasoning)} of them reasoning)."
        ],
        table(
            {"At the tokens of": profile.name}
            | {one.model: usd(1000 * one.per_item(profile)) for one in held}
            for profile in profiles(study)
        ),
    ]


def drivers(study: Study) -> Node:
    by_list = {one.model: one.drivers(REFERENCE) for one in price_lists(study.today)}
    return picture(fixed.cost_drivers(by_list), f"A call, at the tokens of {REFERENCE.name}.")


def extra(study: Study) -> Node:
    def outcomes(lineup: AnyLineup) -> Node:
        return [h.p[verdict.outcome(study, lineup, contest)] for contest in lineup.contests]

    if contested := [lineup for lineup in study.lineups if lineup.contests]:
        return verdict.by_corpus(contested, outcomes)
    return empty("Not measured: no whole run with a model has a free arm to be compared with.")


def least(study: Study) -> Node:
    said = [h.p[verdict.headroom(study, lineup)] for lineup in study.lineups if lineup.floor]
    return said or empty("Not measured: there is no sound free arm to compare with.")


def _measured(lineup: AnyLineup, scores: AnyScores) -> Row:
    run, profile, reported = scores.run, measured_profile(scores), telemetry.tokens(scores)
    tariff = next((entry.price.tariff for entry in run.entries if entry.price), {})
    terms = ", ".join(f"{words(name)} {value}" for name, value in tariff.items())
    calls = f"{profile.calls:,} for {len(scores.rows):,} {lineup.unit}s" if profile else absent()
    tokens = {
        kind.title(): count(getattr(profile, kind))
        if profile and reported[kind]
        else absent("not reported")
        for kind in ("input", "cached", "output", "reasoning")
    }
    return {
        "Run": [named(run), terms and below(terms)],
        "Calls": calls,
        **tokens,
        "A check": price(run),
    }
