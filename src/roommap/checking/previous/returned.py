"""The workbooks and CSVs in an earlier output folder, opened as rows of text with their notes."""

import csv
import io
import posixpath
import re
import struct
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import NamedTuple
from xml.etree import ElementTree

from python_calamine import CalamineError, CalamineWorkbook

from roommap.inputs.files import MAX_TABLE_BYTES, refuse_oversize
from roommap.inputs.tables.text import decoded
from roommap.spreadsheet import Seal

ENDINGS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".csv")
UNREADABLE = (CalamineError, zipfile.BadZipFile, ElementTree.ParseError, csv.Error, KeyError)

Notes = dict[tuple[int, int], str]
"""Excel's notes and comments, by row and column from 0."""

_MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
_RELATION_ID = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:%s:1.0}%s"
_THREAD_PREAMBLE = re.compile(r"\A\[[^\]\n]+\]\s.*?linkid=\d+\s+\w+ ?:\s*", re.DOTALL)
"""What Excel puts before a threaded comment, for the versions that have only notes."""


class Grid(NamedTuple):
    name: str
    """Blank for a CSV."""
    rows: list[list[str]]
    notes: Notes


class Returned(NamedTuple):
    name: str
    sheets: list[Grid]
    seal: Seal | None


def open_returned(name: str, content: bytes) -> Returned:
    """Raises one of `UNREADABLE` if it is not what its ending says."""
    if name.lower().endswith(".csv"):
        return Returned(name, [Grid("", _csv_rows(content), {})], None)
    notes: dict[str, Notes] = {}
    if content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
            refuse_oversize(name, unpacked, MAX_TABLE_BYTES, "INPUT_PREVIOUS")
            members = archive.namelist()
            notes |= _xlsx_notes(archive) if "xl/workbook.xml" in members else ()
            notes |= _ods_notes(archive) if "content.xml" in members else ()
    sheets, seal = [], None
    with CalamineWorkbook.from_filelike(io.BytesIO(content)) as workbook:
        for title in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(title, load_merged_cells=False)
            rows = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
            if title != Seal.SHEET:
                sheets.append(Grid(title, rows, notes.get(title, {})))
            elif rows:
                with suppress(ValueError, struct.error):  # a damaged seal is no seal
                    seal = Seal.from_cells(rows[0])
    return Returned(name, sheets, seal)


def _text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return str(cell).removesuffix(" 00:00:00") if isinstance(cell, date) else str(cell).strip()


def _csv_rows(content: bytes) -> list[list[str]]:
    """Excel saves a CSV again in the encoding and with the separator of its own country."""
    if (text := decoded(content)) is None:
        raise csv.Error("it is not text")
    delimiter = max(",;\t", key=text.partition("\n")[0].count)
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
    return [[_unguarded(cell).strip() for cell in row] for row in rows]


def _unguarded(cell: str) -> str:
    return cell[1:] if re.match(r"'[=+\-@\s]", cell) else cell


def _xlsx_notes(archive: zipfile.ZipFile) -> Iterator[tuple[str, Notes]]:
    parts = {id_: part for id_, _, part in _relations(archive, "xl/workbook.xml")}
    for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iter(f"{_MAIN}sheet"):
        for _, kind, part in _relations(archive, parts.get(sheet.get(_RELATION_ID, ""), "")):
            if kind == "comments":
                comments = ElementTree.fromstring(archive.read(part)).iter(f"{_MAIN}comment")
                yield sheet.get("name", ""), dict(map(_xlsx_note, comments))


def _xlsx_note(comment: ElementTree.Element) -> tuple[tuple[int, int], str]:
    from xlsxwriter.utility import xl_cell_to_rowcol

    text = "".join(run.text or "" for run in comment.iter(f"{_MAIN}t"))
    return xl_cell_to_rowcol(comment.get("ref")), _THREAD_PREAMBLE.sub("", text).strip()


def _relations(archive: zipfile.ZipFile, part: str) -> Iterator[tuple[str, str, str]]:
    """The id, the kind and the path of each part that this one refers to."""
    folder, name = posixpath.split(part)
    if (listing := f"{folder}/_rels/{name}.rels") in archive.namelist():
        for each in ElementTree.fromstring(archive.read(listing)):
            path = posixpath.normpath(posixpath.join(folder, each.attrib["Target"]))
            yield each.attrib["Id"], posixpath.basename(each.attrib["Type"]), path.lstrip("/")


def _ods_notes(archive: zipfile.ZipFile) -> Iterator[tuple[str, Notes]]:
    """Each is placed in the first cell of its row, which is all that a comment needs."""
    for table in ElementTree.fromstring(archive.read("content.xml")).iter(
        _ODS % ("table", "table")
    ):
        notes, at = {}, 0
        for row in table.iter(_ODS % ("table", "table-row")):
            own = row.iter(_ODS % ("office", "annotation"))
            lines = (line for note in own for line in note.iter(_ODS % ("text", "p")))
            if text := "\n".join("".join(line.itertext()) for line in lines).strip():
                notes[at, 0] = text
            at += int(row.get(_ODS % ("table", "number-rows-repeated"), 1))
        yield table.get(_ODS % ("table", "name"), ""), notes
