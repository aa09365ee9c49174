"""One value for each row of a table. Values repeat, so each distinct one is worked on once."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, compress, count
from operator import itemgetter
from typing import Any, Generic, TypeVar

import numpy as np
import numpy.typing as npt

Mask = npt.NDArray[np.bool_]
Numbers = npt.NDArray[np.integer[Any]]

_T = TypeVar("_T")
_Result = TypeVar("_Result")


@dataclass(frozen=True, eq=False)
class Column(Generic[_T]):
    """["King", "Twin", "King"] is kept as the values ["King", "Twin"] and the places [0, 1, 0]."""

    values: list[_T]
    """The distinct values, each used by some row. After `map`, two may be equal."""
    places: Numbers

    @staticmethod
    def of(cells: Iterable[_Result]) -> "Column[_Result]":
        return GrowingColumn(list(cells)).finished()

    @staticmethod
    def repeating(value: _Result, rows: int) -> "Column[_Result]":
        return Column([value] if rows else [], np.zeros(rows, dtype=np.int32))

    def __len__(self) -> int:
        return len(self.places)

    def __iter__(self) -> Iterator[_T]:
        return map(self.values.__getitem__, self.places.tolist())

    def __getitem__(self, row: int) -> _T:
        return self.values[int(self.places[row])]

    def take(self, rows: Mask | Numbers | slice) -> "Column[_T]":
        return _without_unused(self.values, self.places[rows])

    def map(self, understand: Callable[[_T], _Result]) -> "Column[_Result]":
        return Column(list(map(understand, self.values)), self.places)

    def where(self, test: Callable[[_T], object] = bool) -> Mask:
        """The rows whose value passes. By default, those that are not blank."""
        if all(map(test, self.values)):
            return np.ones(len(self), dtype=bool)
        passes = np.fromiter(map(test, self.values), dtype=bool, count=len(self.values))
        return passes.take(self.places)

    def equals(self, value: _T) -> Mask:
        return self.where(lambda each: each == value)

    def counts(self) -> dict[_T, int]:
        """How many rows hold each value."""
        counted: dict[_T, int] = defaultdict(int)
        for value, rows in zip(self.values, np.bincount(self.places).tolist(), strict=True):
            counted[value] += rows
        return counted

    def replaced(self, rows: Mask, other: "Column[_T]") -> "Column[_T]":
        """With the other column's values in these rows."""
        if rows.all() or not rows.any():
            return other if rows.any() else self
        places = np.where(rows, other.places + len(self.values), self.places)
        return _without_unused(self.values + other.values, places)

    def merged(self) -> "Column[_T]":
        """With equal values made one."""
        if len(set(self.values)) == len(self.values):
            return self
        again = Column.of(self.values)
        return Column(again.values, again.places.take(self.places))


class GrowingColumn(Generic[_T]):
    """A column that is still being read."""

    def __init__(self, cells: Sequence[_T]) -> None:
        self._place_of: dict[_T, int] = defaultdict(count().__next__)
        self._places: list[int] = []
        self.add(cells)

    def add(self, cells: Sequence[_T]) -> None:
        if len(cells) > 1:  # `itemgetter` is the faster, but gives no tuple for one cell
            self._places += itemgetter(*cells)(self._place_of)
        else:
            self._places += map(self._place_of.__getitem__, cells)

    def finished(self) -> Column[_T]:
        return Column(list(self._place_of), np.fromiter(self._places, np.int32, len(self._places)))


def side_by_side(columns: Sequence[Column[Any]], rows: int) -> Column[tuple[Hashable, ...]]:
    """Each row's cells in these columns, as one tuple."""
    # The width is stated because numpy's default is 32 bits in a browser, which would overflow.
    keys, possible = np.zeros(rows, dtype=np.int64), 1
    for column in columns:
        keys, possible = keys * len(column.values) + column.places, possible * len(column.values)
        if possible > rows:  # number only the combinations that occur, to keep the keys small
            distinct, keys = np.unique(keys, return_inverse=True)
            keys, possible = keys.astype(np.int64), len(distinct)
    first_with = np.full(possible, rows)
    np.minimum.at(first_with, keys, np.arange(rows))
    firsts = np.sort(first_with[first_with < rows])
    place_of = np.zeros(possible, dtype=np.int32)
    place_of[keys[firsts]] = np.arange(len(firsts))
    cells = (map(each.values.__getitem__, each.places[firsts]) for each in columns)
    values = list(zip(*cells, strict=True)) if columns else [()] * len(firsts)
    return Column(values, place_of[keys])


def one_under_another(columns: Sequence[Column[_T]]) -> Column[_T]:
    if len(columns) == 1:
        return columns[0]
    starts = accumulate((len(each.values) for each in columns), initial=0)
    places = np.concatenate(
        [each.places + start for each, start in zip(columns, starts, strict=False)]
    )
    return Column([value for each in columns for value in each.values], places).merged()


def median_of(numbers: Numbers) -> float:
    """NumPy's own is slow where most of the numbers are equal, as the widths of rows are."""
    at_most = np.bincount(numbers).cumsum()
    return float(np.searchsorted(at_most, [(len(numbers) + 1) // 2, len(numbers) // 2 + 1]).mean())


def latest_of(rows: Mask) -> Numbers:
    """For each row, the index of the nearest marked row at or above it, or 0 if there is none."""
    return np.maximum.accumulate(np.where(rows, np.arange(len(rows)), 0))


def _without_unused(values: list[_T], places: Numbers) -> Column[_T]:
    used = np.bincount(places, minlength=len(values)) > 0
    if used.all():
        return Column(values, places)
    kept = list(compress(values, used.tobytes()))
    return Column(kept, (np.cumsum(used, dtype=np.int32) - 1).take(places))
