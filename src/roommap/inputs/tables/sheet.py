"""A file or a worksheet as columns of text. Cells seldom differ, so work is done by value."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
import numpy.typing as npt
import pandas as pd

from roommap.errors import Problem

Cells = npt.NDArray[np.object_]
Mask = npt.NDArray[np.bool_]


@dataclass(frozen=True)
class Sheet:
    file: str
    name: str
    """Blank for a text file."""
    columns: list[Cells]
    row_numbers: Cells
    """As a spreadsheet shows them. Boxed once, so that a pair row's two halves share theirs."""
    problems: list[Problem] = field(default_factory=list)
    """Faulty rows, which cost only their own property."""
    is_hidden: bool = False

    def __len__(self) -> int:
        return len(self.row_numbers)

    @property
    def label(self) -> str:
        return f"{self.file}[{self.name}]" if self.name else self.file

    def row(self, index: int) -> list[str]:
        return [column[index] for column in self.columns]


def columns_of(rows: list[list[str]]) -> list[Cells]:
    """`rows` are of one length."""
    return list(np.array(rows, dtype=object).T)


def numbered(rows: int) -> Cells:
    return np.arange(1, rows + 1).astype(object)


def by_value(cells: Cells, understand: Callable[[str], object]) -> Cells:
    """Understand each distinct cell once."""
    codes, distinct = pd.factorize(cells)
    return boxed(list(map(understand, distinct)))[codes]


def where(cells: Cells, test: Callable[[str], object]) -> Mask:
    codes, distinct = pd.factorize(cells)
    return np.fromiter(map(bool, map(test, distinct)), dtype=bool, count=len(distinct))[codes]


def combinations(columns: list[Cells], rows: int) -> npt.NDArray[np.intp]:
    """A number for each row, the same for rows that are alike in these columns."""
    combination = np.zeros(rows, dtype=np.intp)
    for column in columns:
        codes, distinct = pd.factorize(column)
        combination = pd.factorize(combination * len(distinct) + codes)[0]
    return combination


def boxed(values: list[object]) -> Cells:
    return np.fromiter(values, dtype=object, count=len(values))


def repeated(value: object, rows: int) -> Cells:
    return boxed([value]).repeat(rows)
