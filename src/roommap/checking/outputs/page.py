"""The report as one self-contained web page."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from roommap.checking.outputs.summary import facts_of, headline_of
from roommap.checking.result import Report

ROWS_SHOWN = 1_000
"""A browser stays quick with this many. The workbook and the CSV hold the rest."""


def page_of(report: Report) -> str:
    environment = Environment(
        loader=PackageLoader("roommap", "resources"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["thousands"] = "{:,}".format
    return environment.get_template("report.html").render(
        report=report, headline=headline_of(report), facts=facts_of(report), limit=ROWS_SHOWN
    )
