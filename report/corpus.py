"""Step 04: what the corpora hold."""

from collections import Counter
from collections.abc import Iterator

import htpy as h
from htpy import Node

from harness.corpora import items_of
from harness.generator.core import FAMILIES
from report.charts import fixed
from report.parts.figures import picture
from report.parts.formats import counted, words
from report.parts.hotel_scores import PLACES
from report.parts.tables import Row, table
from report.parts.text import empty, fold, lead_figure, to_board
from report.parts.verdict import corpus_title
from report.study import Study


def lead(study: Study) -> Node:
    lineup = study.headline
    return lead_figure(
        counted(lineup.size, lineup.unit),
        f"make up {corpus_title(lineup)}, on which the verdict rests.",
    )


def breaks(study: Study) -> Node:
    if (lineup := next(iter(study.exports), None)) is None:
        return empty("No corpus of exports has been run.")
    held = items_of(lineup.corpus)
    shown_by = Counter(known.evidence for item in held for known in item.breaks)
    clean = sum(not item.breaks for item in held)
    return picture(
        fixed.counts({place: shown_by[each] for each, place in PLACES.items()}, "Breaks"),
        f"Where the breaks of {corpus_title(lineup)} show. "
        f"{lineup.unit.title()}s with no break: {clean}.",
    )


def classes(study: Study) -> Node:
    rows = (
        {"Class": to_board(words(name), "core", **{"class": name}), "It holds when": one.holds}
        for name, one in study.standard.classes.items()
    )
    return table(rows, words=2)


def development(study: Study) -> Node:
    sizes = Counter(packet.key.family for packet in study.core.corpus.packets)
    families: Iterator[Row] = (
        {
            "Family": to_board(words(name), "core", family=words(name)),
            "What it tests": FAMILIES[name].about if name in FAMILIES else None,
            "Packets": sizes[name],
        }
        for name in FAMILIES | sizes
        if sizes[name]
    )
    corpora: Iterator[Row] = (
        {
            "Corpus": lineup.name,
            "Size": counted(lineup.size, lineup.unit),
            "Hash": h.code[lineup.corpus.sha256[:12]],
        }
        for lineup in study.lineups
    )
    return [
        fold("The families of core packet, and what each tests", table(families, words=2)),
        fold("Every corpus, with its size and hash", table(corpora, words=3)),
    ]
