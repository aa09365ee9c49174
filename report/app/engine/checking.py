"""Run the check for the page, and hand over its outputs."""

from contextlib import ExitStack

import msgspec

from report.app.engine import project
from report.app.engine.amending import previous_for, without_history
from report.app.engine.desk import Changes, Desk
from roommap.checking.request import SplitBy
from roommap.checking.result import Report
from roommap.notes.events import NoteReader
from roommap.outputs.files import files_of
from roommap.outputs.page import payload_of
from roommap.outputs.sheets import lists_of, method_of
from roommap.outputs.split import workbooks_of
from roommap.outputs.workbook import workbook_bytes
from roommap.run import report_on

LIST = "list.json"
"""What the page draws the problems from. It is no part of the project."""


def check(desk: Desk, changes: Changes, reader: NoteReader) -> Report:
    project.record(changes.edits, desk)
    previous = previous_for(desk, changes.pins)
    with ExitStack() as nothing_to_close:
        report = report_on(
            desk.request, changes.day, nothing_to_close, previous=previous, builtin_reader=reader
        )
    report = report if desk.previous else without_history(report)
    payload = payload_of(report, [*lists_of(report), *method_of(report)])
    desk.hand_over(files_of(report) | {LIST: msgspec.json.encode(payload)})
    return report


def list_names(report: Report, split_by: SplitBy) -> list[str]:
    return list(workbooks_of(report, split_by))


def one_list(report: Report, split_by: SplitBy, name: str) -> dict[str, bytes]:
    return {name: workbook_bytes(workbooks_of(report, split_by)[name])}
