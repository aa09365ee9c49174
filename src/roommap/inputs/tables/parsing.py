"""Delimited text to columns. A large file is parsed in pieces, so that each core can take some."""

import csv
import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from roommap.errors import DataError
from roommap.inputs.files import MAX_TABLE_BYTES
from roommap.inputs.tables.column import Column, Numbers, one_under_another
from roommap.inputs.tables.sheet import Sheet, columns_of, refuse_oversize_sheet
from roommap.parallel import started

_PIECE_CHARACTERS = 2**20
_PIECES_WORTH_SHARING = 5
_END = "\x1e"
"""Put twice after the text. It comes back as two rows, unless a quotation mark was left open."""


class _Piece(NamedTuple):
    columns: list[Column[str]]
    cell_counts: Numbers
    is_closed: bool
    """False if it ends inside quotation marks."""

    def column(self, at: int) -> Column[str]:
        """Blank where only other pieces are that wide."""
        is_held = at < len(self.columns)
        return self.columns[at] if is_held else Column.repeating("", len(self.cell_counts))


def parsed(text: str, file: str, delimiter: str, *, is_spaced: bool) -> Sheet:
    """`is_spaced` says that a space follows each delimiter, and is no part of the cell."""

    def piece_of(start: int, end: int) -> _Piece:
        # As bytes, since a text buffer takes four for each character.
        content = io.TextIOWrapper(io.BytesIO(text[start:end].encode()), "utf-8", newline="")
        lines = chain(content, [_END] * 2)
        rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=is_spaced)
        with _cells_of_any_length():
            columns, cell_counts = columns_of(iter(rows.__next__, [_END]), file)
            return _Piece(columns, cell_counts, is_closed=list(rows) == [[_END]])

    jobs = [partial(piece_of, start, end) for start, end in pairwise(_cuts(text))]
    with started(jobs, is_worth_it=len(jobs) >= _PIECES_WORTH_SHARING) as results:
        pieces = list(_within_the_limit(results, file))
    if not all(piece.is_closed for piece in pieces[:-1]):  # a cut fell inside a quoted cell
        pieces = [piece_of(0, len(text))]
    cell_counts = np.concatenate([piece.cell_counts for piece in pieces])
    if not pieces[-1].is_closed:
        message = "a quotation mark opens a cell and is never closed; the file may be truncated"
        raise DataError.of("TABLE_UNREADABLE", message, f"{file}:{len(cell_counts)}")
    width = max(len(piece.columns) for piece in pieces)
    columns = [one_under_another([piece.column(at) for piece in pieces]) for at in range(width)]
    return Sheet(file, "", columns, np.arange(1, len(cell_counts) + 1), cell_counts)


def _cuts(text: str) -> Iterator[int]:
    """Where each piece starts, which is always at the start of a line, and where the last ends."""
    start = 0
    while start < len(text):
        yield start
        start = text.find("\n", start + _PIECE_CHARACTERS) + 1 or len(text)
    yield start


def _within_the_limit(pieces: Iterable[_Piece], file: str) -> Iterator[_Piece]:
    """Stop as soon as it would take too many blanks to fill out the short rows."""
    rows = width = cells = 0
    for piece in pieces:
        rows, cells = rows + len(piece.cell_counts), cells + int(piece.cell_counts.sum())
        width = max(width, len(piece.columns))
        refuse_oversize_sheet(width * rows - cells, file)
        yield piece


@contextmanager
def _cells_of_any_length() -> Iterator[None]:
    """Lift the csv module's limit on a cell. Ours is applied later, to the columns in use."""
    before = csv.field_size_limit(MAX_TABLE_BYTES)
    try:
        yield
    finally:
        csv.field_size_limit(before)
