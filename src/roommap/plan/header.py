"""Finds a table's header, of one row or two, under any title rows."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import NamedTuple

from roommap.inputs.headings import heading_of, key_of
from roommap.inputs.tables.sheet import Sheet

_VAGUE = {"description", "values", "setup", "other", "note"}
_OF_TERMS = {"policy", "channel", "number"}
"""As in "Terms on the channel", or "Condições no canal", whose "no" reads as a number."""
_FIGURE = re.compile(r"[\W\d]*\d[\W\d]*")
_SENTENCE = re.compile(r" \S+ \w{5,}\.$")
_LABELLED_VALUE = re.compile(r"\w: +\S")

_Owners = list[int | None]
"""For each column, the position of the upper-row label that it belongs to, if any."""


class Header(NamedTuple):
    rows: range
    """Counted from 0."""
    titles: list[str]
    groups: list[str]
    """In a header of two rows, the upper cell that each title stands under."""
    placement: str = ""
    """Which of its columns each upper cell is typed over, where that is in doubt."""


class Line(NamedTuple):
    """A row, as a candidate for the header."""

    number: int
    cells: list[str]
    width: int
    merit: float
    """How many of its cells read as headers."""
    figures: int

    def reads_as_header(self, share: float) -> bool:
        return self.merit >= share * self.width > 0 and self.figures <= self.width / 8

    @property
    def is_unmistakable(self) -> bool:
        """Whether it can only be a header, wherever it stands."""
        naming = (heading_of(cell).has("code", "id", "name") for cell in self.cells if cell)
        return self.width > 1 and self.reads_as_header(0.7) and any(naming)


def line_at(sheet: Sheet, number: int, own_titles: Collection[str] = ()) -> Line:
    """`own_titles` are the keys of the headers that a config names."""
    cells = sheet.row(number)
    filled = [cell.strip() for cell in cells if cell.strip()]
    merit = sum(1 if own_titles and key_of(c) in own_titles else _likeness(c) for c in filled)
    figures = sum(bool(_FIGURE.fullmatch(cell[:40])) for cell in filled)
    return Line(number, cells, len(filled), merit, figures)


def headers_among(lines: Sequence[Line], sheet: Sheet) -> list[Header]:
    """The possible headers, the likeliest first.

    There are several if it is unclear which columns each label of an upper row covers.
    """
    chosen = _likeliest([line for line in lines if line.width] or list(lines))
    at = lines.index(chosen)
    for upper, lower in pairwise(lines[max(at - 1, 0) : at + 2]):
        if stands_over(upper, lower):
            return _joined(upper, lower, sheet)
    return [Header(range(chosen.number, chosen.number + 1), chosen.cells, [""] * len(chosen.cells))]


def stands_over(upper: Line, lower: Line) -> bool:
    """Whether the upper row groups the lower's columns, as a channel does its id and name."""
    above, below = ([cell.strip() for cell in row.cells] for row in (upper, lower))
    labels, titles = list(filter(None, above)), list(filter(None, below))
    if not any(above[1:]) or upper.figures or any(":" in label for label in labels):
        return False
    # Repeated titles ("ID, Name, ID, Name") suggest a header even if few of the words are known.
    has_repeats = len(set(titles)) < len(titles)
    is_worded = lower.reads_as_header(0.2 if has_repeats and not lower.figures else 0.7)
    if not is_worded or sum(bool(heading_of(t).channel) for t in titles) == 1:
        return False
    spans = any(
        title and label in ("", before)
        for title, (before, label) in zip(below[1:], pairwise(above), strict=False)
    )
    names_a_channel = any(heading_of(label).channel for label in labels)
    return spans and (has_repeats or names_a_channel or upper.reads_as_header(1))


def _likeness(cell: str) -> float:
    heading = heading_of(cell)
    if not (heading.ideas or heading.channel) or _LABELLED_VALUE.search(cell):
        return 0
    if cell[0].isdigit() or len(heading.unknown) > 2 or _SENTENCE.search(cell):
        return 0.1
    return 1 if heading.is_plain else 0.5


