"""Every room and rate against every channel, as a sheet to look anything up in."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from roommap.checking.picture import Cell, Line, Words
from roommap.checking.result import PropertyResult, Report
from roommap.checking.wording import hotel_name
from roommap.outputs import legend
from roommap.outputs.sheet import Sheet, SheetColumn, Tint, sheet_of
from roommap.outputs.sheets import master_of

_MOST_CHANNELS = 24
"""The rarer channels of an estate share one last column."""


class _Row(NamedTuple):
    hotel: PropertyResult
    line: Line
    cells: dict[str, Cell]
    """By channel."""


def picture_sheet(report: Report) -> Sheet:
    pictured = [hotel for hotel in report.properties if hotel.picture]
    uses = Counter(channel for hotel in pictured for channel in hotel.live_channels)
    channels = [name for name, _ in uses.most_common(_MOST_CHANNELS)]

    def on(channel: str) -> SheetColumn:
        return SheetColumn(channel, 28, "says", lambda row: _cell_text(row.cells.get(channel)))

    def elsewhere(row: _Row) -> str:
        others = (name for name in row.cells if name not in channels)
        return "\n".join(f"{name}: {_cell_text(row.cells[name])}" for name in others)

    before = [
        SheetColumn("Hotel", 12, "where", lambda row: hotel_name(row.hotel.property_code)),
        SheetColumn("Kind", 7, "where", lambda row: row.line.kind),
        SheetColumn("Code", 11, "where", lambda row: row.line.code or "(no link)"),
    ]
    if master_of(report) != "PMS":
        before.append(SheetColumn("CRS says", 26, "says", lambda row: _words(row.line.crs)))
    before.append(SheetColumn("PMS says", 26, "says", lambda row: _words(row.line.pms)))
    after = (
        [SheetColumn("Other channels", 40, "says", elsewhere)] if len(uses) > len(channels) else []
    )
    after.append(SheetColumn("Notes", 36, "detail", lambda row: "\n".join(row.line.notes)))
    rows = [
        _Row(hotel, line, dict(zip(hotel.live_channels, line.cells, strict=True)))
        for hotel in pictured
        for line in hotel.picture
    ]
    tinted, marks = range(len(before), len(before) + len(channels)), legend.MARKS
    tints = [
        Tint(tinted, marks["problem"][0], "bad"),
        Tint(tinted, marks["not_compared"][0], "warning"),
        Tint(tinted, marks["in_step"][0], "good"),
        Tint(tinted, marks["absent"][0], "faint"),
    ]
    sheet = sheet_of("Look up", [*before, *map(on, channels), *after], rows)
    return sheet._replace(tints=tints if channels else (), title="Rooms and rates by channel")


def _cell_text(cell: Cell | None) -> str:
    return "\n".join(_lines(cell)) if cell else ""


def _lines(cell: Cell) -> Iterator[str]:
    yield " ".join((*legend.MARKS[cell.mark], *cell.problems))
    for listing in cell.listings:
        yield f"{listing.code}: {said}" if (said := _words(listing)) else listing.code
        if untold := [fact.attribute for fact in listing.facts if fact.verdict == "untold"]:
            yield f"Could not tell: {', '.join(untold).replace('_', ' ')}."
    for link in cell.earlier:
        yield f"Until {link.last_seen}, {link.code} was linked to {link.target or 'nothing'}."


def _words(words: Words | None) -> str:
    said = [words.name, *(fact.text for fact in words.facts)] if words else []
    return " | ".join(filter(None, said))
