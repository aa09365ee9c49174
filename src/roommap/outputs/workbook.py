"""Sheets as an Excel workbook. Text is written as text, so none can become a formula.

XlsxWriter makes all but the rows beneath each header. It takes seconds over the million cells
of a large estate, so those are formatted here, each distinct cell once.
"""

import io
import math
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import chain, repeat
from typing import Any

import xlsxwriter
from python_calamine import CalamineWorkbook
from xlsxwriter.utility import xl_col_to_name, xl_range_abs

from roommap.checking.result import COMMENT, ID
from roommap.outputs.sheet import Cell, Sheet, Tone
from roommap.spreadsheet import Seal

WORKSHEET_ROWS = 1_048_576
_CELL_CHARACTERS = 32_767
_ROOM_FOR_A_PREAMBLE = 50
_LEFT_TO_RIGHT = 1  # or a cell that starts with an Arabic name is laid out backwards
_CELL = {"text_wrap": True, "valign": "top", "align": "left", "reading_order": _LEFT_TO_RIGHT}
_RULED = {"border": 1, "border_color": "#D0D7DC"}  # gridlines would print black
_HEADER = {"bold": True, "font_color": "white", "bg_color": "#1F3A4D"}
_TYPE_HERE = {"font_color": "#3D2E00", "bg_color": "#FFE08A"}
_TONES: dict[Tone, dict[str, str]] = {
    "bad": {"font_color": "#9C1C0B", "bg_color": "#FCE4DF"},
    "warning": {"font_color": "#6B4A00", "bg_color": "#FFF3D1"},
    "good": {"font_color": "#1D6B3F", "bg_color": "#E8F5EC"},
    "faint": {"font_color": "#6E7B84"},
}
_A4, _WIDEST_PRINT, _LONGEST_TITLE = 9, 190, 110
_MOST_CELLS_SEALED = 200_000
_ROWS_A_WRITE = 1_000
_ROWS_FITTED = 2_000
_POINTS_A_LINE, _MOST_LINES = 15, 12
_STRINGS = "xl/sharedStrings.xml"
_NOT_PLAIN_XML = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


class _CellXml(dict[Cell, str]):
    """The XML that follows a cell's reference. Text goes into the table of shared strings."""

    def __init__(self, strings_held: int, text_style: int, number_style: int) -> None:
        super().__init__({"": f's="{text_style}"/>'})
        self.strings: list[str] = []
        self._held, self._text, self._number = strings_held, text_style, number_style

    def __missing__(self, cell: Cell) -> str:
        if isinstance(cell, int):
            self[cell] = xml = f's="{self._number}"><v>{cell}</v></c>'
        else:
            self[cell] = xml = f's="{self._text}" t="s"><v>{self._held + len(self.strings)}</v></c>'
            self.strings.append(cell)
        return xml


def workbook_bytes(sheets: list[Sheet]) -> bytes:
    capacity = WORKSHEET_ROWS - _ROOM_FOR_A_PREAMBLE
    cut_short = [
        f"{sheet.name} shows the first {capacity:,} of {len(sheet.rows):,} rows. "
        f"The complete list is in {'breaks.csv' if sheet.name == 'Breaks' else 'result.json'}."
        for sheet in sheets
        if len(sheet.rows) > capacity
    ]
    sheets = [_narrowed(sheet._replace(rows=sheet.rows[:capacity])) for sheet in sheets]
    at = next((at for at, sheet in enumerate(sheets) if sheet.name == "Summary"), 0)
    sheets[at] = sheets[at]._replace(preamble=[*sheets[at].preamble, *cut_short])

    shell = io.BytesIO()
    with xlsxwriter.Workbook(shell, {"in_memory": True}) as workbook:
        text, number = (
            workbook.add_format(_CELL | _RULED | {"num_format": f}) for f in ("@", "#,##0")
        )
        for sheet in sheets:
            _lay_out(workbook, sheet)
        _add_hidden_sheet(workbook, sheets, [text, number])
    content = _filled(shell, sheets, text.xf_index, number.xf_index)
    _read_back(content, sheets)
    return content


def _narrowed(sheet: Sheet) -> Sheet:
    """A column with nothing in it is as wide as its title, unless people are to type there."""
    columns = list(sheet.columns)
    for at, column in enumerate(columns if sheet.rows else ()):
        if column.place != "typed" and all(row[at] == "" for row in sheet.rows):
            columns[at] = column._replace(width=len(column.title) + 3)
    return sheet._replace(columns=columns)


