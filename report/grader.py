"""The grader's page: one worked citation, and controls that score them all again."""

from dataclasses import asdict

import htpy as h
from htpy import Node

from report.charts import explore
from report.parts.figures import chart, controls, number
from report.parts.formats import percent
from report.parts.runs import named
from report.parts.tables import Row, table
from report.parts.text import (
    absent,
    below,
    data,
    empty,
    label,
    lead_figure,
    script,
    to_card,
    verbatim,
)
from report.study import Study
from report.study.citations import practice_quotes, quotes_of, worked_example
from roommap.evaluation.citation import DEFAULT_THRESHOLDS

_PRACTICE = "practice"
_MEASURES = {
    "Citations credited": "citation",
    "Primary line only": "strict_citation",
    "Fully right": "right",
}


def lead(_: Study) -> Node:
    coverage, precision = map(percent, asdict(DEFAULT_THRESHOLDS).values())
    return lead_figure(
        f"{coverage} and {precision}",
        f"A quote earns credit when it covers at least {coverage} of a keyed line, and at least "
        f"{precision} of the quote lies in that line.",
    )


def worked(study: Study) -> Node:
    if (one := worked_example(study.core)) is None:
        return empty("No recorded answer quotes a keyed line.")
    line, quote, shared = len(one.line), len(one.quote), one.shared
    earns = "credit" if DEFAULT_THRESHOLDS.met_by(one.overlap) else "nothing"
    return [
        label("The keyed line of ", to_card("core", one.row.packet.id), f": {line} characters"),
        verbatim(one.line),
        label("The quote from ", named(one.run), f": {quote} characters"),
        verbatim(one.quote),
        h.p[
            f"They share {shared} characters. Coverage is {shared}/{line} = "
            f"{percent(one.overlap.coverage)} and precision is {shared}/{quote} = "
            f"{percent(one.overlap.precision)}, so against this line the quote earns {earns}."
        ],
    ]


def sliders(study: Study) -> Node:
    runs, practice = study.core.runs, practice_quotes(study.core)
    quotes = {scores.run.name: quotes_of(scores) for scores in runs} | {_PRACTICE: practice}
    made_up = ["practice quotes ", below("made for this page, and said by no arm")]
    rows = [
        *(_row(named(scores.run), scores.run.name, len(scores.rows)) for scores in runs),
        {**_row(made_up, _PRACTICE, len(practice)), "Fully right": absent("not graded")},
    ]
    return [
        controls(
            "thresholds",
            _threshold("coverage_min", "Least coverage", DEFAULT_THRESHOLDS.coverage_min),
            _threshold("precision_min", "Least precision", DEFAULT_THRESHOLDS.precision_min),
        ),
        table(rows),
        chart(
            explore.quote_overlaps(runs, practice),
            "Every quote that could be found in a packet with a break. A larger ring holds more "
            "quotes, and those in the shaded corner earn credit.",
        ),
        data("quotes", {name: [*map(asdict, held)] for name, held in quotes.items()}),
        script("citations"),
    ]


def _threshold(name: str, title: str, value: float) -> Node:
    return number(name, title, value, [n / 50 for n in range(51)], min="0", max="1", step="any")


def _row(name: Node, run: str, size: int) -> Row:
    """The page's script fills in the counts."""
    return {"Arm": name} | {
        heading: [h.b(data_run=run, data_measure=measure), f"/{size}"]
        for heading, measure in _MEASURES.items()
    }
