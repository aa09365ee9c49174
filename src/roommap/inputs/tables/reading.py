"""From a path to its sheets, by file type."""

from collections.abc import Collection
from pathlib import Path

from roommap.inputs.files import MAX_TABLE_BYTES, WORKBOOK_TYPES, refuse_oversize
from roommap.inputs.tables.delimited import read_delimited
from roommap.inputs.tables.sheet import Sheet
from roommap.inputs.tables.workbook import read_workbook


def read_sheets(path: Path, file: str, own_titles: Collection[str] = ()) -> list[Sheet]:
    """`file` is the name by which findings and errors refer to `path`."""
    refuse_oversize(file, path.stat().st_size, MAX_TABLE_BYTES, "TABLE_TOO_LARGE")
    if path.suffix.lower() in WORKBOOK_TYPES:
        return read_workbook(path, file)
    return [read_delimited(path, file, own_titles)]
