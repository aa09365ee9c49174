"""Step 11: refusals, alarms, the run history and the evidence record."""

import re
from collections.abc import Callable

import htpy as h
from htpy import Node

from report.content import stated
from report.parts import alarms
from report.parts.formats import counted
from report.parts.runs import fully_right, named, record
from report.parts.tables import Row, table
from report.parts.text import absent, below, caveat, fold, lead_figure, link, tag
from report.study import Study
from report.study.arms import is_attacked
from report.study.history import series_of
from roommap.evaluation.runs import Run

_KINDS_OF_RUN: dict[str, Callable[[Run], bool]] = {
    "Free arms": lambda run: not run.model and not is_attacked(run),
    "Runs with a model": lambda run: bool(run.model) and not is_attacked(run),
    "Under attack": is_attacked,
}
_TONES = {"demonstrated": "good", "not demonstrated": "warn", "not applicable": "plain"}


def lead(study: Study) -> Node:
    every = series_of(study)
    if watched := [series.latest for series in every if series.latest.before]:
        return lead_figure(
            counted(sum(len(step.alarms) for step in watched), "alarm"),
            f"in the latest runs. Of those {len(every)} runs, {len(watched)} can raise one: the "
            "others have no earlier run to be compared with.",
        )
    return lead_figure(
        "Too little history",
        "for an alarm. That needs two runs of one arm and model on one corpus, and there are none.",
    )


def refusals(study: Study) -> Node:
    return h.ol[[h.li[refusal] for refusal in study.standard.refusals]]


def deviations(study: Study) -> Node:
    return [
        alarms.deviation(series.corpus, step)
        for series in series_of(study)
        for step in series.steps
        if step.deviations
    ]


def ranges(study: Study) -> Node:
    rows = (
        {
            "Latest run": [record(series.latest.scores.run), below(f"{series.corpus} corpus")],
            "Figures": [*map(alarms.reading, series.latest.gauges)]
            if series.latest.before
            else absent("too little history"),
        }
        for series in series_of(study)
    )
    return fold("Each usual range", table(rows, words=2, otherwise="No arm has a whole run."))


def dates(study: Study) -> Node:
    texts = "".join(packet.text for packet in study.core.corpus.packets)
    extracted = re.findall(r"^ +Extract date +(\S+)", texts, re.MULTILINE)
    made = [run.started[:10] for run in study.runs]
    return h.p("#dates")[
        f"The core packets were extracted from {min(extracted)} to {max(extracted)}",
        made and f", the runs were made from {min(made)} to {max(made)},",
        f" and this page was rendered on {study.today}.",
    ]


def history(study: Study) -> Node:
    """Newest first. A run that stopped early is also named outside the folds."""
    scores = {s.run.name: fully_right(at, s) for at in study.lineups for s in at.history}
    scores |= {s.run.name: link("10-threat-model.html", "see step 10") for s in study.attacked}

    def row(run: Run) -> Row:
        return {
            "Run": [named(run, with_id=False), below(record(run))],
            "Corpus": run.corpus_name,
            "Started": h.time[run.started[:10]],
            "Status": tag(run.status, "plain" if run.status == "finished" else "warn"),
            "Fully right": scores.get(run.name, absent("not scored")),
        }

    runs = study.runs[::-1]
    return [
        [caveat(record(run), f" stopped early: {run.stopped}") for run in runs if run.stopped],
        [
            fold(kind, table(map(row, filter(is_one, runs)), words=4, otherwise="None."))
            for kind, is_one in _KINDS_OF_RUN.items()
        ],
    ]


def evidence(_: Study) -> Node:
    rows = (
        {
            "What is asked": [check["asks"], " ", below(", ".join(check["ids"]))],
            "Standing": fold(
                tag(check["standing"], _TONES[check["standing"]]),
                check["here"],
                [[" ", h.code(".below")[test]] for test in check["tests"]],
            ),
        }
        for check in stated("evidence")["checks"]
    )
    return table(rows, words=2, kind="evidence")
