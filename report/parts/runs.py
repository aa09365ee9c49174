"""A run as the pages show it: its name, its score, and whatever handicaps that score."""

from collections import Counter
from collections.abc import Iterator

import htpy as h
from htpy import Node

from report.parts.formats import counted, duration, percent, usd
from report.parts.text import empty, rate, to_board
from report.study import AnyLineup, AnyScores
from report.study.arms import arm_of, is_hosted, model_of
from report.study.telemetry import latency, usd_an_item
from roommap.evaluation.runs import Run
from roommap.evaluation.statistics import Rate

_ON_THE_BUILT_IN_READER = ("reader", "cascade")


def colour(run: Run) -> str:
    return f"--arm: {arm_of(run).colour}"


def record(run: Run, text: str = "") -> Node:
    return h.a(".record", href=f"../results/{run.name}.json")[text or run.name]


def named(run: Run, *, with_id: bool = True) -> Node:
    """One model may be run under several prompts, and only its id tells those runs apart."""
    said = f"{model_of(run)}, {_place(run)}{f', run {run.id}' if with_id else ''}"
    about = [" ", h.small[said]] if run.model else None
    return h.span(".arm", style=colour(run))[h.b[run.arm], about]


def plainly_named(run: Run) -> str:
    """A run with a model, for a reader who knows no arm and no run id."""
    return f"{model_of(run)} ({_place(run)})"


def _place(run: Run) -> str:
    return "reference reading" if run.is_reference else "hosted" if is_hosted(run) else "local"


def to_misses(text: Node, lineup: AnyLineup, scores: AnyScores, **filters: str) -> Node:
    return to_board(text, lineup.name, missed=scores.run.name, **filters)


def misses(count: int, text: Node, lineup: AnyLineup, scores: AnyScores, **filters: str) -> Node:
    """A figure, which leads to its misses if it has any."""
    return to_misses(text, lineup, scores, **filters) if count else text


def fully_right(lineup: AnyLineup, scores: AnyScores) -> Node:
    right = scores.rate()
    return misses(right.n - right.k, rate(right), lineup, scores)


def price(run: Run) -> str:
    amount = usd_an_item(run)
    return "free" if not run.model else usd(amount) if amount or is_hosted(run) else "not priced"


def handicaps(lineup: AnyLineup, scores: AnyScores) -> Iterator[str]:
    run, unit = scores.run, lineup.unit
    if not lineup.is_whole(scores):
        yield f"Partial: {lineup.reached(scores)} of {lineup.size} {unit}s, so it decides nothing."
    if lineup.is_development_data and run.arm in _ON_THE_BUILT_IN_READER:
        yield "Flattered: the built-in readers were developed on this data."
    if lineup.is_seal_broken and run.arm in _ON_THE_BUILT_IN_READER:
        yield "The free check has changed since it first saw this data, which may flatter it."
    outcomes = Counter(entry.outcome for entry in run.entries)
    if cut := outcomes["truncated"]:
        yield f"Cut off by {token_cap(run)} on {counted(cut, unit)}."
    if unusable := len(run.entries) - outcomes["answered"] - cut:
        yield f"No usable reply for {counted(unusable, unit)}."


def token_cap(run: Run) -> str:
    cap = run.settings.get("max_tokens")
    return f"its own cap of {cap} output tokens" if cap else "its own cap on output tokens"


def scoreboard(lineup: AnyLineup) -> Node:
    if not lineup.runs:
        return empty("No arm has been run on this corpus.")
    unit = lineup.unit
    heads = ("Arm", f"{unit.title()}s fully right, with the 95% interval")
    return h.div(".scoreboard")[
        h.div(".heads")[
            (h.span[head] for head in (*heads, f"Cost a {unit}", f"Mean time a {unit}"))
        ],
        (_entry(lineup, scores) for scores in lineup.runs),
    ]


def _entry(lineup: AnyLineup, scores: AnyScores) -> Node:
    run, time = scores.run, latency(scores)
    held_back = " ".join(handicaps(lineup, scores))
    return h.div(class_={"entry": True, "partial": not lineup.is_whole(scores)})[
        h.div(".who")[
            named(run), h.small[arm_of(run).about], held_back and h.small(".handicap")[held_back]
        ],
        _bar(scores.rate(), run),
        h.div(".score")[fully_right(lineup, scores)],
        h.div(".cost")[price(run)],
        h.div(".time")[duration(time.mean) if time else "not timed"],
    ]


def _bar(right: Rate, run: Run) -> Node:
    low, high = right.interval or (0, 0)
    return h.span(".bar", style=colour(run), aria_hidden="true")[
        h.i(style=f"width: {percent(right.value)}"),
        h.u(style=f"left: {percent(low)}; right: {percent(1 - high)}"),
    ]
