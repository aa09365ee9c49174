"""Step 13: time and tokens for each check, and drift between runs."""

from collections.abc import Callable

import htpy as h
from htpy import Node

from report.charts import explore, fixed
from report.parts.figures import chart, picture
from report.parts.formats import count, duration, words
from report.parts.runs import named, record
from report.parts.tables import Row, table
from report.parts.text import absent, empty, lead_figure, rate, remark
from report.study import AnyScores, Study, telemetry
from report.study.history import Checkpoint, series_of
from report.study.telemetry import Spread


def lead(study: Study) -> Node:
    if not (timed := _timed(study)):
        return lead_figure("Not measured", "No run has recorded a time.")
    scores, time = max(timed, key=lambda each: each[1].median)
    return lead_figure(
        duration(time.median),
        [f"is the median time a {scores.run.unit} of the slowest run, ", named(scores.run)],
        f". Nine in ten took {duration(time.high)} or less.",
    )


def time(study: Study) -> Node:
    if not (timed := _timed(study)):
        return empty("Not measured: no run has recorded a time.")
    runs, drawn = [s for s, _ in timed], fixed.latencies([(s.run, spread) for s, spread in timed])
    rows = (
        {"Run": record(scores.run), "Stage": stage, **_cells(spread, duration)}
        for scores in runs
        for stage, spread in telemetry.stages(scores).items()
    )
    return [
        picture(drawn, "The median, and the 10th to the 90th percentile."),
        table(rows, words=2),
        [remark(record(s.run), f": {s.run.remark}") for s in runs if s.run.remark],
    ]


def tokens(study: Study) -> Node:
    called = [(at, scores) for at, scores in study.paid if telemetry.tokens(scores)["output"]]
    if not called:
        return empty("Not measured: no model run has recorded a call.")
    rows = (
        {"Run": record(scores.run), "Tokens": words(kind), **_cells(spread, count)}
        for _, scores in called
        for kind, spread in telemetry.tokens(scores).items()
        if spread
    )
    return [
        chart(
            explore.calls(called), "Point at a dot for its figures, or click it for the raw reply."
        ),
        table(rows, words=2),
    ]


def drift(study: Study) -> Node:
    shown = [
        [
            h.h3[named(series.latest.scores.run), f" on the {series.corpus} corpus"],
            table(map(_step, series.steps), words=2),
        ]
        for series in series_of(study)
        if series.latest.before
    ]
    return shown or empty(
        "Too little history: no arm has two comparable runs yet. Run one again under a new id, "
        "and its drift appears here."
    )


def _timed(study: Study) -> list[tuple[AnyScores, Spread]]:
    runs = (scores for lineup in study.lineups for scores in lineup.runs)
    return [(scores, spread) for scores in runs if (spread := telemetry.latency(scores))]


def _cells(spread: Spread, shown: Callable[[float], str]) -> Row:
    figures = {"Median": spread.median, "90th percentile": spread.high, "Most": spread.most}
    return {"Checks": count(spread.n)} | {name: shown(value) for name, value in figures.items()}


def _step(step: Checkpoint) -> Row:
    scores = step.scores
    time, output = telemetry.latency(scores), telemetry.tokens(scores)["output"]
    return {
        "Run": record(scores.run),
        "Date": h.time[scores.run.started[:10]],
        "Fully right": rate(scores.rate()),
        "Lost": len(step.lost) if step.before else None,
        "Gained": len(step.gained) if step.before else None,
        "Median time": duration(time.median) if time else absent(),
        "Median output tokens": count(output.median) if output else absent(),
    }
