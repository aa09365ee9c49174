"""A table's cells by field, as its plan says to read them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Self, TypeVar

import numpy as np

from roommap.errors import DataError, Fault
from roommap.exports.habits import Fields, without_habits
from roommap.inputs.files import MAX_CELL_CHARACTERS, Role
from roommap.inputs.spellings import is_error
from roommap.inputs.statuses import answer_of, kind_of
from roommap.inputs.tables.column import Column, Mask, Numbers, side_by_side
from roommap.inputs.tables.sheet import Sheet
from roommap.plan.record import TablePlan

_T = TypeVar("_T")


@dataclass(frozen=True)
class Table:
    plan: TablePlan
    role: Role
    titles: dict[str, str]
    """Of the fields that are columns."""
    cells: Fields
    """By field, including those that a heading or a name implies."""
    row_numbers: Numbers
    errors: Fields
    """By field, the spreadsheet errors that were taken out of `cells`."""
    too_long: dict[int, str]
    """By their number, the rows with more cells than the header, each with what to say of it."""

    @classmethod
    def of(cls, plan: TablePlan, sheet: Sheet, hotels: Mapping[str, str]) -> Self:
        """`hotels` are the plan's other spellings of each hotel."""
        assert plan.role
        sheet = sheet.turned(range(*plan.turned)) if plan.turned else sheet
        numbers = sheet.row_numbers
        rows = (numbers >= plan.first_row) & (numbers <= plan.last_row)
        rows &= (sheet.widths > 0) & ~np.isin(numbers, list(plan.left_out))
        titles = {column.field.chosen: column.title for column in plan.columns}
        cells = {c.field.chosen: sheet.columns[c.position].take(rows) for c in plan.columns}
        for name, runs in plan.implied.items():
            run_of_row = (
                np.searchsorted([run.first_row for run in runs], numbers[rows], "right") - 1
            )
            cells[name] = Column.of(run.value for run in runs).take(run_of_row)
        cells, row_numbers = without_habits(plan, cells, numbers[rows])
        if plan.shared_by:
            cells, row_numbers = _for_each_hotel(plan, sheet, cells, row_numbers)
        table = cls(plan, plan.role, titles, cells, row_numbers, {}, _too_long(plan, sheet, rows))
        table._take_errors_out()
        if "kind" in titles:
            cells["kind"] = cells["kind"].map(lambda cell: kind_of(cell) or "")
        if "property" in cells and hotels:
            cells["property"] = cells["property"].map(lambda c: hotels.get(c.strip().casefold(), c))
        return table

    def _take_errors_out(self) -> None:
        problems = []
        for name, column in ((name, self.cells[name]) for name in self.titles):
            if max(map(len, column.values), default=0) > MAX_CELL_CHARACTERS and name != "note":
                problems += self._overlong(name)
            text = "".join(column.values)
            if ("#" in text or "Err:" in text) and column.where(is_error).any():
                self.errors[name] = column.map(lambda cell: cell.strip() if is_error(cell) else "")
                self.cells[name] = column.map(lambda cell: "" if is_error(cell) else cell)
        if problems:
            raise DataError(*problems)

    def _overlong(self, field: str) -> list[Fault]:
        title, limit = self.title(field)[:60], f"the limit is {MAX_CELL_CHARACTERS:,}"
        return [
            Fault(
                "TABLE_CELL_TOO_LONG",
                f"{title!r} holds {len(cell):,} characters; {limit}",
                self.source(at),
            )
            for at, cell in enumerate(self.cells[field])
            if len(cell) > MAX_CELL_CHARACTERS
        ]

    def __len__(self) -> int:
        return len(self.row_numbers)

    def __contains__(self, field: str) -> bool:
        return field in self.cells

    @property
    def label(self) -> str:
        """The rows of a grid that was turned are columns in its file."""
        return f"{self.plan.label} column" if self.plan.turned else self.plan.label

    def title(self, field: str) -> str:
        return self.titles.get(field, field).strip()

    def is_answered(self, field: str) -> bool:
        return any(each.is_answered for each in self.plan.columns if each.field.chosen == field)

    def has_error(self, *fields: str) -> Mask:
        rows = np.zeros(len(self), dtype=bool)
        for errors in (self.errors[field] for field in fields if field in self.errors):
            rows |= errors.where()
        return rows

    def source(self, index: int) -> str:
        return f"{self.label}:{self.row_numbers[index]}"

    def column(self, field: str, understand: Callable[[str], _T]) -> Column[_T]:
        """Understand each distinct cell once. A column that is absent reads as blank."""
        if field not in self:
            return Column.repeating(understand(""), len(self))
        return self.cells[field].map(understand)

    def columns(self, fields: Sequence[str], understand: Callable[..., _T]) -> Column[_T]:
        """As `column`, for each distinct combination of several cells."""
        rows = side_by_side([self.cells[field] for field in fields], len(self))
        return rows.map(lambda cells: understand(*cells))


def _for_each_hotel(
    plan: TablePlan, sheet: Sheet, cells: Fields, numbers: Numbers
) -> tuple[Fields, Numbers]:
    """Repeat a shared master's rows for each hotel, or for each that has a tick in the row."""
    in_sheet = np.searchsorted(sheet.row_numbers, numbers)
    own_rows = [
        np.arange(len(numbers))
        if ticks is None
        else np.flatnonzero(sheet.columns[ticks].take(in_sheet).where(answer_of))
        for ticks in plan.shared_by.values()
    ]
    owners = np.repeat(np.arange(len(own_rows)), list(map(len, own_rows)))
    in_sheet_order = np.argsort(rows := np.concatenate(own_rows), kind="stable")
    rows, hotels = rows[in_sheet_order], Column.of(plan.shared_by).take(owners[in_sheet_order])
    return {name: c.take(rows) for name, c in cells.items()} | {"property": hotels}, numbers[rows]


def _too_long(plan: TablePlan, sheet: Sheet, rows: Mask) -> dict[int, str]:
    """In a text file, a delimiter in a cell that is not quoted shifts every cell after it."""
    if sheet.cell_counts is None or not plan.header_rows:
        return {}
    width = int(sheet.cell_counts[np.isin(sheet.row_numbers, plan.header_rows)].max())
    spilt = np.any([column.where(str.strip) for column in sheet.columns[width:]], axis=0) & rows
    advice = "Put a cell that holds the separator in quotation marks"
    return {
        int(
            sheet.row_numbers[at]
        ): f"the row has {sheet.cell_counts[at]} cells, and the header {width}. {advice}"
        for at in np.flatnonzero(spilt).tolist()
    }
