"""Rows kept as columns. Records are made one property at a time, to keep memory flat."""

from collections import defaultdict
from itertools import pairwise, repeat
from typing import Generic, TypeVar

import numpy as np

from roommap.inputs.exports.cells import CellReader
from roommap.inputs.tables.sheet import Mask, Numbers, distinct, factorized
from roommap.records import KINDS, Kind, Mapping, Note, Product

_Record = TypeVar("_Record", Product, Mapping, Note)
_Rows = slice | Numbers


class Store(Generic[_Record]):
    """Columns of cells, from which one property's records are made on request."""

    def __init__(self, record: type[_Record]) -> None:
        self._record: type[_Record] = record
        self._parts: dict[str, list[tuple[list[object], _Rows]]] = defaultdict(list)
        """By property: the columns of each table that it has rows in, and which rows."""
        self.kinds: set[Kind] = set()

    def add(self, reader: CellReader, rows: Mask, **columns: object) -> None:
        """Each column is the table's cells, or one value for them all."""
        if not rows.any():
            return
        columns = self._record._field_defaults | columns
        columns |= {"file": reader.table.label, "line": reader.table.row_numbers}
        if isinstance(kinds := columns.get("kind"), np.ndarray):
            self.kinds.update(kind for kind in KINDS if kind in distinct(kinds[rows]))
        in_order = [columns[field] for field in self._record._fields]
        owners: Numbers
        owners, names = factorized(reader.properties[rows])
        chosen = np.flatnonzero(rows)[np.argsort(owners, kind="stable")]
        bounds = pairwise([0, *np.bincount(owners).cumsum().tolist()])
        for name, (start, end) in zip(names, bounds, strict=True):
            first, last = int(chosen[start]), int(chosen[end - 1])
            is_unbroken = last - first == end - 1 - start  # a slice is then quicker to take
            own = slice(first, last + 1) if is_unbroken else chosen[start:end]
            self._parts[name].append((in_order, own))

    def of(self, property_code: str) -> list[_Record]:
        records: list[_Record] = []
        for columns, rows in self._parts.get(property_code, ()):
            cells = [c[rows].tolist() if isinstance(c, np.ndarray) else repeat(c) for c in columns]
            # Three times as fast as the record's own constructor.
            records += map(tuple.__new__, repeat(self._record), zip(*cells, strict=False))
        return records
