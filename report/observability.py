"""Step 13: time and tokens for each check, and drift between runs."""

from collections.abc import Callable, Iterator

import htpy as h
from htpy import Node

from report.charts import explore
from report.parts.figures import chart
from report.parts.formats import count, duration, words
from report.parts.runs import fully_right, named, record
from report.parts.tables import Row, table
from report.parts.text import absent, below, empty, fold, lead_figure, remark, to_items
from report.parts.verdict import corpus_heading, corpus_title
from report.study import AnyLineup, AnyScores, Study, telemetry
from report.study.history import Checkpoint, series_of
from report.study.telemetry import Spread


def lead(study: Study) -> Node:
    lineup = study.headline
    timed = [(scores, time) for scores in lineup.runs if (time := telemetry.latency(scores))]
    if not timed:
        return lead_figure("Not measured", f"No run on {corpus_title(lineup)} recorded a time.")
    scores, time = max(timed, key=lambda each: each[1].mean)
    return lead_figure(
        duration(time.mean),
        f"is the mean time a {lineup.unit} of the slowest run on {corpus_title(lineup)}, ",
        [named(scores.run), f". Its slowest took {duration(time.most)}."],
    )


def calls(study: Study) -> Node:
    called = [(at, scores) for at, scores in study.paid if telemetry.tokens(scores)["output"]]
    if not called:
        return empty("Not measured: no model run has recorded a call.")
    about = "A dot is one hotel or packet, summed over its calls. Click it for the raw reply."
    return chart(explore.calls(called), about)


def spreads(study: Study) -> Node:
    return [
        fold(
            corpus_heading(lineup),
            table(
                (row for scores in lineup.runs for row in _measures(scores)),
                words=2,
                otherwise="Not measured: no run has recorded a time.",
            ),
            [remark(record(s.run), f": {s.run.remark}") for s in lineup.runs if s.run.remark],
        )
        for lineup in study.lineups
    ]


def drift(study: Study) -> Node:
    lineups = {lineup.name: lineup for lineup in study.lineups}
    shown = [
        fold(
            [named(series.latest.scores.run, with_id=False), f" on the {series.corpus} corpus"],
            table(_step(lineups[series.corpus], step) for step in series.steps),
        )
        for series in series_of(study)
        if series.latest.before
    ]
    return shown or empty(
        "Too little history: no arm has two comparable runs yet. Run one again under a new id, "
        "and its drift appears here."
    )


def _measures(scores: AnyScores) -> Iterator[Row]:
    """A kind of token that the server did not report is left out."""

    def row(measure: str, spread: Spread, shown: Callable[[float], str]) -> Row:
        figures = {"Median": spread.median, "90th percentile": spread.high, "Most": spread.most}
        cells = {name: shown(value) for name, value in figures.items()}
        return {"Run": record(scores.run), "Measure": measure, **cells}

    for stage, time in telemetry.stages(scores).items():
        yield row(f"time: {stage}", time, duration)
    for kind, tokens in telemetry.tokens(scores).items():
        if tokens:
            yield row(f"tokens: {words(kind)}", tokens, count)


def _step(lineup: AnyLineup, step: Checkpoint) -> Row:
    scores = step.scores
    time, output = telemetry.latency(scores), telemetry.tokens(scores)["output"]
    return {
        "Run": [record(scores.run), below(h.time[scores.run.started[:10]])],
        "Fully right": fully_right(lineup, scores),
        "Lost": to_items(len(step.lost), lineup.name, step.lost) if step.before else None,
        "Gained": to_items(len(step.gained), lineup.name, step.gained) if step.before else None,
        "Median time": duration(time.median) if time else absent(),
        "Median output tokens": count(output.median) if output else absent(),
    }
