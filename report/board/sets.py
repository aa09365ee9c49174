"""A set's card: its key, what each run made of it, and the files that it holds."""

from collections import defaultdict

import htpy as h
from htpy import Node

from report.board.card import Card, Line, Miss, Said
from report.board.hotels import FATES_IN_WORDS, families_of, what_else_it_said
from report.parts.formats import words
from report.study import HotelLineup
from roommap.evaluation.exports.set_grading import GradedSet
from roommap.evaluation.exports.sets import KeyRow, SetsCorpus
from roommap.evaluation.runs import Listed, Run


def set_cards(lineup: HotelLineup, corpus: SetsCorpus) -> list[Card]:
    said = defaultdict(list)
    for scores in lineup.in_order:
        for graded in (row for row in scores.rows if isinstance(row, GradedSet)):
            said[graded.entry.packet_id].append(_said(scores.run, graded))
    return [
        Card(
            corpus=lineup.name,
            id=name,
            families=families_of(row.evidence for row in held.breaks),
            break_class="",
            key=[h.p[_keyed(row)] for row in held.breaks] or h.p["No break."],
            said=said[name],
            lines=[
                Line(None, f"FILES  data/{lineup.name}/{name}/files"),
                *(Line(n, f"  {p.name}") for n, p in enumerate(sorted(held.folder.glob("*")), 1)),
            ],
            words=" ".join(row.what for row in held.breaks),
        )
        for name, held in sorted(corpus.sets.items())
    ]


def _place(row: KeyRow | Listed) -> str:
    target = row.target and f"for {row.target}"
    return " ".join(filter(None, (row.property_code, row.channel, row.code, target)))


def _keyed(row: KeyRow) -> str:
    return f"{_place(row)}, shown by a {row.evidence}: {row.what}"


def _said(run: Run, graded: GradedSet) -> Said:
    misses, reasons = [], []
    if graded.entry.refusal:
        reasons.append(f"The check refused these files: {graded.entry.refusal}")
    for row, fate in graded.fates.items():
        if fate != "found":
            misses.append(Miss(words(fate), row.evidence))
            # The null arm misses all of the key, which the card already gives.
            reasons += [] if run.arm == "null" else [f"{FATES_IN_WORDS[fate]}: {_keyed(row)}"]
    for listed, evidence in graded.false_alarms.items():
        misses.append(Miss("false alarm", evidence))
        reasons.append(f"False alarm: {_place(listed)} ({words(listed.reason)}) is not in the key.")
    answer: list[Node] = [[h.p(".why")[why] for why in reasons], what_else_it_said(run, graded)]
    return Said(run, graded.cause, [*dict.fromkeys(misses)], answer)
