"""Finding the header, of one row or two, under any title rows."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import NamedTuple

from roommap.inputs.headings import heading_of, key_of
from roommap.inputs.tables.spans import groups_over

ROWS_SEARCHED = 50

_VAGUE = {"description", "values", "setup", "other", "note"}
_FIGURE = re.compile(r"[\W\d]*\d[\W\d]*")
_LABELLED_VALUE = re.compile(r"\w: +\S")


class Header(NamedTuple):
    rows: range
    """Counted from 0."""
    titles: list[str]
    groups: list[str]
    """In a header of two rows, the upper cell that each title stands under."""
    merit: float


class _Row(NamedTuple):
    number: int
    cells: list[str]
    width: int
    merit: float
    """How many of its cells read as headers."""
    figures: int

    def reads_as_header(self, share: float) -> bool:
        return self.merit >= share * self.width > 0 and self.figures <= self.width / 8


def find_header(rows: Sequence[list[str]], own_titles: Collection[str] = ()) -> Header:
    """`own_titles` are the keys of the headers that a config names."""
    scored = [_scored(index, cells, own_titles) for index, cells in enumerate(rows[:ROWS_SEARCHED])]
    filled = [row for row in scored if row.width]
    if not filled:
        return Header(range(1), [""], [""], 0)
    chosen = _likeliest(filled)
    for upper, lower in pairwise(scored[max(chosen.number - 1, 0) : chosen.number + 2]):
        if _stands_over(upper, lower):
            return _joined(upper, lower)
    span = range(chosen.number, chosen.number + 1)
    return Header(span, chosen.cells, [""] * len(chosen.cells), chosen.merit)


def is_unmistakable(cells: list[str]) -> bool:
    """Whether these cells can only be a header, wherever they stand."""
    row = _scored(0, cells, ())
    naming = (heading_of(cell).has("code", "id", "name") for cell in cells if cell)
    return row.width > 1 and row.reads_as_header(0.7) and any(naming)


def _scored(number: int, cells: list[str], own_titles: Collection[str]) -> _Row:
    filled = [cell.strip() for cell in cells if cell.strip()]
    merit = sum(1 if own_titles and key_of(c) in own_titles else _likeness(c) for c in filled)
    figures = sum(bool(_FIGURE.fullmatch(cell[:40])) for cell in filled)
    return _Row(number, cells, len(filled), merit, figures)


def _likeness(cell: str) -> float:
    heading = heading_of(cell)
    if not (heading.ideas or heading.channel) or _LABELLED_VALUE.search(cell):
        return 0
    if cell[0].isdigit() or len(heading.unknown) > 2:
        return 0.1
    return 1 if heading.is_plain else 0.5


def _likeliest(rows: list[_Row]) -> _Row:
    """The first row that names about the most columns. A much narrower row is a title."""
    widest = max(row.width for row in rows)
    wide = [row for row in rows if row.width >= widest / 2]
    worded = [row for row in wide if row.reads_as_header(0.4)]
    if not worded:
        return next(row for row in rows if row.width >= widest * 0.8)
    best = max(row.merit for row in worded)
    chosen = next(row for row in worded if row.merit >= best * 0.7)
    # Of two stacked tables take the upper, however narrow, so that neither is lost.
    for row, below in pairwise(rows[: rows.index(chosen)]):
        if below.width > 1 and is_unmistakable(row.cells) and not below.reads_as_header(0.7):
            return row
    for below in rows[rows.index(chosen) + 1 :]:  # a title may be as plain as the header under it
        if (
            not below.reads_as_header(1)
            or below.width < chosen.width
            or below.cells == chosen.cells
        ):
            break
        chosen = below
    return chosen


def _stands_over(upper: _Row, lower: _Row) -> bool:
    """Whether the upper row groups the lower's columns, as a channel does its id and name."""
    above, below = ([cell.strip() for cell in row.cells] for row in (upper, lower))
    labels, titles = list(filter(None, above)), list(filter(None, below))
    if not any(above[1:]) or upper.figures or any(":" in label for label in labels):
        return False
    # Titles that come again under each group show a header, in whatever words.
    has_repeats = len(set(titles)) < len(titles)
    is_worded = lower.reads_as_header(0.2 if has_repeats and not lower.figures else 0.7)
    if not is_worded or sum(bool(heading_of(t).channel) for t in titles) == 1:
        return False
    spans = any(
        title and label in ("", before)
        for title, (before, label) in zip(below[1:], pairwise(above), strict=False)
    )
    return spans and (
        has_repeats
        or any(heading_of(label).channel for label in labels)
        or upper.reads_as_header(1)
    )


def _joined(upper: _Row, lower: _Row) -> Header:
    width = max(len(upper.cells), len(lower.cells))
    above, below = (
        [c.strip() for c in r.cells] + [""] * (width - len(r.cells)) for r in (upper, lower)
    )
    titles, groups = [], []
    for label, title, group in zip(above, below, groups_over(above, below), strict=True):
        stands_alone = title in ("", label)
        # A group such as "Details" adds nothing, unless the title comes again under another.
        about = heading_of(group)
        is_vague = about.ideas <= _VAGUE and not about.channel and below.count(title) == 1
        titles.append(label if stands_alone else title if is_vague else f"{group} {title}".strip())
        groups.append("" if stands_alone else group)
    return Header(range(upper.number, lower.number + 1), titles, groups, upper.merit + lower.merit)
