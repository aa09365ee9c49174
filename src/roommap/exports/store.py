"""Rows kept as columns. Records are made one property at a time, to keep memory flat."""

from collections import defaultdict
from itertools import pairwise, repeat
from typing import Any, Generic, TypeVar

import numpy as np
import numpy.typing as npt
from msgspec import structs

from roommap.exports.cells import CellReader
from roommap.inputs.tables.column import Column, Mask
from roommap.records import KINDS, Kind, Mapping, Note, Product

_Record = TypeVar("_Record", Product, Mapping, Note)


class Store(Generic[_Record]):
    """Columns of cells, from which one property's records are made on request."""

    def __init__(self, record: type[_Record]) -> None:
        self._record: type[_Record] = record
        self._parts: dict[str, list[tuple[list[Any], slice]]] = defaultdict(list)
        """By property: the columns of each table that it has rows in, and which rows."""
        self.kinds: set[Kind] = set()

    def add(self, reader: CellReader, rows: Mask, **columns: object) -> None:
        """Each column is the table's cells, or one value for them all."""
        if not rows.any():
            return
        columns |= {"file": reader.table.label, "line": reader.table.row_numbers}
        if isinstance(kinds := columns.get("kind"), Column):
            self.kinds.update(kind for kind in KINDS if kind in kinds.take(rows).values)
        owners: Column[str] = reader.properties.take(rows)
        by_owner = np.flatnonzero(rows)[np.argsort(owners.places, kind="stable")]
        in_order = [
            _array(columns.get(f.name, f.default), by_owner) for f in structs.fields(self._record)
        ]
        bounds = pairwise([0, *np.bincount(owners.places).cumsum().tolist()])
        for name, (start, end) in zip(owners.values, bounds, strict=True):
            self._parts[name].append((in_order, slice(start, end)))

    def __contains__(self, property_code: str) -> bool:
        return property_code in self._parts

    def of(self, property_code: str) -> list[_Record]:
        records: list[_Record] = []
        for columns, rows in self._parts.get(property_code, ()):
            cells = [c if type(c) is repeat else c[rows].tolist() for c in columns]
            records += map(self._record, *cells)
        return records


def _array(column: object, rows: npt.NDArray[Any]) -> object:
    """The cells of these rows, or an endless repeat of the one value that all of them hold."""
    if isinstance(column, Column) and len(column.values) == 1:
        return repeat(column.values[0])
    if isinstance(column, Column):
        return np.fromiter(column.values, dtype=object, count=len(column.values))[
            column.places[rows]
        ]
    return column[rows] if isinstance(column, np.ndarray) else repeat(column)
