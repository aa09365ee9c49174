"""From a path to its sheets, by file type."""

from pathlib import Path

from roommap.inputs.files import MAX_TABLE_BYTES, WORKBOOK_TYPES, refuse_oversize
from roommap.inputs.tables.sheet import Sheet


def read_sheets(path: Path, file: str) -> list[Sheet]:
    """`file` is the name by which findings and errors refer to `path`."""
    refuse_oversize(file, path.stat().st_size, MAX_TABLE_BYTES, "TABLE_TOO_LARGE")
    # Each reader's library loads only when a file needs it.
    if path.suffix.lower() in WORKBOOK_TYPES:
        from roommap.inputs.tables.workbook import read_workbook

        return read_workbook(path, file)
    from roommap.inputs.tables.delimited import read_delimited

    return [read_delimited(path, file)]
