"""Sheets as an Excel workbook. Text is written as text, so none can become a formula."""

import io
import math
from collections.abc import Sequence

import xlsxwriter
from python_calamine import CalamineWorkbook

from roommap.checking.outputs.sheets import Cell, Sheet

WORKSHEET_ROWS = 1_048_576
_ROOM_FOR_A_PREAMBLE = 50
_CELL = {"text_wrap": True, "valign": "top", "align": "left"}
_HEADER = {"bold": True, "font_color": "white", "bg_color": "#1F3A4D"}
_ROWS_FITTED = 2_000
_POINTS_A_LINE, _MOST_LINES = 15, 12


def workbook_bytes(sheets: list[Sheet]) -> bytes:
    capacity = WORKSHEET_ROWS - _ROOM_FOR_A_PREAMBLE
    cut_short = [
        f"{sheet.name} shows the first {capacity:,} of {len(sheet.rows):,} rows. "
        f"The complete list is in {'breaks.csv' if sheet.name == 'Breaks' else 'result.json'}."
        for sheet in sheets
        if len(sheet.rows) > capacity
    ]
    sheets = [sheet._replace(rows=sheet.rows[:capacity]) for sheet in sheets]
    sheets[0] = sheets[0]._replace(preamble=[*sheets[0].preamble, *cut_short])

    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as workbook:
        for sheet in sheets:
            _write(workbook, sheet)
    _read_back(content, sheets)
    return content.getvalue()


def _write(workbook: xlsxwriter.Workbook, sheet: Sheet) -> None:
    worksheet = workbook.add_worksheet(sheet.name)
    text = workbook.add_format(_CELL | {"num_format": "@"})
    number = workbook.add_format(_CELL | {"num_format": "#,##0"})
    for column, width in enumerate(sheet.columns.values()):
        worksheet.set_column(column, column, width, text)
    for row, line in enumerate(sheet.preamble):
        emphasis = {"bold": True, "font_size": 14} if row == 0 else {}
        worksheet.write_string(row, 0, line, workbook.add_format(emphasis))

    top = _header_row(sheet)
    worksheet.write_row(top, 0, sheet.columns, workbook.add_format(_CELL | _HEADER))
    for row, cells in enumerate(sheet.rows, start=top + 1):
        for column, cell in enumerate(cells):
            if isinstance(cell, int):
                worksheet.write_number(row, column, cell, number)
            elif cell:
                # XlsxWriter takes <r>...</r> for its own markup, unless something follows it.
                worksheet.write_string(row, column, cell + " " if "</r>" in cell else cell, text)
    # Not every spreadsheet program fits a row to its text on opening.
    for row, cells in enumerate(sheet.rows[:_ROWS_FITTED], start=top + 1):
        worksheet.set_row(row, _POINTS_A_LINE * _lines_needed(cells, sheet) + 4)
    worksheet.freeze_panes(top + 1, 0)
    worksheet.autofilter(top, 0, top + len(sheet.rows), len(sheet.columns) - 1)
    worksheet.set_landscape()
    worksheet.fit_to_pages(1, 0)
    worksheet.repeat_rows(top)


def _lines_needed(cells: Sequence[Cell], sheet: Sheet) -> int:
    widths = sheet.columns.values()
    lines = (1.15 * len(str(cell)) / width for cell, width in zip(cells, widths, strict=True))
    return min(max(1, math.ceil(max(lines))), _MOST_LINES)


def _header_row(sheet: Sheet) -> int:
    return len(sheet.preamble) + 1 if sheet.preamble else 0


def _read_back(content: io.BytesIO, sheets: list[Sheet]) -> None:
    content.seek(0)
    with CalamineWorkbook.from_filelike(content) as workbook:
        for sheet in sheets:
            rows = workbook.get_sheet_by_name(sheet.name).height - _header_row(sheet) - 1
            if rows != len(sheet.rows):
                raise OSError(f"{sheet.name} reads back with {rows} of {len(sheet.rows)} rows")
