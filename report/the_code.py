"""Step 08: every module, read from the source."""

from collections import Counter
from statistics import median_low

import htpy as h
from htpy import Node

from report.charts import fixed
from report.parts.figures import picture
from report.parts.formats import count, counted
from report.parts.tables import Row, table
from report.parts.text import fold, lead_figure
from report.study import Study
from report.study.source import our_modules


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
    rows: list[Row] = [
        {"Module": h.code[module.path], "Its job": module.job, "Lines": module.lines}
        for module in our_modules()
    ]
    return [
        picture(drawn, "Lines of Python in each package, with its subpackages."),
        fold("Every module, with the opening of its docstring", table(rows, words=2)),
    ]
