"""A report in a few lines of plain text."""

from collections import Counter
from typing import TYPE_CHECKING

from roommap.terminal import listing_of, printable, some_of

if TYPE_CHECKING:
    from roommap.checking.result import Report


def headline_of(report: "Report") -> str:
    affected = sum(each.answer.break_count > 0 for each in report.properties)
    breaks = _counted(report.open_by_class.total(), "open break")
    properties = _counted(len(report.properties), "property", "properties")
    headline = f"{breaks} at {affected:,} of {properties} checked."
    if report.open_suspects:
        headline += f" {_counted(len(report.open_suspects), 'suspect')} to confirm."
    if report.review:
        headline += f" {_counted(len(report.review), 'item')} to review."
    if report.errors:
        headline += f" Incomplete: {_counted(len(report.errors), 'error')} left properties out."
    return headline


def facts_of(report: "Report") -> list[str]:
    """What every output says beneath the headline."""
    rows = (f"{n:,} {name.replace('_', ' ')}" for name, n in report.row_counts.items() if n)
    facts = [f"Mapping rows: {', '.join(rows) or 'none'}.", *report.remarks]
    followed = [found for _, found in report.breaks] + report.suspects + report.closed
    if history := Counter(found.history for found in followed if found.history):
        changes = (f"{n:,} {name.replace('_', ' ')}" for name, n in history.items())
        facts.append(f"Since the previous check: {', '.join(changes)}.")
    if report.drift:
        facts.append(f"Drift: {_counted(len(report.drift), 'change')} in columns or values.")
    if waivers := Counter(waiver.status for waiver in report.waivers):
        uses = (f"{n:,} {name.replace('_', ' ')}" for name, n in waivers.items())
        facts.append(f"Waivers: {', '.join(uses)}.")
    if ignored := dict.fromkeys(name for table in report.inputs for name in table.ignored_columns):
        facts.append(f"Columns ignored: {', '.join(ignored)}.")
    if sheets := [name for table in report.inputs for name in table.skipped_sheets]:
        facts.append(f"Sheets passed over as not being such a table: {', '.join(sheets)}.")
    if hidden := [name for table in report.inputs for name in table.hidden_sheets]:
        facts.append(f"Hidden sheets passed over: {', '.join(hidden)}.")
    if footers := {f"{t.name}:{row}": None for t in report.inputs for row in t.skipped_rows}:
        facts.append(f"Rows passed over as totals or headings: {some_of(list(footers))}.")
    return facts


def summary_of(report: "Report") -> str:
    breaks = [
        f"{each.property_code}  {each.answer.action}  {found.break_class}: {found.summary}"
        for each, found in report.breaks
        if found.state == "open"
    ]
    by_class = [f"{count:>7,}  {name}" for name, count in report.open_by_class.items()]
    review = [f"{item.source or code}  {item.code}: {item.message}" for code, item in report.review]
    sections = [
        "\n".join([f"{report.status}: {headline_of(report)}", *by_class]),
        *(
            f"{title}\n{listing_of(lines, indent='  ')}"
            for title, lines in (
                ("Breaks", breaks),
                (
                    "Suspects",
                    [f"{each.property_code}  {each.summary}" for each in report.open_suspects],
                ),
                ("Needs review", review),
                ("Not checked", report.errors),
            )
            if lines
        ),
        "\n".join(map(printable, facts_of(report))),
    ]
    return "\n\n".join(sections)


def _counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"
