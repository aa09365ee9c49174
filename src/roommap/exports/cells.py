"""What an export's cells say: a row's codes, its status and its attributes."""

from collections.abc import Callable, Iterator, Mapping
from datetime import date, timedelta
from functools import partial

import numpy as np

from roommap.attributes import Attributes, columns_of
from roommap.attributes.words import fold
from roommap.errors import Fault
from roommap.exports.table import Table
from roommap.inputs.config import Config
from roommap.inputs.dates import has_passed, is_day_first, is_open_ended
from roommap.inputs.fields import hint, synonym_line
from roommap.inputs.slips import in_plain_figures
from roommap.inputs.statuses import (
    answer_of,
    is_distributed,
    is_placeholder,
    says_unmapped,
    status_of,
)
from roommap.inputs.tables.column import Column, Mask
from roommap.inputs.tables.xlsx import NO_STORED_VALUE
from roommap.records import KINDS, Kind, ReviewItem

_LONGEST_PLACEHOLDER = 16
_DATES = ("expires", "inactive_from")
_SAY_ACTIVE = (
    *("status", "room_status", "rate_status", "mapping_status", "channel_status"),
    *("active", "sellable"),
)


class CellReader:
    """Reads one table, and keeps what must be reported about it."""

    def __init__(self, table: Table, properties: Column[str], config: Config, today: date) -> None:
        self.table = table
        self.properties: Column[str] = properties.merged()
        self.problems: list[Fault] = []
        self.review: list[tuple[str, ReviewItem]] = []
        """Each item with its property, which is blank for one that concerns them all."""
        self.is_struck = np.isin(table.row_numbers, table.plan.retired_rows)
        self.is_readable = ~np.isin(table.row_numbers, list(table.too_long))
        self._config = config
        self._today = today
        for at in np.flatnonzero(~self.is_readable).tolist():
            message = table.too_long[int(table.row_numbers[at])]
            problem = Fault("TABLE_ROW_TOO_LONG", message, table.source(at), properties[at] or None)
            if table.plan.is_named:
                self.problems.append(problem)
            else:
                self.review.append((properties[at], as_review_item(problem)))

    def report(self, rows: Mask, code: str, cause: str) -> None:
        """One item for each property, however many of its rows have this fault."""
        for owner, first, count in self._by_property(rows):
            which = "This row was" if count == 1 else f"This row and {count - 1:,} more were"
            item = ReviewItem(code, self.table.source(first), f"{which} not checked: {cause}.")
            self.review.append((owner, item))

    def report_blank(self, rows: Mask, field: str) -> None:
        left_blank = rows & ~self.table.has_error(field) & self.is_readable & ~self.is_struck
        is_a_column = field in self.table.titles
        cause = f"{self.table.title(field)!r} is blank" if is_a_column else f"no {field} is named"
        self.report(left_blank, "TABLE_CELL", cause)

    def report_errors(self, rows: Mask) -> None:
        for field, errors in self.table.errors.items():
            for owner, first, count in self._by_property(errors.where() & rows):
                message = _about_errors(self.table.title(field), errors[first], count)
                self.review.append(
                    (owner, ReviewItem("CELL_ERROR", self.table.source(first), message))
                )

    def _by_property(self, rows: Mask) -> Iterator[tuple[str, int, int]]:
        """Each property that has some of these rows, with the first of them and how many."""
        indices = np.flatnonzero(rows)
        _, firsts, counts = np.unique(
            self.properties.places[indices], return_index=True, return_counts=True
        )
        for first, count in sorted(zip(indices[firsts].tolist(), counts.tolist(), strict=True)):
            yield self.properties[first], first, count

    def codes(self, field: str, read: Callable[[str], str]) -> Column[str]:
        """The codes exactly as typed, since a stray space can break a mapping.

        If the header is padded with spaces too, the export pads every cell, so they are stripped.
        """
        title = self.table.titles.get(field, "")
        if title != title.strip():
            return self.table.column(field, lambda cell: read(cell).strip())
        return self.table.column(field, read)

    def kinds(self) -> Column[str]:
        kinds = self.table.column("kind", str)
        unknown = ~kinds.where() & ~self.table.has_error("kind") & self.is_readable
        self.report(unknown, "TABLE_CELL", f"{self.table.title('kind')!r} must be room or rate")
        return kinds

    def names(self, kinds: Column[str]) -> Column[str]:
        names = self.table.column("name", _name)
        for kind in (kind for kind in KINDS if f"{kind}_name" in self.table):
            said = self.table.column(f"{kind}_name", _name)
            names = names.replaced(kinds.equals(kind) & said.where(), said)
        return names

    def attributes(self, kind: Kind) -> Column[Attributes]:
        fields = [field for field in columns_of(kind) if field in self.table]
        titles = [self.table.title(field) for field in fields]

        def understand(*cells: str) -> Attributes:
            said = zip(titles, map(in_plain_figures, cells), strict=True)
            return self._config.glossary.row(kind, dict(zip(fields, said, strict=True)))

        return self.table.columns(fields, understand)

    def attributes_by(self, kinds: Column[str]) -> Column[Attributes]:
        return self.attributes("rate").replaced(kinds.equals("room"), self.attributes("room"))

    def active(self, kind: Kind | None = None) -> Mask:
        """The rows in force. A blank or unknown status is active, and an unknown one is queried."""
        others = {f"{each}_status" for each in KINDS if kind not in (None, each)}
        tomorrow = self._today + timedelta(days=self._today < date.max)
        return ~self.is_struck & self._all_say(
            {
                **dict.fromkeys(
                    (each for each in _SAY_ACTIVE if each not in others),
                    partial(self._is_active, yes_means=True),
                ),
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

        cells = self.table.cells[field]
        flags = cells.where(understand)
        for cell, doubt in doubts.items():
            line = "" if field in _DATES else synonym_line("status", cell.strip())
            message = f"Rows like this one are taken as active: {doubt}."
            message += f" {hint('active or inactive', line)}" if line else ""
            question = (
                (f"synonyms.status.{fold(cell)}", ("active", "inactive")) if line else ("", ())
            )
            for owner, first, _ in self._by_property(cells.equals(cell)):
                item = ReviewItem(
                    "STATUS_UNKNOWN", self.table.source(first), message, line, *question
                )
                self.review.append((owner, item))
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
        day_first = is_day_first(self.table.cells[field].values) if field in self.table else None
        return lambda cell: (
            is_placeholder(cell) or is_open_ended(cell) or not has_passed(cell, day, day_first)
        )


def as_review_item(problem: Fault) -> ReviewItem:
    """Turn an error into a review item, for a file that was found in a folder and not named."""
    message = problem.message.removesuffix(".")
    return ReviewItem(problem.code, problem.source, f"Not checked: {message}.", problem.config_line)


def _name(cell: str) -> str:
    """The name with single spaces, or "" for a placeholder such as "n/a"."""
    name = cell.strip() if cell.isprintable() and "  " not in cell else " ".join(cell.split())
    return "" if len(name) <= _LONGEST_PLACEHOLDER and is_placeholder(name) else name


def _about_errors(title: str, error: str, count: int) -> str:
    what = "a formula with no stored value" if error == NO_STORED_VALUE else f"the error {error}"
    others = f", and {count - 1:,} more of its cells cannot be read" if count > 1 else ""
    return (
        f"{title!r} holds {what}{others}. What depends on it was not compared. "
        "Mend or recalculate the sheet, and save it again."
    )
