"""Spreadsheet workbooks. Every cell becomes the text that it shows."""

import zipfile
from collections.abc import Iterator
from pathlib import Path

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from roommap.errors import DataError, Problem, collected
from roommap.inputs.columns import OwnHeaders
from roommap.inputs.files import MAX_TABLE_BYTES, Role, refuse_oversize
from roommap.inputs.tables.header import find_header
from roommap.inputs.tables.sheets import Sheet, tables_among
from roommap.inputs.tables.table import Table


def read_workbook(path: Path, file: str, role: Role, own: OwnHeaders) -> list[Table]:
    """One table for each sheet that is one. The first names the sheets that were passed over."""
    sheets = [
        Sheet(name, rows, find_header(role, rows, own)) for name, rows in sheet_rows(path) if rows
    ]
    if not sheets:
        raise DataError.of("TABLE_EMPTY", "the workbook is empty", file)
    tables: list[Table] = []
    problems: list[Problem] = []
    for name, rows, header in tables_among(sheets):
        with collected(problems):
            tables.append(Table.of_rows(header, rows, file, name))
    if problems:
        raise DataError(*problems)
    read = {table.sheet for table in tables}
    tables[0].skipped_sheets.extend(sheet.name for sheet in sheets if sheet.name not in read)
    return tables


def sheet_rows(path: Path) -> Iterator[tuple[str, list[list[str]]]]:
    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                unpacked = sum(member.file_size for member in archive.infolist())
            refuse_oversize(path.name, unpacked, MAX_TABLE_BYTES, "TABLE_TOO_LARGE")
        with CalamineWorkbook.from_path(path) as workbook:
            for name in workbook.sheet_names:
                yield name, _text_of(workbook.get_sheet_by_name(name))
    except (CalamineError, zipfile.BadZipFile) as error:
        message = f"this cannot be opened as a workbook ({error})"
        raise DataError.of("TABLE_UNREADABLE", message, path.name) from error


def _text_of(sheet: CalamineSheet) -> list[list[str]]:
    rows = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
    for (top, left), (bottom, _right) in sheet.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1]:  # a cell merged downwards speaks for each row
            row[left : left + 1] = rows[top][left : left + 1]
    return rows


def _text(cell: object) -> str:
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)
