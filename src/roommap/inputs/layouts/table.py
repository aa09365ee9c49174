"""A table whose columns are settled, by field."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from roommap.attributes import columns_of
from roommap.errors import DataError, Problem
from roommap.inputs.fields import CHANNEL_IDS
from roommap.inputs.files import MAX_CELL_CHARACTERS, Role
from roommap.inputs.layouts.contents import is_error
from roommap.inputs.layouts.layout import Layout
from roommap.inputs.layouts.repairs import repaired
from roommap.inputs.statuses import kind_of
from roommap.inputs.tables.sheet import (
    Cells,
    Mask,
    Numbers,
    boxed,
    by_value,
    combinations,
    distinct,
    firsts_of,
    repeated,
    where,
)
from roommap.records import KINDS

_SELDOM_REPEATED = (*CHANNEL_IDS, "name", "room_name", "rate_name")


@dataclass(frozen=True)
class Table:
    layout: Layout
    titles: dict[str, str]
    """Of the fields that are columns."""
    cells: dict[str, Cells]
    """By field, including those that a heading or a name implies."""
    row_numbers: Numbers
    errors: dict[str, Cells]
    """By field, the spreadsheet errors that were taken out of `cells`."""

    @classmethod
    def of(cls, layout: Layout) -> Self:
        unused = _other_kinds_fields(layout)
        columns = {name: c for name, c in layout.fields.items() if name not in unused}
        cells = {name: column.cells for name, column in columns.items()} | layout.implied
        titles = {name: column.title for name, column in columns.items()}
        cells, row_numbers = repaired(layout, cells)
        errors, problems = {}, []
        for name in columns:
            values = cells[name].tolist() if name in _SELDOM_REPEATED else distinct(cells[name])
            if max(map(len, values), default=0) > MAX_CELL_CHARACTERS and layout.role != "notes":
                problems += _overlong(cells[name], titles[name], layout, row_numbers)
            is_workbook = bool(layout.block.sheet.name)
            if (
                "#" in "".join(values)
                and (found := _errors_in(cells[name], is_workbook=is_workbook)).any()
            ):
                errors[name] = np.where(found, cells[name], "")
                cells[name] = np.where(found, "", cells[name])
        if problems:
            raise DataError(*problems)
        if "kind" in columns:
            cells["kind"] = by_value(cells["kind"], lambda cell: kind_of(cell) or "")
        return cls(layout, titles, cells, row_numbers, errors)

    def __len__(self) -> int:
        return len(self.row_numbers)

    def __contains__(self, field: str) -> bool:
        return field in self.cells

    @property
    def role(self) -> Role:
        return self.layout.role

    @property
    def label(self) -> str:
        return self.layout.block.sheet.label

    @property
    def ignored_titles(self) -> list[str]:
        """In a grid, the other channels' columns are theirs to report."""
        layout, read = self.layout, set(self.titles.values())
        titles = layout.block.header.titles
        own = (t for at, t in enumerate(titles) if at not in layout.others_columns and t.strip())
        return [title.strip() for title in own if title not in read]

    @property
    def constants(self) -> dict[str, str]:
        """What holds for every row, though no column says it."""
        implied = {
            name: self.cells[name] for name in self.layout.implied if name not in self.titles
        }
        return {name: cells[0] for name, cells in implied.items() if len({*cells[:1000]}) == 1}

    def title(self, field: str) -> str:
        return self.titles.get(field, field).strip()

    def has_error(self, *fields: str) -> Mask:
        rows = np.zeros(len(self), dtype=bool)
        for errors in (self.errors[field] for field in fields if field in self.errors):
            rows |= errors != ""
        return rows

    def source(self, index: int) -> str:
        return f"{self.label}:{self.row_numbers[index]}"

    def texts(self, field: str) -> Cells:
        """The cells without their padding. For ids, which seldom repeat."""
        return boxed(list(map(str.strip, self.cells[field].tolist())))

    def column(self, field: str, understand: Callable[[str], object]) -> Cells:
        """Understand each distinct cell once. A column that is absent reads as blank."""
        if field not in self:
            return repeated(understand(""), len(self))
        return by_value(self.cells[field], understand)

    def columns(self, fields: Sequence[str], understand: Callable[..., object]) -> Cells:
        """As `column`, for each distinct combination of several cells."""
        columns = [self.cells[field] for field in fields]
        combination = combinations(columns, len(self))
        meanings = [
            understand(*(column[row] for column in columns)) for row in firsts_of(combination)
        ]
        return boxed(meanings)[combination]


def _overlong(cells: Cells, title: str, layout: Layout, row_numbers: Numbers) -> list[Problem]:
    limit = f"the limit is {MAX_CELL_CHARACTERS:,}"
    return [
        Problem(
            "TABLE_CELL_TOO_LONG",
            f"{title.strip()[:60]!r} holds {len(cell):,} characters; {limit}",
            f"{layout.block.sheet.label}:{number}",
        )
        for cell, number in zip(cells, row_numbers, strict=True)
        if len(cell) > MAX_CELL_CHARACTERS
    ]


def _errors_in(cells: Cells, *, is_workbook: bool) -> Mask:
    """In a text file, a bare #N/A is how a failed look-up says "nothing", and is a placeholder."""
    return where(cells, lambda cell: is_error(cell) and (is_workbook or cell != "#N/A"))


def _other_kinds_fields(layout: Layout) -> set[str]:
    """A rate's guests are no capacity, and a room's extras are no inclusions."""
    held: set[str] = {kind for kind in KINDS if f"channel_{kind}_id" in layout}
    if "kind" in layout.implied:
        held.update(distinct(layout.implied["kind"]))
    absent = set() if "kind" in layout or not held else set(KINDS) - held
    return {field for kind in absent for field in (*columns_of(kind), f"{kind}_name")}
