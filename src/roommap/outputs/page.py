"""The report as one self-contained web page, which draws its rows from the workbook's sheets."""

import msgspec
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from roommap.checking.result import Report
from roommap.outputs import legend
from roommap.outputs.sheets import Sheet
from roommap.outputs.summary import class_counts, facts_of, headline_of, status_line

ROWS_SHOWN = 100
"""Of each list, until more are asked for. The page holds and filters them all."""

_DATA = Markup("<data/>")
"""Where the rows go. They may be tens of megabytes, which the template would copy three times."""
_HEADINGS = {"Summary": "Properties"}
_NOTES = {
    "Breaks": "The most severe come first, and those with one cause stand together.",
    "Suspects": "A name is loose evidence, so these are for a person to confirm.",
    "Fixed": "These were listed last time. Only those marked fixed were seen to be right.",
    "Summary": "The count is that of the most severe class.",
    "Coverage": "A blank or unrecognised value is neither a break nor a pass.",
}


def page_of(report: Report, sheets: list[Sheet]) -> bytes:
    environment = Environment(
        loader=PackageLoader("roommap", "resources"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    summary, *lists, coverage, inputs = sheets
    sections = [_section(sheet) for sheet in (*lists, summary, coverage, inputs) if sheet.rows]
    listed = (*report.breaks, *report.closed)
    channels = {found.channel: found.channels for found in listed if len(found.channels) > 1}
    most = max(report.open_by_class.values(), default=1)
    page = environment.get_template("report.html").render(
        checked_on=report.checked_on,
        headline=headline_of(report),
        status=status_line(report),
        bars=[
            (name, legend.CLASSES[name], counts, 100 * report.open_by_class[name] // most)
            for name, counts in class_counts(report)
        ],
        facts=facts_of(report),
        sections=sections,
        limit=ROWS_SHOWN,
        data=_DATA,
    )
    head, tail = page.encode().split(_DATA.encode())
    data = _for_a_script({"sections": sections, "channels": channels, "limit": ROWS_SHOWN})
    return b"".join((head, data, tail))


def _section(sheet: Sheet) -> dict[str, object]:
    heading = _HEADINGS.get(sheet.name, sheet.name)
    return {
        "id": heading.lower().replace(" ", "-"),
        "heading": heading,
        "note": _NOTES.get(sheet.name, ""),
        "columns": [{"title": column.title, "place": column.place} for column in sheet.columns],
        "rows": sheet.rows,
    }


def _for_a_script(data: object) -> bytes:
    """JSON that cannot close its element."""
    return msgspec.json.encode(data).replace(b"<", rb"\u003c")
