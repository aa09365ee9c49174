"""What an export's cells say: whose row it is, its kind, its status and its attributes."""

import re
from collections.abc import Callable, Mapping
from datetime import date
from functools import partial

import numpy as np
import numpy.typing as npt

from roommap.attributes import Attributes, columns_of
from roommap.attributes.words import VOCABULARY, by_spelling, fold
from roommap.errors import Problem
from roommap.inputs.columns import config_line
from roommap.inputs.config import Config
from roommap.inputs.dates import has_passed
from roommap.inputs.tables import Cells, Table
from roommap.records import KINDS, Kind, ReviewItem

Mask = npt.NDArray[np.bool_]

_ANSWERS = by_spelling(VOCABULARY["answers"])
_STATUSES = by_spelling(VOCABULARY["status"])
_KINDS = by_spelling(VOCABULARY["kind"])


class Spellings:
    """Names that differ only in letter case or padding are one name, spelt as first met."""

    def __init__(self, *preferred: str) -> None:
        self._first = {name.casefold(): name for name in preferred}

    @property
    def names(self) -> list[str]:
        return [name for name in self._first.values() if name]

    def __call__(self, cell: str) -> str:
        name = cell.strip()
        return self._first.setdefault(name.casefold(), name)


class CellReader:
    """Reads one table, and keeps what must be reported about it."""

    def __init__(self, table: Table, properties: Cells, config: Config, today: date) -> None:
        self.table = table
        self.properties = properties
        self.problems: list[Problem] = []
        self.review: list[tuple[str, ReviewItem]] = []
        self._config = config
        self._today = today

    def refuse(self, rows: Mask, code: str, message: str) -> None:
        self.problems += [
            Problem(code, message, self.table.source(index), self.properties[index] or None)
            for index in np.flatnonzero(rows).tolist()
        ]

    def refuse_blank(self, rows: Mask, field: str) -> None:
        self.refuse(rows, "TABLE_CELL", f"{self.table.title(field).strip()!r} is blank")

    def codes(self, field: str) -> Cells:
        """As typed, since a stray space can break a mapping; unless the whole column is padded."""
        title = self.table.title(field)
        if title != title.strip():
            return self.table.column(field, lambda cell: _code(cell).strip())
        return self.table.column(field, _code)

    def kinds(self, told_by_header: Kind | None) -> Cells:
        """From a kind column, or else the header, the sheet, the attributes or the file's name."""
        table = self.table
        with_columns = [k for k in KINDS if self._attribute_fields(k)]
        clues = (_kinds_named(table.sheet), with_columns, _kinds_named(table.file))
        told = told_by_header or next((clue[0] for clue in clues if len(clue) == 1), None)
        written = table.column("kind", lambda cell: _KINDS.get(fold(cell), ""))
        if told and set(written) <= {told, ""}:  # a Type column may hold "Suite" or "Package"
            return np.full(len(table), told, dtype=object)
        if "kind" in table:
            title = table.title("kind").strip()
            self.refuse(written == "", "TABLE_CELL", f"{title!r} must be room or rate")
        else:
            message = (
                "nothing tells whether these rows are rooms or rates. "
                f"Headers found: {', '.join(table.titles)}. Add a Kind column, "
                f"or name it in the config: {config_line(table.role, 'kind')}"
            )
            self.problems.append(Problem("TABLE_COLUMN_MISSING", message, table.label))
        return written

    def attributes(self, kind: Kind) -> Cells:
        fields = self._attribute_fields(kind)

        titles = [self.table.title(field) for field in fields]

        def understand(*cells: str) -> Attributes:
            said = zip(titles, cells, strict=True)
            return self._config.glossary.row(kind, dict(zip(fields, said, strict=True)))

        return self.table.columns(fields, understand)

    def _attribute_fields(self, kind: Kind) -> list[str]:
        return [field for field in columns_of(kind) if field in self.table]

    def attributes_by(self, kinds: Cells) -> Cells:
        return np.where(kinds == "room", self.attributes("room"), self.attributes("rate"))

    def active(self) -> Mask:
        """A blank status is active. An unknown one is active, and reviewed."""
        says_yes = partial(self._is_active, yes_means=True)
        return self._all_say(
            {
                **dict.fromkeys(("status", "mapping_status", "active", "sellable"), says_yes),
                "inactive": partial(self._is_active, yes_means=False),
                "expires": lambda cell: not has_passed(cell, self._today),
            }
        )

    def pseudo(self) -> Mask:
        says_no = partial(self._is_active, yes_means=False)
        return ~self._all_say(dict.fromkeys(("pseudo", "house_use"), says_no))

    def says_unmapped(self) -> Mask:
        said = [self.table.column(f, _says_unmapped) for f in ("status", "mapping_status")]
        return np.any(said, axis=0).astype(bool)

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

        flags = self.table.column(field, understand).astype(bool)
        if doubts:
            cells = self.table.column(field, str).tolist()
            for index, cell in enumerate(cells):
                if cell in doubts:
                    message = f"Rows like this one are taken as active: {doubts.pop(cell)}"
                    item = ReviewItem("STATUS_UNKNOWN", self.table.source(index), message)
                    self.review.append((self.properties[index], item))
        return flags

    def _is_active(self, cell: str, *, yes_means: bool) -> bool:
        word = fold(cell).removesuffix(".")
        if status := self._config.statuses.get(word) or _STATUSES.get(word):
            return status == "active"
        if _says_unmapped(cell):
            return True
        if word in _ANSWERS:
            return (_ANSWERS[word] == "yes") == yes_means
        raise ValueError(
            f'the status "{cell}" is not known. '
            f'Settle it in the config: synonyms.status."{cell}" = "active" (or "inactive")'
        )


def _code(cell: str) -> str:
    return cell if cell.strip(" \t\xa0-\u2013\u2014") and not _says_unmapped(cell) else ""


def _says_unmapped(cell: str) -> bool:
    return cell.strip(" ()<>[]").lower() in VOCABULARY["unmapped"]["words"]


def _kinds_named(name: str) -> list[Kind]:
    return [kind for kind in KINDS if re.search(rf"(?<![a-z]){kind}", name.lower())]
