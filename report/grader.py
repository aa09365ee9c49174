"""The grader's page: one worked citation, and controls that score them all again."""

from dataclasses import asdict

import htpy as h
from htpy import Node

from report.charts import explore
from report.parts.figures import chart, controls, number
from report.parts.formats import counted, percent
from report.parts.runs import handicaps, named
from report.parts.tables import Row, table
from report.parts.text import (
    absent,
    below,
    data,
    empty,
    fold,
    label,
    lead_figure,
    remark,
    script,
    tag,
    to_card,
)
from report.study import Study
from report.study.citations import practice_quotes, quotes_of, worked_example
from roommap.evaluation.citation import DEFAULT_THRESHOLDS
from roommap.evaluation.scoring import Scores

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
        return empty("The corpus has no keyed line.")
    line, quote, shared = len(one.line), len(one.quote), len(one.shared)
    earns = "credit" if DEFAULT_THRESHOLDS.met_by(one.overlap) else "nothing"
    made_up = [tag("made up for this page", "warn"), " A quote"]
    return [
        label("The keyed line of ", to_card("core", one.packet.id), f": {line} characters"),
        _with_shaded(one.line, one.shared),
        label(["The quote from ", named(one.run)] if one.run else made_up, f": {quote} characters"),
        _with_shaded(one.quote, one.shared),
        h.p[
            f"They share the {shared} shaded characters. Coverage is {shared}/{line} = "
            f"{percent(one.overlap.coverage)} and precision is {shared}/{quote} = "
            f"{percent(one.overlap.precision)}, so against this line the quote earns {earns}."
        ],
    ]


def sliders(study: Study) -> Node:
    core, practice = study.core, practice_quotes(study.core)
    recorded = {scores.run.name: quotes_of(scores) for scores in core.runs}
    moving = [s for s in core.runs if any(quote.is_partial for quote in recorded[s.run.name])]
    still = [scores for scores in core.runs if all(scores is not each for each in moving)]

    def row_of(scores: Scores) -> Row:
        name = [named(scores.run), below(" ".join(handicaps(core, scores)))]
        return _row(name, scores.run.name, len(scores.rows))

    made_up = ["Practice quotes ", below("keyed lines cut short or run on, made up for this page")]
    first = {**_row(made_up, _PRACTICE, len(practice)), "Fully right": absent("not graded")}
    why_still = remark(
        "Each of their quotes is exactly a keyed line or misses them all, so only a threshold of 0 "
        "could change a score."
    )
    quotes = recorded | {_PRACTICE: practice}
    return [
        controls(
            "thresholds",
            _threshold("coverage", "Least coverage (%)", DEFAULT_THRESHOLDS.coverage_min),
            _threshold("precision", "Least precision (%)", DEFAULT_THRESHOLDS.precision_min),
        ),
        h.p("#fault.why", role="status"),
        table([first, *map(row_of, moving)]),
        fold(
            f"{counted(len(still), 'recorded run')} that the sliders do not move",
            why_still,
            table(map(row_of, still)),
        )
        if still
        else None,
        chart(
            explore.quote_overlaps([q for held in recorded.values() for q in held], practice),
            "Quotes in the shaded corner earn credit. A larger ring holds more of them.",
        ),
        data("quotes", {name: [*map(asdict, held)] for name, held in quotes.items()}),
        script("citations"),
    ]


def _with_shaded(text: str, part: str) -> Node:
    before, _, after = text.partition(part)
    return h.p(".quoted")[before, h.span(".keyed")[part], after]


def _threshold(name: str, title: str, share: float) -> Node:
    return number(name, title, round(100 * share), range(0, 101, 5), min="0", max="100")


def _row(name: Node, run: str, size: int) -> Row:
    """The page's script fills in the counts."""
    return {"Quotes from": name} | {
        heading: [h.b(data_run=run, data_measure=measure), f"/{size}"]
        for heading, measure in _MEASURES.items()
    }
