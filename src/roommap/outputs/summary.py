"""A report in a few lines of plain text."""

from collections import Counter
from collections.abc import Iterable, Iterator

from roommap.checking.break_list import Break
from roommap.checking.result import Report
from roommap.outputs import legend
from roommap.records import BY_SEVERITY, BreakClass
from roommap.terminal import listing_of, printable, some_of


def headline_of(report: Report) -> str:
    sentences = [_breaks_found(report)]
    if report.open_suspects:
        sentences.append(f"{_counted(len(report.open_suspects), 'suspect')} to confirm.")
    if report.review:
        sentences.append(f"{_counted(len(report.review), 'item')} to review.")
    if report.errors:
        sentences.append(
            f"Incomplete: {_counted(len(report.errors), 'error')} left properties out."
        )
    return " ".join(sentences)


def _breaks_found(report: Report) -> str:
    count, causes, checked = len(report.open_breaks), len(report.open_by_cause), len(report.by_code)
    found = _counted(count, "open break") if count else "No open breaks"
    found += f" from {_counted(causes, 'cause')}" if causes < count else ""
    affected = len({each.property_code for each in report.open_breaks})
    if checked == 1:
        return f"{found}."
    if not affected:
        return (
            f"{found} at {'either property' if checked == 2 else f'any of {checked:,} properties'}."
        )
    if affected == checked:
        return f"{found} across {'both' if checked == 2 else f'all {checked:,}'} properties."
    return f"{found} at {affected:,} of {checked:,} properties."


def status_line(report: Report) -> str:
    return f"Checked on {report.checked_on} against the mapping standard {report.standard}."


def class_counts(report: Report) -> Iterator[tuple[BreakClass, str]]:
    """Each class that has open breaks, with their number and that of their causes in words."""
    causes = Counter({found.cause: found.break_class for found in report.open_breaks}.values())
    for name in BY_SEVERITY:
        if count := report.open_by_class[name]:
            shared = f" from {_counted(causes[name], 'cause')}" if causes[name] < count else ""
            yield name, _counted(count, "break") + shared


def facts_of(report: Report) -> list[str]:
    """What every output says beneath the headline."""
    facts = list(_changes(report))
    if report.rows.total():
        rows = (f"{n:,} {name.replace('_', ' ')}" for name, n in report.row_counts.items() if n)
        facts.append(f"Mapping rows: {', '.join(rows)}.")
    facts += report.remarks
    if report.drift:
        facts.append(f"Drift: {_counted(len(report.drift), 'change')} in columns or values.")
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


def _changes(report: Report) -> Iterator[str]:
    """A withdrawn or waived break is neither new nor still open."""
    for subject, listed in (("Breaks", report.open_breaks), ("Suspects", report.open_suspects)):
        gone = (each for each in report.closed if each.is_suspect == (subject == "Suspects"))
        outcomes = [legend.OUTCOMES[each.closure][0] for each in gone if each.closure]
        if tally := _tally([*(each.history for each in listed if each.history), *outcomes]):
            yield f"{subject} since the previous check: {tally}."


def summary_of(report: Report) -> str:
    by_class = [f"  {name.replace('_', ' ')}: {counts}" for name, counts in class_counts(report)]
    firsts: dict[str, Break] = {}
    for found in report.open_breaks:
        firsts.setdefault(found.cause, found)
    lists = {
        "Breaks": [_line(report, found) for found in firsts.values()],
        "Suspects": [
            _at(report, each.property_code, each.summary) for each in report.open_suspects
        ],
        "Needs review": [
            f"{entry.source or entry.property_code}  {entry.code}: {entry.message}".lstrip()
            for entry in report.review
        ],
        "Not checked": list(map(str, report.errors)),
    }
    sections = [
        "\n".join([headline_of(report), *by_class]),
        *(f"{title}\n{listing_of(lines, indent='  ')}" for title, lines in lists.items() if lines),
        "\n".join(map(printable, facts_of(report))),
    ]
    return "\n\n".join(sections)


def _line(report: Report, found: Break) -> str:
    others = report.open_by_cause[found.cause] - 1
    line = found.summary + (f" ({others:,} more with this cause)" if others else "")
    is_held = report.by_code[found.property_code].held_by_register
    return _at(report, found.property_code, line + (" (held by the register)" if is_held else ""))


def _at(report: Report, property_code: str, sentence: str) -> str:
    return f"{property_code}  {sentence}" if len(report.properties) > 1 else sentence


def _tally(names: Iterable[str]) -> str:
    return ", ".join(f"{n:,} {name.replace('_', ' ')}" for name, n in Counter(names).items())


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
