"""From the masters' tables and the notes to rows."""

import numpy as np

from roommap.attributes.words import VOCABULARY, by_spelling, fold
from roommap.exports.cells import CellReader
from roommap.exports.store import Store
from roommap.inputs.fields import MASTER_CODES, TARGETS
from roommap.inputs.statuses import audience_of, is_placeholder
from roommap.inputs.tables.column import Column
from roommap.records import KINDS, Note, Product

_PANELS, _PROGRESS = by_spelling(VOCABULARY["panel"]), by_spelling(VOCABULARY["progress"])


def add_products(store: Store[Product], reader: CellReader) -> None:
    """A table with rooms beside rates has a code column for each, and either may be blank."""
    table = reader.table
    fields = [
        (name, kind)
        for name, kind in zip(MASTER_CODES, (*KINDS, None), strict=True)
        if name in table
    ]
    reader.report_errors(np.ones(len(table), dtype=bool))
    for field, kind in fields:
        codes = reader.codes(field, _code)
        kinds = Column.repeating(str(kind), len(table)) if len(fields) > 1 else reader.kinds()
        if len(fields) == 1:
            reader.report_blank(~codes.where(), field)
        pms_codes = reader.codes("pms_code", _other_code)
        if "crs_code" in table:  # a PMS row is then filed under the CRS's code
            crs_codes = reader.codes("crs_code", _other_code)
            codes, pms_codes = codes.replaced(crs_codes.where(), crs_codes), codes
        names, flagged_pseudo = reader.names(kinds), reader.pseudo()
        audiences = names.map(audience_of), table.column("segment", audience_of)
        pseudo, private = (
            np.any([a.equals(each) for a in audiences], axis=0) for each in ("pseudo", "private")
        )
        store.add(
            reader,
            codes.where() & kinds.where() & reader.is_readable,
            code=codes,
            kind=kinds,
            attributes=reader.attributes_by(kinds),
            sellable=reader.active(kind if len(fields) > 1 else None) & ~flagged_pseudo,
            pseudo=flagged_pseudo | pseudo,
            private=private & kinds.equals("rate"),
            name=names,
            pms_code=pms_codes,
            distributed=reader.distributed(),
        )


def _code(cell: str) -> str:
    """The cell, or "" if it holds only dashes. "NA" and "None" may be real codes."""
    return cell if cell.strip(" \t\xa0-\u2013\u2014") else ""


def _other_code(cell: str) -> str:
    return "" if is_placeholder(cell) and not cell.isalpha() else cell


def add_notes(store: Store[Note], reader: CellReader) -> None:
    table = reader.table
    texts = table.column("note", _lines)
    panels = table.column("panel", lambda cell: _PANELS.get(fold(cell), ""))
    if table.plan.is_named:
        reader.report(~panels.where(), "TABLE_CELL", "a note's panel must be product or case")
    reader.report_errors(np.ones(len(table), dtype=bool))
    about = [name for name in TARGETS if name in table]
    progress = table.column("progress", lambda cell: _PROGRESS.get(fold(cell), ""))
    store.add(
        reader,
        texts.where(),
        text=texts,
        panel=panels.map(lambda panel: panel or "product"),
        about=table.columns(
            about, lambda *cells: ", ".join(c.strip() for c in cells if not is_placeholder(c))
        ),
        channel=table.column("channel", str.strip),
        progress=progress.replaced(reader.is_struck, Column.repeating("closed", len(table))),
        date=table.column("date", lambda cell: cell.strip().removesuffix(" 00:00:00")),
    )


def _lines(cell: str) -> str:
    """Line breaks stay, since they part the messages of a thread."""
    return "\n".join(" ".join(words) for line in cell.splitlines() if (words := line.split()))
