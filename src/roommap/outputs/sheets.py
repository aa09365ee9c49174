"""What the workbook and the page both show. Drawn from one place, neither can lack a fact."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any, Literal, NamedTuple

from roommap.checking.break_list import Break
from roommap.checking.result import ANSWER, COMMENT, Report
from roommap.checking.review_list import ReviewEntry
from roommap.checking.waivers import Waiver
from roommap.outputs import legend
from roommap.outputs.summary import class_counts, facts_of, headline_of, status_line

Cell = str | int
Place = Literal["tag", "where", "sentence", "remark", "detail", "foot", "cause", "legend"]
"""Where the page puts a cell. A sheet with no sentence stays a plain table there."""
ID = "Id"


class Column(NamedTuple):
    title: str
    width: int
    """In characters."""
    place: Place
    cell: Callable[[Any], Cell]
    choices: Callable[[Any], tuple[str, ...]] | None = None
    """What the drop-down of a record's cell offers."""


class Sheet(NamedTuple):
    name: str
    columns: list[Column]
    rows: Sequence[Sequence[Cell]]
    preamble: Sequence[str] = ()
    drop_downs: Sequence["DropDown"] = ()


class DropDown(NamedTuple):
    column: int
    rows: range
    choices: tuple[str, ...]


def _column(title: str, width: int, place: Place, field: str) -> Column:
    return Column(title, width, place, attrgetter(field))


def _says(name: str, attributes: str) -> str:
    return " | ".join((name, attributes)) if name and attributes else name or attributes


def _history(found: Break) -> str:
    is_closed_already = found.history == "still_open" and found.state != "open"
    return "unchanged" if is_closed_already else found.history or ""


_PROPERTY = _column("Property", 12, "where", "property_code")
_WHERE = [
    _PROPERTY,
    _column("Class", 21, "tag", "break_class"),
    _column("Channel", 13, "where", "channel"),
    _column("Channel code", 13, "where", "code"),
    _column("CRS code", 11, "where", "target"),
]
_EVIDENCE = [
    Column("CRS says", 26, "detail", lambda row: _says(row.crs_name, row.crs_says)),
    Column("PMS says", 26, "detail", lambda row: _says(row.pms_name, row.pms_says)),
    Column("Channel says", 28, "detail", lambda row: _says(row.channel_name, row.channel_says)),
    Column("File and row", 34, "detail", lambda row: "\n".join(row.sources) or row.source),
]
_NOTE = _column("Related note", 36, "remark", "note")
_CLASS_LEGEND = Column("Meaning", 36, "legend", lambda row: legend.of_break(row.break_class))
_HISTORY = Column("History", 11, "tag", _history)
_FIRST_SEEN = _column("First seen", 12, "foot", "first_seen")
_LAST = [_column(ID, 34, "foot", "id"), _column(COMMENT, 36, "remark", "comment")]


def sheets_of(report: Report) -> list[Sheet]:
    return [*lists_of(report), _coverage(report), _inputs(report)]


def lists_of(report: Report) -> list[Sheet]:
    """The sheets that can be cut down to one property or one channel."""
    return [build(report) for build in (_summary, _breaks, _suspects, _review, _fixed, _waived)]


def exceptions_of(report: Report) -> list[Sheet]:
    columns = [
        _column("Code", 28, "tag", "code"),
        _column("Stage", 10, "tag", "stage"),
        _column("Source", 28, "where", "source"),
        Column("Property", 14, "where", lambda problem: problem.property_code or ""),
        _column("Message", 100, "sentence", "message"),
    ]
    return [_sheet("Exceptions", columns, report.errors)]


def _sheet(name: str, columns: list[Column], records: Sequence[object]) -> Sheet:
    """Row by row, since each record is then fetched from memory once."""
    cells = [column.cell for column in columns]
    rows = [[cell(record) for cell in cells] for record in records]
    return Sheet(name, columns, rows, drop_downs=list(_drop_downs(columns, records)))


def _drop_downs(columns: list[Column], records: Sequence[object]) -> Iterator[DropDown]:
    for at, column in enumerate(columns):
        start = 0
        for choices, alike in groupby(records, column.choices) if column.choices else ():
            rows = range(start, start := start + len(list(alike)))
            if choices:
                yield DropDown(at, rows, choices)


def _worklist(
    report: Report,
    name: str,
    columns: list[Column],
    records: Sequence[Break | ReviewEntry],
    others: Sequence[ReviewEntry] = (),
) -> Sheet:
    """With an id, a comment, and the columns that people added to these rows or to `others`."""

    def added(title: str) -> Column:
        return Column(title, 20, "remark", lambda row: row.added.get(title, ""))

    titles = report.added_titles(name, [*records, *others])
    return _sheet(name, [*columns, *_LAST, *map(added, titles)], records)


def _with_rows(sheet: Sheet, rows: Iterable[dict[str, str]]) -> Sheet:
    """Further rows of another kind, which fill only some columns."""
    more = (tuple(row.get(column.title, "") for column in sheet.columns) for row in rows)
    return sheet._replace(rows=[*sheet.rows, *more])


def _summary(report: Report) -> Sheet:
    columns = [
        _PROPERTY._replace(width=16),
        _column("Register", 12, "where", "register_state"),
        _column("Most severe class", 21, "where", "answer.break_class"),
        _column("Count", 9, "where", "answer.break_count"),
        _column("Position", 28, "where", "answer.position"),
        _column("Action", 12, "tag", "answer.action"),
        _column("Rule", 9, "where", "rule.id"),
        Column("Meaning", 72, "legend", lambda p: legend.of_rule(p.rule, p.answer.break_class)),
    ]
    by_class = (
        f"{name} ({legend.CLASSES[name]}): {counts}." for name, counts in class_counts(report)
    )
    preamble = [headline_of(report), status_line(report), *by_class, *facts_of(report)]
    return _sheet("Summary", columns, report.properties)._replace(preamble=preamble)


