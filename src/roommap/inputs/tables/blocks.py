"""A sheet cut into its tables: each a header, its rows of data, and the headings round them."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from roommap.errors import DataError
from roommap.inputs.headings import heading_of
from roommap.inputs.tables.footers import FOOTER_ROWS, Footers, has_footer_words, is_total
from roommap.inputs.tables.header import ROWS_SEARCHED, Header, find_header, is_unmistakable
from roommap.inputs.tables.sheet import Cells, Mask, Numbers, Sheet, blank, boxed, where

_MOST_TABLES = 200


@dataclass(frozen=True)
class Block:
    """One table of a sheet, before its columns are told apart."""

    sheet: Sheet
    header: Header
    columns: list[Cells]
    row_numbers: Numbers
    captions: list[str] = field(default_factory=list)
    """The lines above the header, the nearest first."""
    skipped_rows: list[int] = field(default_factory=list)
    """The repeated headers, section headings and footers."""
    sections: dict[str, Cells] = field(default_factory=dict)
    """The kind, channel or property of each row, where headings between the rows give it."""

    def __len__(self) -> int:
        return len(self.row_numbers)

    @property
    def source(self) -> str:
        return f"{self.sheet.label}:{self.sheet.row_numbers[max(self.header.rows.stop - 1, 0)]}"


def blocks_of(sheet: Sheet, own_titles: Collection[str] = ()) -> Iterator[Block]:
    """Tables may be stacked, as rooms above rates."""
    widths = len(sheet.columns) - np.sum(list(map(blank, sheet.columns)), axis=0)
    start: int | None = 0
    for _ in range(_MOST_TABLES):
        if start is None:
            return
        top = [sheet.row(index) for index in range(start, min(start + ROWS_SEARCHED, len(sheet)))]
        header = find_header(top, own_titles)
        header = header._replace(rows=range(start + header.rows.start, start + header.rows.stop))
        following = _next_table(sheet, header, widths)
        yield _block(sheet, header, range(start, following or len(sheet)), widths)
        start = following
    if start is not None:
        message = f"more than {_MOST_TABLES} tables stand one under another; give them one header"
        raise DataError.of("TABLE_TOO_LARGE", message, sheet.label)


def prose_block(sheet: Sheet, header: Header) -> Block:
    """A table in which any sentence may be data, such as the notes."""
    kept, skipped = [], []
    for index in range(header.rows.stop, len(sheet)):
        cells = sheet.row(index)
        words = " ".join(cells).split()
        is_rule = not any(map(str.isalnum, "".join(words))) and "*" not in words
        if words and (is_rule or cells == header.titles or (len(words) < 4 and is_total(words[0]))):
            skipped.append(int(sheet.row_numbers[index]))
        elif words:
            kept.append(index)
    columns = [column[kept] for column in sheet.columns]
    return Block(sheet, header, columns, sheet.row_numbers[kept], skipped_rows=skipped)


def _next_table(sheet: Sheet, header: Header, widths: Numbers) -> int | None:
    """Where the captions of another table start. Its header follows a blank row or a caption."""
    own = [sheet.row(index) for index in header.rows]
    first = header.rows.stop + 1
    is_apart = widths[first - 1 : -1] <= 1
    is_apart |= np.diff(sheet.row_numbers[first - 1 :]) > 1
    for index in (np.flatnonzero(is_apart & (widths[first:] > 1)) + first).tolist():
        rows = [sheet.row(each) for each in range(index, min(index + 2, len(sheet)))]
        is_grouped = len(find_header(rows).rows) > 1 if len(header.rows) > 1 else False
        if rows[0] not in own and (is_unmistakable(rows[0]) or is_grouped):
            while index > first and widths[index - 1] <= 1:
                index -= 1
            return int(index)
    return None


def _block(sheet: Sheet, header: Header, extent: range, widths: Numbers) -> Block:
    above = (sheet.row(index) for index in reversed(range(extent.start, header.rows.start)))
    captions = [line for cells in above if (line := " ".join(" ".join(cells).split()))]
    body = slice(header.rows.stop, extent.stop)
    columns, numbers = [column[body] for column in sheet.columns], sheet.row_numbers[body]
    kept = widths[body] > 0
    skipped, headings = [], {}
    for index, heading in _rows_without_data(sheet, header, columns, widths[body]):
        kept[index] = False
        if heading is not None:
            skipped.append(int(numbers[index]))
            headings[index] = heading
    sections = _sections(captions, headings, kept)
    if not kept.all():
        columns, numbers = [column[kept] for column in columns], numbers[kept]
        sections = {name: cells[kept] for name, cells in sections.items()}
    return Block(sheet, header, columns, numbers, captions, skipped, sections)


def _rows_without_data(
    sheet: Sheet, header: Header, columns: list[Cells], widths: Numbers
) -> Iterator[tuple[int, str | None]]:
    """Each one's index, with its text if it is a lone cell, and None if it is only spaces."""
    if not widths.any():
        return
    own = [[cell.strip() for cell in sheet.row(index)] for index in header.rows]
    titled = [at for at, title in enumerate(header.titles) if title.strip()]
    first, usual = columns[titled[0]], float(np.median(widths[widths > (widths.max() > 1)]))
    starts = {row[titled[0]] for row in own}
    doubtful = where(
        first, lambda c: c.strip() in starts or has_footer_words(c) or not any(map(str.isalnum, c))
    )
    doubtful |= widths <= 2
    doubtful[-FOOTER_ROWS:] = True
    footers = Footers(
        usual_width=usual,
        first_cells=set(first[doubtful & (widths >= usual)]),
        has_headings=bool(widths[widths > 0][0] == 1),
        is_grid=any(heading_of(title).channel for title in header.titles),
    )
    after_a_gap = False
    for before, index in pairwise([-2, *np.flatnonzero(doubtful).tolist()]):
        cells = [columns[at][index].strip() for at in titled]
        filled = set(cells) - {""}
        lone = next(iter(filled)) if len(filled) == 1 else ""
        is_footer = bool(filled) and (
            [column[index].strip() for column in columns] in own
            or (usual > 2 and bool(_section_of(lone)))
            or footers.holds(
                cells,
                near_the_end=index >= len(widths) - FOOTER_ROWS,
                after_a_gap=after_a_gap and before == index - 1,
            )
        )
        after_a_gap = not filled or (is_footer and not lone) or has_footer_words(lone)
        if is_footer or not filled:
            yield index, lone if any(column[index].strip() for column in columns) else None


