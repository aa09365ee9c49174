"""Spreadsheet workbooks. Every cell becomes the text that it shows."""

import io
import re
import unicodedata
import zipfile
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetVisibleEnum,
)

from roommap.errors import DataError
from roommap.inputs.dates import SPREADSHEET_DAY_ZERO
from roommap.inputs.files import MAX_TABLE_BYTES, refuse_oversize
from roommap.inputs.tables import ods, xlsx
from roommap.inputs.tables.sheet import Marks, Merge, Sheet, columns_of

_MARKUP = re.compile(rb"\W{0,20}<|MIME-Version", re.IGNORECASE)
_TEXT = re.compile(rb"[^\0-\x08]+|\xff\xfe.*", re.DOTALL)
_LIKELY_YEARS = range(1970, 2200)
_DAYS_THAT_MEAN_NEVER = ((1, 1), (12, 30), (12, 31))
_FAULTS = (CalamineError, zipfile.BadZipFile, ElementTree.ParseError, OverflowError)


def read_workbook(path: Path, file: str) -> list[Sheet]:
    """The sheets that hold anything. A hidden one is named, and not read."""
    try:
        sheets = list(_sheets(path, file))
    except _FAULTS as error:
        raise DataError.of("TABLE_UNREADABLE", _why_unreadable(path, error), file) from error
    if all(sheet.is_hidden for sheet in sheets):
        cause = "every sheet that holds anything is hidden" if sheets else "the workbook is empty"
        raise DataError.of("TABLE_EMPTY", cause, file)
    return sheets


def _sheets(path: Path, file: str) -> Iterator[Sheet]:
    content, is_ods = io.BytesIO(path.read_bytes()), False
    marks_of: dict[str, Marks] = {}
    numbers_of: dict[str, list[int]] = {}
    if content.getvalue().startswith(b"PK"):
        with zipfile.ZipFile(content) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
            refuse_oversize(file, unpacked, MAX_TABLE_BYTES, "TABLE_TOO_LARGE")
            if is_ods := "content.xml" in archive.namelist():
                marks_of = ods.marks_in(archive, file)
            elif worksheets := list(xlsx.worksheets_in(archive, file)):
                marks_of = {each.name: each.marks for each in worksheets}
                numbers_of = {each.name: each.row_numbers for each in worksheets}
                content = _edited(archive, worksheets) or content
    content.seek(0)
    with CalamineWorkbook.from_filelike(content) as workbook:
        for about in workbook.sheets_metadata:
            name, marks = about.name, marks_of.get(about.name, Marks())
            if about.visible != SheetVisibleEnum.Visible:
                yield Sheet(file, name, [], np.arange(0), is_hidden=True)
                continue
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=not is_ods)
            corners = [] if is_ods else sheet.merged_cell_ranges
            marks.merges += [Merge(*first, *last) for first, last in corners]
            cells = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            if rows := _filled_down([list(map(_text, row)) for row in cells], marks.merges):
                numbers = np.array(numbers_of.get(name) or range(1, len(rows) + 1))[: len(rows)]
                yield Sheet(file, name, columns_of(rows, file)[0], numbers, marks=marks)


def _edited(archive: zipfile.ZipFile, worksheets: list[xlsx.Worksheet]) -> io.BytesIO | None:
    edits = {each.member: each.edited_xml for each in worksheets if each.edited_xml}
    if not edits:
        return None
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as copy:
        for member in dict.fromkeys(archive.namelist()):
            copy.writestr(member, edits.get(member) or archive.read(member))
    return content


def _why_unreadable(path: Path, error: Exception) -> str:
    with path.open("rb") as opened:
        head = opened.read(512)
    if _has_a_password(path):
        return "this workbook is protected by a password. Save a copy without one"
    if isinstance(error, OverflowError):
        return "a long number is in a cell with a time format. Format its column as text"
    if _MARKUP.match(head):
        return (
            f"this is an HTML or XML page with the ending {path.suffix}, and no workbook. "
            "Open it in a spreadsheet program, and save it as .xlsx or CSV"
        )
    if _TEXT.fullmatch(head):
        return (
            f"this is plain text with the ending {path.suffix}, and no workbook. "
            "Rename it to end in .csv, or save it again as .xlsx"
        )
    return f"this cannot be opened as a workbook ({error})"


def _filled_down(rows: list[list[str]], merges: list[Merge]) -> list[list[str]]:
    """Copy a cell that is merged downwards into each row that it covers."""
    for top, left, bottom, _ in merges:
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]
    return rows


def _text(cell: object) -> str:
    """An id in a cell with a date's format comes back as the number that was typed."""
    match cell:
        case str():
            return unicodedata.normalize("NFC", cell)
        case float() if cell.is_integer():
            return str(int(cell))
        case CellError():
            return cell.value
        case timedelta(seconds=0):
            return str(cell.days)
        case date() if type(cell) is date and cell.year not in _LIKELY_YEARS:
            is_never = (cell.month, cell.day) in _DAYS_THAT_MEAN_NEVER
            # Spreadsheets count a 29 February 1900 that never was.
            days = (cell - SPREADSHEET_DAY_ZERO).days - (cell < date(1900, 3, 1))
            return str(cell if is_never else days)
    return str(cell)


def _has_a_password(path: Path) -> bool:
    """The library can tell only when it goes by a file's ending, and not by its content."""
    try:
        CalamineWorkbook.from_path(path).close()
    except CalamineError as error:
        return isinstance(error, PasswordError)
    return False