def _lay_out(workbook: xlsxwriter.Workbook, sheet: Sheet) -> None:
    worksheet = workbook.add_worksheet(sheet.name)
    top, last = _header_row(sheet), len(sheet.columns) - 1
    ours, theirs = (workbook.add_format(_CELL | _HEADER | tint) for tint in ({}, _TYPE_HERE))
    to_type_in = workbook.add_format(_CELL | {"num_format": "@"})
    for at, column in enumerate(sheet.columns):
        is_count = any(isinstance(row[at], int) for row in sheet.rows[:_ROOM_FOR_A_PREAMBLE])
        worksheet.set_column(at, at, column.width, None if is_count else to_type_in)
        header = theirs if column.place == "typed" else ours
        worksheet.write_string(top, at, _for_xlsxwriter(column.title), header)
    for row, line in enumerate(sheet.preamble):
        emphasis = {"bold": True, "font_size": 14} if row == 0 else {}
        style = workbook.add_format(_CELL | emphasis)
        worksheet.merge_range(row, 0, row, last, "", style)
        worksheet.write_string(row, 0, _for_xlsxwriter(line), style)
        width = sum(column.width for column in sheet.columns)
        worksheet.set_row(row, _height([line], [width]) + (6 if emphasis else -2))
    # Frozen beneath a preamble, the header would leave a laptop no room to scroll.
    worksheet.freeze_panes(1, 0)
    worksheet.autofilter(top, 0, top + len(sheet.rows), last)
    worksheet.ignore_errors({"number_stored_as_text": f"A1:{_last_cell(sheet)}"})
    _add_tints(workbook, worksheet, sheet)
    _set_up_printing(worksheet, sheet)


def _set_up_printing(worksheet: Any, sheet: Sheet) -> None:
    """One page across. A list of many columns prints as far as its sentence."""
    top = _header_row(sheet)
    worksheet.set_landscape()
    worksheet.set_paper(_A4)
    worksheet.set_margins(left=0.4, right=0.4, top=0.7, bottom=0.6)
    worksheet.fit_to_pages(1, 0)
    worksheet.repeat_rows(top)
    title = _NOT_PLAIN_XML.sub("", sheet.title or sheet.name)[:_LONGEST_TITLE].replace("&", "&&")
    worksheet.set_header(f'&L&12&"Calibri,Bold"{title}')
    worksheet.set_footer("&L&9roommap only lists. It has changed nothing.&R&9Page &P of &N")
    places = [column.place for column in sheet.columns]
    if sum(column.width for column in sheet.columns) > _WIDEST_PRINT and sheet.prints_in_part:
        worksheet.print_area(0, 0, top + len(sheet.rows), places.index("sentence"))


def _add_tints(workbook: xlsxwriter.Workbook, worksheet: Any, sheet: Sheet) -> None:
    """As rules, so that a colour follows its text through a sort or a new decision."""
    first = _header_row(sheet) + 1
    for columns, start, tone, judged_by in sheet.tints if sheet.rows else ():
        judged = f"${xl_col_to_name(judged_by)}" if judged_by else xl_col_to_name(columns[0])
        rule = {
            "type": "formula",
            "criteria": f'=LEFT({judged}{first + 1},{len(start)})="{start}"',
            "format": workbook.add_format(_TONES[tone]),
        }
        last = first + len(sheet.rows) - 1
        worksheet.conditional_format(first, columns[0], last, columns[-1], rule)


def _add_hidden_sheet(
    workbook: xlsxwriter.Workbook, sheets: list[Sheet], styles: list[Any]
) -> None:
    """It holds the seal, and the drop-downs' choices, since an inline list cannot hold a comma."""
    hidden = workbook.add_worksheet(Seal.SHEET)
    hidden.hide()
    for at, style in enumerate(styles):  # XlsxWriter keeps only the styles that it has seen used
        hidden.set_column(at, at, None, style)
    lists = list(dict.fromkeys(each.choices for sheet in sheets for each in sheet.drop_downs))
    for row, cells in enumerate([_seal_of(sheets).to_cells(), *lists]):
        for at, cell in enumerate(cells):
            hidden.write_string(row, at, _for_xlsxwriter(cell))
    for sheet in sheets:
        top, worksheet = _header_row(sheet) + 1, workbook.get_worksheet_by_name(sheet.name)
        for at, rows, choices, hint in sheet.drop_downs:
            rule = {"validate": "any", "input_message": hint}
            if choices:
                row = 1 + lists.index(choices)
                source = f"={Seal.SHEET}!{xl_range_abs(row, 0, row, len(choices) - 1)}"
                rule |= {"validate": "list", "source": source}
            worksheet.data_validation(top + rows[0], at, top + rows[-1], at, rule)


def _seal_of(sheets: list[Sheet]) -> Seal:
    size = sum(len(sheet.rows) * len(sheet.columns) for sheet in sheets)
    seal = Seal(is_whole=size <= _MOST_CELLS_SEALED)
    for sheet in sheets:
        titles = [column.title for column in sheet.columns]
        for text in (*sheet.preamble, *titles):
            seal.add("", "", text)
        sealed = [at for at, c in enumerate(sheet.columns) if seal.is_whole or c.place == "typed"]
        id_at = titles.index(ID) if COMMENT in titles and ID in titles else None
        for row in sheet.rows if sealed else ():
            id_ = "" if id_at is None else str(row[id_at])
            for at in sealed:
                if (cell := row[at]) != "":
                    seal.add(id_, titles[at] if id_ else "", _within_a_cell(str(cell)))
    return seal


def _for_xlsxwriter(text: str) -> str:
    """Add a space after a final </r>, or XlsxWriter may take the text for its own markup."""
    return f"{text} " if text.endswith("</r>") else text


