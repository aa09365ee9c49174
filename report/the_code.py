"""Step 08: every module, read from the source."""

from collections import Counter
from itertools import groupby
from operator import attrgetter
from statistics import median_low

import htpy as h
from htpy import Node

from report.charts import fixed
from report.parts.figures import picture
from report.parts.formats import count, counted
from report.parts.tables import Row, table
from report.parts.text import below, lead_figure
from report.study import Study
from report.study.source import Module, our_modules


def lead(_: Study) -> Node:
    sizes = [module.lines for module in our_modules()]
    return lead_figure(
        counted(len(sizes), "module"),
        f"hold {count(sum(sizes))} lines of Python, this site's included. The middle one has "
        f"{median_low(sizes)} lines and the longest {max(sizes)}.",
    )


def modules(_: Study) -> Node:
    sizes: Counter[str] = Counter()
    for module in our_modules():
        sizes[module.package] += module.lines
    drawn = fixed.counts(dict(sizes.most_common()), "Lines")
    return [
        picture(drawn, "Lines of Python in each package, with its subpackages."),
        [_folder(name, [*held]) for name, held in groupby(our_modules(), attrgetter("folder"))],
    ]


def _folder(name: str, held: list[Module]) -> Node:
    size = f"{counted(len(held), 'module')}, {counted(sum(one.lines for one in held), 'line')}"
    rows: list[Row] = [{"Module": h.code[m.file], "Its job": m.job, "Lines": m.lines} for m in held]
    return h.details(".folder", open=name == "src/roommap")[
        h.summary[h.b[f"{name}/"], " ", below(f"{held[0].job} {size}.")],
        table(rows, words=2, kind="modules"),
    ]
