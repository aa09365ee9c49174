"""The comments and columns that people have typed into a check's lists since it wrote them."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from roommap.checking.result import (
    ANSWER,
    BREAK_COLUMNS,
    COLUMNS_SINCE_RELEASE,
    COMMENT,
    SUSPECT_COLUMNS,
)
from roommap.errors import DataError
from roommap.spreadsheet import as_text

ID = "Id"
_WHERE = "Property,Class,Channel,Channel code,CRS code,First seen,Id,Comment,Meaning"
_SAYS = "CRS says,PMS says,Channel says,File and row"
OWN_TITLES = {
    sheet: tuple(titles.split(","))
    for sheet, titles in {
        "Breaks": f"{_WHERE},{_SAYS},What is wrong,Related note,State,Action,History,Cause",
        "Suspects": f"{_WHERE},{_SAYS},Why it is suspect,Resembles,History",
        "Needs review": "Property,Code,File and row,What to settle,Answer,Id,Comment",
        "Fixed": f"{_WHERE},Outcome,What was wrong,Since then",
        "Waived": f"{_WHERE},{_SAYS},Waiver is,Waiver,What differs,Related note",
    }.items()
}
TITLES_SINCE_RELEASE = {
    "Breaks": ("Cause", "Meaning"),
    "Needs review": (ID, ANSWER),
    "Fixed": ("Since then", "Meaning"),
    "Waived": (*_SAYS.split(","), "Related note", "First seen", "Meaning"),
}
Cells = dict[str, str]
"""By column title."""

_CSV_LISTS = {"breaks.csv": "Breaks", "suspects.csv": "Suspects"}
_CSV_TITLES = {"breaks.csv": BREAK_COLUMNS, "suspects.csv": SUSPECT_COLUMNS}
_ANY_OWN_TITLE = tuple(title for titles in OWN_TITLES.values() for title in titles)
_REVIEW_MESSAGE = "What to settle"


@dataclass
class Annotations:
    cells: dict[str, Cells] = field(default_factory=dict)
    """By id: its comment and added cells, where they are not blank."""
    added_columns: dict[str, list[str]] = field(default_factory=dict)
    """By sheet, even those that are still empty."""


class _List(NamedTuple):
    """A sheet or a CSV, cut down to what people may type in."""

    name: str
    file: str
    titles: list[str]
    rows: list[tuple[str, Cells]]


@dataclass(frozen=True)
class Lists:
    """The workbooks and CSVs of an output folder."""

    folder: Path
    digests: Mapping[str, str]
    """By file name, as written."""
    is_from_release: bool
    """Release 0.1.0 wrote fewer columns, and gave a review item no id."""
    review_ids: Mapping[tuple[str, str], str]
    """By property and message."""

    def annotations(self, written: Annotations) -> Annotations:
        """An edit in any list counts. Different edits of one cell are all kept, a line each."""
        edits: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
        columns: dict[str, dict[str, None]] = defaultdict(dict)
        for listed in self._edited():
            columns[listed.name] |= dict.fromkeys(
                t for t in listed.titles if t not in (COMMENT, ANSWER)
            )
            # A column that is deleted from the whole workbook is gone for good.
            had = written.added_columns.get(listed.name, ()) if listed.file == "breaks.xlsx" else ()
            for id_, cells in listed.rows:
                before = written.cells.get(id_, {})
                for title, text in (dict.fromkeys(had, "") | cells).items():
                    if text not in (was := before.get(title, ""), as_text(was)):
                        edits[id_, title][text] = None
        now = {id_: dict(cells) for id_, cells in written.cells.items()}
        for (id_, title), texts in edits.items():
            now.setdefault(id_, {})[title] = "\n".join(filter(None, texts))
        return Annotations(
            {id_: kept for id_, cells in now.items() if (kept := _not_blank(cells))},
            written.added_columns | {name: list(titles) for name, titles in columns.items()},
        )

    def _edited(self) -> Iterator[_List]:
        for name, digest in self.digests.items():
            path = self.folder / Path(name).name
            is_list = name in _CSV_LISTS or (name.startswith("breaks") and path.suffix == ".xlsx")
            if is_list and path.is_file() and _sha256(path) != digest:
                yield from self._lists_in(path)

    def _lists_in(self, path: Path) -> Iterator[_List]:
        from roommap.inputs.tables.opening import read_sheets  # numpy is slow to load

        for sheet in read_sheets(path, path.name):
            name = _CSV_LISTS.get(path.name, sheet.name)
            own = set(_CSV_TITLES.get(path.name) or OWN_TITLES.get(name, _ANY_OWN_TITLE))
            if self.is_from_release:
                own -= {*TITLES_SINCE_RELEASE.get(sheet.name, ()), *COLUMNS_SINCE_RELEASE}
            rows = [list(map(str.strip, row)) for row in zip(*sheet.columns, strict=True)]
            top = next((at for at, row in enumerate(rows) if len(own.intersection(row)) > 1), None)
            if top is None:
                continue
            ours, theirs = _columns(rows[top], rows[top + 1 :], own, OWN_TITLES.get(name, ()))
            if ID in ours:
                ids = [row[ours[ID]] for row in rows[top + 1 :]]
            elif {"Property", _REVIEW_MESSAGE} <= ours.keys():
                keys = ((row[ours["Property"]], row[ours[_REVIEW_MESSAGE]]) for row in rows)
                ids = [self.review_ids.get(key, "") for key in keys][top + 1 :]
            elif name in OWN_TITLES:
                message = "the Id column is gone, so its comments cannot be placed; put it back"
                raise DataError.of("INPUT_PREVIOUS", message, sheet.label)
            else:
                continue
            cells = ({title: row[at] for title, at in theirs.items()} for row in rows[top + 1 :])
            rows_by_id = [(id_, each) for id_, each in zip(ids, cells, strict=True) if id_]
            yield _List(name, path.name, list(theirs), rows_by_id)


def _columns(
    header: list[str], rows: list[list[str]], own: set[str], reserved: tuple[str, ...]
) -> tuple[dict[str, int], dict[str, int]]:
    """Where the check's columns are, and where people's are, each under a title of its own."""
    ours: dict[str, int] = {}
    theirs: dict[str, int] = {}
    for at, written in enumerate(header):
        title = {"id": ID, "comment": COMMENT}.get(written.lower(), written)
        if title in (COMMENT, ANSWER) and title not in theirs:
            theirs[title] = at
        elif written in own and title not in (*ours, COMMENT):
            ours[title] = at
        elif written or any(row[at] for row in rows):
            title = written or "Untitled"
            while title in theirs or title in (*reserved, *BREAK_COLUMNS, *SUSPECT_COLUMNS):
                title += " (added)"
            theirs[title] = at
    return ours, theirs


def _not_blank(cells: Cells) -> Cells:
    return {title: text for title, text in cells.items() if text}


def _sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
