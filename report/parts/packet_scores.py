"""Where each run went wrong on a corpus of packets: by cause, field, family and class."""

from collections.abc import Iterator

import htpy as h
from htpy import Node

from report.parts.formats import of, words
from report.parts.runs import named, to_misses
from report.parts.tables import Row, table
from report.parts.text import below, to_items
from report.study import PacketLineup
from roommap.evaluation.grading import FIELDS
from roommap.evaluation.scoring import Scores


def mistakes(lineup: PacketLineup) -> Node:
    """A cause, field or family with no miss is left out."""
    rows = (_row(lineup, scores) for scores in lineup.runs if not scores.frame["right"].all())
    return table(rows, words=5, kind="mistakes", otherwise="No run has missed a packet.")


def _row(lineup: PacketLineup, scores: Scores) -> Row:
    as_answered = scores.rate(stage="answered")
    mended = as_answered != scores.rate() and below(f"{of(as_answered)} right before the recheck")
    columns = {
        "First thing wrong": _by_cause(lineup, scores),
        "Field wrong": _by_field(lineup, scores),
        "Family missed": _by_family(lineup, scores),
        "Class in the key → class answered": _confused_classes(lineup, scores),
    }
    return {"Run": [named(scores.run), mended]} | {
        heading: [h.div[line] for line in lines] for heading, lines in columns.items()
    }


def _by_cause(lineup: PacketLineup, scores: Scores) -> Iterator[Node]:
    for cause, count in scores.frame["cause"].value_counts().items():
        yield to_misses(f"{cause}: {count}", lineup, scores, cause=str(cause))


def _by_field(lineup: PacketLineup, scores: Scores) -> Iterator[Node]:
    for field in FIELDS:
        right = scores.rate(field)
        if wrong := right.n - right.k:
            yield to_misses(f"{words(field)}: {wrong}", lineup, scores, where=words(field))


def _by_family(lineup: PacketLineup, scores: Scores) -> Iterator[Node]:
    for family, right in scores.frame.groupby("family")["right"]:
        if wrong := int((~right).sum()):
            name = words(str(family))
            yield to_misses(f"{name}: {wrong} of {len(right)}", lineup, scores, family=name)


def _confused_classes(lineup: PacketLineup, scores: Scores) -> Iterator[Node]:
    """The cells of the confusion matrix that lie off its diagonal."""
    frame = scores.frame.fillna({"break_class": "no answer"})
    for (keyed, said), packets in frame.groupby(["key_break_class", "break_class"])["packet"]:
        if keyed != said:
            text = words(f"{keyed} → {said}: {len(packets)}")
            yield to_items(text, lineup.name, list(packets.unique()))
