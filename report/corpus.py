"""Step 04: what the corpora hold."""

from collections import Counter

import htpy as h
from htpy import Node

from harness.corpora import items_of
from harness.generator.core import FAMILIES
from report.charts import fixed
from report.parts.figures import picture
from report.parts.formats import count, counted, words
from report.parts.tables import table
from report.parts.text import lead_figure, to_board
from report.parts.verdict import by_corpus, corpus_title
from report.study import HotelLineup, Study
from roommap.evaluation.exports.known import EVIDENCE
from roommap.records import BY_SEVERITY


def lead(study: Study) -> Node:
    lineup = study.headline
    others = ", ".join(f"{one.name} ({counted(one.size, one.unit)})" for one in study.lineups[1:])
    return lead_figure(
        counted(lineup.size, lineup.unit),
        f"make up {corpus_title(lineup)}, on which the verdict rests.",
        others and f" The others are {others}.",
    )


def hotels(study: Study) -> Node:
    return by_corpus(study.exports, _hotels)


def classes(study: Study) -> Node:
    sizes = Counter(packet.key.break_class for packet in study.core.corpus.packets)
    drawn = fixed.counts({words(name): sizes[name] for name in BY_SEVERITY}, "Packets")
    return [
        picture(drawn, "Core packets by the class in their key, most severe first."),
        table(
            (
                {
                    "Class": to_board(words(name), "core", **{"class": name}),
                    "It holds when": one.holds,
                }
                for name, one in study.standard.classes.items()
            ),
            words=2,
        ),
    ]


def families(study: Study) -> Node:
    sizes = Counter(packet.key.family for packet in study.core.corpus.packets)
    rows = (
        {
            "Family": to_board(words(name), "core", family=words(name)),
            "What it tests": FAMILIES[name].about if name in FAMILIES else None,
            "Packets": sizes[name],
        }
        for name in FAMILIES | sizes
        if sizes[name]
    )
    return table(rows, words=2)


def corpora(study: Study) -> Node:
    rows = (
        {
            "Corpus": lineup.name,
            "Seed": lineup.corpus.recipe.seed if lineup.corpus.recipe else "not generated",
            "Hash": h.code[lineup.corpus.sha256[:12]],
            "Size": counted(lineup.size, lineup.unit),
            "Runs": len(lineup.history),
        }
        for lineup in study.lineups
    )
    return table(rows, words=3)


def _hotels(lineup: HotelLineup) -> Node:
    held = items_of(lineup.corpus)
    shown_by = {f"break in a {evidence}": evidence for evidence in EVIDENCE}
    breaks = {
        family: [sum(known.evidence == evidence for known in hotel.breaks) for hotel in held]
        for family, evidence in shown_by.items()
    }
    sizes = {family: (sum(map(bool, each)), sum(each)) for family, each in breaks.items()}
    sizes["no break"] = sum(not hotel.breaks for hotel in held), 0
    return table(
        {
            f"{lineup.unit.title()}s with": to_board(family, lineup.name, family=family)
            if size
            else family,
            f"{lineup.unit.title()}s": count(size),
            "Breaks": count(total),
        }
        for family, (size, total) in sizes.items()
    )
