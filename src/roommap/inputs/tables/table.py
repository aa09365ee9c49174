"""A table of text. An estate has millions of cells but few distinct ones, so work is by value."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import numpy.typing as npt
import pandas as pd

from roommap.errors import DataError
from roommap.inputs.files import Role
from roommap.inputs.tables.header import Header

Cells = npt.NDArray[np.object_]

_TOTAL = re.compile(r"((grand|sub)\W?)?totals?( \w+){0,3}\W*(\d+( \w+)?)?", re.IGNORECASE)
_SIGN_OFF = re.compile(
    r"\W*((report )?(generated|printed|exported)|page|end of|(row |record )?count|\d+ \w+)\b.*",
    re.IGNORECASE,
)
_FIGURE = re.compile(r"[\d\W]+|\d+ \w+")
_FOOTER_ROWS = 10
_MAY_BE_EMPTY = ("notes", "waivers", "comments")


@dataclass(frozen=True)
class Table:
    role: Role
    file: str
    sheet: str
    titles: list[str]
    positions: dict[str, int]
    cells: Cells
    """Rows by columns, with no blank row, repeated header or footer."""
    row_numbers: npt.NDArray[np.int64]
    """As a spreadsheet shows them."""
    skipped_rows: list[int]
    """The repeated headers and footers."""

    @classmethod
    def below(cls, header: Header, cells: Cells, file: str, sheet: str = "") -> Self:
        """`cells` are the rows that follow the header."""
        positions = header.positions(label(file, sheet))
        blank, furniture = _rows_without_data(header, cells)
        kept = np.ones(len(cells), dtype=bool)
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
            cells=cells if kept.all() else cells[kept],
            row_numbers=np.flatnonzero(kept) + first,
            skipped_rows=[index + first for index in furniture],
        )

    def __len__(self) -> int:
        return len(self.cells)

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

    def column(self, field: str, understand: Callable[[str], object] = str.strip) -> Cells:
        """Understand each distinct cell once. A column that is absent reads as blank."""
        if field not in self:
            return _boxed([understand("")]).repeat(len(self))
        return _by_value(self.cells[:, self.positions[field]], understand)

    def columns(self, fields: Sequence[str], understand: Callable[..., object]) -> Cells:
        """As `column`, for each distinct combination of several cells."""
        positions = [self.positions[field] for field in fields]
        combination = np.zeros(len(self), dtype=np.int64)
        for position in positions:
            codes, distinct = pd.factorize(self.cells[:, position])
            combination = pd.factorize(combination * len(distinct) + codes)[0]
        examples = self.cells[~pd.Index(combination).duplicated()][:, positions]
        return _boxed([understand(*cells) for cells in examples.tolist()])[combination]


def label(file: str, sheet: str) -> str:
    return f"{file}[{sheet}]" if sheet else file


def _by_value(cells: Cells, understand: Callable[[str], object]) -> Cells:
    codes, distinct = pd.factorize(cells)
    return _boxed(list(map(understand, distinct)))[codes]


def _boxed(values: list[object]) -> Cells:
    return np.fromiter(values, dtype=object, count=len(values))


def _rows_without_data(header: Header, cells: Cells) -> tuple[list[int], list[int]]:
    """The blank rows; and the repeated headers, totals and sign-offs."""
    titles = [title.strip() for title in header.titles if title.strip()]
    first_column = next(at for at, title in enumerate(header.titles) if title.strip())

    def may_hold_no_data(cell: str) -> bool:
        text = cell.strip()
        return text in ("", titles[0]) or bool(_TOTAL.fullmatch(text))

    suspects = _by_value(cells[:, first_column], may_hold_no_data).astype(bool)
    footer_start = max(len(cells) - _FOOTER_ROWS, 0)
    suspects[footer_start:] = True
    blank, furniture = [], []
    for index in np.flatnonzero(suspects).tolist():
        filled = [text for cell in cells[index] if (text := cell.strip())]
        # Any sentence may be a note, and a lone column holds only codes.
        may_sign_off = index >= footer_start and header.role != "notes" and len(titles) > 1
        if not filled:
            blank.append(index)
        elif filled == titles or _is_footer(filled, header.role, may_sign_off=may_sign_off):
            furniture.append(index)
    return blank, furniture


def _is_footer(filled: list[str], role: Role, *, may_sign_off: bool) -> bool:
    first, *others = filled
    if not all(_FIGURE.fullmatch(cell) for cell in others):
        return False
    if _TOTAL.fullmatch(first):
        return role != "notes" or len(first.split()) <= 2
    is_sentence = not others and len(first.split()) > 2
    return may_sign_off and (is_sentence or bool(_SIGN_OFF.fullmatch(first)))
