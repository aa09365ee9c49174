"""The report as one self-contained web page: a payload of data, and the script that draws it.

Any other page can show the same list with `style()`, `script()` and `payload_of()`.
"""

import zlib
from base64 import b64encode
from html import escape
from importlib.resources import files
from string import Template

import msgspec

from roommap.checking.result import PropertyResult, Report
from roommap.checking.wording import hotel_name
from roommap.outputs import legend
from roommap.outputs.sheet import Sheet
from roommap.outputs.summary import facts_of, headline_of, status_line

SHOWN_WITHOUT_SCRIPTS = 100

_SCRIPTS = ("text", "model", "problems", "picture", "tables", "mount")
"""In the order in which they need each other."""


def payload_of(report: Report, sheets: list[Sheet]) -> dict[str, object]:
    """All that the script draws. `sheets` are the lists behind the problems."""
    return {
        "checked_on": report.checked_on,
        "status": status_line(report),
        "facts": facts_of(report),
        "errors": len(report.errors),
        "legend": {
            "harms": legend.HARMS,
            "verdicts": legend.VERDICTS,
            "marks": legend.MARKS,
            "outcomes": legend.OUTCOMES,
        },
        "hotels": list(map(_hotel, report.properties)),
        "pictures": _packed([hotel.picture for hotel in report.properties]),
        "problems": report.problems,
        "closed_problems": report.closed_problems,
        "sheets": {
            sheet.name: {
                "preamble": sheet.preamble,
                "columns": [{"title": c.title, "place": c.place} for c in sheet.columns],
                "rows": sheet.rows,
            }
            for sheet in sheets
        },
    }


def script() -> str:
    """It defines `mountReport(element, payload, {onDecide})`, and no other name."""
    parts = "\n".join(_resource(f"{name}.js") for name in _SCRIPTS)
    return f'const mountReport = (() => {{\n"use strict";\n{parts}\nreturn mount;\n}})();\n'


def style() -> str:
    return _resource("report.css")


def page_of(report: Report, sheets: list[Sheet]) -> bytes:
    shown = report.open_problems[:SHOWN_WITHOUT_SCRIPTS]
    lines = (escape(f"{legend.hotels_of(problem)}: {problem.summary}") for problem in shown)
    texts = {
        "checked_on": report.checked_on,
        "headline": escape(headline_of(report)),
        "problems": "\n".join(f"<li>{line}</li>" for line in lines),
        "most": SHOWN_WITHOUT_SCRIPTS,
        "style": style(),
        "script": script() + _resource("standalone.js"),
    }
    # The payload may be tens of megabytes, so it stays bytes. It cannot close its element.
    payload = msgspec.json.encode(payload_of(report, sheets)).replace(b"<", rb"\u003c")
    halves = _resource("report.html").split("$payload")
    return payload.join(Template(half).substitute(texts).encode() for half in halves)


def _hotel(hotel: PropertyResult) -> dict[str, object]:
    return {
        "code": hotel.property_code,
        "name": hotel_name(hotel.property_code),
        "channels": hotel.live_channels,
        "is_held": hotel.held_by_register,
        "rows_not_compared": hotel.rows_not_compared,
    }


def _packed(data: object) -> str:
    """The pictures are most of an estate's page, so they are unpacked only when looked at."""
    return b64encode(zlib.compress(msgspec.json.encode(data), 1)).decode()


def _resource(name: str) -> str:
    return (files("roommap") / "resources" / "report" / name).read_text("utf-8")
