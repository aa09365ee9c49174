"""The verdict in plain words. It follows the paired test, and reads the same on every page."""

import htpy as h
from htpy import Node

from report.parts.formats import counted, of, usd, usd_range
from report.parts.hotel_scores import fault
from report.parts.runs import handicaps, misses, named, to_misses
from report.parts.text import caveat, link
from report.study import AnyLineup, AnyScores, Contest, Study
from report.study.arms import is_hosted
from report.study.costs import measured_profile, price_range, profile_for
from report.study.telemetry import hotels_in, usd_an_item
from roommap.evaluation.exports.scoring import HotelScores


def headline(study: Study) -> str:
    lineup = study.headline
    won = [corpus_title(each) for each in study.lineups if each.conclusion == "model_wins"]
    if won and lineup.conclusion not in ("model_wins", "no_floor"):
        return f"Start with the free check. A model beats it on {' and '.join(won)}."
    unmeasured = "no hosted one" if lineup.references else "none"
    beaten = "every model" if lineup.has_hosted_run else "every local model"
    return {
        "model_wins": "Add a model. It beats the free check.",
        "free_wins": f"Add no model yet. The free check beats {beaten} tried.",
        "unsettled": "Run the free check. Do not pay for a model yet: no gain has been shown.",
        "no_model": f"Run the free check. Do not pay for a model yet: {unmeasured} was measured.",
        "no_floor": "There is no verdict: a free run is missing or broken.",
    }[lineup.conclusion]


def corpus_title(lineup: AnyLineup) -> str:
    own = lineup.corpus.recipe is None
    return f"your own corpus, {lineup.name}" if own else f"the {lineup.name} corpus"


def corpus_heading(lineup: AnyLineup) -> str:
    title, kind = corpus_title(lineup), ", development data" if lineup.is_development_data else ""
    return f"{title[0].upper()}{title[1:]}: {counted(lineup.size, lineup.unit)}{kind}"


def outcome(study: Study, lineup: AnyLineup, contest: Contest[AnyScores]) -> Node:
    said = result(study, lineup, contest, against=contest.floor.run.arm)
    return [named(contest.paid.run), " ", said]


def result(study: Study, lineup: AnyLineup, contest: Contest[AnyScores], against: str) -> Node:
    """A run's score, its gap to the free arm and its price, as sentences that lack a subject."""
    paid, harm = contest.paid, contest.worth.harm
    finding = {
        "pay": "a gain too large to be chance",
        "do not pay": "a loss too large to be chance",
        "not settled": "which could be chance",
    }[contest.worth.advice]
    if harm:
        amount = usd(abs(harm.mean) * len(contest.floor.rows) / hotels_in(contest.floor))
        gap = f"{amount} {'less' if harm.mean < 0 else 'more'} harm a hotel than {against}"
    else:
        lead = contest.test.only_first - contest.test.only_second
        gap = f"{abs(lead)} {'fewer' if lead < 0 else 'more'} than {against}"
    return [
        [_score(lineup, paid), f". That is {gap}, {finding}. "],
        [_price(study, lineup, contest), " ", " ".join(handicaps(lineup, paid))],
    ]


def _score(lineup: AnyLineup, scores: AnyScores) -> Node:
    if not isinstance(scores, HotelScores):
        right = scores.rate()
        figure = misses(right.n - right.k, h.b[of(right)], lineup, scores)
        return ["gets ", figure, " packets fully right"]
    return [
        ["finds ", h.b[of(scores.breaks("found"))], " breaks and "],
        [fault(lineup, scores, "silently_missed", "misses {}"), ", with "],
        fault(lineup, scores, "false_alarms", "false alarm"),
    ]


def headroom(study: Study, lineup: AnyLineup) -> Node:
    """What the best free arm misses is all that a perfect model could win."""
    if (floor := lineup.floor) is None:
        return None
    right, unit, profile = floor.rate(), lineup.unit, profile_for(lineup)
    if not (missed := right.n - right.k):
        return f"{floor.run.arm} misses no {unit} of {corpus_title(lineup)}, so none can be won."
    if bounds := [one for one in lineup.ceilings if isinstance(one, HotelScores)]:
        most = " and ".join(f"{of(one.breaks('found'))} as {one.run.arm}" for one in bounds)
        priced = link("index.html#is-a-model-worth-adding", "Each ceiling has its price.")
        return [f"On {corpus_title(lineup)}, a model that never erred would find {most}. ", priced]
    most_bought = [
        f"On {corpus_title(lineup)}, the most that paying could buy is ",
        to_misses(f"the {counted(missed, unit)} that {floor.run.arm} misses", lineup, floor),
    ]
    if unit != "packet":  # Without a ceiling, the tokens that they would take are not known.
        return [most_bought, "."]
    each = usd_range(price_range(profile, study.today), times=right.n / missed)
    return [
        most_bought,
        ". A hosted model that won them all would cost ",
        link("07-unit-cost.html#the-least-that-a-win-could-cost", each),
        f" for each, at the tokens of {profile.basis}.",
    ]


def hosted_caveat(study: Study) -> Node:
    lineup = study.headline
    if lineup.has_hosted_run:
        return None
    where = " on this data" if any(each.has_hosted_run for each in study.lineups) else ""
    return caveat(h.b[f"Hosted model: not measured{where}. "], _runs_so_far(lineup))


def _runs_so_far(lineup: AnyLineup) -> str:
    if any(is_hosted(scores.run) for scores in lineup.paid):
        return f"A hosted run was started, and has not covered every {lineup.unit}."
    if lineup.paid:
        return "The models run here are local ones, and say nothing about hosted ones."
    return "No model has been called on this data."


def _price(study: Study, lineup: AnyLineup, contest: Contest[AnyScores]) -> Node:
    run, unit, gain = contest.paid.run, lineup.unit, contest.test.difference
    if contest.worth.harm and contest.worth.harm.mean >= 0:
        gain = 0  # If the harm is no lower, the money bought nothing, whatever else improved.
    if (amount := usd_an_item(run)) is not None:
        if (extra := contest.usd_an_extra_item) is None:
            return f"It cost {usd(amount)} a {unit}, and bought no extra one."
        return [
            f"It cost {usd(amount)} a {unit}: ",
            h.b[usd(extra)],
            f" for each extra {unit} that it gets right.",
        ]
    unpriced = "Its price is unknown." if is_hosted(run) else "It ran locally, and is not priced."
    if gain > 0 and (profile := measured_profile(contest.paid)):
        each = usd_range(
            price_range(profile, study.today), times=profile.items / len(contest.paid.rows) / gain
        )
        cost = f"{each} for each extra {unit} that it gets right"
        return f"{unpriced} On hosted price lists it would cost {cost}."
    return unpriced
