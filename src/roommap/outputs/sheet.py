"""A sheet: titled columns and rows of cells, before it becomes a worksheet or part of the page."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any, Literal, NamedTuple

from roommap.checking.result import COMMENT, ID, Annotated, Report

Cell = str | int
Place = Literal["where", "sentence", "says", "detail", "typed"]
"""What a column is for. People type in a `typed` one, and the next check reads it back."""
Tone = Literal["bad", "warning", "good", "faint"]


class SheetColumn(NamedTuple):
    title: str
    width: int
    """In characters."""
    place: Place
    cell: Callable[[Any], Cell]
    is_added: bool = False
    """Whether a person added this column to an earlier check's workbook."""


class DropDown(NamedTuple):
    column: int
    rows: range
    choices: tuple[str, ...]
    """With none, any words may be typed."""
    hint: str


class Tint(NamedTuple):
    """Colours each cell of some columns that starts with a text."""

    columns: range
    start: str
    tone: Tone
    judged_by: int | None = None
    """The column whose text counts, if it is not the cell's own."""


class Sheet(NamedTuple):
    name: str
    columns: list[SheetColumn]
    rows: Sequence[Sequence[Cell]]
    preamble: Sequence[str] = ()
    title: str = ""
    """At the head of each printed page."""
    drop_downs: Sequence[DropDown] = ()
    tints: Sequence[Tint] = ()
    prints_in_part: bool = False


def field(title: str, width: int, place: Place, name: str) -> SheetColumn:
    """A column that shows one field of its records."""
    return SheetColumn(title, width, place, attrgetter(name))


def sheet_of(name: str, columns: list[SheetColumn], records: Sequence[object]) -> Sheet:
    cells = (map(column.cell, records) for column in columns)
    return Sheet(name, columns, list(zip(*cells, strict=True)))


def added_columns(report: Report, name: str, records: Sequence[Annotated]) -> list[SheetColumn]:
    def added(title: str) -> SheetColumn:
        return SheetColumn(title, 20, "typed", lambda row: row.added.get(title, ""), is_added=True)

    return list(map(added, report.added_titles(name, records)))


def worklist(
    report: Report,
    name: str,
    columns: list[SheetColumn],
    records: Sequence[Annotated],
    others: Sequence[Annotated] = (),
) -> Sheet:
    """A sheet that people type in: `columns`, then Id, Comment and the columns they added.

    `others` are rows that the caller will append, whose added columns are needed too.
    """
    last = [field(ID, 34, "detail", "id"), field(COMMENT, 36, "typed", "comment")]
    added = added_columns(report, name, [*records, *others])
    return sheet_of(name, [*columns, *last, *added], records)._replace(prints_in_part=True)
