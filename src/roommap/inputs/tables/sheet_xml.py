"""Two edits to a worksheet's XML, for what the workbook library would get wrong.

It reads an error cell, or a formula with no stored value, as a blank. And it holds a sheet as one
dense rectangle, so that a single stray cell can cost gigabytes.
"""

import re
from bisect import bisect_left, bisect_right
from typing import NamedTuple

from xlsxwriter.utility import xl_cell_to_rowcol, xl_col_to_name

NO_STORED_VALUE = "#UNCALCULATED"

_ROOMY_ENOUGH = 200_000  # cells
_ERROR = re.compile(rb"""(<(?:\w+:)?c\s[^>]*?\bt=["'])e(?=["'])""")
_FORMULA_ALONE = re.compile(
    rb"<((?:\w+:)?)c(\s[^>]*)><\1f\b(?:[^>]*/>|[^>]*>[^<]*</\1f>)(<\1v\s*/>|<\1v></\1v>)?</\1c>"
)
_TYPE = re.compile(rb"""\st=["'](\w+)["']""")
_CELL = re.compile(rb"""(<(?:\w+:)?c\s[^>]*?\br=["'])([A-Z]+)(\d+)(?=["'])""")
_FAR_CELL = re.compile(rb"""r=["'](?:[A-Z]{2,3}\d|[A-Z]\d{5})""")
_MERGE = re.compile(rb"""(mergeCell ref=["'])([A-Z]+\d+):([A-Z]+\d+)""")


class Packed(NamedTuple):
    xml: bytes
    row_numbers: list[int]
    """The number that each row had. Empty if none was moved."""
    area: int = 0


def with_errors_as_text(xml: bytes) -> bytes:
    if b't="e"' in xml or b"t='e'" in xml:
        xml = _ERROR.sub(rb"\1str", xml)
    has_formulas = re.search(rb"f[ >/]", xml) and re.search(rb"[<:]f[ >/]", xml)
    return _FORMULA_ALONE.sub(_marked, xml) if has_formulas else xml


def _marked(cell: re.Match[bytes]) -> bytes:
    prefix, attributes, empty_value = cell.groups()
    if empty_value and _TYPE.findall(attributes) == [b"str"]:  # its result is the empty text
        return cell[0]
    parts = (prefix, _TYPE.sub(b"", attributes), prefix, NO_STORED_VALUE.encode(), prefix, prefix)
    return b'<%sc%s t="str"><%sv>%s</%sv></%sc>' % parts


def packed(xml: bytes) -> Packed:
    """Close up the unused rows and columns of a sheet that is mostly empty."""
    if not _FAR_CELL.search(xml):
        return Packed(xml, [])
    letters, digits, cells = set(), set(), 0
    for cells, cell in enumerate(_CELL.finditer(xml), start=1):  # noqa: B007
        letters.add(cell[2])
        digits.add(cell[3])
    column_of = {each: xl_cell_to_rowcol(f"{each.decode()}1")[1] for each in letters}
    columns, rows = sorted(column_of.values()), sorted(map(int, digits))
    if not cells or (columns[-1] + 1) * rows[-1] <= 2 * cells + _ROOMY_ENOUGH:
        return Packed(xml, [])

    def name(row: int, column: int) -> bytes:
        return f"{xl_col_to_name(max(column, 0))}{max(row, 0) + 1}".encode()

    def moved(cell: re.Match[bytes]) -> bytes:
        row, column = bisect_left(rows, int(cell[3])), bisect_left(columns, column_of[cell[2]])
        return cell[1] + name(row, column)

    def merged(span: re.Match[bytes]) -> bytes:
        (top, left), (bottom, right) = (xl_cell_to_rowcol(span[n].decode()) for n in (2, 3))
        first = name(bisect_left(rows, top + 1), bisect_left(columns, left))
        last = name(bisect_right(rows, bottom + 1) - 1, bisect_right(columns, right) - 1)
        return b"%s%s:%s" % (span[1], first, last)

    return Packed(_MERGE.sub(merged, _CELL.sub(moved, xml)), rows, len(rows) * len(columns))