def _filled(shell: io.BytesIO, sheets: list[Sheet], text_style: int, number_style: int) -> bytes:
    with zipfile.ZipFile(shell) as empty:
        parts = {name: empty.read(name).decode() for name in empty.namelist()}
    strings = re.sub(r' count="\d+" uniqueCount="\d+"', "", parts.pop(_STRINGS), count=1)
    cells = _CellXml(strings.count("<si>"), text_style, number_style)
    sheet_in = _by_part(sheets)
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as filled:
        for name, xml in parts.items():
            with filled.open(name, "w") as part:
                for piece in _worksheet(xml, sheet_in[name], cells) if name in sheet_in else [xml]:
                    part.write(piece.encode())
        filled.writestr(_STRINGS, strings.replace("</sst>", f"{_shared(cells.strings)}</sst>"))
    return content.getvalue()


def _by_part(sheets: list[Sheet]) -> dict[str, Sheet]:
    return {f"xl/worksheets/sheet{number}.xml": sheet for number, sheet in enumerate(sheets, 1)}


def _worksheet(empty: str, sheet: Sheet, cells: _CellXml) -> Iterator[str]:
    head, end, tail = empty.partition("</sheetData>")
    yield re.sub(r'(?<=<dimension ref=")[^"]*', f"A1:{_last_cell(sheet)}", head, count=1)
    heights = _heights(sheet)
    for start in range(0, len(sheet.rows), _ROWS_A_WRITE):
        rows = sheet.rows[start : start + _ROWS_A_WRITE]
        yield _rows(rows, _header_row(sheet) + 2 + start, heights, cells)
    yield end + tail


def _rows(
    rows: Sequence[Sequence[Cell]], first: int, heights: Iterator[int], cells: _CellXml
) -> str:
    """The pieces are lined up column by column and joined once, with no Python loop over cells."""
    numbers = [f'{number}" ' for number in range(first, first + len(rows))]
    pieces: list[Iterable[str]] = [repeat('<row r="'), numbers, map('ht="{}">'.format, heights)]
    for at, column in enumerate(zip(*rows, strict=True)):
        pieces += repeat(f'<c r="{xl_col_to_name(at)}'), numbers, map(cells.__getitem__, column)
    return "".join(chain.from_iterable(zip(*pieces, repeat("</row>"))))


def _shared(strings: list[str]) -> str:
    opening, closing = '<si><t xml:space="preserve">', "</t></si>"
    joined = "\0".join(map(_spelt, map(_within_a_cell, strings)))
    return opening + escape(joined, quote=False).replace("\0", closing + opening) + closing


def _spelt(text: str) -> str:
    """What XML cannot hold is spelt _x001B_, as the format asks."""
    if text.replace("\n", " ").isprintable() and "_x" not in text:
        return text
    return _NOT_PLAIN_XML.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


def _within_a_cell(text: str) -> str:
    """Excel counts in UTF-16, and calls a workbook with a longer cell damaged."""
    if (
        2 * len(text) <= _CELL_CHARACTERS
        or len(units := text.encode("utf-16-le")) <= 2 * _CELL_CHARACTERS
    ):
        return text
    cut = "\u2026 (the rest is in result.json)"
    return units[: 2 * (_CELL_CHARACTERS - len(cut))].decode("utf-16-le", "ignore") + cut


def _heights(sheet: Sheet) -> Iterator[int]:
    """Each row's height, since not every program fits rows to their text.

    Rows past `_ROWS_FITTED` all get a height that suits nine in ten of the earlier ones.
    """
    widths = [column.width for column in sheet.columns]
    fitted = [_height(row, widths) for row in sheet.rows[:_ROWS_FITTED]]
    yield from fitted
    yield from repeat(sorted(fitted)[len(fitted) * 9 // 10])


def _height(cells: Sequence[Cell], widths: list[int]) -> int:
    lines = (
        sum(math.ceil(1.1 * len(line) / width) for line in cell.split("\n"))
        for cell, width in zip(cells, widths, strict=True)
        if isinstance(cell, str) and (len(cell) > width or "\n" in cell)
    )
    return _POINTS_A_LINE * min(max(lines, default=1), _MOST_LINES) + 4


def _header_row(sheet: Sheet) -> int:
    return len(sheet.preamble) + 1 if sheet.preamble else 0


def _last_cell(sheet: Sheet) -> str:
    return f"{xl_col_to_name(len(sheet.columns) - 1)}{_header_row(sheet) + 1 + len(sheet.rows)}"


def _read_back(content: bytes, sheets: list[Sheet]) -> None:
    """Check the workbook: open it, which parses all its text, and count each sheet's rows."""
    CalamineWorkbook.from_filelike(io.BytesIO(content)).close()
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        for name, sheet in _by_part(sheets).items():
            rows = archive.read(name).count(b"</row>") - len(sheet.preamble) - 1
            if rows != len(sheet.rows):
                raise OSError(f"{sheet.name} reads back with {rows} of {len(sheet.rows)} rows")
