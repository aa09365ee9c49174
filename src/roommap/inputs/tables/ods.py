"""The merges, strikethrough and hidden rows of an .ods file, which the workbook library omits."""

import zipfile
from collections.abc import Iterator
from xml.etree.ElementTree import Element, fromstring

from roommap.inputs.tables.sheet import Marks, Merge, refuse_oversize_sheet

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"


def marks_in(archive: zipfile.ZipFile, file: str) -> dict[str, Marks]:
    """By the name of the sheet."""
    content = fromstring(archive.read("content.xml"))
    struck_styles = {
        style.get(f"{_STYLE}name")
        for style in content.iter(f"{_STYLE}style")
        if any(each.get(f"{_STYLE}text-line-through-style", "none") != "none" for each in style)
    }
    tables = {table.get(f"{_TABLE}name", ""): table for table in content.iter(f"{_TABLE}table")}
    return {name: _marks(t, struck_styles, f"{file}[{name}]") for name, t in tables.items()}


def _marks(table: Element, struck_styles: set[str | None], label: str) -> Marks:
    marks, width = Marks(), 0
    for rows, row in _placed(table.iter(f"{_TABLE}table-row"), "rows"):
        filled = [(columns, cell) for columns, cell in _placed(iter(row), "columns") if len(cell)]
        for columns, cell in filled:
            width = max(width, columns.stop)
            refuse_oversize_sheet(width * rows.stop, label)
            if cell.get(f"{_TABLE}style-name", "") in struck_styles:
                marks.struck.update((down, across) for down in rows for across in columns)
            down, across = (_number(cell, f"{way}-spanned") - 1 for way in ("rows", "columns"))
            if down or across:
                marks.merges.append(Merge(rows[0], columns[0], rows[0] + down, columns[0] + across))
        if filled and row.get(f"{_TABLE}visibility", "visible") != "visible":
            marks.hidden_rows.update(rows)
    return marks


def _placed(elements: Iterator[Element], way: str) -> Iterator[tuple[range, Element]]:
    """Each row or cell with the places that it fills, since equal neighbours are stored once."""
    start = 0
    for element in elements:
        stop = start + _number(element, f"{way}-repeated")
        yield range(start, stop), element
        start = stop


def _number(element: Element, name: str) -> int:
    return int(element.get(f"{_TABLE}number-{name}", 1))