def _likeliest(lines: list[Line]) -> Line:
    """The header: the first row with nearly the most header words. Narrow rows are titles."""
    widest = max(line.width for line in lines)
    worded = [line for line in lines if line.width >= widest / 2 and line.reads_as_header(0.4)]
    if not worded:
        return next(line for line in lines if line.width >= widest * 0.8)
    best = max(line.merit for line in worded)
    chosen = next(line for line in worded if line.merit >= best * 0.7)
    # Of two stacked tables take the upper, however narrow, so that neither is lost.
    for line, below in pairwise(lines[: lines.index(chosen)]):
        if below.width > 1 and line.is_unmistakable and not below.reads_as_header(0.7):
            return line
    for below in lines[lines.index(chosen) + 1 :]:  # a title may be as plain as the header
        is_header_too = below.reads_as_header(1) and below.width >= max(chosen.width, 2)
        if not is_header_too or below.cells == chosen.cells:
            break
        chosen = below
    return chosen


def _joined(upper: Line, lower: Line, sheet: Sheet) -> list[Header]:
    labels, titles = ([cell.strip() for cell in line.cells] for line in (upper, lower))
    placements = _placements(labels, titles)
    if merges := [m for m in sheet.marks.merges if m.top == upper.number and m.right > m.left]:
        owner_of = {at: m.left for m in merges for at in range(m.left, m.right + 1)}
        placements = {"": [owner_of.get(at, at) for at in range(len(labels))]}
    misfits = {name: _misfits(owners, labels, titles) for name, owners in placements.items()}
    headers: dict[tuple[str, ...], Header] = {}
    for name in (name for name in placements if misfits[name] == min(misfits.values())):
        groups = [
            "" if owner is None or title in ("", label) else labels[owner]
            for owner, label, title in zip(placements[name], labels, titles, strict=True)
        ]
        # A group such as "Details" adds nothing, unless the title comes again under another.
        whole = [
            (title or label)
            if _is_vague(group) and titles.count(title) == 1
            else f"{group} {title}"
            for group, label, title in zip(groups, labels, titles, strict=True)
        ]
        whole = [each.strip() or label for each, label in zip(whole, labels, strict=True)]
        rows = range(upper.number, lower.number + 1)
        headers.setdefault(tuple(whole), Header(rows, whole, groups, name))
    return list(headers.values())


def _is_vague(group: str) -> bool:
    heading = heading_of(group)
    are_terms = heading.has("policy") and heading.ideas <= _VAGUE | _OF_TERMS
    return (heading.ideas <= _VAGUE or are_terms) and not heading.channel


def _placements(labels: list[str], titles: list[str]) -> dict[str, _Owners]:
    """A label may be typed over the first, the last or the middle of its columns."""
    placed = [at for at, label in enumerate(labels) if label]
    times = Counter(filter(None, titles))
    opening = next((at for at, title in enumerate(titles) if times[title] > 1), 0)
    owners: dict[str, _Owners] = {"first": [], "last": [], "middle": []}
    for at, label in enumerate(labels):
        following = bisect(placed, at)
        left = placed[following - 1] if following else None
        right = placed[following] if following < len(placed) else None
        if label or at < opening:
            right = left
        titled = [each for each in (left, right) if each is not None and titles[each]]
        nearest = at if label else min(titled, key=lambda each: abs(each - at), default=None)
        for name, owner in zip(owners, (left, right, nearest), strict=True):
            owners[name].append(owner)
    return owners


def _misfits(owners: _Owners, labels: list[str], titles: list[str]) -> int:
    """Count the repeated titles that this grouping fails to explain.

    If "Name" comes three times, each should fall under a different label. One that directly follows
    the hotel's own columns may be the hotel's too, and is not counted unless it is an id.
    """
    times = Counter(filter(None, titles))
    claims, follows_own = [], False
    for owner, label, title in zip(owners, labels, titles, strict=True):
        group = labels[owner] if owner is not None and titles[owner] else ""
        follows_own &= not group
        if times[title] > 1:
            if not follows_own or heading_of(title).has("id"):
                claims.append((group, title))
        elif (own := title or label) and not group:
            follows_own |= not heading_of(own).has("note", "comment")
    return len(claims) - len({claim for claim in claims if claim[0]})
