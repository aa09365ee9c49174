"""The runs on a corpus of packets, by stage, harm, field, family, cause and class."""

from collections import Counter
from functools import partial

from htpy import Node

from report.parts.formats import words
from report.parts.runs import by_run, fully_right, misses, named
from report.parts.tables import shaded, table
from report.parts.text import absent, below, fold, rate, tag
from report.study import PacketLineup
from roommap.evaluation.frame import rate_of
from roommap.evaluation.grading import FIELDS
from roommap.evaluation.scoring import Scores
from roommap.records import BY_SEVERITY

_NO_ANSWER = "no answer"


def by_stage(lineup: PacketLineup) -> Node:
    return by_run(
        lineup.runs,
        [
            ("Fully right, as answered", lambda scores: rate(scores.rate(stage="answered"))),
            ("Fully right, after the recheck", partial(fully_right, lineup)),
            ("The same, citing the primary line", lambda s: rate(s.rate("strictly_right"))),
        ],
    )


def by_harm(lineup: PacketLineup) -> Node:
    def harm(column: str, cause: str, scores: Scores) -> Node:
        met = rate_of(scores.frame, column)
        return misses(met.k, rate(met), lineup, scores, cause=cause)

    return by_run(
        lineup.runs,
        [
            (
                ["Break missed ", below("of those with one")],
                partial(harm, "missed", "break missed"),
            ),
            (
                ["Break invented ", below("of clean ones")],
                partial(harm, "invented", "break invented"),
            ),
            (["No answer ", below("of all packets")], lambda scores: rate(scores.unanswered)),
            (["A note left undecided ", below("of all packets")], lambda s: rate(s.abstained)),
        ],
    )


def by_field(lineup: PacketLineup) -> Node:
    def cell(field: str, scores: Scores) -> Node:
        right, before = scores.rate(field), scores.rate(field, "answered")
        return [
            misses(right.n - right.k, rate(right), lineup, scores, where=words(field)),
            before != right and below(f"{before.k} before the recheck"),
        ]

    return by_run(lineup.runs, [(words(name), partial(cell, name)) for name in FIELDS], "Field")


def by_family(lineup: PacketLineup) -> Node:
    def cell(family: str, scores: Scores) -> Node:
        right = rate_of(scores.frame[scores.frame["family"] == family], "right")
        if right.value is None:
            return absent("not reached")
        led = misses(right.n - right.k, rate(right), lineup, scores, family=words(family))
        return shaded(1 - right.value, led)

    families = sorted({packet.key.family for packet in lineup.corpus.packets})
    return by_run(lineup.runs, [(words(name), partial(cell, name)) for name in families], "Family")


def by_cause(lineup: PacketLineup) -> Node:
    def cell(cause: str, scores: Scores) -> Node:
        count = int((scores.frame["cause"] == cause).sum())
        return misses(count, count or absent("0"), lineup, scores, cause=cause)

    causes = sorted({cause for scores in lineup.runs for cause in scores.frame["cause"].dropna()})
    return by_run(
        lineup.runs, [(name, partial(cell, name)) for name in causes], "First thing wrong"
    )


def confusion(scores: Scores, is_open: bool) -> Node:
    answered = scores.frame["break_class"].fillna(_NO_ANSWER)
    cells = Counter(zip(scores.frame["key_break_class"], answered, strict=True))

    def cell(keyed: str, said: str) -> Node:
        count = cells[keyed, said]
        return tag(str(count), "good" if keyed == said else "bad") if count else None

    rows = (
        {"Key ↓ Answer →": words(keyed)}
        | {words(said): cell(keyed, said) for said in (*BY_SEVERITY, _NO_ANSWER)}
        for keyed in BY_SEVERITY
    )
    return fold(named(scores.run), table(rows, kind="matrix"), is_open=is_open)
