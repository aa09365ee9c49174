"""CSV and its relatives, with a comma, semicolon, tab or pipe between the cells."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

import pandas as pd
from charset_normalizer import from_path

from roommap.errors import DataError, Problem
from roommap.inputs.columns import OwnHeaders
from roommap.inputs.files import Role
from roommap.inputs.tables.header import ROWS_SEARCHED, Header, find_header
from roommap.inputs.tables.table import Table

_DELIMITERS = ",;\t|"
_NO_DELIMITER = "\x1f"
_HEAD_CHARACTERS = 2**17 - 1  # within the csv module's limit for one cell


def decode(path: Path) -> str:
    match = from_path(path, cp_isolation=["utf_8", "cp1252", "utf_16"], threshold=1.0).best()
    if match is None or "\0" in str(match):
        message = "this is not text in UTF-8, UTF-16 or Windows-1252; save it again as CSV UTF-8"
        raise DataError.of("TABLE_UNREADABLE", message, path.name)
    return str(match)


def read_delimited(path: Path, file: str, role: Role, own: OwnHeaders) -> Table:
    text = decode(path)
    if not text or text.isspace():
        raise DataError.of("TABLE_EMPTY", "the file is empty", file)
    head = text[:_HEAD_CHARACTERS]
    headers = {
        delimiter: find_header(role, list(islice(_rows(head, delimiter), ROWS_SEARCHED)), own)
        for delimiter in _DELIMITERS
    }
    delimiter = max(headers, key=lambda each: headers[each].merit)
    header = headers[delimiter]
    header.positions(file)  # a missing column is a better message than any that follows from it
    if len(header.titles) == 1 and role == "notes":
        delimiter = _NO_DELIMITER  # so that a typed note keeps its commas

    # The header row is parsed too, or pandas would take a longer first row as having an index.
    has_header = header.row >= 0
    try:
        frame = pd.read_csv(
            io.BytesIO(text.encode()),
            sep=delimiter,
            header=None,
            skiprows=max(header.row, 0),
            dtype=object,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=all(title.startswith(" ") for title in header.titles[1:]),
        )
    except pd.errors.ParserError:
        return _read_row_by_row(text, delimiter, header, file)
    columns = [column.to_numpy()[int(has_header) :] for _, column in frame.items()]
    return Table.below(header, columns, file)


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)


def _read_row_by_row(text: str, delimiter: str, header: Header, file: str) -> Table:
    """To name every row that has too many cells, where pandas stops at the first."""
    width, rows, problems = len(header.titles), [], []
    # After a stray delimiter, only the first cell is sure to be in its own column.
    is_owner_first = header.found.get("property") == [0]
    with suppress(csv.Error):  # an open quotation mark has made one huge cell
        for cells in _rows(text, delimiter):
            rows.append((cells + [""] * width)[:width])
            if len(cells) > width and len(rows) > header.row:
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
    return replace(Table.of_rows(header, rows, file), problems=problems)
