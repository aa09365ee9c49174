"""The files that a report becomes."""

import hashlib
from functools import cache

import orjson

from roommap.checking.outputs.page import page_of
from roommap.checking.outputs.sheets import Sheet, exceptions_of, lists_of, sheets_of
from roommap.checking.outputs.split import parts_of
from roommap.checking.outputs.workbook import workbook_bytes
from roommap.checking.parallel import PROPERTIES_WORTH_SHARING, side_by_side
from roommap.checking.request import SplitBy
from roommap.checking.result import Report, Table
from roommap.spreadsheet import as_text

Files = dict[str, bytes]
"""By name."""


def files_of(report: Report, split_by: SplitBy | None = None) -> Files:
    """With result.json last."""
    files: Files = {}
    is_large = len(report.properties) >= PROPERTIES_WORTH_SHARING
    stored = cache(report.to_json)
    if report.status != "failed":
        sheets = sheets_of(report)
        parts = list(parts_of(report, split_by).items()) if split_by else []

        def larger_half() -> Files:
            """Made here, so that it needs no copying."""
            stored()  # now, while the other process writes the workbook
            return _texts(report, sheets) | _workbooks(parts[::2])

        def smaller_half() -> Files:
            return {"breaks.xlsx": workbook_bytes(sheets)} | _workbooks(parts[1::2])

        jobs = larger_half, smaller_half
        here, there = side_by_side(jobs) if is_large else (job() for job in jobs)
        files = dict(sorted((here | there).items()))
    if report.errors:
        files["exceptions.xlsx"] = workbook_bytes(exceptions_of(report))
    outputs = [
        {"name": name, "sha256": hashlib.sha256(content).hexdigest()}
        for name, content in files.items()
    ]
    # Nobody reads a large estate's by eye, and a third of it would be spaces.
    layout = orjson.OPT_APPEND_NEWLINE | (0 if is_large else orjson.OPT_INDENT_2)
    files["result.json"] = orjson.dumps(stored() | {"outputs": outputs}, option=layout)
    return files


def _workbooks(parts: list[tuple[str, Report]]) -> Files:
    return {name: workbook_bytes(lists_of(part)) for name, part in parts}


def _texts(report: Report, sheets: list[Sheet]) -> Files:
    return {
        "breaks.csv": _csv(report.break_table()),
        "suspects.csv": _csv(report.suspect_table()),
        "report.html": page_of(report, sheets),
    }


def _csv(table: Table) -> bytes:
    """The csv module would take three times as long, as it looks at every character."""
    columns = (map(cache(_field), [title, *cells]) for title, cells in table.items())
    lines = map(",".join, zip(*columns, strict=True))
    return "\r\n".join([*lines, ""]).encode("utf-8-sig")  # Excel needs the mark to read UTF-8


def _field(cell: str) -> str:
    text = as_text(cell).replace('"', '""')
    return f'"{text}"' if "," in text or '"' in text or "\n" in text or "\r" in text else text
