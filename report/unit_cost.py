"""Step 07: the price of a check, and of one more right answer."""

from collections.abc import Callable
from importlib.metadata import version

import htpy as h
from htpy import Node

from report.charts import fixed
from report.parts import verdict
from report.parts.figures import picture
from report.parts.formats import count, counted, usd, usd_range, words
from report.parts.runs import named, price
from report.parts.tables import Row, table
from report.parts.text import absent, below, empty, fold, label, lead_figure, link, tag
from report.study import AnyLineup, AnyScores, Study, telemetry
from report.study.costs import (
    REFERENCE,
    measured_profile,
    price_lists,
    price_range,
    profile_for,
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
        f"is what a hosted model would cost for 1,000 checks, at the tokens of {profile.basis}. "
        "That is arithmetic on published prices: no run here sent a bill.",
    )


def drivers(study: Study) -> Node:
    by_list = {one.model: one.drivers(REFERENCE) for one in price_lists(study.today)}
    chart = picture(
        fixed.cost_drivers(by_list),
        f"Dollars for 1,000 calls, at the tokens of {REFERENCE.name} with a reasoning model: "
        f"{count(REFERENCE.input)} in, of which {count(REFERENCE.cached)} were cached, and "
        f"{count(REFERENCE.output)} out, of which {count(REFERENCE.reasoning)} were reasoning.",
    )
    if (ours := profile_for(study.headline)) is REFERENCE:
        return chart
    contrast = (
        f"By comparison, {ours.basis} made {counted(ours.calls, 'call')} for "
        f"{counted(ours.items, 'check')}, each of about {count(ours.input)} tokens in and "
        f"{count(ours.output)} out."
    )
    return [chart, h.p[contrast]]


def lists(study: Study) -> Node:
    profile, kinds = profile_for(study.headline), ("Input", "Cached input", "Output")
    rows = (
        {"Price list": [one.model, " ", h.small[one.provider]]}
        | dict(zip(kinds, map(usd, one.per_million), strict=True))
        | {"1,000 checks": usd(1000 * one.per_item(profile))}
        for one in price_lists(study.today)
    )
    about = h.p[
        tag("arithmetic", "warn"),
        f" Dollars a million tokens, as genai-prices {version('genai-prices')} lists them for "
        f"{study.today}, and for 1,000 checks at the tokens of {profile.basis}. ",
        [link("09-scenarios.html#your-estate", "The calculator"), " prices any other run."],
    ]
    return fold("The price lists", about, table(rows))


def measured(study: Study) -> Node:
    rows = (_measured(lineup, scores) for lineup, scores in study.paid)
    return fold(
        "The tokens that each run used",
        h.p[
            "These are mean tokens a call, as the server reported them. A model on no price list "
            "has an unknown cost, which is not zero."
        ],
        table(rows, otherwise="Not measured: no model run has recorded a call."),
    )


def extra(study: Study) -> Node:
    def outcomes(lineup: AnyLineup) -> Node:
        said = (h.p[verdict.outcome(study, lineup, contest)] for contest in lineup.contests)
        return [label(_title(lineup)) if _is_in_sight(study, lineup) else None, said]

    contested = [lineup for lineup in study.lineups if lineup.contests]
    return _folding(study, contested, outcomes) or empty(
        "Not measured: no whole run with a model has a free arm to be compared with."
    )


def least(study: Study) -> Node:
    with_floor = [lineup for lineup in study.lineups if lineup.floor]
    return _folding(study, with_floor, lambda one: h.p[verdict.headroom(study, one)]) or empty(
        "Not measured: there is no sound free arm to compare with."
    )


def _folding(study: Study, lineups: list[AnyLineup], show: Callable[[AnyLineup], Node]) -> Node:
    return [
        show(one) if _is_in_sight(study, one) else fold(_title(one), show(one)) for one in lineups
    ]


def _is_in_sight(study: Study, lineup: AnyLineup) -> bool:
    """The corpus of the verdict, and any on which a model wins. The others are folded."""
    return lineup is study.headline or lineup.conclusion == "model_wins"


def _title(lineup: AnyLineup) -> str:
    kind = ", development data" if lineup.is_development_data else ""
    return f"On {verdict.corpus_title(lineup)}{kind}"


def _measured(lineup: AnyLineup, scores: AnyScores) -> Row:
    run, profile, reported = scores.run, measured_profile(scores), telemetry.tokens(scores)
    tariff = next((entry.price.tariff for entry in run.entries if entry.price), {})
    terms = ", ".join(f"{words(name)} {value}" for name, value in tariff.items())
    served = counted(len(scores.rows), lineup.unit)
    calls = f"{profile.calls:,} for {served}" if profile else absent()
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
        "Cost of each": price(run),
    }
