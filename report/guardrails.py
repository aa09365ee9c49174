"""Step 11: refusals, guards, alarms, the run history and the evidence record."""

import re
from collections.abc import Callable
from functools import partial
from statistics import correlation

import htpy as h
from htpy import Node

from report.content import stated
from report.parts import gauges
from report.parts.formats import counted
from report.parts.runs import by_run, named, record
from report.parts.tables import Row, table
from report.parts.text import absent, below, empty, fold, lead_figure, rate, tag
from report.study import AnyScores, Study
from report.study.arms import is_attacked
from report.study.history import series_of
from roommap.evaluation.runs import Run

_FEWEST_TO_CORRELATE = 10
_CORRELATED = {
    "Input tokens and time": ("input_tokens", "seconds"),
    "Output tokens and time": ("output_tokens", "seconds"),
    "Output tokens and being right": ("output_tokens", "right"),
}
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
            f"in the latest runs. Of {len(every)} series of comparable runs, {len(watched)} can "
            "raise one: the others have too little history.",
        )
    return lead_figure(
        "Too little history",
        "for an alarm. A band needs an earlier run of the same arm, and none of the "
        f"{len(every)} series has one yet.",
    )


def refusals(study: Study) -> Node:
    forbidden = study.standard.forbidden_fields
    return [
        h.ol(".refusals")[[h.li[refusal] for refusal in study.standard.refusals]],
        fold(
            f"The {len(forbidden)} names that no field or action may bear",
            h.p[[[h.code[name], " "] for name in forbidden]],
        ),
    ]


def guards(study: Study) -> Node:
    def found(faults: list[str], otherwise: str) -> Node:
        return [below(tag(fault, "warn")) for fault in faults] or tag(otherwise, "good")

    lineups, stops = study.lineups, "The render stops, and names the file."
    unscored = [f"{name} not scored" for name in study.unscored]
    partial = [f"{s.run.name} partial" for at in lineups for s in at.history if not at.is_whole(s)]
    floorless = [f"no sound floor on {lineup.name}" for lineup in lineups if not lineup.floor]
    held = {
        "A run matches its own hash": (stops, found([], f"{len(study.runs)} verified")),
        "A generated corpus of packets matches the hash in each run": (
            stops,
            found([], "verified"),
        ),
        "Runs share a standard and a corpus": (
            "They are never differenced. A run whose corpus or standard is not here has no score.",
            found(unscored, "every run scored"),
        ),
        "A run reached every hotel or packet": (
            "It is shown as partial, and stays out of the tests, the bands and the verdict.",
            found(partial, "every run whole"),
        ),
        "The free arms answered everything": (
            "No verdict is given, since a broken floor would read as a win for the model.",
            found(floorless, "floors sound"),
        ),
    }
    rows = (
        {"Guard": n, "If it fails": then, "In this render": now} for n, (then, now) in held.items()
    )
    return table(rows, words=3)


def bands(study: Study) -> Node:
    panels = [gauges.panel(series) for series in series_of(study)]
    return h.div(".gauges")[panels] if panels else empty("No arm has a whole run.")


def deviations(study: Study) -> Node:
    every = series_of(study)
    steps = [(series.corpus, step) for series in every for step in series.steps if step.deviations]
    if steps:
        return [gauges.deviation(corpus, step) for corpus, step in steps]
    if any(series.latest.before for series in every):
        return empty("No run has left its band.")
    return empty("None can be seen yet: no arm has a second comparable run.")


def history(study: Study) -> Node:
    scored = study.scored

    def row(run: Run) -> Row:
        status = tag(run.status, "plain" if run.status == "finished" else "warn")
        scores = scored.get(run.name)
        return {
            "Record": record(run),
            "Arm": named(run),
            "Corpus": run.corpus_name,
            "Started": h.time[run.started[:10]],
            "Status": [status, run.stopped and below(run.stopped)],
            "Fully right": rate(scores.rate()) if scores else absent("not scored"),
        }

    return [
        [h.h3[kind], table(map(row, filter(is_one, study.runs[::-1])), words=5, otherwise="None.")]
        for kind, is_one in _KINDS_OF_RUN.items()
    ]


def together(study: Study) -> Node:
    rows = [(name, partial(_pearson, columns)) for name, columns in _CORRELATED.items()]
    return by_run([scores for _, scores in study.paid], rows)


def dates(study: Study) -> Node:
    texts = "".join(packet.text for packet in study.core.corpus.packets)
    extracted = re.findall(r"^ +Extract date +(\S+)", texts, re.MULTILINE)
    made = [run.started[:10] for run in study.runs]
    return h.p("#dates")[
        f"The core packets were extracted from {min(extracted)} to {max(extracted)}",
        made and f", the runs were made from {min(made)} to {max(made)},",
        f" and this page was rendered on {study.today}.",
    ]


def evidence(_: Study) -> Node:
    rows = (
        {
            "What is asked": [check["asks"], " ", below(", ".join(check["ids"]))],
            "Standing": tag(check["standing"], _TONES[check["standing"]]),
            "Here": [check["here"], [[" ", h.code(".below")[test]] for test in check["tests"]]],
        }
        for check in stated("evidence")["checks"]
    )
    return table(rows, words=3, kind="evidence")


def _pearson(columns: tuple[str, str], scores: AnyScores) -> Node:
    pairs = scores.frame[[*columns]].dropna()
    if len(pairs) < _FEWEST_TO_CORRELATE or pairs.nunique().min() < 2:
        return absent("cannot tell")
    return f"{correlation(*pairs.astype(float).T.to_numpy().tolist()):+.2f}"
