"""From the masters' tables and the notes to rows."""

import numpy as np

from roommap.attributes.words import VOCABULARY, by_spelling, fold
from roommap.inputs.exports.cells import CellReader
from roommap.inputs.exports.store import Store
from roommap.inputs.fields import MASTER_CODES
from roommap.inputs.statuses import is_placeholder
from roommap.inputs.tables.sheet import Mask, blank, where
from roommap.records import Note, Product

_PANELS = by_spelling(VOCABULARY["panel"])
_NEVER_SOLD = tuple(VOCABULARY["status"]["pseudo"])
_THEIR_STARTS = {name[:3] for name in _NEVER_SOLD}


def add_products(store: Store[Product], reader: CellReader) -> None:
    table = reader.table
    field = next(name for name in MASTER_CODES if name in table)
    codes, kinds = reader.codes(field, _code), reader.kinds()
    reader.refuse_blank(blank(codes), field)
    reader.report_errors(np.ones(len(table), dtype=bool))
    pms_codes = reader.codes("pms_code", _other_code)
    if "crs_code" in table:  # a PMS row is then filed under the CRS's code
        crs_codes = reader.codes("crs_code", _other_code)
        codes, pms_codes = np.where(crs_codes != "", crs_codes, codes), codes
    names, flagged_pseudo = reader.names(kinds), reader.pseudo()
    store.add(
        reader,
        ~blank(codes) & ~blank(kinds),
        code=codes,
        kind=kinds,
        attributes=reader.attributes_by(kinds),
        sellable=reader.active() & ~flagged_pseudo,
        pseudo=flagged_pseudo | where(names, _is_never_sold) | _is_typed_never_sold(reader),
        name=names,
        pms_code=pms_codes,
        distributed=reader.distributed(),
    )


def _code(cell: str) -> str:
    """NA and None are codes, and a dash is none."""
    return cell if cell.strip(" \t\xa0-\u2013\u2014") else ""


def _other_code(cell: str) -> str:
    return "" if is_placeholder(cell) and not cell.isalpha() else cell


def _is_never_sold(name: str) -> bool:
    return name[:3].lower() in _THEIR_STARTS and fold(name[:40]).startswith(_NEVER_SOLD)


def _is_typed_never_sold(reader: CellReader) -> Mask:
    """A Type or Class column, though not read, may say "House use"."""
    typed = (c for c in reader.table.layout.free if c.heading.has("type", "kind", "category"))
    same_rows = (c for c in typed if len(c.cells) == len(reader.table))
    marked: Mask = np.any([where(column.cells, _is_never_sold) for column in same_rows], axis=0)
    return marked


def add_notes(store: Store[Note], reader: CellReader) -> None:
    table = reader.table
    texts = table.column("note", _lines)
    panels = table.column("panel", lambda cell: _PANELS.get(fold(cell), ""))
    reader.refuse(panels == "", "TABLE_CELL", "a note's panel must be product or case")
    reader.report_errors(np.ones(len(table), dtype=bool))
    store.add(reader, (texts != "") & (panels != ""), text=texts, panel=panels)


def _lines(cell: str) -> str:
    """Line breaks stay, since they part the messages of a thread."""
    return "\n".join(" ".join(words) for line in cell.splitlines() if (words := line.split()))
