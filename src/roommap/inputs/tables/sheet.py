"""A file or a worksheet as columns of text. Cells seldom differ, so work is done by value."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import PurePath

import numpy as np
import numpy.typing as npt
import pandas as pd

from roommap.errors import Problem

Cells = npt.NDArray[np.object_]
Mask = npt.NDArray[np.bool_]
Numbers = npt.NDArray[np.intp]


@dataclass(frozen=True)
class Sheet:
    file: str
    name: str
    """Blank for a text file."""
    columns: list[Cells]
    row_numbers: Numbers
    """As a spreadsheet shows them."""
    problems: list[Problem] = field(default_factory=list)
    """Faulty rows, which cost only their own property."""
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

    def row(self, index: int) -> list[str]:
        return [column[index] for column in self.columns]


def columns_of(rows: list[list[str]]) -> list[Cells]:
    """`rows` are of one length."""
    return list(np.array(rows, dtype=object).T)


def numbered(rows: int) -> Numbers:
    return np.arange(1, rows + 1)


def factorized(cells: Cells) -> tuple[Numbers, Cells]:
    """For each cell, its place among the distinct ones; and those, in the order met."""
    copies, examples = _by_address(cells)
    codes, values = pd.factorize(cells[examples])
    return codes[copies], values


def distinct(cells: Cells) -> list[str]:
    return list(dict.fromkeys(cells[_by_address(cells)[1]].tolist()))


def _by_address(cells: Cells) -> tuple[Numbers, Numbers]:
    """Equal cells are mostly one object, and an address is far quicker to hash than a text."""
    copies = _renumbered(_addresses(cells))
    return copies, firsts_of(copies)


def _renumbered(numbers: Numbers) -> Numbers:
    """From 0, in the order met. Without the hint, pandas makes room for all to differ."""
    renumbered: Numbers = pd.factorize(numbers, size_hint=2**10)[0]
    return renumbered


def _addresses(cells: Cells) -> Numbers:
    return np.frombuffer(cells.tobytes(), dtype=np.intp)


def blank(cells: Cells) -> Mask:
    """As `cells == ""`, in a tenth of the time, since Python has only one empty text."""
    found: Mask = _addresses(cells) == id("")
    return found


def firsts_of(numbers: Numbers) -> Numbers:
    """Where each first stands, of numbers that were handed out from 0 in the order met."""
    highest = np.maximum.accumulate(numbers)
    return np.searchsorted(highest, np.arange(highest[-1] + 1 if len(highest) else 0))


def by_value(cells: Cells, understand: Callable[[str], object]) -> Cells:
    """Understand each distinct cell once."""
    codes, values = factorized(cells)
    return boxed(list(map(understand, values)))[codes]


def where(cells: Cells, test: Callable[[str], object]) -> Mask:
    codes, values = factorized(cells)
    return np.fromiter(map(bool, map(test, values)), dtype=bool, count=len(values))[codes]


def combinations(columns: list[Cells], rows: int) -> Numbers:
    """A number for each row, the same for rows that are alike in these columns."""
    combination = np.zeros(rows, dtype=np.intp)
    for column in columns:
        codes, values = factorized(column)
        combination = _renumbered(combination * len(values) + codes)
    return combination


def boxed(values: list[object]) -> Cells:
    return np.fromiter(values, dtype=object, count=len(values))


def repeated(value: object, rows: int) -> Cells:
    return boxed([value]).repeat(rows)
