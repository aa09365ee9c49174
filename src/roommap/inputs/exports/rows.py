"""From tables to rows. Records are made one property at a time, to keep memory flat."""

from collections import defaultdict
from itertools import pairwise, repeat
from typing import Generic, NamedTuple, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from roommap.attributes.words import VOCABULARY, by_spelling, fold
from roommap.inputs.exports.cells import CellReader, Mask, Spellings
from roommap.inputs.tables import Cells
from roommap.records import KINDS, Kind, Mapping, Note, Product

_Record = TypeVar("_Record", Product, Mapping, Note)
_PANELS = by_spelling(VOCABULARY["panel"])
_NEVER_SOLD = tuple(VOCABULARY["status"]["pseudo"])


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
            column = columns.get(field, "")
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


class ChannelRows(NamedTuple):
    """A mapping table or a catalogue."""

    active: Store[Mapping]
    inactive: Store[Mapping]


def add_products(store: Store[Product], reader: CellReader) -> None:
    table = reader.table
    told = next((kind for kind in KINDS if f"{kind}_code" in table), None)
    field = f"{told}_code" if told else "code"
    codes, kinds = reader.codes(field), reader.kinds(told)
    reader.refuse_blank(codes == "", field)
    sellable, flagged_pseudo = reader.active(), reader.pseudo()
    named_pseudo = table.column("name", _is_never_sold) | table.column("kind", _is_never_sold)
    store.add(
        reader,
        (codes != "") & (kinds != ""),
        code=codes,
        kind=kinds,
        attributes=reader.attributes_by(kinds),
        sellable=sellable & ~flagged_pseudo,
        pseudo=flagged_pseudo | named_pseudo.astype(bool),
        name=table.column("name", str.strip),
    )


def _is_never_sold(name: str) -> bool:
    return fold(name).startswith(_NEVER_SOLD)


def add_mappings(stores: ChannelRows, reader: CellReader, channel_name: Spellings) -> None:
    table = reader.table
    channels, active = table.column("channel", channel_name), reader.active()
    reader.refuse_blank((channels == "") & active, "channel")
    halves = _halves(reader)
    has_no_code = np.logical_and.reduce([half.code == "" for half in halves])
    if has_no_code.any():  # some exports list the CRS products that a channel lacks
        active &= ~(has_no_code & reader.says_unmapped())
    for half in halves:
        lacks_code = (half.code == "") & ((half.target != "") | has_no_code)
        reader.refuse_blank(lacks_code & active, half.field)
        partner = next((other.code for other in halves if other is not half), None)
        columns = {"channel": channels, "partner": partner, **half._asdict()}
        stores.active.add(reader, active & (half.code != "") & (half.kind != ""), **columns)
        stores.inactive.add(reader, ~active, **columns)


class _Half(NamedTuple):
    """A table with one row a code has one of these; a table of pairs has two."""

    field: str
    code: Cells
    kind: Cells
    target: Cells
    attributes: Cells


def _halves(reader: CellReader) -> list[_Half]:
    table = reader.table

    def targets(*fields: str) -> Cells:
        found = next((field for field in fields if field in table), None)
        return reader.codes(found) if found else np.full(len(table), "", object)

    by_kind = [
        _Half(
            field,
            code=table.texts(field),
            kind=np.full(len(table), kind, object),
            target=targets(f"{kind}_code", "maps_to"),
            attributes=reader.attributes(kind),
        )
        for kind in KINDS
        if (field := f"channel_{kind}_id") in table
    ]
    if by_kind and not ("channel_code" in table and "maps_to" in table):
        return by_kind
    told = [kind for kind in KINDS if f"{kind}_code" in table and "maps_to" not in table]
    kinds = reader.kinds(told[0] if len(told) == 1 else None)
    target = targets("maps_to")
    for kind in told:
        target = np.where(kinds == kind, targets(f"{kind}_code"), target)
    codes = table.texts("channel_code")
    return [_Half("channel_code", codes, kinds, target, reader.attributes_by(kinds))]


def add_notes(store: Store[Note], reader: CellReader) -> None:
    table = reader.table
    texts = table.column("note", lambda cell: " ".join(cell.split()))
    panels = table.column("panel", lambda cell: _PANELS.get(fold(cell), ""))
    reader.refuse(panels == "", "TABLE_CELL", "a note's panel must be product or case")
    store.add(reader, (texts != "") & (panels != ""), text=texts, panel=panels)
