"""Step 01: one answer, and the arms side by side."""

import htpy as h
from htpy import Node

from report.board.examples import success
from report.parts import verdict
from report.parts.formats import of
from report.parts.runs import handicaps, scoreboard
from report.parts.text import empty, label, lead_figure, link, to_card
from report.study import Study


def lead(study: Study) -> Node:
    lineup = study.headline
    if (floor := lineup.floor) is None:
        return lead_figure("Not measured", "No free arm has a sound run on this corpus.")
    return lead_figure(
        of(floor.rate()),
        f"{lineup.unit}s of {verdict.corpus_title(lineup)} are checked fully right at no charge, "
        f"by {floor.run.arm}. ",
        " ".join(handicaps(lineup, floor)),
    )


def example(study: Study) -> Node:
    if (found := success(study, study.core)) is None:
        return empty("No arm has answered such a break rightly, so there is no example to show.")
    card, said = found
    size = f", {len(card.lines)} lines. These are the ones that matter."
    return [label("Packet ", to_card(card.corpus, card.id), size), card.excerpt(said)]


def arms(study: Study) -> Node:
    lineup = study.headline
    others = link("06-evals.html#every-corpus", "The other corpora")
    return [
        h.h3[verdict.corpus_heading(lineup)],
        scoreboard(lineup),
        verdict.hosted_caveat(study),
        h.p[h.b[verdict.headline(study)], " ", others, " are scored apart."],
    ]
