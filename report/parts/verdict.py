"""The verdict in plain words. It follows the paired test, and reads the same on every page."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

import htpy as h
from htpy import Node

from report.parts.formats import counted, of, usd, usd_range
from report.parts.runs import handicaps, named, to_misses
from report.parts.text import caveat, empty, link
from report.study import AnyLineup, AnyScores, Contest, Study
from report.study.arms import is_hosted
from report.study.costs import measured_profile, price_range, profile_for
from report.study.telemetry import hotels_in, usd_an_item
from roommap.evaluation.exports.scoring import HotelScores

_Lineup = TypeVar("_Lineup", bound=AnyLineup)


def headline(study: Study) -> str:
    lineup = study.headline
    won = [corpus_title(each) for each in study.lineups if each.conclusion == "model_wins"]
    if won and lineup.conclusion not in ("model_wins", "no_floor"):
        return f"Start with the free check. A model beats it on {' and '.join(won)}."
    if lineup.conclusion == "no_model" and lineup.references:
        return "Run the free check. No hosted model has been measured."
    beaten = "every model" if lineup.has_hosted_run else "every local model"
    return {
        "model_wins": "Add a model. It beats the free check.",
        "free_wins": f"Run the free check. It beats {beaten} that was run in full.",
        "unsettled": "Run the free check. Whether a model helps is not settled.",
        "no_model": "Run the free check. No model has been measured.",
        "no_floor": "There is no verdict: a free arm is missing or broken.",
    }[lineup.conclusion]


def corpus_title(lineup: AnyLineup) -> str:
    own = lineup.corpus.recipe is None
    return f"your own corpus, {lineup.name}" if own else f"the {lineup.name} corpus"


def by_corpus(lineups: Sequence[_Lineup], show: Callable[[_Lineup], Node]) -> Node:
    """Each under a heading of its own, since scores on different corpora do not compare."""

    def heading(lineup: AnyLineup) -> Node:
        title = corpus_title(lineup)
        kind = ", development data" if lineup.is_development_data else ""
        return h.h3[f"{title[0].upper()}{title[1:]}: {counted(lineup.size, lineup.unit)}{kind}"]

    return [[heading(one), show(one)] for one in lineups] or empty("No such corpus has been run.")


def grounds(study: Study, lineup: AnyLineup) -> Iterator[Node]:
    """How the best free arm does, and then the best run with a model."""
    if (floor := lineup.floor) is None:
        yield h.p[
            "A model is only compared with free arms that answered everything. Run the notebook ",
            h.code["02-floors"],
            f" on {corpus_title(lineup)}, and render again.",
        ]
        return
    yield h.p[
        f"On {corpus_title(lineup)}, the best free arm, ",
        [named(floor.run), ", ", _score(floor), ". "],
        " ".join(handicaps(lineup, floor)),
    ]
    for contest in lineup.contests[:1]:
        yield h.p["The best run with a model, ", outcome(study, lineup, contest)]


def _score(scores: AnyScores) -> Node:
    if not isinstance(scores, HotelScores):
        return ["gets ", h.b[of(scores.rate())], " packets fully right"]
    missed, review = (int(scores.frame[name].sum()) for name in ("silently_missed", "review_items"))
    return [
        ["finds ", h.b[of(scores.breaks("found"))], f" breaks and silently misses {missed}, with "],
        f"{counted(scores.false_alarms(), 'false alarm')} and {counted(review, 'item')} to review",
        f". It gets {of(scores.hotels_right())} hotels fully right",
    ]


def outcome(study: Study, lineup: AnyLineup, contest: Contest[AnyScores]) -> Node:
    paid, test = contest.paid, contest.test
    finding = {
        "pay": "a gain too large to be chance",
        "do not pay": "a loss too large to be chance",
        "not settled": "which leaves the question open",
    }[contest.worth.advice]
    floor, gap = contest.floor.run.arm, contest.worth.harm
    change = (
        f"It wins {counted(test.only_first, lineup.unit)} from {floor} and loses {test.only_second}"
    )
    if gap:
        side, amount = "less" if gap.mean < 0 else "more", abs(gap.mean) * len(paid.rows)
        change = f"It does {usd(amount / hotels_in(paid))} {side} harm a hotel than {floor}"
    return [
        [named(paid.run), ", ", _score(paid), f". {change}, {finding}. "],
        [_price(study, lineup, contest), " ", " ".join(handicaps(lineup, paid))],
    ]


def wins_elsewhere(study: Study) -> Iterator[Node]:
    """A measured win is reported whichever corpus it is on."""
    for lineup in study.lineups[1:]:
        for contest in (one for one in lineup.contests if one.is_won):
            title = h.b[f"A model wins on {corpus_title(lineup)}. "]
            yield h.p(".win")[title, outcome(study, lineup, contest)]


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
    if unit != "packet":  # No one arm is asked about all of those, so they have no one price.
        return [most_bought, "."]
    each = usd_range(price_range(profile, study.today), times=right.n / missed)
    return [
        most_bought,
        ". A hosted model that won them all would cost ",
        link("07-unit-cost.html#the-least-that-a-win-could-cost", each),
        f" for each, at the tokens of {profile.name}.",
    ]


def caveats(study: Study) -> Iterator[Node]:
    lineup = study.headline
    if not lineup.has_hosted_run:
        hosted = [each for each in study.lineups if each.has_hosted_run]
        where = " on this corpus" if hosted else ""
        yield caveat(h.b[f"Hosted model: not measured{where}. "], _runs_so_far(lineup))
    if lineup.is_seal_broken:
        yield caveat("The free check's answers have changed since this corpus was first scored.")


def _runs_so_far(lineup: AnyLineup) -> str:
    if any(is_hosted(scores.run) for scores in lineup.paid):
        return f"A hosted run was started, and has not covered every {lineup.unit}."
    if lineup.paid:
        return "The models run here are local ones, and say nothing about hosted ones."
    return "No model has been called on it."


def _price(study: Study, lineup: AnyLineup, contest: Contest[AnyScores]) -> Node:
    run, unit, gain = contest.paid.run, lineup.unit, contest.test.difference
    if contest.worth.harm and contest.worth.harm.mean >= 0:
        gain = 0  # More items fully right are no purchase, where the harm is no lower.
    if (amount := usd_an_item(run)) is not None:
        if (extra := contest.usd_an_extra_item) is None:
            return f"It cost {usd(amount)} a {unit}, and bought no extra one."
        return [f"It cost {usd(amount)} a {unit}: ", h.b[usd(extra)], f" for each extra {unit}."]
    unpriced = "Its price is unknown." if is_hosted(run) else "It ran locally, and is not priced."
    if gain > 0 and (profile := measured_profile(contest.paid)):
        each = usd_range(
            price_range(profile, study.today), times=profile.items / len(contest.paid.rows) / gain
        )
        return f"{unpriced} On hosted price lists its tokens come to {each} for each extra {unit}."
    return unpriced
