"""A table of text. An estate has millions of cells but few distinct ones, so work is by value."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np
import numpy.typing as npt
import pandas as pd

from roommap.errors import DataError, Problem
from roommap.inputs.columns import candidates
from roommap.inputs.files import Role
from roommap.inputs.tables.furniture import FOOTER_ROWS, Furniture
from roommap.inputs.tables.header import Header

Cells = npt.NDArray[np.object_]

_MAY_BE_EMPTY = ("notes", "waivers", "comments")


@dataclass(frozen=True)
class Table:
    role: Role
    file: str
    sheet: str
    titles: list[str]
    positions: dict[str, int]
    cells: list[Cells]
    """Column by column, with no blank row, repeated header or footer."""
    row_numbers: Cells
    """As a spreadsheet shows them. Boxed once, so that a pair row's two halves share theirs."""
    skipped_rows: list[int]
    """The repeated headers and footers."""
    skipped_sheets: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    """Faulty rows, which spoil only their own property."""

    @classmethod
    def below(cls, header: Header, cells: list[Cells], file: str, sheet: str = "") -> Self:
        """`cells` are the columns, from the row that follows the header."""
        positions = header.positions(label(file, sheet))
        blank, furniture = _rows_without_data(header, cells, label(file, sheet))
        kept = np.ones(len(cells[0]), dtype=bool)
        kept[blank + furniture] = False
        if not kept.any() and header.role not in _MAY_BE_EMPTY:
            raise DataError.of(
                "TABLE_EMPTY", "the table has a header but no rows", label(file, sheet)
            )
        first = header.row + 2
        return cls(
            role=header.role,
            file=file,
            sheet=sheet,
            titles=header.titles,
            positions=positions,
            cells=cells if kept.all() else [column[kept] for column in cells],
            row_numbers=(np.flatnonzero(kept) + first).astype(object),
            skipped_rows=[index + first for index in furniture],
        )

    @classmethod
    def of_rows(cls, header: Header, rows: list[list[str]], file: str, sheet: str = "") -> Self:
        """`rows` are of one length, and start at the top of the file or sheet."""
        columns = np.array(rows, dtype=object)[header.row + 1 :].T
        return cls.below(header, list(columns), file, sheet)

    def __len__(self) -> int:
        return len(self.row_numbers)

    def __contains__(self, field: str) -> bool:
        return field in self.positions

    @property
    def label(self) -> str:
        return label(self.file, self.sheet)

    @property
    def ignored_titles(self) -> list[str]:
        used = self.positions.values()
        return [t.strip() for at, t in enumerate(self.titles) if at not in used and t.strip()]

    def title(self, field: str) -> str:
        return self.titles[self.positions[field]]

    def source(self, index: int) -> str:
        return f"{self.label}:{self.row_numbers[index]}"

    def texts(self, field: str) -> Cells:
        """The cells without their padding. For ids, which seldom repeat."""
        return _boxed(list(map(str.strip, self.cells[self.positions[field]].tolist())))

    def column(self, field: str, understand: Callable[[str], object]) -> Cells:
        """Understand each distinct cell once. A column that is absent reads as blank."""
        if field not in self:
            return _boxed([understand("")]).repeat(len(self))
        return _by_value(self.cells[self.positions[field]], understand)

    def columns(self, fields: Sequence[str], understand: Callable[..., object]) -> Cells:
        """As `column`, for each distinct combination of several cells."""
        columns = [self.cells[self.positions[field]] for field in fields]
        combination = np.zeros(len(self), dtype=np.int64)
        for column in columns:
            codes, distinct = pd.factorize(column)
            combination = pd.factorize(combination * len(distinct) + codes)[0]
        firsts = np.flatnonzero(~pd.Index(combination).duplicated())
        meanings = [understand(*(column[row] for column in columns)) for row in firsts]
        return _boxed(meanings)[combination]


def label(file: str, sheet: str) -> str:
    return f"{file}[{sheet}]" if sheet else file


def _by_value(cells: Cells, understand: Callable[[str], object]) -> Cells:
    codes, distinct = pd.factorize(cells)
    return _boxed(list(map(understand, distinct)))[codes]


def _boxed(values: list[object]) -> Cells:
    return np.fromiter(values, dtype=object, count=len(values))


def _rows_without_data(
    header: Header, cells: list[Cells], file: str
) -> tuple[list[int], list[int]]:
    """The blank rows, and the others that are furniture."""
    furniture = Furniture(header)
    suspects = np.zeros(len(cells[0]), dtype=bool)
    for column, test in furniture.quick_tests:
        suspects |= _by_value(cells[column], test).astype(bool)
    suspects[1:] |= suspects[:-1].copy()  # another table's header would follow a blank row
    footer_start = max(len(suspects) - FOOTER_ROWS, 0)
    suspects[footer_start:] = True
    blank, skipped = [], []
    for index in np.flatnonzero(suspects).tolist():
        row = [column[index].strip() for column in cells]
        if not any(row):
            blank.append(index)
        elif furniture.holds(row, near_the_end=index >= footer_start):
            skipped.append(index)
        elif _is_another_header(header, row):
            message = "a second table starts here; give each its own file or sheet"
            raise DataError.of("TABLE_UNREADABLE", message, f"{file}:{header.row + index + 2}")
    return blank, skipped


def _is_another_header(header: Header, row: list[str]) -> bool:
    return header._replace(titles=row, found=candidates(header.role, row, {})).is_unmistakable