def _breaks(report: Report) -> Sheet:
    counts, properties = report.open_by_cause, report.by_code
    causes = {
        found.cause: legend.of_cause(found, counts[found.cause])
        for found in report.open_breaks
        if counts[found.cause] > 1
    }

    def action(found: Break) -> str:
        return properties[found.property_code].answer.action if found.state == "open" else ""

    def meaning(found: Break) -> str:
        rule = properties[found.property_code].rule
        return legend.of_break(found.break_class, rule if found.state == "open" else None)

    columns = [
        *_WHERE,
        _column("What is wrong", 56, "sentence", "summary"),
        *_EVIDENCE,
        _NOTE,
        _column("State", 11, "tag", "state"),
        Column("Action", 10, "tag", action),
        _HISTORY,
        _FIRST_SEEN,
        Column(
            "Cause", 34, "cause", lambda r: causes.get(r.cause, "") if r.state == "open" else ""
        ),
        Column("Meaning", 44, "legend", meaning),
    ]
    return _worklist(report, "Breaks", columns, [r for r in report.breaks if r.state != "waived"])


def _suspects(report: Report) -> Sheet:
    columns = [
        *_WHERE,
        _column("Why it is suspect", 60, "sentence", "summary"),
        Column("Resembles", 13, "detail", lambda row: row.resembles or ""),
        *(*_EVIDENCE, _HISTORY, _FIRST_SEEN, _CLASS_LEGEND),
    ]
    return _worklist(report, "Suspects", columns, report.open_suspects)


def _review(report: Report) -> Sheet:
    columns = [
        _PROPERTY,
        _column("Code", 25, "tag", "code"),
        _column("File and row", 26, "detail", "source"),
        _column("What to settle", 90, "sentence", "message"),
        Column(ANSWER, 24, "remark", lambda _: "", attrgetter("choices")),
    ]
    sheet = _worklist(report, "Needs review", columns, [*report.review, *report.notices])
    errors = (
        {
            "Property": problem.property_code or "",
            "Code": problem.code,
            "File and row": problem.source,
            "What to settle": f"Left out of the check: {problem.message}.",
        }
        for problem in report.errors
    )
    return _with_rows(sheet, errors)


def _fixed(report: Report) -> Sheet:
    columns = [
        Column("Outcome", 13, "tag", lambda row: legend.OUTCOMES[row.closure][0]),
        *_WHERE,
        _column("What was wrong", 56, "sentence", "summary"),
        Column("Since then", 36, "remark", lambda row: legend.OUTCOMES[row.closure][1]),
        *(_FIRST_SEEN, _CLASS_LEGEND),
    ]
    sheet = _worklist(report, "Fixed", columns, report.closed, report.closed_review)
    settled = (
        {
            "Outcome": "not_raised",
            "Property": entry.property_code,
            "What was wrong": entry.message,
            "Since then": "This review item was not raised again.",
            ID: entry.id,
            COMMENT: entry.comment,
            **entry.added,
        }
        for entry in report.closed_review
    )
    return _with_rows(sheet, settled)


def _waived(report: Report) -> Sheet:
    columns = [
        Column("Waiver is", 15, "tag", lambda _: legend.WAIVERS["used"]),
        _column("Waiver", 36, "remark", "waiver"),
        *_WHERE,
        _column("What differs", 56, "sentence", "summary"),
        *(*_EVIDENCE, _NOTE, _FIRST_SEEN, _CLASS_LEGEND),
    ]
    waived = [row for row in (*report.breaks, *report.suspects) if row.state == "waived"]
    idle = (waiver for waiver in report.waivers if waiver.status != "used")
    return _with_rows(_worklist(report, "Waived", columns, waived), map(_idle_waiver, idle))


def _idle_waiver(waiver: Waiver) -> dict[str, str]:
    return {
        "Waiver is": waiver.status,
        "Waiver": str(waiver),
        "What differs": f"The waiver for {waiver.pattern} is {legend.WAIVERS[waiver.status]}.",
        "File and row": waiver.source,
    }


def _coverage(report: Report) -> Sheet:
    def count(title: str, field: str) -> Column:
        unchecked = "not checked" if field == "agrees" else ""
        width = max(len(title) + 4, 13)
        return Column(
            title, width, "detail", lambda r: getattr(r, field) if any(r[2:]) else unchecked
        )

    columns = [
        _column("Against the CRS", 18, "where", "against_crs"),
        _column("Attribute", 15, "where", "attribute"),
        count("Agrees", "agrees"),
        count("Differs", "differs"),
        count("Cannot tell: blank", "blank"),
        count("Cannot tell: unrecognised", "unrecognised"),
        count("On one side only", "one_sided"),
        count("Cannot tell: too vague", "too_vague"),
    ]
    return _sheet("Coverage", columns, report.coverage)


def _inputs(report: Report) -> Sheet:
    def listed(title: str, width: int, field: str) -> Column:
        return Column(title, width, "detail", lambda row: ", ".join(map(str, getattr(row, field))))

    columns = [
        _column("Given as", 11, "where", "role"),
        _column("File", 30, "where", "name"),
        _column("Rows", 11, "where", "rows"),
        listed("Columns read", 70, "readings"),
        listed("Columns ignored", 30, "ignored_columns"),
        listed("Footer rows skipped", 22, "skipped_rows"),
    ]
    return _sheet("Inputs", columns, report.inputs)
