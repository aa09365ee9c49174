"""From a path to its tables, by file type."""

from collections.abc import Iterator
from pathlib import Path

from roommap.errors import DataError
from roommap.inputs.columns import OwnHeaders
from roommap.inputs.files import MAX_TABLE_BYTES, WORKBOOK_TYPES, Role, refuse_oversize
from roommap.inputs.tables.delimited import read_delimited
from roommap.inputs.tables.table import Table
from roommap.inputs.tables.workbook import read_workbook


def read_tables(path: Path, file: str, role: Role, own: OwnHeaders) -> list[Table]:
    """`file` is the name by which findings and errors refer to `path`."""
    refuse_oversize(file, path.stat().st_size, MAX_TABLE_BYTES, "TABLE_TOO_LARGE")
    if path.suffix.lower() in WORKBOOK_TYPES:
        return read_workbook(path, file, role, own)
    return [read_delimited(path, file, role, own)]


def read_records(path: Path, role: Role, own: OwnHeaders) -> Iterator[tuple[str, dict[str, str]]]:
    """A small table, row by row: where each row is, and its cells by field."""
    for table in read_tables(path, path.name, role, own):
        if table.problems:
            raise DataError(*table.problems)
        columns = {field: table.texts(field) for field in table.positions}
        for index in range(len(table)):
            yield table.source(index), {field: cells[index] for field, cells in columns.items()}
