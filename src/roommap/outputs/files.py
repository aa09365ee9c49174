"""The files that a report becomes."""

import csv
import hashlib
import io
from contextlib import nullcontext
from functools import partial

import msgspec

from roommap.checking.parallel import PROPERTIES_WORTH_SHARING, started
from roommap.checking.request import SplitBy
from roommap.checking.result import ID, Report, Table
from roommap.outputs.page import page_of
from roommap.outputs.picture_sheet import picture_sheet
from roommap.outputs.problem_sheet import problem_sheet
from roommap.outputs.sheet import Sheet
from roommap.outputs.sheets import exceptions_of, lists_of, method_of
from roommap.outputs.workbook import workbook_bytes
from roommap.spreadsheet import as_text

Files = dict[str, bytes]
"""By name."""


def files_of(report: Report, split_by: SplitBy | None = None) -> Files:
    """Every output file's content, by name. result.json comes last, and lists the others."""
    files: Files = {}
    is_large = len(report.properties) >= PROPERTIES_WORTH_SHARING
    own_columns = {}
    if report.status != "failed":
        sheets = [*lists_of(report), *method_of(report)]
        problems = problem_sheet(report)
        own_columns = _own_columns([problems, *sheets])
        books = {"breaks.xlsx": [problems, picture_sheet(report), *sheets]}
        if split_by:
            from roommap.outputs.split import workbooks_of

            books |= workbooks_of(report, split_by)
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
    text = msgspec.json.encode(report.to_json() | {"outputs": outputs, "own_columns": own_columns})
    files["result.json"] = (text if is_large else msgspec.json.format(text)) + b"\n"
    return files


def _own_columns(sheets: list[Sheet]) -> dict[str, list[str]]:
    """The titles that we wrote on each list, so that the next check can spot added columns."""
    titles = {s.name: [c.title for c in s.columns if not c.is_added] for s in sheets}
    return {name: own for name, own in titles.items() if ID in own}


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
