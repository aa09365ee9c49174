"""Step 06: the evidence for the verdict, with every other score folded beneath it."""

from collections.abc import Iterator
from itertools import combinations

import htpy as h
from htpy import Node

from report.charts import fixed
from report.parts import hotel_scores, packet_scores, verdict
from report.parts.comparisons import paired_tests
from report.parts.figures import picture
from report.parts.formats import NOT_MEASURED, points, usd
from report.parts.runs import handicaps, scoreboard
from report.parts.text import caveat, empty, fold, lead_figure, link, remark
from report.study import AnyLineup, AnyScores, Study
from report.study.calibration import calibration
from report.study.costs import measured_profile, price_lists
from report.study.telemetry import hotels_in, usd_an_item
from roommap.evaluation.comparison import compare
from roommap.evaluation.frame import csv_of
from roommap.evaluation.scoring import tidy_frame


def lead(study: Study) -> Node:
    lineup, advice = study.headline, h.b[verdict.headline(study)]
    if (best := next(iter(lineup.contests), None)) is None:
        return [lead_figure(NOT_MEASURED.capitalize(), advice), verdict.hosted_caveat(study)]
    if harm := best.worth.harm:
        figure = usd(abs(harm.mean) * len(best.paid.rows) / hotels_in(best.paid))
        meaning = f"{'less' if harm.mean < 0 else 'more'} harm a hotel comes with"
    else:
        figure, meaning = f"{points(best.test.difference)} points", "is the lead of"
    return [
        lead_figure(
            figure,
            f"{meaning} the best run with a model, against the best free arm, on "
            f"{verdict.corpus_title(lineup)}. ",
            [advice, " ", " ".join(handicaps(lineup, best.paid))],
        ),
        verdict.hosted_caveat(study),
    ]


def harms(study: Study) -> Node:
    if (lineup := next(iter(study.exports), None)) is None:
        return empty("Not measured: no corpus of exports has been run.")
    reference = caveat(
        h.b["A reference reading is not a hosted run. "],
        "A large model of the same family as the corpus's writers answered the requests as text, "
        "many at a time, without the key. There was no API, bill or timing.",
    )
    return [hotel_scores.harm_counts(lineup), reference if lineup.references else None]


def paired(study: Study) -> Node:
    pairs = _against_the_floor(study.headline)
    about = "Each run against the best free one. The line is the 95% interval of the gap."
    drawn = pairs and picture(fixed.paired_differences([compare(*two) for two in pairs]), about)
    return [drawn or None, paired_tests(study.headline, pairs)]


def details(study: Study) -> Node:
    every_run = link("_generated/files/runs.csv", "every scored run as a CSV")
    return [
        [
            _corpus(study, lineup, [h.h3["By kind of evidence"], hotel_scores.by_evidence(lineup)])
            for lineup in study.exports
        ],
        [
            _corpus(study, lineup, [h.h3["Why answers are wrong"], packet_scores.mistakes(lineup)])
            for lineup in study.packets
        ],
        fold("Quality against cost", _quality_against_cost(study)),
        fold("Calibration", _calibration(study)),
        [caveat(h.code[name], f" is not scored: {why}.") for name, why in study.unscored.items()],
        remark("Take ", every_run, ", with a row for each run and hotel or packet."),
    ]


def files(study: Study) -> Iterator[tuple[str, bytes]]:
    yield "runs.csv", csv_of(tidy_frame(study.scored.values()))


def _corpus(study: Study, lineup: AnyLineup, breakdown: Node) -> Node:
    # The first corpus's tests against the floor are already on the page, unfolded.
    pairs = [] if lineup is study.headline else _against_the_floor(lineup)
    pairs += combinations((scores for scores in lineup.whole if scores.run.model), 2)
    return fold(
        verdict.corpus_heading(lineup),
        scoreboard(lineup),
        [
            h.p[
                verdict.outcome(study, lineup, best),
                f" {best.worth.harm_in_words} {best.worth.power}",
            ]
            for best in lineup.contests[:1]
        ],
        [h.h3["Paired tests"], paired_tests(lineup, pairs)] if pairs else None,
        breakdown,
    )


def _against_the_floor(lineup: AnyLineup) -> list[tuple[AnyScores, AnyScores]]:
    floor = lineup.floor
    return [(scores, floor) for scores in lineup.whole if floor and scores is not floor]


def _quality_against_cost(study: Study) -> Node:
    lineup, cheapest = study.headline, price_lists(study.today)[0]

    def price_of(scores: AnyScores) -> float | None:
        profile, billed = measured_profile(scores), usd_an_item(scores.run)
        if billed is None and profile:
            return cheapest.per_item(profile) * profile.items / len(scores.rows)
        return billed

    priced = [(each, price) for each in lineup.whole if (price := price_of(each)) is not None]
    if not any(each.run.model for each, _ in priced):
        return empty("Not measured: no whole run with a model has a price, or counted its tokens.")
    return picture(
        fixed.quality_against_cost(priced, lineup.unit),
        f"On {verdict.corpus_title(lineup)}, with 95% intervals. A run that sent no bill is placed "
        f"by arithmetic: its own tokens on the price list of {cheapest.model}.",
    )


def _calibration(study: Study) -> Node:
    if not (confident := [each for each in study.core.runs if calibration(each)]):
        return empty("Not measured: no recorded answer states a confidence.")
    return picture(
        fixed.calibration_curves(confident),
        "Answers on the core packets by the confidence that they stated, with the 95% interval of "
        "the share right.",
    )
