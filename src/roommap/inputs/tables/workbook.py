"""Spreadsheet workbooks. Every cell becomes the text that it shows."""

import io
import re
import unicodedata
import zipfile
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from roommap.errors import DataError
from roommap.inputs.files import MAX_TABLE_BYTES, refuse_oversize
from roommap.inputs.tables.sheet import Sheet, columns_of, numbered
from roommap.inputs.tables.sheet_xml import packed, with_errors_as_text

MAX_SHEET_CELLS = 50_000_000

_MARKUP = re.compile(rb"\W{0,20}<|MIME-Version", re.IGNORECASE)
_TEXT = re.compile(rb"[^\0-\x08]+|\xff\xfe.*", re.DOTALL)


def read_workbook(path: Path, file: str) -> list[Sheet]:
    """The sheets that hold anything. A hidden one is named, and not read."""
    try:
        sheets = list(_sheets(path, file))
    except (CalamineError, zipfile.BadZipFile, ElementTree.ParseError) as error:
        raise DataError.of("TABLE_UNREADABLE", _why_unreadable(path, error), file) from error
    if all(sheet.is_hidden for sheet in sheets):
        cause = "every sheet that holds anything is hidden" if sheets else "the workbook is empty"
        raise DataError.of("TABLE_EMPTY", cause, file)
    return sheets


def _sheets(path: Path, file: str) -> Iterator[Sheet]:
    content, row_numbers = _prepared(path, file) if zipfile.is_zipfile(path) else (path, {})
    with CalamineWorkbook.from_object(content) as workbook:
        for about in workbook.sheets_metadata:
            if about.visible != SheetVisibleEnum.Visible:
                yield Sheet(file, about.name, [], numbered(0), is_hidden=True)
            elif rows := _text_of(workbook, about.name, path.suffix.lower() != ".ods"):
                moved = row_numbers.get(about.name, [])[: len(rows)]
                numbers = np.array(moved) if moved else numbered(len(rows))
                yield Sheet(file, about.name, columns_of(rows), numbers)


def _prepared(path: Path, file: str) -> tuple[Path | io.BytesIO, dict[str, list[int]]]:
    """The workbook, with its worksheets edited if any needs it, and the rows that were moved."""
    with zipfile.ZipFile(path) as archive:
        unpacked = sum(member.file_size for member in archive.infolist())
        refuse_oversize(file, unpacked, MAX_TABLE_BYTES, "TABLE_TOO_LARGE")
        edited, row_numbers = {}, {}
        for member, name in _worksheets(archive).items():
            original = archive.read(member)
            xml, row_numbers[name], area = packed(with_errors_as_text(original))
            if area > MAX_SHEET_CELLS:
                message = (
                    f"its rows and columns span {area:,} cells; the limit is {MAX_SHEET_CELLS:,}"
                )
                raise DataError.of("TABLE_TOO_LARGE", message, f"{file}[{name}]")
            if xml != original:
                edited[member] = xml
        if not edited:
            return path, {}
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w") as copy:
            for member in dict.fromkeys(archive.namelist()):
                copy.writestr(member, edited.get(member) or archive.read(member))
    content.seek(0)
    return content, row_numbers


def _worksheets(archive: zipfile.ZipFile) -> dict[str, str]:
    """The name of each worksheet, by its path in the archive. Only Excel's XML formats have any."""
    members = set(archive.namelist())
    if not {"xl/workbook.xml", "xl/_rels/workbook.xml.rels"} <= members:
        return {}
    paths = {
        link.get("Id"): "xl/" + link.get("Target", "").removeprefix("/").removeprefix("xl/")
        for link in ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    }
    return {
        paths[link]: sheet.get("name", "")
        for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
        for key, link in sheet.items()
        if key.endswith("}id") and paths.get(link) in members
    }


def _why_unreadable(path: Path, error: Exception) -> str:
    with path.open("rb") as opened:
        head = opened.read(512)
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


def _text_of(workbook: CalamineWorkbook, name: str, has_merges: bool) -> list[list[str]]:
    sheet = workbook.get_sheet_by_name(name, load_merged_cells=has_merges)
    rows = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
    for (top, left), (bottom, _right) in sheet.merged_cell_ranges if has_merges else ():
        for row in rows[top + 1 : bottom + 1]:  # a cell merged downwards speaks for each row
            row[left : left + 1] = rows[top][left : left + 1]
    return rows


def _text(cell: object) -> str:
    if isinstance(cell, str):
        return unicodedata.normalize("NFC", cell)
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)
