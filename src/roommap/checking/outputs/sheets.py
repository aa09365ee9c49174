"""What each sheet of the workbook holds."""

from collections.abc import Sequence
from typing import NamedTuple

from roommap.checking.outputs.summary import facts_of, headline_of
from roommap.checking.result import Report

Cell = str | int


class Sheet(NamedTuple):
    name: str
    columns: dict[str, int]
    """Each title, and its width in characters."""
    rows: Sequence[Sequence[Cell]]
    preamble: Sequence[str] = ()


_WHERE = {"Property": 12, "Class": 22, "Channel": 11, "Channel code": 14, "CRS code": 10}


def sheets_of(report: Report) -> list[Sheet]:
    return [
        _summary(report),
        _breaks(report),
        _suspects(report),
        _review(report),
        _fixed(report),
        _waived(report),
        _coverage(report),
        _inputs(report),
    ]


def exceptions_of(report: Report) -> list[Sheet]:
    columns = {"Code": 28, "Stage": 10, "Source": 28, "Property": 14, "Message": 100}
    rows = [(p.code, p.stage, p.source, p.property_code or "", p.message) for p in report.errors]
    return [Sheet("Exceptions", columns, rows)]


def _summary(report: Report) -> Sheet:
    columns = {"Property": 16, "Register": 13, "Most severe class": 22, "Count": 9}
    columns |= {"Position": 28, "Action": 12, "Rule": 9}
    rows = [
        (
            each.property_code,
            each.register_state,
            each.answer.break_class,
            each.answer.break_count,
            each.answer.position,
            each.answer.action,
            each.rule.id,
        )
        for each in report.properties
    ]
    by_class = ", ".join(f"{count:,} {name}" for name, count in report.open_by_class.items())
    preamble = [
        headline_of(report),
        f"Checked on {report.checked_on} against {report.standard}. Status: {report.status}.",
        f"Open breaks: {by_class or 'none'}.",
        *facts_of(report),
    ]
    return Sheet("Summary", columns, rows, preamble)


def _breaks(report: Report) -> Sheet:
    columns = _WHERE | {"What is wrong": 52, "CRS says": 24, "PMS says": 24, "Channel says": 28}
    columns |= {"File and row": 20, "Related note": 36, "State": 11, "Action": 9, "History": 10}
    columns |= {"First seen": 12, "Id": 34, "Comment": 32}
    rows = [
        (
            *(found.property_code, found.break_class, found.channel, found.code, found.target),
            *(found.summary, found.crs_says, found.pms_says, found.channel_says),
            *(found.source, found.note, found.state, each.answer.action, found.history or ""),
            *(found.first_seen, found.id, found.comment),
        )
        for each, found in report.breaks
        if found.state != "waived"
    ]
    return Sheet("Breaks", columns, rows)


def _suspects(report: Report) -> Sheet:
    columns = _WHERE | {"Why it is suspect": 60, "Resembles": 12, "CRS says": 24, "PMS says": 24}
    columns |= {"Channel says": 28, "File and row": 20, "History": 10, "First seen": 12}
    rows = [
        (
            *(each.property_code, each.break_class, each.channel, each.code, each.target),
            *(each.summary, each.resembles or "", each.crs_says, each.pms_says, each.channel_says),
            *(each.source, each.history or "", each.first_seen, each.id, each.comment),
        )
        for each in report.open_suspects
    ]
    return Sheet("Suspects", columns | {"Id": 34, "Comment": 32}, rows)


def _review(report: Report) -> Sheet:
    columns = {"Property": 12, "Code": 25, "File and row": 22, "What to settle": 100}
    items = report.review + [("", item) for item in report.drift if item.code == "DRIFT_VALUE"]
    rows = [(code, item.code, item.source, item.message) for code, item in items]
    rows += [
        (each.property_code, "INFORMATION", "", text)
        for each in report.properties
        for text in each.information
    ]
    return Sheet("Needs review", columns, rows)


def _fixed(report: Report) -> Sheet:
    columns = {"Outcome": 13} | _WHERE | {"What was wrong": 60, "First seen": 12, "Id": 34}
    rows = [
        (
            gone.history or "",
            *(gone.property_code, gone.break_class, gone.channel, gone.code, gone.target),
            *(gone.summary, gone.first_seen, gone.id, gone.comment),
        )
        for gone in report.closed
    ]
    return Sheet("Fixed", columns | {"Comment": 32}, rows)


def _waived(report: Report) -> Sheet:
    columns = {"Waiver is": 15, "Waiver": 36} | _WHERE | {"What differs": 52, "Id": 34}
    rows: list[Sequence[Cell]] = [
        (
            *("in force", found.waiver),
            *(found.property_code, found.break_class, found.channel, found.code, found.target),
            *(found.summary, found.id, found.comment),
        )
        for found in (*(found for _, found in report.breaks), *report.suspects)
        if found.state == "waived"
    ]
    rows += [
        (
            waiver.status,
            str(waiver),
            "",
            "",
            "",
            "",
            "",
            f"{waiver.source}: {waiver.pattern}",
            "",
            "",
        )
        for waiver in report.waivers
        if waiver.status != "used"
    ]
    return Sheet("Waived", columns | {"Comment": 32}, rows)


def _coverage(report: Report) -> Sheet:
    columns = {"Against the CRS": 18, "Attribute": 15, "Agrees": 14, "Differs": 11}
    columns |= {"Cannot tell: blank": 20, "Cannot tell: unrecognised": 27, "On one side only": 19}
    columns |= {"Cannot tell: too vague": 24}
    unchecked = ("not checked", "", "", "", "", "")
    rows = [row if any(row[2:]) else (*row[:2], *unchecked) for row in report.coverage]
    return Sheet("Coverage", columns, rows)


def _inputs(report: Report) -> Sheet:
    columns = {"Given as": 11, "File": 26, "Rows": 9, "Columns read": 70, "Columns ignored": 30}
    rows = [
        (
            *(table.role, table.name, table.rows),
            ", ".join(table.readings),
            ", ".join(table.ignored_columns),
            ", ".join(map(str, table.skipped_rows)),
        )
        for table in report.inputs
    ]
    return Sheet("Inputs", columns | {"Footer rows skipped": 20}, rows)
