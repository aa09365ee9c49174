"""Step 12: the library, or the module of our own, that holds each seam."""

from typing import Any

import htpy as h
from htpy import Node

from report.content import stated
from report.parts.formats import counted
from report.parts.tables import table
from report.parts.text import lead_figure
from report.study import Study


def lead(_: Study) -> Node:
    every = stated("seams")["seams"]
    return lead_figure(
        counted(len(every), "seam"),
        f"make up the project. A library holds {sum(bool(seam['libraries']) for seam in every)} of "
        "them, and the project's own code holds the rest. No orchestration framework is used.",
    )


def seams(_: Study) -> Node:
    rows = (
        {"Seam": seam["name"], "Held by": _holders(seam), "Why": seam["why"]}
        for seam in stated("seams")["seams"]
    )
    return table(rows, words=3)


def _holders(seam: dict[str, Any]) -> Node:
    return ", ".join(seam["libraries"]) or ["own code: ", h.code[seam["module"]]]
