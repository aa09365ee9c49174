"""Rows kept as columns. Records are made one property at a time, to keep memory flat."""

from collections import defaultdict
from itertools import pairwise, repeat
from typing import Generic, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from roommap.inputs.exports.cells import CellReader
from roommap.inputs.tables.sheet import Cells, Mask
from roommap.records import Kind, Mapping, Note, Product

_Record = TypeVar("_Record", Product, Mapping, Note)


class Store(Generic[_Record]):
    """Columns of cells, from which one property's records are made on request."""

    def __init__(self, record: type[_Record]) -> None:
        self._record: type[_Record] = record
        self._blocks: dict[str, list[Cells]] = defaultdict(list)
        self.kinds: set[Kind] = set()

    def add(self, reader: CellReader, rows: Mask, **columns: object) -> None:
        if not rows.any():
            return
        table = reader.table
        columns |= {"file": table.label, "line": table.row_numbers}
        owners: NDArray[np.intp]
        owners, names = pd.factorize(reader.properties[rows])
        chosen = np.flatnonzero(rows)[np.argsort(owners, kind="stable")]
        block = np.empty((len(chosen), len(self._record._fields)), dtype=object)
        for position, field in enumerate(self._record._fields):
            column = columns[field]
            block[:, position] = column[chosen] if isinstance(column, np.ndarray) else column
        if "kind" in columns:
            self.kinds.update(block[:, self._record._fields.index("kind")])
        bounds = pairwise([0, *np.bincount(owners).cumsum().tolist()])
        for name, (start, end) in zip(names, bounds, strict=True):
            self._blocks[name].append(block[start:end])

    def of(self, property_code: str) -> list[_Record]:
        records: list[_Record] = []
        for block in self._blocks.get(property_code, ()):
            # Three times as fast as the record's own constructor.
            records += map(tuple.__new__, repeat(self._record), block.tolist())
        return records
