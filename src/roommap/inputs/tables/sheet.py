"""A text file or a worksheet, as columns of text."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, zip_longest
from pathlib import PurePath
from typing import NamedTuple

import numpy as np

from roommap.errors import DataError
from roommap.inputs.tables.column import Column, GrowingColumn, Numbers

MAX_SHEET_CELLS = 50_000_000
_ROWS_A_BATCH = 500


class Merge(NamedTuple):
    """The corners of some merged cells, counted from 0."""

    top: int
    left: int
    bottom: int
    right: int


@dataclass
class Marks:
    """A worksheet's merges, strikethrough and hidden rows. Rows and columns count from 0."""

    merges: list[Merge] = field(default_factory=list)
    struck: set[tuple[int, int]] = field(default_factory=set)
    """The row and the column of each cell that is struck through."""
    hidden_rows: set[int] = field(default_factory=set)


@dataclass(frozen=True, eq=False)
class Sheet:
    file: str
    name: str
    """Blank for a text file."""
    columns: list[Column[str]]
    row_numbers: Numbers
    """As a spreadsheet shows them."""
    cell_counts: Numbers | None = None
    """In a text file, how many cells each row has, blank or not."""
    marks: Marks = field(default_factory=Marks)
    is_hidden: bool = False

    def __len__(self) -> int:
        return len(self.row_numbers)

    @property
    def label(self) -> str:
        return f"{self.file}[{self.name}]" if self.name else self.file

    @property
    def stem(self) -> str:
        """The file's name without its ending."""
        return PurePath(self.file).stem

    @property
    def folder(self) -> str:
        """Blank unless it is needed to tell files apart."""
        return self.file.rpartition("/")[0]

    @cached_property
    def widths(self) -> Numbers:
        """How many of each row's cells are filled."""
        widths = np.zeros(len(self), dtype=np.int32)
        for column in self.columns:
            widths += column.where(str.strip)
        return widths

    def row(self, index: int) -> list[str]:
        return [column[index] for column in self.columns]

    def turned(self, rows: range) -> "Sheet":
        """These rows as columns, so that a grid with its channels down the side can be read."""
        struck = {(at, row - rows.start) for row, at in self.marks.struck if row in rows}
        columns = [Column.of(self.row(index)) for index in rows]
        numbers = np.arange(1, len(self.columns) + 1)
        return Sheet(self.file, self.name, columns, numbers, marks=Marks(struck=struck))


def columns_of(rows: Iterable[Sequence[str]], label: str) -> tuple[list[Column[str]], Numbers]:
    """The columns, with short rows filled out with blanks, and the length of each row."""
    rows, columns = iter(rows), list[GrowingColumn[str]]()
    lengths: list[int] = []
    cells = 0
    # A few rows at a time, so that a large file is never held as rows.
    while batch := list(islice(rows, _ROWS_A_BATCH)):
        above, added = len(lengths), list(map(len, batch))
        lengths += added
        cells, width = cells + sum(added), max(len(columns), *added)
        refuse_oversize_sheet(width * len(lengths) - cells, label)
        columns += (GrowingColumn([""] * above) for _ in range(len(columns), width))
        below = zip_longest(*batch, fillvalue="")
        for column in columns:
            column.add(next(below, ("",) * len(batch)))
    return [column.finished() for column in columns], np.array(lengths, dtype=np.int32)


def refuse_oversize_sheet(cells: int, label: str) -> None:
    if cells > MAX_SHEET_CELLS:
        message = f"its rows and columns span {cells:,} cells; the limit is {MAX_SHEET_CELLS:,}"
        raise DataError.of("TABLE_TOO_LARGE", message, label)
