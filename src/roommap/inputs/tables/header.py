"""Finding the header under any title rows, and settling which column is which."""

from collections.abc import Sequence
from typing import NamedTuple

from roommap.errors import DataError, Problem
from roommap.inputs.columns import MASTER_CODES, OwnHeaders, candidates, config_line, missing_fields
from roommap.inputs.files import Role

ROWS_SEARCHED = 50


class Header(NamedTuple):
    role: Role
    row: int
    """Counted from 0."""
    titles: list[str]
    found: dict[str, list[int]]

    @property
    def usable(self) -> bool:
        return not missing_fields(self.role, self.found)

    @property
    def merit(self) -> tuple[bool, int]:
        """Failing a usable header, the widest row is the best one to show in the error."""
        return self.usable, len(self.found) if self.usable else _width(self.titles)

    @property
    def is_unmistakable(self) -> bool:
        """No row of data, and no title, names this many columns."""
        return self.usable and len(self.found) >= max(2, min(3, _width(self.titles)))

    def positions(self, file: str) -> dict[str, int]:
        """One position for each field, or a DataError that says how to settle it."""
        source = f"{file}:{self.row + 1}"
        seen = f"Headers found: {', '.join(title.strip()[:60] for title in self.titles if title)}."
        problems = [
            Problem(
                "TABLE_COLUMN_MISSING",
                f"no {field.replace('_', ' ')} column. {seen} "
                f"Name it in the config: {config_line(self.role, field)}",
                source,
            )
            for field in missing_fields(self.role, self.found)
        ]
        for field, places in self._rivals().items():
            titles = [self.titles[place].strip() for place in places]
            message = f"{' and '.join(map(repr, titles))} could each be the {field} column. {seen} "
            if len(set(titles)) < len(titles):
                message += "Rename one of them, then name the right one in the config: "
            else:
                message += "Choose in the config: "
            message += config_line(self.role, field, titles[0])
            problems.append(Problem("TABLE_COLUMN_AMBIGUOUS", message, source))
        if problems:
            raise DataError(*problems)
        return {field: places[0] for field, places in self.found.items()}

    def _rivals(self) -> dict[str, list[int]]:
        found = dict(self.found)
        if self.role in ("crs", "pms"):
            found["code"] = [place for field in MASTER_CODES for place in found.pop(field, [])]
        # Names are never compared, so any number of them may stand.
        return {field: at for field, at in found.items() if len(at) > 1 and field != "name"}


def find_header(role: Role, rows: Sequence[list[str]], own: OwnHeaders) -> Header:
    """The row that names the most columns. A row much narrower than the others is a title."""
    rows = rows[:ROWS_SEARCHED] or [[]]
    narrowest = 0 if role == "notes" else max(map(_width, rows)) / 2
    headers = [
        Header(role, index, cells, candidates(role, cells, own))
        for index, cells in enumerate(rows)
        if _width(cells) >= narrowest
    ]
    best = max(headers, key=lambda header: header.merit)
    # Of two stacked tables take the upper, so that the lower is reported and neither is lost.
    above = (h for h in headers[: headers.index(best)] if h.is_unmistakable and len(h.found) > 2)
    best = next(above, best)
    if role == "register" and not best.found and len(best.titles) == 2:
        return Header(role, best.row - 1, ["property", "state"], {"property": [0], "state": [1]})
    return best


def _width(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)
