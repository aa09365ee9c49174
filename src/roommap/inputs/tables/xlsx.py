"""What the workbook library would miss or get wrong in an .xlsx or .xlsm file.

It sees no strikethrough and no hidden row, reads a formula with no stored value as a blank, and
holds a sheet as one dense rectangle, so that a single stray cell can cost gigabytes.
"""

import re
import zipfile
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree import ElementTree

from roommap.inputs.tables.sheet import Marks, refuse_oversize_sheet

NO_STORED_VALUE = "#UNCALCULATED"

_ROOMY_ENOUGH = 200_000  # cells
_FORMULA_ALONE = re.compile(
    rb"<((?:\w+:)?)c(\s[^>]*)><\1f\b(?:[^>]*/>|[^>]*>[^<]*</\1f>)(<\1v\s*/>|<\1v></\1v>)?</\1c>"
)
_TYPE = re.compile(rb"""\st=["'](\w+)["']""")
_STYLE = re.compile(rb"""\ss=["'](\d+)["']""")
_TAG = re.compile(rb"<((?:\w+:)?(row|c))(?=[\s/>])([^>]*)>")
_ADDRESS = re.compile(rb"""\sr=["']([A-Z]*)(\d+)["']""")
_UNADDRESSED = re.compile(rb"<(?:\w+:)?(?:row|c)(?=[\s/>])(?![^>]*\sr=)")
_CELL = re.compile(rb"""(<(?:\w+:)?c\s[^>]*?\br=["'])([A-Z]+)(\d+)(?=["'])""")
_FAR_CELL = re.compile(rb"""r=["'](?:[A-Z]{2,3}\d|[A-Z]\d{5})""")
_MERGE = re.compile(rb"""(mergeCell ref=["'])([A-Z]+)(\d+):([A-Z]+)(\d+)""")
_HIDDEN_ROW = re.compile(rb"""<(?:\w+:)?row\s(?=[^>]*\bhidden=["'][1t])[^>]*?\br=["'](\d+)""")
_DURATION_FORMAT = re.compile(rb"""formatCode=["'][^"']*\[(?:h+|m+|s+)\]|numFmtId=["']46\b""")
_LONG_NUMBER = re.compile(rb"""(\ss=["']\d+["'])([^>]*><(?:\w+:)?v>-?(?:\d{7}|[\d.]+[eE]\+))""")


class Worksheet(NamedTuple):
    name: str
    member: str
    """Its path in the archive."""
    edited_xml: bytes | None
    row_numbers: list[int]
    """The number that each row had. Empty if none was moved."""
    marks: Marks


def worksheets_in(archive: zipfile.ZipFile, file: str) -> Iterator[Worksheet]:
    styles = archive.read("xl/styles.xml") if "xl/styles.xml" in archive.namelist() else b"<a/>"
    struck_styles = _struck_styles(styles)
    for member, name in _members(archive).items():
        original = archive.read(member)
        xml = _addressed(original) if _UNADDRESSED.search(original) else original
        if b"f>" in xml or b"f " in xml or b"f/" in xml:
            xml = _FORMULA_ALONE.sub(_marked_uncalculated, xml)
        hidden = set(map(int, _HIDDEN_ROW.findall(xml))) if b"hidden=" in xml else set()
        xml, numbers = _packed(xml, f"{file}[{name}]")
        marks = Marks(struck=set(_cells_styled(xml, struck_styles)))
        if _DURATION_FORMAT.search(styles) or b"v>-" in xml:
            xml = _LONG_NUMBER.sub(rb"\2", xml)  # no date is so large, whatever its format says
        marks.hidden_rows = {at for at, n in enumerate(numbers) if n in hidden}
        marks.hidden_rows |= set() if numbers else {number - 1 for number in hidden}
        yield Worksheet(name, member, None if xml == original else xml, numbers, marks)


def _members(archive: zipfile.ZipFile) -> dict[str, str]:
    """The name of each worksheet, by its path in the archive."""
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


