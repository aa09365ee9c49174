"""The sheets behind the problems, row by row. The workbook and the page both draw from them."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from roommap.answers import name_of
from roommap.checking.break_list import Break, Closure
from roommap.checking.result import COMMENT, ID, SENTENCE, Annotated, Report
from roommap.checking.review_list import INFORMATION, ReviewEntry
from roommap.checking.waivers import Waiver
from roommap.checking.wording import hotel_name, message_of
from roommap.names import Candidate
from roommap.outputs import legend
from roommap.outputs.sheet import Sheet, SheetColumn, field, sheet_of, worklist
from roommap.outputs.summary import class_counts, facts_of, headline_of, status_line
from roommap.records import Mapping, MasterName
from roommap.terminal import some_of


def _says(name: str, attributes: str) -> str:
    return " | ".join((name, attributes)) if name and attributes else name or attributes


def _history(found: Break) -> str:
    is_closed_already = found.history == "still_open" and found.state != "open"
    return "unchanged" if is_closed_already else found.history or ""


PROPERTY = SheetColumn("Property", 12, "where", lambda row: hotel_name(row.property_code))
CHANNEL_SAYS = SheetColumn(
    "Channel says", 28, "says", lambda r: _says(r.channel_name, r.channel_says)
)
_MASTER_SAYS = {
    "CRS": SheetColumn("CRS says", 26, "says", lambda row: _says(row.crs_name, row.crs_says)),
    "PMS": SheetColumn("PMS says", 26, "says", lambda row: _says(row.pms_name, row.pms_says)),
}
_SOURCES = SheetColumn(
    "File and row", 34, "detail", lambda row: "\n".join(row.sources) or row.source
)
_NOTE = field("Related note", 36, "detail", "note")
_CLASS_LEGEND = SheetColumn("Meaning", 36, "detail", lambda row: legend.of_break(row.break_class))
_HISTORY = SheetColumn("History", 11, "detail", _history)
_FIRST_SEEN = field("First seen", 12, "detail", "first_seen")
_PROBLEM = field("Problem", 16, "detail", "problem")


def lists_of(report: Report) -> list[Sheet]:
    """The sheets that can be cut down to one property."""
    lists = [build(report) for build in (_summary, _breaks, _suspects, _review, _fixed, _waived)]
    candidates = _candidates(report)
    return [candidates, *lists] if candidates.rows else lists


def method_of(report: Report) -> list[Sheet]:
    """How the check was made."""
    return [_coverage(report), _inputs(report)]


def exceptions_of(report: Report) -> list[Sheet]:
    columns = [
        field("Code", 28, "where", "code"),
        field("Stage", 10, "where", "stage"),
        field("Source", 28, "where", "source"),
        SheetColumn("Property", 14, "where", lambda fault: hotel_name(fault.property_code or "")),
        field("Message", 100, "sentence", "message"),
    ]
    return [sheet_of("Exceptions", columns, report.errors)]


def master_of(report: Report) -> MasterName | None:
    """Whose codes the channels map to. None where that differs between the hotels."""
    masters = {each.master_name for each in report.properties}
    return masters.pop() if len(masters) == 1 else None


def where_columns(report: Report) -> list[SheetColumn]:
    return [
        PROPERTY,
        field("Class", 21, "where", "break_class"),
        field("Channel", 13, "where", "channel"),
        field("Channel code", 13, "where", "code"),
        field(f"{master_of(report) or 'Master'} code", 11, "where", "target"),
    ]


def says_columns(report: Report) -> list[SheetColumn]:
    masters = ["PMS"] if master_of(report) == "PMS" else ["CRS", "PMS"]
    return [*map(_MASTER_SAYS.__getitem__, masters), CHANNEL_SAYS]


def _with_rows(sheet: Sheet, rows: Iterable[dict[str, str]]) -> Sheet:
    """Further rows of another kind, which fill only some columns."""
    more = (tuple(row.get(column.title, "") for column in sheet.columns) for row in rows)
    return sheet._replace(rows=[*sheet.rows, *more])


class _Unmapped(NamedTuple):
    property_code: str
    row: Mapping
    candidates: list[Candidate]


def _candidates(report: Report) -> Sheet:
    def choice(title: str, rank: int) -> SheetColumn:
        def cell(unmapped: _Unmapped) -> str:
            if rank >= len(unmapped.candidates):
                return "" if rank else "No product fits it."
            product, reasons, doubts, score = unmapped.candidates[rank]
            is_tied = sum(each.score == score for each in unmapped.candidates) > 1
            heading = product.code + name_of(product) + (" (a tie)" if is_tied else "")
            lines = heading, f"For: {'; '.join(reasons)}", f"Against: {'; '.join(doubts)}"
            return "\n".join(lines if doubts else lines[:2])

        return SheetColumn(title, 36, "detail", cell)

    columns = [
        PROPERTY,
        field("Channel", 13, "where", "row.channel"),
        field("Kind", 7, "where", "row.kind"),
        field("Channel code", 13, "where", "row.code"),
        SheetColumn("Channel says", 28, "says", lambda u: _says(u.row.name, str(u.row.attributes))),
        *map(choice, ("Fits best", "Next", "Then"), range(3)),
    ]
    unmapped = [
        _Unmapped(hotel.property_code, *each)
        for hotel in report.properties
        for each in hotel.candidates.items()
    ]
    title = "Listings that are linked to nothing, and the products that they fit"
    return sheet_of("Candidates", columns, unmapped)._replace(title=title)


def _summary(report: Report) -> Sheet:
    open_at = Counter(code for problem in report.open_problems for code in problem.properties)
    columns = [
        PROPERTY._replace(width=16),
        SheetColumn("Open problems", 17, "where", lambda each: open_at[each.property_code]),
        field("Rows not compared", 21, "where", "rows_not_compared"),
        field("Register", 12, "where", "register_state"),
        field("Most severe class", 21, "where", "answer.break_class"),
        field("Count", 9, "where", "answer.break_count"),
        field("Position", 28, "where", "answer.position"),
        field("Action", 12, "detail", "answer.action"),
        field("Rule", 9, "where", "rule.id"),
        SheetColumn(
            "Meaning", 72, "detail", lambda p: legend.of_rule(p.rule, p.answer.break_class)
        ),
    ]
    by_class = (
        f"{name} ({legend.CLASSES[name]}): {counts}." for name, counts in class_counts(report)
    )
    preamble = [headline_of(report), status_line(report), *by_class, *facts_of(report)]
    return sheet_of("Summary", columns, report.properties)._replace(preamble=preamble)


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
        *where_columns(report),
        field(SENTENCE, 56, "sentence", "summary"),
        *says_columns(report),
        _SOURCES,
        _NOTE,
        field("State", 11, "detail", "state"),
        SheetColumn("Action", 10, "detail", action),
        _HISTORY,
        _FIRST_SEEN,
        SheetColumn(
            "Cause", 34, "detail", lambda r: causes.get(r.cause, "") if r.state == "open" else ""
        ),
        SheetColumn("Meaning", 44, "detail", meaning),
        _PROBLEM,
    ]
    return worklist(report, "Breaks", columns, [r for r in report.breaks if r.state != "waived"])


def _suspects(report: Report) -> Sheet:
    columns = [
        *where_columns(report),
        field("Why it is suspect", 60, "sentence", "summary"),
        SheetColumn("Resembles", 13, "detail", lambda row: row.resembles or ""),
        *(*says_columns(report), _SOURCES, _HISTORY, _FIRST_SEEN, _CLASS_LEGEND, _PROBLEM),
    ]
    return worklist(report, "Suspects", columns, report.open_suspects)


def _review(report: Report) -> Sheet:
    columns = [
        SheetColumn(
            "Property", 12, "where", lambda row: some_of(list(map(hotel_name, row.properties)))
        ),
        field("Code", 25, "detail", "code"),
        field("File and row", 26, "detail", "source"),
        SheetColumn("What to settle", 90, "sentence", message_of),
        SheetColumn("Ended by", 22, "detail", _ended_by),
        _PROBLEM,
    ]
    sheet = worklist(report, "Needs review", columns, [*report.review, *report.notices])
    errors = (
        {
            "Property": hotel_name(problem.property_code or ""),
            "Code": problem.code,
            "File and row": problem.source,
            "What to settle": f"Left out of the check: {problem.message}.",
        }
        for problem in report.errors
    )
    return _with_rows(sheet, errors)


def _ended_by(entry: ReviewEntry) -> str:
    if entry.code in (INFORMATION, "DRIFT_VALUE"):
        return ""
    return f"{'An answer' if entry.question else 'A decision'}, on the Problems sheet"


def _fixed(report: Report) -> Sheet:
    columns = [
        SheetColumn("Outcome", 13, "detail", lambda row: legend.OUTCOMES[row.closure][0]),
        *where_columns(report),
        field("What was wrong", 56, "sentence", "summary"),
        SheetColumn("Since then", 36, "detail", lambda row: legend.OUTCOMES[row.closure][1]),
        *(_FIRST_SEEN, _CLASS_LEGEND),
    ]
    commented = [each for each in report.closed_problems if each.comment or each.added]
    sheet = worklist(report, "Fixed", columns, report.closed, [*commented, *report.closed_review])
    problems = (_gone(each, each.summary, each.closure or "not_raised") for each in commented)
    review = (_gone(entry, message_of(entry), "not_raised") for entry in report.closed_review)
    return _with_rows(sheet, [*problems, *review])


def _gone(record: Annotated, sentence: str, closure: Closure) -> dict[str, str]:
    """A problem or a review item is listed here only to keep what was typed beside it."""
    outcome, since_then = legend.OUTCOMES[closure]
    return {
        "Outcome": outcome,
        "Property": hotel_name(record.property_code),
        "What was wrong": sentence,
        "Since then": since_then,
        ID: record.id,
        COMMENT: record.comment,
        **record.added,
    }


def _waived(report: Report) -> Sheet:
    columns = [
        SheetColumn("Waiver is", 15, "detail", lambda _: legend.WAIVERS["used"]),
        SheetColumn("Waiver", 36, "detail", _waiver),
        *where_columns(report),
        field("What differs", 56, "sentence", "summary"),
        *(*says_columns(report), _SOURCES, _NOTE, _FIRST_SEEN, _CLASS_LEGEND, _PROBLEM),
    ]
    waived = [row for row in (*report.breaks, *report.suspects) if row.state == "waived"]
    idle = (waiver for waiver in report.waivers if waiver.status != "used")
    return _with_rows(worklist(report, "Waived", columns, waived), map(_idle_waiver, idle))


def _waiver(found: Break) -> str:
    is_typed = found.decision != "accepted" or not found.waiver
    return f'marked "{found.decision}" on the Problems sheet' if is_typed else found.waiver


def _idle_waiver(waiver: Waiver) -> dict[str, str]:
    return {
        "Waiver is": waiver.status,
        "Waiver": str(waiver),
        "What differs": f"The waiver for {waiver.pattern} is {legend.WAIVERS[waiver.status]}.",
        "File and row": waiver.source,
    }


def _coverage(report: Report) -> Sheet:
    def count(title: str, name: str) -> SheetColumn:
        unchecked = "not checked" if name == "agrees" else ""
        width = max(len(title) + 4, 13)
        return SheetColumn(
            title, width, "detail", lambda r: getattr(r, name) if any(r[2:]) else unchecked
        )

    columns = [
        field(f"Against the {master_of(report) or 'master'}", 18, "where", "against_crs"),
        field("Attribute", 15, "where", "attribute"),
        count("Agrees", "agrees"),
        count("Differs", "differs"),
        count("Cannot tell: blank", "blank"),
        count("Cannot tell: unrecognised", "unrecognised"),
        count("On one side only", "one_sided"),
        count("Cannot tell: too vague", "too_vague"),
    ]
    has_one_master = master_of(report) == "PMS"
    rows = [row for row in report.coverage if not (has_one_master and row.against_crs == "PMS")]
    return sheet_of("Coverage", columns, rows)


def _inputs(report: Report) -> Sheet:
    def listed(title: str, width: int, name: str) -> SheetColumn:
        return SheetColumn(
            title, width, "detail", lambda row: ", ".join(map(str, getattr(row, name)))
        )

    columns = [
        field("Read as", 11, "where", "role"),
        field("File", 30, "where", "name"),
        field("Rows", 11, "where", "rows"),
        listed("Columns read", 70, "readings"),
        listed("Columns ignored", 30, "ignored_columns"),
        listed("Why", 40, "evidence"),
        listed("Rows with no data", 18, "skipped_rows"),
        listed("Rows struck through", 18, "retired_rows"),
        field("Hidden rows, read as live", 14, "detail", "hidden_rows"),
    ]
    return sheet_of("Inputs", columns, report.inputs)
