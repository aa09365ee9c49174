"""The files that a report becomes."""

import csv
import hashlib
import io
from functools import partial

import orjson

from roommap.checking.outputs.page import page_of
from roommap.checking.outputs.sheets import exceptions_of, sheets_of
from roommap.checking.outputs.workbook import workbook_bytes
from roommap.checking.parallel import PROPERTIES_WORTH_SHARING, side_by_side
from roommap.checking.result import BREAK_COLUMNS, SUSPECT_COLUMNS, Report

_MAY_START_A_FORMULA = frozenset("=+-@ \t\r\n")


def files_of(report: Report) -> dict[str, bytes]:
    """By name, with result.json last."""
    files = {}
    if report.status != "failed":
        jobs = [partial(_workbook, report), partial(_texts, report)]
        is_large = len(report.properties) >= PROPERTIES_WORTH_SHARING
        workbook, texts = side_by_side(jobs) if is_large else (job() for job in jobs)
        files = workbook | texts
    if report.errors:
        files["exceptions.xlsx"] = workbook_bytes(exceptions_of(report))
    outputs = [
        {"name": name, "sha256": hashlib.sha256(content).hexdigest()}
        for name, content in files.items()
    ]
    layout = orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE
    files["result.json"] = orjson.dumps(report.to_json() | {"outputs": outputs}, option=layout)
    return files


def _workbook(report: Report) -> dict[str, bytes]:
    return {"breaks.xlsx": workbook_bytes(sheets_of(report))}


def _texts(report: Report) -> dict[str, bytes]:
    return {
        "breaks.csv": _csv(BREAK_COLUMNS, report.break_rows()),
        "suspects.csv": _csv(SUSPECT_COLUMNS, report.suspect_rows()),
        "report.html": page_of(report).encode(),
    }


def _csv(columns: tuple[str, ...], rows: list[tuple[str, ...]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(columns)
    writer.writerows(
        [f"'{cell}" if cell[:1] in _MAY_START_A_FORMULA else cell for cell in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read UTF-8