def _section_of(text: str) -> dict[str, str]:
    """What a heading such as "Rates", "Expedia" or "Hotel: Seehof" says of the rows under it."""
    label, colon, value = (part.strip() for part in text.partition(":"))
    for name in ("property", "channel") if colon and value else ():
        if heading_of(label).has(name) and heading_of(label).is_plain:
            return {name: value}
    heading = heading_of(text)
    said = {"channel": heading.channel, "kind": heading.kind or ""}
    is_heading = len(text) > 2 and len(heading.unknown) <= (3 if " " in text else 0)
    is_an_id = " " not in text and any(map(str.isdigit, text)) and not heading.channel
    return {name: value for name, value in said.items() if value and is_heading and not is_an_id}


def _sections(captions: list[str], headings: dict[int, str], kept: Mask) -> dict[str, Cells]:
    last_row = np.flatnonzero(kept).max(initial=0)
    said = {index: _section_of(text) for index, text in headings.items() if index < last_row}
    sections = {}
    for name in {name for each in said.values() for name in each}:
        opening = next((s[name] for s in map(_section_of, captions) if name in s), "")
        changes = {-1: opening} | {at: each[name] for at, each in said.items() if name in each}
        latest = np.searchsorted(list(changes), np.arange(len(kept)), side="right") - 1
        sections[name] = boxed(list(changes.values()))[latest]
    return sections
