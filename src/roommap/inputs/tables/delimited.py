"""CSV and its relatives, with a comma, semicolon, tab or pipe between the cells."""

import csv
import io
import unicodedata
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd
from charset_normalizer import from_path

from roommap.errors import DataError, Problem
from roommap.inputs.headings import heading_of
from roommap.inputs.tables.header import ROWS_SEARCHED, Header, find_header
from roommap.inputs.tables.sheet import Sheet, columns_of, numbered

_DELIMITERS = ",;\t|"
_NO_DELIMITER = "\x1f"
_HEAD_CHARACTERS = 2**17 - 1  # within the csv module's limit for one cell


def decode(path: Path) -> str:
    match = from_path(path, cp_isolation=["utf_8", "cp1252", "utf_16"], threshold=1.0).best()
    if match is None or "\0" in str(match):
        message = "this is not text in UTF-8, UTF-16 or Windows-1252; save it again as CSV UTF-8"
        raise DataError.of("TABLE_UNREADABLE", message, path.name)
    return unicodedata.normalize("NFC", str(match))


def read_delimited(path: Path, file: str, own_titles: Collection[str]) -> Sheet:
    text = decode(path)
    if not text or text.isspace():
        raise DataError.of("TABLE_EMPTY", "the file is empty", file)
    heads = {
        delimiter: list(islice(_rows(text[:_HEAD_CHARACTERS], delimiter), ROWS_SEARCHED))
        for delimiter in (_NO_DELIMITER, *_DELIMITERS)  # with none, a typed note keeps its commas
    }
    headers = {delimiter: find_header(rows, own_titles) for delimiter, rows in heads.items()}
    delimiter = max(headers, key=lambda each: _merit(headers[each], heads[each]))
    header = headers[delimiter]
    width = len(header.titles)
    is_as_saved = text.isascii() and len(text) == path.stat().st_size
    # A file is parsed on every core. A relative name could be taken for a URL.
    source = path.absolute() if is_as_saved else io.BytesIO(text.encode())
    try:
        # The header is parsed too, or pandas would take a longer first row as having an index.
        frame = pd.read_csv(
            source,
            compression=None,
            sep=delimiter,
            names=range(width),
            skiprows=header.rows.start,
            dtype=object,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=width > 1 and all(t.startswith(" ") for t in header.titles[1:]),
        )
    except pd.errors.ParserError:
        return _read_row_by_row(text, delimiter, header, file)
    columns = [column.to_numpy() for _, column in frame.items()]
    if above := [_padded(cells, width) for cells in heads[delimiter][: header.rows.start]]:
        columns = list(map(np.concatenate, zip(columns_of(above), columns, strict=True)))
    return Sheet(file, "", columns, numbered(len(columns[0])))


def _merit(header: Header, rows: list[list[str]]) -> tuple[bool, float, int]:
    """A header that still holds a delimiter was not cut by its own."""
    is_uncut = len(header.titles) == 1 and any(each in header.titles[0] for each in _DELIMITERS)
    is_title = len(header.titles) == 1 and not heading_of(header.titles[0]).has("note", "comment")
    as_wide = sum(len(cells) == len(header.titles) for cells in rows)
    return not is_uncut, header.merit - is_title / 2, as_wide * (len(header.titles) - is_title)


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)


def _padded(cells: list[str], width: int) -> list[str]:
    return (cells + [""] * width)[:width]


def _read_row_by_row(text: str, delimiter: str, header: Header, file: str) -> Sheet:
    """To name every row that has too many cells, where pandas stops at the first."""
    width, rows, problems = len(header.titles), [], []
    # After a stray delimiter, only the first cell is sure to be in its own column.
    is_owner_first = heading_of(header.titles[0]).has("property")
    with suppress(csv.Error):  # an open quotation mark has made one huge cell
        for cells in _rows(text, delimiter):
            rows.append(_padded(cells, width))
            if len(cells) > width and len(rows) > header.rows.stop:
                message = (
                    f"the row has {len(cells)} cells, but the header has {width}; "
                    f"a cell that holds {delimiter!r} needs quotation marks"
                )
                owner = cells[0].strip() or None if is_owner_first else None
                problems.append(
                    Problem("TABLE_ROW_TOO_LONG", message, f"{file}:{len(rows)}", owner)
                )
    if not problems or text.count('"') % 2:
        message = "a quotation mark opens a cell and is never closed; the file may be truncated"
        unclosed = Problem("TABLE_UNREADABLE", message, f"{file}:{len(rows)}")
        raise DataError(*problems, unclosed)
    return Sheet(file, "", columns_of(rows), numbered(len(rows)), problems)