def _struck_styles(xml: bytes) -> set[bytes]:
    if b"strike" not in xml:
        return set()
    styles = ElementTree.fromstring(xml)
    fonts = {
        str(number)
        for number, font in enumerate(styles.iterfind("{*}fonts/{*}font"))
        if any(mark.get("val") not in ("0", "false") for mark in font.iterfind("{*}strike"))
    }
    formats = enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
    return {b"%d" % number for number, format_ in formats if format_.get("fontId") in fonts}


def _cells_styled(xml: bytes, styles: set[bytes]) -> Iterator[tuple[int, int]]:
    for tag in _TAG.finditer(xml) if styles else ():
        style, address = _STYLE.search(tag[3]), _ADDRESS.search(tag[3])
        if tag[2] == b"c" and style and address and style[1] in styles:
            yield int(address[2]) - 1, _column_number(address[1])


def _addressed(xml: bytes) -> bytes:
    """Give each row and cell that lacks an address the one after its predecessor's."""
    row, column = 0, -1

    def addressed(tag: re.Match[bytes]) -> bytes:
        nonlocal row, column
        stated = _ADDRESS.search(tag[3])
        if tag[2] == b"row":
            row, column = int(stated[2]) if stated else row + 1, -1
        else:
            column = _column_number(stated[1]) if stated else column + 1
        letters = b"" if tag[2] == b"row" else _column_letters(column)
        return tag[0] if stated else b'<%s r="%s%d"%s>' % (tag[1], letters, row, tag[3])

    return _TAG.sub(addressed, xml)


def _marked_uncalculated(cell: re.Match[bytes]) -> bytes:
    prefix, attributes, empty_value = cell.groups()
    if empty_value and _TYPE.findall(attributes) == [b"str"]:  # its result is the empty text
        return cell[0]
    parts = (prefix, _TYPE.sub(b"", attributes), prefix, NO_STORED_VALUE.encode(), prefix, prefix)
    return b'<%sc%s t="str"><%sv>%s</%sv></%sc>' % parts


def _packed(xml: bytes, label: str) -> tuple[bytes, list[int]]:
    """Close up the unused rows and columns of a sheet that is mostly empty."""
    if not _FAR_CELL.search(xml):
        return xml, []
    letters, digits, cells = set(), set(), 0
    for cell in _CELL.finditer(xml):
        letters.add(cell[2])
        digits.add(cell[3])
        cells += 1
    column_of = {each: _column_number(each) for each in letters}
    columns, rows = sorted(column_of.values()), sorted(map(int, digits))
    if not cells or (columns[-1] + 1) * rows[-1] <= 2 * cells + _ROOMY_ENOUGH:
        return xml, []
    refuse_oversize_sheet(len(rows) * len(columns), label)

    def address(row: int, column: int) -> bytes:
        return b"%s%d" % (_column_letters(max(column, 0)), max(row, 0) + 1)

    def moved(cell: re.Match[bytes]) -> bytes:
        row, column = bisect_left(rows, int(cell[3])), bisect_left(columns, column_of[cell[2]])
        return cell[1] + address(row, column)

    def merged(span: re.Match[bytes]) -> bytes:
        left, right = _column_number(span[2]), _column_number(span[4])
        first = address(bisect_left(rows, int(span[3])), bisect_left(columns, left))
        last = address(bisect_right(rows, int(span[5])) - 1, bisect_right(columns, right) - 1)
        return b"%s%s:%s" % (span[1], first, last)

    return _MERGE.sub(merged, _CELL.sub(moved, xml)), rows


def _column_number(letters: bytes) -> int:
    """A is 0, and AA is 26."""
    return sum(26**power * (letter - 64) for power, letter in enumerate(letters[::-1])) - 1


def _column_letters(number: int) -> bytes:
    return (_column_letters(number // 26 - 1) if number >= 26 else b"") + bytes([65 + number % 26])
