"""Tables, laid out by great_tables and styled by the site's theme."""

import re
from collections.abc import Iterable, Mapping

import htpy as h
import pandas as pd
from great_tables import GT, html
from htpy import Node
from markupsafe import Markup, escape

from report.parts.text import empty

Row = Mapping[str, Node]
"""Cells by their heading. The first names the row."""


def table(rows: Iterable[Row], *, words: int = 1, kind: str = "", otherwise: str = "") -> Node:
    """The first `words` columns are set flush left. `otherwise` is said if there is no row."""
    held = list(rows)
    if not held:
        return empty(otherwise) if otherwise else None
    corner, *headings = map(escape, held[0])
    columns = {f"c{number}": heading for number, heading in enumerate(headings)}
    labels = [heading.striptags() for heading in (corner, *headings)]
    cells = [[*map(_cell, labels, row.values())] for row in held]
    laid_out = (
        GT(pd.DataFrame(cells, columns=["name", *columns], dtype=object), rowname_col="name")
        .fmt_passthrough(["name", *columns], escape=False)
        .tab_stubhead(html(corner))
        .cols_label({column: html(heading) for column, heading in columns.items()})
        .cols_align("right", [*columns][words - 1 :])
    )
    # The library's own style sheet, repeated for each table, would override the theme.
    (markup,) = re.findall(r"<table.*</table>", laid_out.as_raw_html(), re.DOTALL)
    # Its ids would repeat from table to table, and `scope` already ties a cell to its headings.
    markup = re.sub(r'(<t[hd]\b[^>]*?) (?:id|headers)="[^"]*"', r"\1", markup)
    return h.div(class_=["scroll", kind], tabindex=0)[Markup(markup)]


def _cell(heading: str, content: Node) -> str:
    """On a phone a row is set as a block, in which each cell has to carry its own heading."""
    return str(h.div(data_heading=heading or None)[content])


def shaded(share: float | None, *content: Node) -> Node:
    return h.div(".heat", style=f"--heat: {share or 0:.2f}")[content]
