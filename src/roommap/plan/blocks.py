"""Cuts a sheet into its tables: each a header, its rows of data, and the headings round them."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

import numpy as np

from roommap.errors import DataError
from roommap.inputs.headings import heading_of
from roommap.inputs.statuses import is_placeholder
from roommap.inputs.tables.column import Column, Numbers, median_of
from roommap.inputs.tables.sheet import Sheet
from roommap.plan.header import Header, headers_among, line_at, stands_over
from roommap.plan.rows import HEADING, rows_without_data, section_of

_MOST_TABLES, _ROWS_SEARCHED = 200, 20
_SMALL_SHEET = 2_000
"""Up to this many rows, a second header is looked for even where no gap comes before it."""


@dataclass(frozen=True, eq=False)
class Block:
    """One table of a sheet, before its columns are told apart. Rows are counted from 0."""

    sheet: Sheet
    headers: list[Header]
    """The likeliest first."""
    body: range
    filled: Numbers
    """The rows of the body that are not blank."""
    captions: list[str] = field(default_factory=list)
    """The lines above the header, the nearest first."""
    left_out: dict[int, str] = field(default_factory=dict)
    turned: tuple[int, int] | None = None

    @property
    def header(self) -> Header:
        return self.headers[0]

    @cached_property
    def rows(self) -> Numbers:
        """The rows that hold data: not blank, and no heading, total or remark."""
        return self.filled[~np.isin(self.filled, list(self.left_out))]

    @cached_property
    def headings(self) -> dict[int, str]:
        """By row, the text of each heading between the rows."""
        last = self.rows[-1] if len(self.rows) else 0
        between = (at for at, what in self.left_out.items() if what == HEADING and at < last)
        return {at: _text_at(self.sheet, at) for at in between}

    @cached_property
    def sections(self) -> dict[str, Column[str]]:
        """The kind, channel or hotel of each row, where headings between the rows give them."""
        # The rows above a heading such as "Rate plans" are the rooms.
        at_first = {"property": "", "channel": "", "kind": "room"}
        said = {
            name: self.under_headings(partial(_said_by, name), first)
            for name, first in at_first.items()
        }
        return {name: rows for name, rows in said.items() if rows is not None}

    def under_headings(self, meaning: Callable[[str], str], first: str = "") -> Column[str] | None:
        """For each row, the meaning of the nearest heading or caption above it that has one."""
        meant = {at: said for at, text in self.headings.items() if (said := meaning(text))}
        if not meant:
            return None
        first = next(filter(None, map(meaning, self.captions[:3])), first)
        each_once = Column([first, *meant.values()], np.arange(len(meant) + 1))
        return each_once.take(np.searchsorted(list(meant), self.rows))

    @property
    def names(self) -> list[str]:
        """The texts that may name the table: its sheet, file and folder, and its captions."""
        return [self.sheet.name, self.sheet.stem, self.sheet.folder, *self.captions[:8]]

    @property
    def source(self) -> str:
        return f"{self.sheet.label}:{self.sheet.row_numbers[max(self.header.rows.stop - 1, 0)]}"


def blocks_of(sheet: Sheet, own_titles: Collection[str] = ()) -> list[Block]:
    """Tables may be stacked, as rooms above rates, and a grid may lie on its side."""
    if len(sheet.columns) == 1 and not sheet.name:
        first = int(np.argmax(sheet.widths > 0))
        if all(sheet.row(at)[0].count(" ") > 3 for at in np.flatnonzero(sheet.widths)[:3]):
            # Notes with no header: the first line is one of them.
            header = Header(range(first, first), ["Note"], [""])
            return [Block(sheet, [header], range(first, len(sheet)), np.flatnonzero(sheet.widths))]
    if not (grids := _turned_grids(sheet)):
        return list(_stacked(sheet, own_titles))
    blocks, start = [], 0
    for rows in grids:
        turned, captions = sheet.turned(rows), _captions(sheet, range(start, rows.start))
        block = next(_stacked(turned, own_titles))
        blocks.append(replace(block, captions=captions, turned=(rows.start, rows.stop)))
        start = rows.stop
    return blocks


def with_a_registers_header(block: Block) -> Block:
    """Supply the header "Property, State" if a register of two columns starts with data."""
    header = block.header
    headings = [heading_of(title) for title in header.titles]
    if len(headings) != 2 or any(
        each.is_plain and each.has("property", "code", "status", "state") for each in headings
    ):
        return block
    assumed = Header(range(header.rows.start, header.rows.start), ["Property", "State"], ["", ""])
    filled = np.r_[header.rows, block.filled]
    return replace(
        block, headers=[assumed], body=range(header.rows.start, block.body.stop), filled=filled
    )


def _stacked(sheet: Sheet, own_titles: Collection[str]) -> Iterator[Block]:
    start, widths = 0, sheet.widths
    for _ in range(_MOST_TABLES):
        rest = widths[start:]
        if not rest.any():
            return
        # However many lines of title there are, the header is near the first wide row.
        top = start + max(int(np.argmax(rest > min(median_of(rest[rest > 0]) / 2, 2))) - 2, 0)
        searched = range(top, min(top + _ROWS_SEARCHED, len(sheet)))
        headers = headers_among([line_at(sheet, at, own_titles) for at in searched], sheet)
        body = range(headers[0].rows.stop, _next_table(sheet, headers[0]))
        filled = np.flatnonzero(widths[body.start : body.stop]) + body.start
        captions = _captions(sheet, range(start, headers[0].rows.start))
        left_out = dict(rows_without_data(sheet, headers[0], body))
        yield Block(sheet, headers, body, filled, captions, left_out)
        start = body.stop
    if widths[start:].any():
        message = f"more than {_MOST_TABLES} tables stand one under another; give them one header"
        raise DataError.of("TABLE_TOO_LARGE", message, sheet.label)


def _next_table(sheet: Sheet, header: Header) -> int:
    """Where the captions of another table start, or else the end of the sheet."""
    own, widths = [sheet.row(index) for index in header.rows], sheet.widths
    first = header.rows.stop + 1
    is_apart = (widths[first - 1 : -1] <= 1) | (np.diff(sheet.row_numbers[first - 1 :]) > 1)
    may_open = is_apart.copy()
    if len(sheet) <= _SMALL_SHEET:
        has_figures = np.any([column.where(_has_a_number) for column in sheet.columns], axis=0)
        may_open |= ~has_figures[first:]
    for index in (np.flatnonzero(may_open & (widths[first:] > 1)) + first).tolist():
        line = line_at(sheet, index)
        is_grouped = index + 1 < len(sheet) and len(header.rows) > 1
        is_grouped = is_grouped and stands_over(line, line_at(sheet, index + 1))
        is_header = is_grouped or (line.is_unmistakable and not _echoes_row_above(sheet, index))
        is_header |= bool(is_apart[index - first]) and line.width > 2 and line.reads_as_header(0.9)
        lower = sheet.row(index + 1) if is_grouped else line.cells  # two grids may share the upper
        if is_header and (line.cells not in own or lower not in own):
            while index > first and widths[index - 1] <= 1:
                index -= 1
            return int(index)
    return len(sheet)


def _echoes_row_above(sheet: Sheet, index: int) -> bool:
    """Whether a cell repeats the one above it, which shows that the row is data.

    Data such as "NR, breakfast" could otherwise pass for a header.
    """
    pairs = zip(sheet.row(index - 1), sheet.row(index), strict=False)
    return sheet.widths[index - 1] > 1 and any(cell and cell == above for above, cell in pairs)


def _has_a_number(cell: str) -> bool:
    return cell[:1].isdigit()


def _turned_grids(sheet: Sheet) -> list[range]:
    """The rows of each grid that has channels down the side and products across."""
    widths = sheet.widths
    wide = np.flatnonzero(widths > 1).tolist() if len(sheet) <= _SMALL_SHEET else []
    grids: list[list[int]] = []
    has_channel = False
    labels = {at: [c.strip() for c in sheet.row(at)[:2]] for at in wide[:_MOST_TABLES]}
    for at, (label, *_) in labels.items():
        names_one = bool(heading_of(label).channel)
        if not grids or (has_channel and not names_one and widths[at - 1] <= 1):
            grids.append([])
            has_channel = False
        grids[-1].append(at)
        has_channel |= names_one

    def is_turned(rows: list[int]) -> bool:
        side = [labels[at] for at in rows]
        channels = {heading_of(label).channel for label, _ in side} - {""}
        has_two_labels = sum(heading_of(second).is_plain for _, second in side) > len(side) / 2
        if has_two_labels:  # a channel may then be typed once above its rows
            named = [tuple(each) for each in side if heading_of(each[0]).channel]
            is_listed_once = len(set(named)) == len(named)
        else:
            is_listed_once = len({label for label, _ in side}) == len(side)
        products = [cell for cell in sheet.row(rows[0])[1 + has_two_labels :] if cell.strip()]
        # A product's code may be a word such as ROOM, but then it stands over ids and nothing else.
        cells = [cell for at in rows[1:] for cell in sheet.row(at)[1:] if not is_placeholder(cell)]
        is_all_ids = all(any(map(str.isdigit, cell)) for cell in cells)
        worded = (
            heading_of(c) for c in products if not (is_all_ids and c.isupper() and " " not in c)
        )
        headers = sum(heading.is_plain for heading in worded) + sum(
            heading_of(c).has("id", "code") for c in products
        )
        return len(channels) > 1 and is_listed_once and headers < len(products) / 3 - 0.3

    if len(wide) > len(labels) or not grids or not is_turned(grids[0]):
        return []
    return [range(rows[0], rows[-1] + 1) for rows in grids if is_turned(rows)]


def _said_by(name: str, heading: str) -> str:
    return section_of(heading).get(name, "")


def _captions(sheet: Sheet, rows: range) -> list[str]:
    return [line for at in reversed(rows[-_ROWS_SEARCHED:]) if (line := _text_at(sheet, at))]


def _text_at(sheet: Sheet, index: int) -> str:
    return " ".join(" ".join(dict.fromkeys(sheet.row(index))).split())
