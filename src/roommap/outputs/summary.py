"""A report in a few lines of plain text."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby
from operator import attrgetter

from roommap.checking.problems import Problem
from roommap.checking.result import Report
from roommap.outputs import legend
from roommap.records import BY_SEVERITY, BreakClass
from roommap.terminal import counted, listing_of, printable, some_of


def headline_of(report: Report) -> str:
    """The first line of the report. It warns if an all-clear omits rows, or hotels are left out."""
    count = len(report.open_problems)
    found = counted(count, "open problem") if count else "No open problems"
    sentences = [f"{found}{_where(report)}."]
    if not count and (rows := sum(each.rows_not_compared for each in report.properties)):
        sentences.append(f"{counted(rows, 'mapping row')} could not be compared.")
    if report.has_the_same_files:
        sentences.append("These are the same files as last time.")
    if report.errors:
        sentences.append(f"Incomplete: {counted(len(report.errors), 'error')} left hotels out.")
    return " ".join(sentences)


def _where(report: Report) -> str:
    checked = len(report.properties)
    affected = len({code for problem in report.open_problems for code in problem.properties})
    if checked == 1 or (report.open_problems and not affected):
        return ""
    if not affected:
        return " at either hotel" if checked == 2 else f" at any of {checked:,} hotels"
    if affected == checked:
        return " across both hotels" if checked == 2 else f" across all {checked:,} hotels"
    return f" at {affected:,} of {checked:,} hotels"


def status_line(report: Report) -> str:
    return f"Checked on {report.checked_on} against the mapping standard {report.standard}."


def class_counts(report: Report) -> Iterator[tuple[BreakClass, str]]:
    """Each class that has open breaks, with their number and that of their causes in words."""
    causes = Counter({found.cause: found.break_class for found in report.open_breaks}.values())
    for name in BY_SEVERITY:
        if count := report.open_by_class[name]:
            shared = f" from {counted(causes[name], 'cause')}" if causes[name] < count else ""
            yield name, counted(count, "break") + shared


def facts_of(report: Report) -> list[str]:
    """What every output says beneath the headline."""
    facts = list(_progress(report))
    if report.rows.total():
        rows = (f"{n:,} {name.replace('_', ' ')}" for name, n in report.row_counts.items() if n)
        facts.append(f"Mapping rows: {', '.join(rows)}.")
    facts += report.remarks
    if report.drift:
        facts.append(f"Drift: {counted(len(report.drift), 'change')} in columns or values.")
    if report.waivers:
        facts.append(f"Waivers: {_tally(legend.WAIVERS[each.status] for each in report.waivers)}.")
    if ignored := dict.fromkeys(name for table in report.inputs for name in table.ignored_columns):
        facts.append(f"Columns ignored: {', '.join(ignored)}.")
    if sheets := [name for table in report.inputs for name in table.skipped_sheets]:
        facts.append(f"Sheets passed over as not being such a table: {', '.join(sheets)}.")
    if hidden := [name for table in report.inputs for name in table.hidden_sheets]:
        facts.append(f"Hidden sheets passed over: {', '.join(hidden)}.")
    if footers := {f"{t.name}:{row}": None for t in report.inputs for row in t.skipped_rows}:
        facts.append(f"Rows passed over as totals or headings: {some_of(list(footers))}.")
    return facts


def _progress(report: Report) -> Iterator[str]:
    outcomes = [legend.OUTCOMES[each.closure][0] for each in report.closed_problems if each.closure]
    if tally := _tally([*(p.history for p in report.open_problems if p.history), *outcomes]):
        yield f"Problems since the previous check: {tally}."
    if decided := len(report.problems) - len(report.open_problems):
        yield f"Problems that are decided, and not counted: {decided:,}."
    behind = {"open break": report.open_breaks, "suspect": report.open_suspects}
    if counts := [counted(len(items), noun) for noun, items in behind.items() if items]:
        yield f"Behind the problems: {' and '.join(counts)}."


def summary_of(report: Report) -> str:
    sections = [headline_of(report)]
    for harm, alike in groupby(report.open_problems, attrgetter("harm")):
        lines = listing_of(problems := list(alike), "  ", partial(_line, report))
        sections.append(f"{legend.HARMS[harm][1]} ({len(problems):,})\n{lines}")
    if report.errors:
        sections.append(f"Not checked\n{listing_of(report.errors, '  ')}")
    return "\n\n".join([*sections, "\n".join(map(printable, facts_of(report)))])


def tags_of(report: Report, problem: Problem) -> list[str]:
    """The tags shown beside a problem: "suspected" or "held by the register"."""
    tags = [] if problem.is_sure or problem.harm == "question" else ["suspected"]
    hotel = report.by_code.get(problem.property_code)
    if hotel and hotel.held_by_register and problem.is_sure:
        tags.append("held by the register")
    return tags


def _line(report: Report, problem: Problem) -> str:
    hotel = f"{legend.hotels_of(problem)}  " if len(report.properties) > 1 else ""
    tags = tags_of(report, problem)
    tags += [legend.state_of(problem)] if problem.history not in (None, "still_open") else []
    sentences = f"{problem.summary} {problem.lapse}".rstrip()
    return hotel + sentences + (f" ({', '.join(tags)})" if tags else "")


def _tally(names: Iterable[str]) -> str:
    return ", ".join(f"{n:,} {name.replace('_', ' ')}" for name, n in Counter(names).items())
