"""Step 06: scores, intervals, paired tests and the cause of every miss."""

from collections.abc import Iterator
from itertools import combinations

import htpy as h
from htpy import Node

from report.charts import fixed
from report.content import stated
from report.parts import hotel_scores, packet_scores, verdict
from report.parts.comparisons import paired_tests
from report.parts.figures import picture
from report.parts.formats import NOT_MEASURED, points, usd, words
from report.parts.runs import scoreboard
from report.parts.tables import table
from report.parts.text import caveat, empty, lead_figure, link, rate, remark, tag
from report.study import AnyLineup, AnyScores, Study
from report.study.calibration import calibration
from report.study.costs import measured_profile, price_lists
from report.study.notes import note_scores
from report.study.telemetry import usd_an_item
from roommap.evaluation.comparison import compare
from roommap.evaluation.frame import csv_of
from roommap.evaluation.scoring import tidy_frame


def lead(study: Study) -> Node:
    lineup = study.headline
    best = next(iter(lineup.contests), None)
    figure, meaning = NOT_MEASURED.capitalize(), None
    if best and best.worth.harm:
        figure = usd(abs(best.worth.harm.mean))
        meaning = (
            f"of harm a {lineup.unit} separates the best run with a model from the free check. "
        )
    elif best:
        figure = f"{points(best.test.difference)} points"
        meaning = "separate the best run with a model from the best free arm. "
    return [
        lead_figure(
            figure,
            meaning,
            h.b[verdict.headline(study)],
        ),
        verdict.grounds(study, lineup),
        h.p[best.worth.harm_in_words, " ", best.worth.power] if best else None,
        verdict.wins_elsewhere(study),
        verdict.caveats(study),
    ]


def scores(study: Study) -> Node:
    every_run = link("_generated/files/runs.csv", "every scored run as a CSV")
    return [
        verdict.by_corpus(study.lineups, scoreboard),
        [caveat(h.code[name], f" is not scored: {why}.") for name, why in study.unscored.items()],
        remark("Take ", every_run, ", with a row for each run and hotel or packet."),
    ]


def paired(study: Study) -> Node:
    def against_the_floor(lineup: AnyLineup) -> Node:
        floor = lineup.floor
        held = [compare(each, floor) for each in lineup.whole if floor and each is not floor]
        about = "Each run against the best free one. The line is the 95% interval of the gap."
        is_drawn = held and lineup is study.headline
        return [
            picture(fixed.paired_differences(held), about) if is_drawn else None,
            paired_tests(held, "There are not two whole runs to compare."),
        ]

    return verdict.by_corpus(study.lineups, against_the_floor)


def model_against_model(study: Study) -> Node:
    pairs = (
        compare(first, second)
        for lineup in study.lineups
        for first, second in combinations((s for s in lineup.whole if s.run.model), 2)
    )
    return paired_tests(pairs, "No corpus has two whole runs with a model.")


def quality_against_cost(study: Study) -> Node:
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


def evidence(study: Study) -> Node:
    return verdict.by_corpus(study.exports, hotel_scores.by_evidence)


def stages(study: Study) -> Node:
    return packet_scores.by_stage(study.core)


def harms(study: Study) -> Node:
    return packet_scores.by_harm(study.core)


def fields(study: Study) -> Node:
    return packet_scores.by_field(study.core)


def families(study: Study) -> Node:
    return packet_scores.by_family(study.core)


def causes(study: Study) -> Node:
    return verdict.by_corpus(study.packets, packet_scores.by_cause)


def confusion(study: Study) -> Node:
    core = study.core
    opened = core.contests[0].paid if core.contests else core.floor
    return [packet_scores.confusion(each, each is opened) for each in core.runs]


def calibrated(study: Study) -> Node:
    if not (confident := [each for each in study.core.runs if calibration(each)]):
        return empty(
            "Not measured: no recorded answer states a confidence. Only the model arm can."
        )
    return picture(
        fixed.calibration_curves(confident),
        "Answers by the confidence that they stated, with the 95% interval of the share right.",
    )


def notes(study: Study) -> Node:
    rows = (
        {
            "Notes": words(score.notes),
            "Reader": score.reader,
            "Exactly right": rate(score.right),
            "Undecided": rate(score.undecided),
            "Wrong": rate(score.wrong),
        }
        for score in note_scores(study.root)
    )
    return table(rows, words=2, otherwise="Not measured: no figures are recorded for the readers.")


def reference(_: Study) -> Node:
    run = stated("reference")
    return h.div(".reference")[
        tag("not measured here", "warn"),
        h.p[
            f"A published run of the same task, dated {run['date']}, used a hosted reasoning model "
            f"on {run['packets']} packets of its own. It reported {run['model_right']} fully right "
            f"for the model, against {run['rules_right']} for its rules floor and "
            f"{run['null_right']} for its null floor, at {usd(run['usd'])} in all. In "
            f"{run['equally_valid_quotes']} of the model's {run['packets'] - run['model_right']} "
            "misses it had quoted an equally valid row, and the recheck was worth "
            f"{run['recheck_worth']} packets. One injected sentence lost {run['breaks_lost']} of "
            f"{run['attacked_breaks']} breaks."
        ],
        h.p["Its packets, prompt and grading differ, so its scores are never set against these."],
    ]


def files(study: Study) -> Iterator[tuple[str, bytes]]:
    yield "runs.csv", csv_of(tidy_frame(study.scored.values()))
