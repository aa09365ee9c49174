"""What an export's cells say: a row's codes, its status and its attributes."""

from collections.abc import Callable, Mapping
from datetime import date, timedelta
from functools import partial

import numpy as np
import pandas as pd

from roommap.attributes import Attributes, columns_of
from roommap.attributes.words import fold
from roommap.errors import Problem
from roommap.inputs.config import Config
from roommap.inputs.dates import has_passed, is_day_first, is_open_ended
from roommap.inputs.fields import hint, synonym_line
from roommap.inputs.layouts.table import Table
from roommap.inputs.slips import in_plain_figures
from roommap.inputs.statuses import (
    answer_of,
    is_distributed,
    is_placeholder,
    says_unmapped,
    status_of,
)
from roommap.inputs.tables.sheet import Cells, Mask, blank, distinct, where
from roommap.inputs.tables.sheet_xml import NO_STORED_VALUE
from roommap.records import KINDS, Kind, ReviewItem

_LONGEST_PLACEHOLDER = 16
_DATES = ("expires", "inactive_from")
_SAY_ACTIVE = (
    *("status", "room_status", "rate_status", "mapping_status", "channel_status"),
    *("active", "sellable"),
)


class CellReader:
    """Reads one table, and keeps what must be reported about it."""

    def __init__(self, table: Table, properties: Cells, config: Config, today: date) -> None:
        self.table = table
        self.properties = properties
        self.problems: list[Problem] = []
        self.review: list[tuple[str, ReviewItem]] = []
        """Each item with its property, which is blank for one that concerns them all."""
        self._config = config
        self._today = today

    def refuse(self, rows: Mask, code: str, message: str) -> None:
        self.problems += [
            Problem(code, message, self.table.source(index), self.properties[index] or None)
            for index in np.flatnonzero(rows).tolist()
        ]

    def refuse_blank(self, rows: Mask, field: str) -> None:
        left_blank = rows & ~self.table.has_error(field)
        self.refuse(left_blank, "TABLE_CELL", f"{self.table.title(field)!r} is blank")

    def report_errors(self, rows: Mask) -> None:
        """One item for each column and property, however many of its cells hold an error."""
        for field, errors in self.table.errors.items():
            indices = pd.Series(np.flatnonzero((errors != "") & rows))
            for owner, own in indices.groupby(self.properties[indices], sort=False):
                first = int(own.iloc[0])
                message = _about_errors(self.table.title(field), errors[first], len(own))
                item = ReviewItem("CELL_ERROR", self.table.source(first), message)
                self.review.append((str(owner), item))

    def codes(self, field: str, read: Callable[[str], str]) -> Cells:
        """As typed, since a stray space can break a mapping; unless the whole column is padded."""
        title = self.table.titles.get(field, "")
        if title != title.strip():
            return self.table.column(field, lambda cell: read(cell).strip())
        return self.table.column(field, read)

    def kinds(self) -> Cells:
        kinds = self.table.column("kind", str)
        unknown = blank(kinds) & ~self.table.has_error("kind")
        self.refuse(unknown, "TABLE_CELL", f"{self.table.title('kind')!r} must be room or rate")
        return kinds

    def names(self, kinds: Cells) -> Cells:
        names = self.table.column("name", _name)
        for kind in (kind for kind in KINDS if f"{kind}_name" in self.table):
            said = self.table.column(f"{kind}_name", _name)
            names = np.where((kinds == kind) & ~blank(said), said, names)
        return names

    def attributes(self, kind: Kind) -> Cells:
        fields = [field for field in columns_of(kind) if field in self.table]
        titles = [self.table.title(field) for field in fields]

        def understand(*cells: str) -> Attributes:
            said = zip(titles, map(in_plain_figures, cells), strict=True)
            return self._config.glossary.row(kind, dict(zip(fields, said, strict=True)))

        return self.table.columns(fields, understand)

    def attributes_by(self, kinds: Cells) -> Cells:
        return np.where(kinds == "room", self.attributes("room"), self.attributes("rate"))

    def active(self) -> Mask:
        """A blank status is active. An unknown one is active, and reviewed."""
        tomorrow = self._today + timedelta(days=self._today < date.max)
        return self._all_say(
            {
                **dict.fromkeys(_SAY_ACTIVE, partial(self._is_active, yes_means=True)),
                "inactive": partial(self._is_active, yes_means=False),
                "expires": self._is_still_to_come("expires", self._today),
                "inactive_from": self._is_still_to_come("inactive_from", tomorrow),
            }
        )

    def distributed(self) -> Mask:
        def understand(cell: str) -> bool:
            said = is_distributed(cell)
            return self._is_active(cell, yes_means=True) if said is None else said

        return self._all_say({"distributed": understand})

    def pseudo(self) -> Mask:
        says_no = partial(self._is_active, yes_means=False)
        return ~self._all_say(dict.fromkeys(("pseudo", "house_use"), says_no))

    def _all_say(self, verdicts: Mapping[str, Callable[[str], bool]]) -> Mask:
        agreed = np.ones(len(self.table), dtype=bool)
        for field, verdict in verdicts.items():
            if field in self.table:
                agreed &= self._flags(field, verdict)
        return agreed

    def _flags(self, field: str, is_active: Callable[[str], bool]) -> Mask:
        doubts: dict[str, str] = {}

        def understand(cell: str) -> bool:
            try:
                return is_active(cell.strip()) if fold(cell) else True
            except ValueError as doubt:
                doubts[cell] = str(doubt)
                return True

        flags = where(self.table.cells[field], understand)
        for index, cell in enumerate(self.table.cells[field] if doubts else ()):
            if cell in doubts:
                line = "" if field in _DATES else synonym_line("status", cell.strip())
                message = f"Rows like this one are taken as active: {doubts.pop(cell)}."
                message += f" {hint('active or inactive', line)}" if line else ""
                item = ReviewItem("STATUS_UNKNOWN", self.table.source(index), message, line)
                self.review.append((self.properties[index], item))
        return flags

    def _is_active(self, cell: str, *, yes_means: bool) -> bool:
        answer = answer_of(cell)
        # A config that calls the status 0 inactive says nothing of a 0 under Inactive or Pseudo.
        configured = self._config.statuses if yes_means or answer is None else {}
        if status := configured.get(fold(cell).removesuffix(".")) or status_of(cell):
            return status == "active"
        if answer is not None:
            return answer == yes_means
        if says_unmapped(cell):
            return True
        raise ValueError(f'the status "{cell}" is not known')

    def _is_still_to_come(self, field: str, day: date) -> Callable[[str], bool]:
        day_first = is_day_first(distinct(self.table.cells[field])) if field in self.table else None
        return lambda cell: (
            is_placeholder(cell) or is_open_ended(cell) or not has_passed(cell, day, day_first)
        )


def _name(cell: str) -> str:
    """With single spaces. Most names have them already, and need no copy."""
    name = cell.strip() if cell.isprintable() and "  " not in cell else " ".join(cell.split())
    return "" if len(name) <= _LONGEST_PLACEHOLDER and is_placeholder(name) else name


def _about_errors(title: str, error: str, count: int) -> str:
    what = "a formula with no stored value" if error == NO_STORED_VALUE else f"the error {error}"
    others = f", and {count - 1:,} more of its cells cannot be read" if count > 1 else ""
    return (
        f"{title!r} holds {what}{others}. What depends on it was not compared. "
        "Mend or recalculate the sheet, and save it again."
    )
