"""The files that a report becomes."""

import csv
import hashlib
import io
from contextlib import nullcontext
from functools import partial

import msgspec

from roommap.checking.parallel import PROPERTIES_WORTH_SHARING, started
from roommap.checking.request import SplitBy
from roommap.checking.result import Report, Table
from roommap.outputs.page import page_of
from roommap.outputs.sheets import Sheet, exceptions_of, lists_of, sheets_of
from roommap.outputs.split import parts_of
from roommap.outputs.workbook import workbook_bytes
from roommap.spreadsheet import as_text

Files = dict[str, bytes]
"""By name."""


def files_of(report: Report, split_by: SplitBy | None = None) -> Files:
    """With result.json last."""
    files: Files = {}
    is_large = len(report.properties) >= PROPERTIES_WORTH_SHARING
    if report.status != "failed":
        sheets = sheets_of(report)
        books = {"breaks.xlsx": sheets}
        if split_by:
            books |= {name: lists_of(part) for name, part in parts_of(report, split_by).items()}
        jobs = [partial(workbook_bytes, each) for each in books.values()]
        with started(jobs) if is_large else nullcontext(job() for job in jobs) as workbooks:
            files = _texts(report, sheets) | dict(zip(books, workbooks, strict=True))
    if report.errors:
        files["exceptions.xlsx"] = workbook_bytes(exceptions_of(report))
    outputs = [
        {"name": name, "sha256": hashlib.sha256(content).hexdigest()}
        for name, content in sorted(files.items())
    ]
    # Nobody reads a large estate's by eye, and a third of it would be spaces.
    text = msgspec.json.encode(report.to_json() | {"outputs": outputs})
    files["result.json"] = (text if is_large else msgspec.json.format(text)) + b"\n"
    return files


def _texts(report: Report, sheets: list[Sheet]) -> Files:
    return {
        "breaks.csv": _csv(report.break_table()),
        "suspects.csv": _csv(report.suspect_table()),
        "report.html": page_of(report, sheets),
    }


def _csv(table: Table) -> bytes:
    text = io.StringIO()
    columns = (map(as_text, [title, *cells]) for title, cells in table.items())
    csv.writer(text).writerows(zip(*columns, strict=True))
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read UTF-8
