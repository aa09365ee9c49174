"""The files that a report becomes."""

import csv
import hashlib
import io
from functools import partial
from itertools import chain

import msgspec

from roommap.checking.request import SplitBy
from roommap.checking.result import ID, Report, Table
from roommap.outputs.page import page_of
from roommap.outputs.picture_sheet import picture_sheet
from roommap.outputs.problem_sheet import problem_sheet
from roommap.outputs.sheet import Sheet
from roommap.outputs.sheets import exceptions_of, lists_of, method_of
from roommap.outputs.workbook import workbook_bytes
from roommap.parallel import PROPERTIES_WORTH_SHARING, started
from roommap.spreadsheet import as_text

Files = dict[str, bytes]
"""By name."""


def files_of(report: Report, split_by: SplitBy | None = None) -> Files:
    """Every output file's content, by name. result.json comes last, and lists the others."""
    books: dict[str, list[Sheet]] = {}
    sheets: list[Sheet] = []
    if has_lists := report.status != "failed":
        sheets = [*lists_of(report), *method_of(report)]
        books["breaks.xlsx"] = [problem_sheet(report), picture_sheet(report), *sheets]
    if has_lists and split_by:
        from roommap.outputs.split import workbooks_of

        books |= workbooks_of(report, split_by)
    if report.errors:
        books["exceptions.xlsx"] = exceptions_of(report)
    is_large = len(report.properties) >= PROPERTIES_WORTH_SHARING
    jobs = [partial(workbook_bytes, each) for each in books.values()]
    with started(jobs, is_worth_it=is_large) as workbooks:
        files = _texts(report, sheets) if has_lists else {}
        result = report.to_json() | {"own_columns": _own_columns(books.get("breaks.xlsx", []))}
        files |= zip(books, workbooks, strict=True)
    result["outputs"] = [
        {"name": name, "sha256": hashlib.sha256(content).hexdigest()}
        for name, content in sorted(files.items())
    ]
    # Nobody reads a large estate's by eye, and a third of it would be spaces.
    line = msgspec.json.Encoder().encode_lines([result])
    return files | {"result.json": line if is_large else msgspec.json.format(line) + b"\n"}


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
    csv.writer(text).writerows(map(as_text, row) for row in chain([table.titles], table.rows))
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read UTF-8
